//! A table's payload, each block of which is checked when it is first read.

use std::{
    fs::File,
    io::{self, Write},
    ops::Range,
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use memmap2::Mmap;
use rayon::prelude::*;

use super::{
    fault::{Damage, Fault},
    header::{HEADER_BYTES, Header, Identity},
};
use crate::{
    error::Result,
    kernel,
    platform::{memory, memory::Memory, whole_file::WholeFile},
};

/// The payload is checked in blocks of this many bytes, each when it is first read.
const BLOCK: usize = 4096;

/// A table's payload, mapped from its file or just generated. No byte leaves it unchecked.
pub(crate) struct Table {
    bytes: Mmap,
    payload: Range<usize>,
    identity: Identity,
    /// A bit for each block that is known to be sound.
    checked: Box<[AtomicU64]>,
}

/// The length of the file that holds this much payload.
pub(crate) fn file_length(payload: u64) -> u64 {
    HEADER_BYTES as u64 + payload + 4 * payload.div_ceil(BLOCK as u64)
}

fn checksum(identity: Identity, block: &[u8]) -> [u8; 4] {
    // Seeding with the identity catches a payload that sits under another table's header.
    let mut hasher = crc32fast::Hasher::new_with_initial(u32::from_le_bytes(identity));
    hasher.update(block);
    hasher.finalize().to_le_bytes()
}

impl Table {
    pub fn from_memory(identity: Identity, payload: Memory) -> io::Result<Table> {
        let length = payload.len();
        Ok(Table::new(payload.make_read_only()?, 0..length, identity, true))
    }

    /// Maps a file and checks its header and length. `None` if there is no such file.
    pub fn open(path: &Path, identity: Identity) -> Result<Option<Table>, Fault> {
        use io::ErrorKind::{NotADirectory, NotFound};
        // Opening a named pipe would wait for a writer.
        match path.metadata() {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
            Ok(found) if !found.is_file() => return Err(Fault::Malformed("it is not a plain file".into())),
            _ => {}
        }
        let bytes = File::open(path).and_then(|file| memory::map(&file)).map_err(Fault::Unreadable)?;
        let header = Header::read(&bytes)?;
        if header.identity != identity {
            return Err(Fault::Malformed("it holds another table than its name says".into()));
        }
        let (found, expected) = (bytes.len() as u64, file_length(header.payload_length.min(u64::MAX / 2)));
        if found != expected {
            return Err(Fault::Malformed(format!("it has {found} bytes instead of {expected}")));
        }
        Ok(Some(Table::new(bytes, HEADER_BYTES..HEADER_BYTES + header.payload_length as usize, identity, false)))
    }

    fn new(bytes: Mmap, payload: Range<usize>, identity: Identity, sound: bool) -> Table {
        let checked = (0..payload.len().div_ceil(64 * BLOCK)).map(|_| AtomicU64::new(if sound { !0 } else { 0 }));
        Table { bytes, payload, identity, checked: checked.collect() }
    }

    /// Writes a table that was just generated. The file appears only when it is whole.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let payload = &self.bytes[self.payload.clone()];
        let sums: Vec<_> = payload.par_chunks(BLOCK).map(|block| checksum(self.identity, block)).collect();
        let mut file = WholeFile::replace(path)?;
        file.write_all(&Header::new(self.identity, payload.len() as u64).to_bytes())?;
        file.write_large(payload)?;
        file.write_all(sums.as_flattened())?;
        file.commit()
    }

    pub fn len(&self) -> usize {
        self.payload.len()
    }

    #[inline(always)]
    pub fn prefetch(&self, at: usize) {
        kernel::prefetch(&self.bytes, self.payload.start.wrapping_add(at));
    }

    #[inline(always)]
    pub fn byte(&self, at: usize) -> Result<u8, Damage> {
        if at >= self.payload.end - self.payload.start {
            return Err(Damage::Contents);
        }
        self.check(at / BLOCK)?;
        Ok(self.bytes[self.payload.start + at])
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<&[u8], Damage> {
        let bytes = self.bytes[self.payload.clone()].get(range.clone()).ok_or(Damage::Contents)?;
        (range.start / BLOCK..range.end.div_ceil(BLOCK)).try_for_each(|block| self.check(block))?;
        Ok(bytes)
    }

    pub fn whole(&self) -> Result<&[u8], Damage> {
        self.slice(0..self.len())
    }

    #[inline(always)]
    fn check(&self, block: usize) -> Result<(), Damage> {
        if self.checked[block / 64].load(Relaxed) >> (block % 64) & 1 == 1 { Ok(()) } else { self.check_now(block) }
    }

    #[cold]
    fn check_now(&self, block: usize) -> Result<(), Damage> {
        let bytes = &self.bytes[self.payload.start + block * BLOCK..self.payload.end];
        if checksum(self.identity, &bytes[..bytes.len().min(BLOCK)]) != self.bytes[self.payload.end + 4 * block..][..4]
        {
            return Err(Damage::Block(block as u32));
        }
        self.checked[block / 64].fetch_or(1 << (block % 64), Relaxed);
        Ok(())
    }
}
