//! Memory maps: of a table's file, and of fresh memory for a generator.
#![allow(unsafe_code)]

use std::{fs::File, io};

use bytes::Bytes;
use memmap2::{Mmap, MmapMut};

pub(crate) type Memory = MmapMut;

pub(crate) fn map(file: &File) -> io::Result<Bytes> {
    // SAFETY: a map is sound while its file does not change. Tables are only ever replaced by renaming, which leaves
    // a mapped file as it was. No reader can defend against another program that writes into one; the docs say so.
    unsafe { Mmap::map(file) }.map(Bytes::from_owner)
}

/// Zeroed memory. Unlike a `Vec`, it reports a shortage instead of aborting, and can ask for huge pages.
pub(crate) fn allocate(length: usize) -> io::Result<Memory> {
    let memory = MmapMut::map_anon(length)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}
