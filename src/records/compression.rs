//! gzip and zstd: an input is known by its content, and an output by its name.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use flate2::{read::MultiGzDecoder, write::GzEncoder};

/// One thread compresses what all have answered, so this is a fast one.
const GZIP_LEVEL: u32 = 3;

#[derive(Clone, Copy)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub fn of_name(path: &Path) -> Option<Compression> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gz" => Some(Compression::Gzip),
            "zst" => Some(Compression::Zstd),
            _ => None,
        }
    }

    /// Whether an input's first two bytes make it worth waiting for two more.
    pub(super) fn could_start(start: &[u8]) -> bool {
        matches!(start, [0x28, 0xb5, ..] | [0x50, 0x2a, ..])
    }

    pub(super) fn of_start(start: &[u8]) -> Option<Compression> {
        match start {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            // A parallel compressor starts with a frame that is to be skipped.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50, 0x2a, 0x4d, 0x18] => Some(Compression::Zstd),
            _ => None,
        }
    }

    /// Several streams end to end are one input.
    pub(super) fn decoder(self, reader: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Compression::Gzip => Box::new(Explained("gzip", MultiGzDecoder::new(reader))),
            Compression::Zstd => Box::new(Explained("zstd", zstd::Decoder::new(reader)?)),
        })
    }
}

/// A decoder whose errors say that they are about the compressed data.
struct Explained<R>(&'static str, R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.read(bytes).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("its {} data is cut short or damaged ({error})", self.0)),
        })
    }
}

pub(crate) enum Compressor<W: Write> {
    Plain(W),
    Gzip(Box<GzEncoder<W>>),
    Zstd(zstd::Encoder<'static, W>),
}

impl<W: Write> Compressor<W> {
    pub fn new(writer: W, compression: Option<Compression>) -> io::Result<Compressor<W>> {
        Ok(match compression {
            None => Compressor::Plain(writer),
            Some(Compression::Gzip) => {
                Compressor::Gzip(Box::new(GzEncoder::new(writer, flate2::Compression::new(GZIP_LEVEL))))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(writer, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Compressor::Zstd(encoder)
            }
        })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Compressor::Plain(writer) => writer.write_all(bytes),
            Compressor::Gzip(encoder) => encoder.write_all(bytes),
            Compressor::Zstd(encoder) => encoder.write_all(bytes),
        }
    }

    pub fn finish(self) -> io::Result<W> {
        match self {
            Compressor::Plain(writer) => Ok(writer),
            Compressor::Gzip(encoder) => encoder.finish(),
            Compressor::Zstd(encoder) => encoder.finish(),
        }
    }
}
