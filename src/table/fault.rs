//! What can be wrong with a table.

use std::{fmt, io};

/// Bytes of a table that are not what the generator wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Damage {
    /// This block fails its checksum.
    Block(u32),
    /// The checksums hold, but the entries contradict each other.
    Contents,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Damage::Block(block) => write!(f, "block {block} fails its checksum"),
            Damage::Contents => f.write_str("its entries contradict each other"),
        }
    }
}

/// Why a file is not the table that was asked for.
#[derive(Debug)]
pub(crate) enum Fault {
    Unreadable(io::Error),
    /// Sound, but in a format that came after this release.
    Newer(u32),
    Malformed(String),
    Damaged(Damage),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Unreadable(cause) => write!(f, "cannot be read ({cause})"),
            Fault::Newer(version) => write!(f, "has format version {version}, from a newer tilebase"),
            Fault::Malformed(how) => write!(f, "is damaged ({how})"),
            Fault::Damaged(damage) => write!(f, "is damaged ({damage})"),
        }
    }
}

impl From<Damage> for Fault {
    fn from(damage: Damage) -> Fault {
        Fault::Damaged(damage)
    }
}
