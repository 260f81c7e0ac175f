//! A file that several threads read, each at a place of its own.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{Arc, Mutex},
};

use bytes::Bytes;
use parquet::{
    errors::{ParquetError, Result},
    file::reader::{ChunkReader, Length},
};

/// A stream is asked for only to read a page's header.
const HEADER_BYTES: usize = 1 << 10;

#[derive(Clone)]
pub(super) struct SharedFile {
    file: Arc<Mutex<File>>,
    length: u64,
    /// Where this copy reads next.
    at: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile { length: file.metadata()?.len(), file: Arc::new(Mutex::new(file)), at: 0 })
    }

    fn starting_at(&self, at: u64) -> SharedFile {
        SharedFile { at, ..self.clone() }
    }
}

impl Read for SharedFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        file.seek(SeekFrom::Start(self.at))?;
        file.read(bytes).inspect(|&count| self.at += count as u64)
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<SharedFile>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::with_capacity(HEADER_BYTES, self.starting_at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if start.saturating_add(length as u64) > self.length {
            return Err(ParquetError::EOF("a part lies past the end of the file".into()));
        }
        let mut bytes = vec![0; length];
        self.starting_at(start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
