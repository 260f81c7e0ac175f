//! An input as UTF-8 with `\n` line ends, in bounded memory, whatever it was saved as or compressed with.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr2, memrchr};

use super::compression::Compression;
use crate::{
    batch::formats::{
        columnar::rows::{RowSource, Table},
        json::list::ListReader,
        parquet::{
            file::{ENCRYPTED_MAGIC, MAGIC, ParquetFile, encrypted},
            folder::{HivePartition, InputFile},
        },
    },
    error::{Error, Result, bad_request},
    escape::quote_path,
    notation::{framing::text::Text, words::LONGEST_RECORD},
};

/// Bytes asked for at a time: few enough that a block and its results stay in a core's own cache.
const READ_BYTES: usize = 256 << 10;
/// The first read is small, because clearing a large buffer takes longer than answering one board.
const FIRST_READ_BYTES: usize = 4 << 10;
/// A line over the limit is passed over, but only this far, so that an endless one ends.
const LONGEST_SKIP: u64 = 1 << 30;

/// Bytes read and not yet used. The room around them stays allocated and initialised from one use to the next.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    is_complete: bool,
}

impl Buffer {
    pub fn text(&self) -> Text<'_> {
        Text { bytes: &self.bytes[self.start..self.end], is_complete: self.is_complete }
    }

    /// Replaces the contents with this text. The text is placed so that the next read starts on a cache line, because
    /// some CPUs copy from the kernel three times slower when it does not.
    pub fn restart(&mut self, text: Text) {
        self.start = self.bytes.as_ptr().wrapping_add(text.bytes.len()).addr().wrapping_neg() % 64;
        self.end = self.start;
        self.room(text.bytes.len()).copy_from_slice(text.bytes);
        self.end = self.start + text.bytes.len();
        self.is_complete = text.is_complete;
    }

    /// Replaces the contents with all that `write` appends.
    pub fn fill<T>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.bytes.clear();
        let result = write(&mut self.bytes);
        self.start = 0;
        self.end = self.bytes.len();
        self.is_complete = true;
        result
    }

    /// Forgets the first bytes.
    pub fn consume(&mut self, count: usize) {
        self.bytes.copy_within(self.start + count..self.end, self.start);
        self.end -= count;
    }

    fn room(&mut self, length: usize) -> &mut [u8] {
        if self.bytes.len() < self.end + length {
            self.bytes.resize(self.end + length, 0);
        }
        &mut self.bytes[self.end..][..length]
    }
}

pub(crate) struct Source {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub name: String,
    pub had_byte_order_mark: bool,
    /// Whether the input's lines are the elements of one JSON list.
    pub is_list: bool,
    /// If the input is typed columns, the rows that stand for its text.
    pub rows: Option<RowSource>,
    reader: Box<dyn Read + Send>,
    read_bytes: usize,
    line_end: LineEnd,
    /// Bytes of the last line so far.
    line_length: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineEnd {
    Unknown,
    Feed,
    /// A lone `\r`, as old Macs and their spreadsheets wrote.
    Return,
}

impl LineEnd {
    /// The first line end decides for the whole input, unless it is inside quotes. `None` to wait for the next byte.
    fn of(text: Text) -> Option<LineEnd> {
        let bytes = &text.bytes[..text.bytes.len().min(LONGEST_RECORD)];
        let is_final = text.is_complete || bytes.len() == LONGEST_RECORD;
        let Some(end) = memchr2(b'\r', b'\n', bytes) else {
            return Some(if is_final { LineEnd::Feed } else { LineEnd::Unknown });
        };
        let is_quoted = memchr::memchr_iter(b'"', &bytes[..end]).count() % 2 == 1;
        match bytes[end..].iter().find(|&&byte| byte != b'\r') {
            None if !is_final => None,
            next => Some(if next == Some(&b'\n') || is_quoted { LineEnd::Feed } else { LineEnd::Return }),
        }
    }
}

fn returns_to_feeds(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
}

struct WithFeeds<R>(R);

impl<R: Read> Read for WithFeeds<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).inspect(|&count| returns_to_feeds(&mut bytes[..count]))
    }
}

/// Reads the input's first few bytes. Only bytes that could begin a byte-order mark, compressed data or Parquet make it
/// worth waiting for more.
fn read_start(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    let may_be_mark = |start: &[u8]| matches!(start, [0xef, 0xbb] | b"PA" | b"PAR");
    let needs_more = |start: &[u8]| match start.len() {
        0 | 1 => start != b"\n",
        2 | 3 => may_be_mark(start) || Compression::could_start(start),
        _ => false,
    };
    while needs_more(&start) {
        if reader.by_ref().take(1).read_to_end(&mut start)? == 0 {
            break;
        }
    }
    Ok(start)
}

impl Source {
    /// Opens a file, or standard input for `-`. Text with no byte-order mark is taken to be in `encoding`.
    pub fn open(path: &Path, encoding: &'static Encoding) -> Result<Source> {
        if path == Path::new("-") {
            // A larger pipe means fewer, larger reads. Anything else refuses, harmlessly.
            #[cfg(target_os = "linux")]
            let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
            return Source::new(None, Box::new(io::stdin()), encoding, &[]);
        }
        let file = File::open(path).map_err(Error::file("read", path))?;
        Source::new(Some(path.into()), Box::new(file), encoding, &[])
    }

    pub fn open_listed(InputFile { path, partitions }: &InputFile, encoding: &'static Encoding) -> Result<Source> {
        let Some(partitions) = partitions else { return Source::open(path, encoding) };
        let file = File::open(path).map_err(Error::file("read", path))?;
        let source = Source::new(Some(path.clone()), Box::new(file), encoding, partitions)?;
        if source.rows.is_none() {
            let cause =
                "it is not Parquet, which every file in a folder must be; name the files to read, as with FOLDER/*.csv";
            return Err(Error::file("read", path)(io::Error::other(cause)));
        }
        Ok(source)
    }

    pub fn new(
        path: Option<PathBuf>,
        mut reader: Box<dyn Read + Send>,
        encoding: &'static Encoding,
        partitions: &[HivePartition],
    ) -> Result<Source> {
        let name = path.as_deref().map_or("<stdin>".into(), quote_path);
        let mut start = read_start(&mut reader).map_err(Error::file("read", &name))?;
        let compression = Compression::of_start(&start);
        if let Some(compression) = compression {
            reader = compression.decoder(Cursor::new(start).chain(reader)).map_err(Error::file("read", &name))?;
            start = read_start(&mut reader).map_err(Error::file("read", &name))?;
        }
        if start == ENCRYPTED_MAGIC {
            // Text may start so too, as with a column called PARENT. In Parquet a length or a binary header follows.
            reader.by_ref().take(4).read_to_end(&mut start).map_err(Error::file("read", &name))?;
            if start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
                return Err(encrypted(&name));
            }
        }
        if start == MAGIC {
            // Parquet is read from its end, so what cannot be opened again is copied to a file first.
            let file = match path.as_deref().filter(|path| compression.is_none() && path.is_file()) {
                Some(path) => File::open(path),
                None => tempfile::tempfile()
                    .and_then(|mut copy| io::copy(&mut start.chain(reader), &mut copy).map(|_| copy)),
            };
            let file = ParquetFile::open(name.clone(), file.map_err(Error::file("read", &name))?, partitions)?;
            return Ok(Source { path, ..Source::of_table(name, Box::new(Arc::new(file))) });
        }
        let (encoding, mark) = Encoding::for_bom(&start).unwrap_or((encoding, 0));
        let mut reader: Box<dyn Read + Send> = Box::new(Cursor::new(start.split_off(mark)).chain(reader));
        // Decoding UTF-8 would replace the bytes that must pass through as they are.
        if encoding != UTF_8 {
            reader = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(reader));
        }
        Ok(Source { path, had_byte_order_mark: mark > 0, ..Source::of_text(name, reader) })
    }

    pub fn of_table(name: String, table: Box<dyn Table>) -> Source {
        Source { rows: Some(RowSource::new(name.clone(), table)), ..Source::of_text(name, Box::new(io::empty())) }
    }

    fn of_text(name: String, reader: Box<dyn Read + Send>) -> Source {
        Source {
            path: None,
            name,
            had_byte_order_mark: false,
            is_list: false,
            rows: None,
            reader,
            read_bytes: FIRST_READ_BYTES,
            line_end: LineEnd::Unknown,
            line_length: 0,
        }
    }

    /// Starts again, with a line for each element of the list. `buffer` has all that has been read, and is emptied.
    pub(in crate::batch) fn unfold_list(&mut self, buffer: &mut Buffer) -> Result<()> {
        while self.line_end == LineEnd::Unknown {
            self.read_unlimited(buffer)?;
        }
        let mut rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        if self.line_end == LineEnd::Return {
            rest = Box::new(WithFeeds(rest));
        }
        self.reader = Box::new(ListReader::new(Cursor::new(buffer.text().bytes.to_vec()).chain(rest)));
        self.is_list = true;
        self.line_end = LineEnd::Feed;
        self.line_length = 0;
        buffer.restart(Text { bytes: b"", is_complete: false });
        Ok(())
    }

    /// Adds what one read gives to the buffer, however long its lines are.
    pub fn read_unlimited(&mut self, buffer: &mut Buffer) -> Result<()> {
        if self.rows.is_some() {
            return Err(bad_request!("{}: this is Parquet, which only `tilebase batch` reads", self.name));
        }
        let mut from = buffer.end;
        loop {
            let count = match self.reader.read(buffer.room(self.read_bytes)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count.map_err(Error::file("read", &self.name))?,
            };
            buffer.end += count;
            buffer.is_complete = count == 0;
            if count == self.read_bytes {
                self.read_bytes = READ_BYTES.min(16 * count);
            }
            if self.line_end != LineEnd::Unknown {
                break;
            }
            // What a `\r` means shows only in the byte after it.
            if let Some(line_end) = LineEnd::of(buffer.text()) {
                self.line_end = line_end;
                from = buffer.start;
                break;
            }
        }
        if self.line_end == LineEnd::Return {
            returns_to_feeds(&mut buffer.bytes[from..buffer.end]);
        }
        Ok(())
    }

    /// Adds what one read gives. Of a line over the limit, only enough is kept to show that it is.
    pub fn read_more(&mut self, buffer: &mut Buffer) -> Result<()> {
        let old = buffer.end;
        self.read_unlimited(buffer)?;
        let count = buffer.end - old;
        let new = &buffer.bytes[old..old + count];
        let first_end = memchr(b'\n', new).unwrap_or(count);
        let last_end = memrchr(b'\n', new);
        let allowed = (LONGEST_RECORD as u64 + 2).saturating_sub(self.line_length) as usize;
        self.line_length = last_end.map_or(self.line_length + count as u64, |end| (count - end - 1) as u64);
        if first_end > allowed {
            // In CSV, the quotes that are dropped must still show whether the row goes on in the next line.
            if memchr::memchr_iter(b'"', &new[allowed..first_end]).count() % 2 == 1 {
                let last_kept = &mut buffer.bytes[old + allowed - 1];
                *last_kept = if *last_kept == b'"' { b' ' } else { b'"' };
            }
            buffer.bytes.copy_within(old + first_end..old + count, old + allowed);
            buffer.end -= first_end - allowed;
        }
        if self.line_length > LONGEST_SKIP {
            return Err(bad_request!(
                "{}: a line is longer than the limit of 1 MiB, and has no end in sight",
                self.name
            ));
        }
        Ok(())
    }
}
