//! Memory maps: of a table's file, and of fresh memory for a generator.
#![allow(unsafe_code)]

use std::{fs::File, io};

use bytes::Bytes;
use memmap2::Mmap;

#[cfg(not(target_family = "wasm"))]
pub(crate) type Memory = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
pub(crate) type Memory = Vec<u8>;

/// A search reads all over its tables, and with small pages most of its reads must first look their page up. Asking for
/// `huge_pages` makes that three times as fast, but has the system read 2 MB at a time from disk.
pub(crate) fn map(file: &File, huge_pages: bool) -> io::Result<Bytes> {
    // SAFETY: a map is sound while its file does not change. Tables are only ever replaced by renaming, which leaves
    // a mapped file as it was. No reader can defend against another program that writes into one; the docs say so.
    let map = unsafe { Mmap::map(file) }?;
    if huge_pages {
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Ok(Bytes::from_owner(map))
}

/// Zeroed memory. Unlike a `Vec`, it reports a shortage instead of aborting, and can ask for huge pages.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn allocate(length: usize) -> io::Result<Memory> {
    let memory = Memory::map_anon(length)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// WebAssembly has no maps.
#[cfg(target_family = "wasm")]
pub(crate) fn allocate(length: usize) -> io::Result<Memory> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(length)?;
    memory.resize(length, 0);
    Ok(memory)
}
