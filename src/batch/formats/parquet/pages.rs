//! Compresses and frames the pages of a chunk, and keeps the totals that its footer needs.

use std::{io, path::Path};

use bytes::Bytes;
use parquet::{
    basic::{CompressionCodec, EncodingMask},
    column::page::{CompressedPage, Page, PageWriter},
    file::{
        metadata::ColumnChunkMetaDataBuilder,
        writer::{SerializedPageWriter, TrackedWrite},
    },
};

use crate::{
    batch::input::compression::{Compression, Compressor},
    error::{Error, Result},
};

/// What compresses the pages that tilebase writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Snappy,
    Gzip,
}

impl Codec {
    /// By the custom of pandas and Spark, `.parquet.gzip` is a Parquet file whose pages are compressed with gzip.
    pub fn of_name(path: &Path) -> Option<Codec> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        matches!(name.rsplit('.').collect::<Vec<_>>()[..], ["gz" | "gzip", "parquet" | "pq", _, ..])
            .then_some(Codec::Gzip)
    }

    pub(super) fn in_footer(self) -> CompressionCodec {
        match self {
            Codec::Snappy => CompressionCodec::SNAPPY,
            Codec::Gzip => CompressionCodec::GZIP,
        }
    }

    fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Codec::Snappy => Ok(snap::raw::Encoder::new().compress_vec(bytes)?),
            Codec::Gzip => {
                let mut compressor = Compressor::new(Vec::new(), Some(Compression::Gzip))?;
                compressor.write_all(bytes)?;
                compressor.finish()
            }
        }
    }
}

/// The file that is being written.
pub(super) struct Output<'a> {
    pub write: &'a mut dyn FnMut(&[u8]) -> Result<()>,
    /// The number of bytes written so far.
    pub length: &'a mut i64,
}

impl Output<'_> {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        *self.length += bytes.len() as i64;
        (self.write)(bytes)
    }
}

pub(super) fn cannot_write(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::Io { action: "cannot write Parquet".into(), cause: io::Error::other(cause) }
}

pub(super) struct Pages {
    codec: Codec,
    encodings: EncodingMask,
    entries: i64,
    stored_bytes: i64,
    plain_bytes: i64,
    dictionary_bytes: Option<i64>,
}

impl Pages {
    pub fn new(codec: Codec) -> Pages {
        let encodings = EncodingMask::default();
        Pages { codec, encodings, entries: 0, stored_bytes: 0, plain_bytes: 0, dictionary_bytes: None }
    }

    /// The page as it is stored, with its header.
    pub fn frame(&mut self, mut page: Page) -> Result<Vec<u8>> {
        let plain_bytes = page.buffer().len();
        self.encodings.insert(page.encoding());
        let compress = |bytes: &[u8]| self.codec.compress(bytes).map_err(cannot_write);
        match &mut page {
            Page::DictionaryPage { buf, .. } => *buf = compress(buf)?.into(),
            Page::DataPage { buf, def_level_encoding, .. } => {
                *buf = compress(buf)?.into();
                self.encodings.insert(*def_level_encoding);
            }
            // In the second version of a page, the levels are not compressed.
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, is_compressed, .. } => {
                let level_bytes = *def_levels_byte_len as usize + *rep_levels_byte_len as usize;
                let (levels, values) = buf.split_at(level_bytes.min(buf.len()));
                *buf = Bytes::from([levels, &compress(values)?].concat());
                *is_compressed = true;
            }
        }
        let is_dictionary = page.is_dictionary_page();
        let mut framed = TrackedWrite::new(Vec::new());
        let written = SerializedPageWriter::new(&mut framed).write_page(CompressedPage::new(page, plain_bytes));
        let written = written.map_err(cannot_write)?;
        self.stored_bytes += written.compressed_size as i64;
        self.plain_bytes += written.uncompressed_size as i64;
        if is_dictionary {
            self.dictionary_bytes = Some(written.compressed_size as i64);
        } else {
            self.entries += i64::from(written.num_values);
        }
        framed.into_inner().map_err(cannot_write)
    }

    /// Fills in a footer's entry for these pages, which were written from `start` on, with any dictionary first.
    pub fn describe(&self, chunk: ColumnChunkMetaDataBuilder, start: i64) -> ColumnChunkMetaDataBuilder {
        chunk
            .set_compression_codec(self.codec.in_footer())
            .set_encodings_mask(self.encodings)
            .set_num_values(self.entries)
            .set_total_compressed_size(self.stored_bytes)
            .set_total_uncompressed_size(self.plain_bytes)
            .set_dictionary_page_offset(self.dictionary_bytes.map(|_| start))
            .set_data_page_offset(start + self.dictionary_bytes.unwrap_or(0))
    }
}
