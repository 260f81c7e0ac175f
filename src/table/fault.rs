//! What can be wrong with a table.

use std::io;

/// Bytes of a table that are not what the generator wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Damage {
    #[error("block {0} fails its checksum")]
    Block(u32),
    /// The checksums hold, but the entries cannot all be right.
    #[error("its entries contradict each other")]
    Contents,
}

/// Why a file is not the table that was asked for. It displays as what follows "the table".
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot be read ({0})")]
    Unreadable(io::Error),
    /// Sound, but in a format that came after this release.
    #[error("has format version {0}, from a newer tilebase")]
    Newer(u32),
    #[error("is damaged (it is not a table)")]
    NoTable,
    #[error("is damaged (its header fails its checksum)")]
    Header,
    #[error("is damaged (it holds another table than its name says)")]
    OtherTable,
    #[error("is damaged (it has {found} bytes instead of {expected})")]
    Length { found: u64, expected: u64 },
    #[error("is damaged ({0})")]
    Damaged(#[from] Damage),
}
