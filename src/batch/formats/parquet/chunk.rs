//! Encodes a column as the chunk of a leaf.
//!
//! With the library's own encoder, which takes each text as a counted reference, a batch of small boards costs over four
//! times what it does as CSV. A [`Column`] already has its values as a page does, so this one has only to pack small
//! numbers into bits.

use std::io::{BufRead, BufReader, Seek, Write};

use parquet::{
    basic::{Encoding, Type as Physical},
    column::page::Page,
    file::{metadata::ColumnChunkMetaData, statistics::Statistics},
    schema::types::ColumnDescPtr,
};
use tempfile::SpooledTempFile;

use super::{
    dictionary::Dictionary,
    hybrid,
    hybrid::bits_for,
    pages::{Codec, Output, Pages, cannot_write},
};
use crate::{
    batch::formats::columnar::column::{Column, integers, texts, with_length},
    error::{Error, Result},
};

/// Rows wait for more until they make a page of this size.
const LEAST_PAGE_BYTES: usize = 32 << 10;
/// A chunk must wait for the end of its row group, and an input's may have any length. Past this many bytes, a chunk
/// waits on disk.
const MOST_IN_MEMORY: usize = 16 << 20;
const COPY_BYTES: usize = 128 << 10;

pub(super) struct ChunkWriter {
    leaf: ColumnDescPtr,
    /// The rows of the next page.
    waiting: Column,
    pages: Pages,
    data_pages: SpooledTempFile,
    dictionary: Dictionary,
    /// Once a page has had too many different values for the dictionary, the later ones do not try.
    is_plain: bool,
    nulls: u64,
    /// The least and the greatest value, if the values are bare integers.
    range: Option<(i64, i64)>,
}

impl ChunkWriter {
    pub fn new(leaf: ColumnDescPtr, codec: Codec) -> ChunkWriter {
        ChunkWriter {
            leaf,
            waiting: Column::default(),
            pages: Pages::new(codec),
            data_pages: SpooledTempFile::new(MOST_IN_MEMORY),
            dictionary: Dictionary::new(),
            is_plain: false,
            nulls: 0,
            range: None,
        }
    }

    pub fn add(&mut self, rows: &Column) -> Result<()> {
        if self.waiting.definitions.is_empty() && rows.bytes() >= LEAST_PAGE_BYTES {
            return self.write_page(rows);
        }
        self.waiting.append(rows);
        if self.waiting.bytes() >= LEAST_PAGE_BYTES { self.write_waiting() } else { Ok(()) }
    }

    /// Writes the chunk, and returns its entry for the footer.
    pub fn finish(mut self, output: &mut Output) -> Result<ColumnChunkMetaData> {
        self.write_waiting()?;
        let start = *output.length;
        if self.dictionary.count() > 0 {
            let page = self.dictionary_page();
            output.write(&self.pages.frame(page)?)?;
        }
        self.data_pages.rewind().map_err(no_room)?;
        let mut data_pages = BufReader::with_capacity(COPY_BYTES, &mut self.data_pages);
        while let bytes @ [_, ..] = data_pages.fill_buf().map_err(no_room)? {
            let length = bytes.len();
            output.write(bytes)?;
            data_pages.consume(length);
        }
        let (least, greatest) = self.range.unzip();
        // The type matters only for the range.
        let statistics = Statistics::int64(least, greatest, None, Some(self.nulls), false);
        let chunk = ColumnChunkMetaData::builder(self.leaf).set_statistics(statistics);
        self.pages.describe(chunk, start).build().map_err(cannot_write)
    }

    fn write_waiting(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.waiting);
        if rows.definitions.is_empty() { Ok(()) } else { self.write_page(&rows) }
    }

    fn write_page(&mut self, rows: &Column) -> Result<()> {
        self.tally(rows);
        let mut body = Vec::with_capacity(rows.bytes());
        let levels = [(&rows.repetitions, self.leaf.max_rep_level()), (&rows.definitions, self.leaf.max_def_level())];
        for (levels, greatest) in levels.into_iter().filter(|&(_, greatest)| greatest > 0) {
            with_length(&mut body, |out| hybrid::write(levels, bits_for(greatest as u8), out));
        }
        let encoding = self.write_values(rows, &mut body);
        let page = Page::DataPage {
            buf: body.into(),
            num_values: rows.definitions.len() as u32,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.data_pages.write_all(&self.pages.frame(page)?).map_err(no_room)
    }

    fn tally(&mut self, rows: &Column) {
        let defined = self.leaf.max_def_level() as u8;
        self.nulls += rows.definitions.iter().filter(|&&definition| definition < defined).count() as u64;
        let is_bare = self.leaf.converted_type() == parquet::basic::ConvertedType::NONE;
        if self.leaf.physical_type() == Physical::INT64 && is_bare && !rows.values.is_empty() {
            let widen = |(least, greatest): (i64, i64), value: i64| (least.min(value), greatest.max(value));
            self.range = Some(integers(&rows.values).fold(self.range.unwrap_or((i64::MAX, i64::MIN)), widen));
        }
    }

    fn write_values(&mut self, rows: &Column, out: &mut Vec<u8>) -> Encoding {
        if let Some(numbers) = self.number(rows) {
            let bits = bits_for((self.dictionary.count().max(2) - 1) as u8);
            out.push(bits as u8);
            hybrid::write(&numbers, bits, out);
            return Encoding::RLE_DICTIONARY;
        }
        match self.leaf.physical_type() {
            Physical::BOOLEAN => hybrid::pack(&rows.values, 1, out),
            _ => out.extend_from_slice(&rows.values),
        }
        Encoding::PLAIN
    }

    /// The values' numbers in the dictionary, unless the page is to be plain.
    fn number(&mut self, Column { values, definitions, .. }: &Column) -> Option<Vec<u8>> {
        let known = self.dictionary.count();
        let numbers = match self.leaf.physical_type() {
            _ if self.is_plain || known == 0 && values.is_empty() => None,
            Physical::BYTE_ARRAY => self.dictionary.number_all(texts(values), definitions.len()),
            Physical::INT64 | Physical::DOUBLE => self.dictionary.number_all(values.chunks_exact(8), definitions.len()),
            _ => None,
        };
        if numbers.is_none() {
            self.dictionary.truncate(known);
            self.is_plain = true;
        }
        numbers
    }

    fn dictionary_page(&self) -> Page {
        let mut body = Vec::new();
        for value in self.dictionary.values() {
            match self.leaf.physical_type() {
                Physical::BYTE_ARRAY => with_length(&mut body, |out| out.extend_from_slice(value)),
                _ => body.extend_from_slice(value),
            }
        }
        let num_values = self.dictionary.count() as u32;
        Page::DictionaryPage { buf: body.into(), num_values, encoding: Encoding::PLAIN, is_sorted: false }
    }
}

fn no_room(cause: std::io::Error) -> Error {
    Error::Io { action: "cannot hold a large row group in the temporary folder".into(), cause }
}
