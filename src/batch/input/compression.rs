//! gzip and zstd: an input is known by its content, and an output by its name.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
};

use flate2::{bufread::GzDecoder, write::GzEncoder};

/// One thread compresses what all have answered, so this is a fast level.
const GZIP_LEVEL: u32 = 3;
/// How far back zstd data may refer, as a power of two. This is the most that `zstd --long` writes. The library's own
/// limit is lower, to spare memory, but it touches no more of the window than the data fills.
const ZSTD_WINDOW_BITS: u32 = if usize::BITS >= 64 { 31 } else { 30 };
const READ_BYTES: usize = 32 << 10;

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
    pub(in crate::batch) fn could_start(start: &[u8]) -> bool {
        matches!(start, [0x28, 0xb5, ..] | [0x50..=0x5f, 0x2a, ..])
    }

    pub(in crate::batch) fn of_start(start: &[u8]) -> Option<Compression> {
        match start {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            // It may start with a skippable frame, of which there are sixteen kinds.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Compression::Zstd),
            _ => None,
        }
    }

    /// A reader that decompresses. Several streams end to end are one input.
    pub(in crate::batch) fn decoder(self, reader: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
        match self {
            Compression::Gzip => {
                let first = GzDecoder::new(BufReader::with_capacity(READ_BYTES, reader));
                Ok(Box::new(Explained("gzip", GzipMembers(Some(first)))))
            }
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::new(reader)?;
                decoder.window_log_max(ZSTD_WINDOW_BITS)?;
                Ok(Box::new(Explained("zstd", decoder)))
            }
        }
    }
}

/// gzip streams end to end. Zeros may follow each, as they do where a tape or an archive pads a file to whole blocks.
/// It holds `None` after the last.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(bytes)?;
            if count > 0 || bytes.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|ended| GzDecoder::new(ended.into_inner()));
        }
        Ok(0)
    }
}

/// Skips any zero bytes, and returns whether anything follows them.
fn skip_zeros(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = reader.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        reader.consume(zeros);
    }
}

/// A decoder whose errors say that they are about the compressed data.
struct Explained<R>(&'static str, R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.read(bytes).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("its {} data {}", self.0, fault(&error.to_string()))),
        })
    }
}

/// Puts a decoder's error in a user's terms. Some of zstd's errors are about sound data. The library tells them apart
/// only by their words.
fn fault(message: &str) -> String {
    match message {
        "Dictionary mismatch" => "needs the dictionary that it was made with; unpack it with `zstd -d -D`".into(),
        "Frame requires too much memory for decoding" => {
            format!("has a window larger than the limit of {} GiB", 1 << (ZSTD_WINDOW_BITS - 30))
        }
        "Allocation error : not enough memory" => "has a window larger than the memory that is free".into(),
        _ => format!("is cut short or damaged ({message})"),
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
