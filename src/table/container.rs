//! A table's payload, each block of which is checked when it is first read.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
};

use bytes::Bytes;

use super::{
    fault::{Damage, Fault},
    header::{HEADER_BYTES, Header, Identity},
};
use crate::{kernel, platform::parallel};

/// The payload is checked in blocks of this many bytes, each when it is first read.
pub(super) const BLOCK: usize = 4096;

/// Threads that write or check a whole table take this many blocks at a time.
const BLOCKS_IN_A_SHARE: usize = 256;

/// A table over any bytes, mapped or owned. No byte leaves it unchecked.
pub(crate) struct Table {
    pub(super) payload: Bytes,
    /// Four bytes for each block. Empty for a table that was just generated.
    checksums: Bytes,
    identity: Identity,
    /// A bit for each block that is known to be sound.
    pub(super) checked: Box<[AtomicU32]>,
    /// The number of blocks that are not yet known to be sound.
    unchecked: AtomicUsize,
    /// The first block that no thread has taken on in [`Table::check_rest`].
    swept: AtomicUsize,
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
    /// Makes a table from a payload that was just generated, and so needs no checking.
    pub fn generated(identity: Identity, payload: Bytes) -> Table {
        Table::new(identity, payload, Bytes::new(), u32::MAX)
    }

    /// Makes a table from the whole of a table's file. This checks only the header and the length.
    pub fn stored(identity: Identity, file: Bytes) -> Result<Table, Fault> {
        let header = Header::read(&file)?;
        if header.identity != identity {
            return Err(Fault::OtherTable);
        }
        let found = file.len() as u64;
        let expected = file_length(header.payload_length.min(u64::MAX / 2));
        if found != expected {
            return Err(Fault::Length { found, expected });
        }
        let end = HEADER_BYTES + header.payload_length as usize;
        Ok(Table::new(identity, file.slice(HEADER_BYTES..end), file.slice(end..), 0))
    }

    fn new(identity: Identity, payload: Bytes, checksums: Bytes, checked: u32) -> Table {
        let checked = (0..payload.len().div_ceil(32 * BLOCK)).map(|_| AtomicU32::new(checked)).collect();
        Table { unchecked: (checksums.len() / 4).into(), payload, checksums, identity, checked, swept: 0.into() }
    }

    /// The file of a table that is known to be sound, in three parts: the header, the payload and the checksums.
    pub fn to_file(&self) -> [Bytes; 3] {
        let header = Header::new(self.identity, self.len() as u64).to_bytes().to_vec();
        let of_share = |share: &[u8]| Vec::from_iter(share.chunks(BLOCK).map(|block| checksum(self.identity, block)));
        let checksums = parallel::map(self.payload.chunks(BLOCKS_IN_A_SHARE * BLOCK), of_share).concat();
        [header.into(), self.payload.clone(), checksums.into_flattened().into()]
    }

    pub fn len(&self) -> usize {
        self.payload.len()
    }

    #[inline(always)]
    pub fn prefetch(&self, at: usize) {
        kernel::prefetch(&self.payload, at);
    }

    #[inline(always)]
    pub fn byte(&self, at: usize) -> Result<u8, Damage> {
        let byte = self.payload.get(at).ok_or(Damage::Contents)?;
        self.check(at / BLOCK)?;
        Ok(*byte)
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<&[u8], Damage> {
        let bytes = self.payload.get(range.clone()).ok_or(Damage::Contents)?;
        (range.start / BLOCK..range.end.div_ceil(BLOCK)).try_for_each(|block| self.check(block))?;
        Ok(bytes)
    }

    pub fn whole(&self) -> Result<&[u8], Damage> {
        self.slice(0..self.len())
    }

    #[inline(always)]
    pub(super) fn is_all_checked(&self) -> bool {
        self.unchecked.load(Relaxed) == 0
    }

    pub(super) fn is_half_checked(&self) -> bool {
        self.unchecked.load(Relaxed) < self.len() / BLOCK / 2
    }

    /// Checks every block in order, which is quicker than at random. Threads that call it meanwhile share the work.
    pub(super) fn check_rest(&self) -> Result<(), Damage> {
        let blocks = self.len().div_ceil(BLOCK);
        while self.swept.load(Relaxed) < blocks {
            let first = self.swept.fetch_add(BLOCKS_IN_A_SHARE, Relaxed);
            (first..blocks.min(first + BLOCKS_IN_A_SHARE)).try_for_each(|block| self.check(block))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn check(&self, block: usize) -> Result<(), Damage> {
        // In JavaScript no table comes from a file.
        let is_sound = cfg!(feature = "hosted") || self.checked[block / 32].load(Relaxed) >> (block % 32) & 1 == 1;
        if is_sound { Ok(()) } else { self.check_now(block) }
    }

    #[cold]
    fn check_now(&self, block: usize) -> Result<(), Damage> {
        let bytes = &self.payload[block * BLOCK..];
        if checksum(self.identity, &bytes[..bytes.len().min(BLOCK)]) != self.checksums[4 * block..][..4] {
            return Err(Damage::Block(block as u32));
        }
        let bit = 1 << (block % 32);
        if self.checked[block / 32].fetch_or(bit, Relaxed) & bit == 0 {
            self.unchecked.fetch_sub(1, Relaxed);
        }
        Ok(())
    }
}
