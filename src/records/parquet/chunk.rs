//! Encodes a column as the chunk of a leaf.
//!
//! The library's own encoder takes each text as a counted reference, and so takes longer than all the rest of a batch.
//! A [`Column`] already has its values as a page does, so this one has only to pack small numbers into bits.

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
    pages::{Codec, Output, Pages, cannot_write},
};
use crate::{
    error::{Error, Result},
    records::columnar::column::{Column, integers, texts, with_length},
};

/// A page ends once it has this much.
const PAGE_BYTES: usize = 128 << 10;
/// A chunk must wait for the end of its row group, and an input's may have any length. Past this it waits on disk.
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
    /// The least and the greatest, if they are bare integers.
    range: Option<(i64, i64)>,
}

impl ChunkWriter {
    pub fn new(leaf: ColumnDescPtr, codec: Codec) -> ChunkWriter {
        ChunkWriter {
            is_plain: leaf.physical_type() == Physical::BOOLEAN,
            leaf,
            waiting: Column::default(),
            pages: Pages::new(codec),
            data_pages: SpooledTempFile::new(MOST_IN_MEMORY),
            dictionary: Dictionary::new(),
            nulls: 0,
            range: None,
        }
    }

    pub fn add(&mut self, rows: &Column) -> Result<()> {
        self.waiting.append(rows);
        if self.waiting.bytes() >= PAGE_BYTES { self.end_page() } else { Ok(()) }
    }

    /// Writes the chunk, and returns its entry for the footer.
    pub fn finish(mut self, output: &mut Output) -> Result<ColumnChunkMetaData> {
        if !self.waiting.definitions.is_empty() {
            self.end_page()?;
        }
        let start = *output.length;
        if !self.dictionary.values().is_empty() {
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

    fn end_page(&mut self) -> Result<()> {
        let mut rows = std::mem::take(&mut self.waiting);
        self.tally(&rows);
        let mut body = Vec::with_capacity(rows.bytes());
        let levels = [(&rows.repetitions, self.leaf.max_rep_level()), (&rows.definitions, self.leaf.max_def_level())];
        for (levels, greatest) in levels.into_iter().filter(|&(_, greatest)| greatest > 0) {
            with_length(&mut body, |out| write_run(levels, bits_for(greatest as u8), out));
        }
        let encoding = self.write_values(&rows.values, &mut body);
        let page = Page::DataPage {
            buf: body.into(),
            num_values: rows.definitions.len() as u32,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        rows.clear();
        self.waiting = rows;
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

    fn write_values(&mut self, values: &[u8], out: &mut Vec<u8>) -> Encoding {
        if let Some(numbers) = self.number(values) {
            let bits = bits_for((self.dictionary.values().len().max(2) - 1) as u8);
            out.push(bits as u8);
            write_run(&numbers, bits, out);
            return Encoding::RLE_DICTIONARY;
        }
        match self.leaf.physical_type() {
            Physical::BOOLEAN => pack(values, 1, out),
            _ => out.extend_from_slice(values),
        }
        Encoding::PLAIN
    }

    /// The values' numbers in the dictionary, unless the page is to be plain.
    fn number(&mut self, values: &[u8]) -> Option<Vec<u8>> {
        if self.is_plain || values.is_empty() && self.dictionary.values().is_empty() {
            self.is_plain = true;
            return None;
        }
        let numbers = match self.leaf.physical_type() {
            Physical::BYTE_ARRAY => self.dictionary.number_all(texts(values)),
            Physical::INT64 | Physical::DOUBLE => self.dictionary.number_all(values.chunks_exact(8)),
            _ => None,
        };
        self.is_plain = numbers.is_none();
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
        let num_values = self.dictionary.values().len() as u32;
        Page::DictionaryPage { buf: body.into(), num_values, encoding: Encoding::PLAIN, is_sorted: false }
    }
}

fn no_room(cause: std::io::Error) -> Error {
    Error::Io { action: "cannot hold a large row group in the temporary folder".into(), cause }
}

fn bits_for(greatest: u8) -> usize {
    (u8::BITS - greatest.leading_zeros()) as usize
}

/// Writes numbers as one run of Parquet's hybrid encoding: a count and a number if they are all the same, or else a count
/// of groups of eight and then their bits. The count's lowest bit says which.
fn write_run(numbers: &[u8], bits: usize, out: &mut Vec<u8>) {
    let Some(&first) = numbers.first() else { return };
    if numbers.iter().all(|&number| number == first) {
        write_varint(numbers.len() << 1, out);
        out.push(first);
    } else {
        write_varint(numbers.len().div_ceil(8) << 1 | 1, out);
        pack(numbers, bits, out);
    }
}

/// Eight numbers of that many bits fill as many bytes, the first number lowest.
fn pack(numbers: &[u8], bits: usize, out: &mut Vec<u8>) {
    let (groups, rest) = numbers.as_chunks::<8>();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0)));
    for group in groups.iter().chain(&last) {
        let packed = group.iter().rev().fold(0, |packed, &number| packed << bits | u64::from(number));
        // A copy of fixed length is far quicker than one of just the bytes that count.
        out.extend_from_slice(&packed.to_le_bytes());
        out.truncate(out.len() - (8 - bits));
    }
}

/// Seven bits to a byte, lowest first. A byte's top bit says that more follow.
fn write_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[cfg(test)]
mod tests {
    #[test]
    fn runs_are_as_in_parquets_specification() {
        let run = |numbers: &[u8], bits| {
            let mut out = Vec::new();
            super::write_run(numbers, bits, &mut out);
            out
        };
        assert_eq!(run(&[0, 1, 2, 3, 4, 5, 6, 7], 3), [3, 0b1000_1000, 0b1100_0110, 0b1111_1010]);
        assert_eq!(run(&[1, 0, 0, 0, 0, 0, 0, 0, 0, 1], 1), [5, 1, 2]);
        assert_eq!(run(&[5; 100], 3), [0xc8, 1, 5]);
    }
}
