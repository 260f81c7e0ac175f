//! What can go wrong: the public errors, and the small ones that hot paths pass around.

use std::{fmt, io, path::PathBuf};

use crate::puzzle::size::Size;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer. An unsolvable board is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is not a board, or does not go with the goal.
    #[error(transparent)]
    InvalidBoard(#[from] InvalidBoard),
    /// The board is solvable, but has more than 16 cells.
    #[error("this {0} board is solvable, but only boards of up to 16 cells are solved")]
    Unsupported(Size),
    /// The time limit ran out.
    #[error("no answer within the time limit")]
    Timeout,
    /// The options or arguments ask for something that does not exist.
    #[error("{0}")]
    BadRequest(String),
    /// A stored table cannot be used.
    #[error("{}: {reason}", quote_path(path))]
    #[non_exhaustive]
    Table {
        /// The table's file.
        path: PathBuf,
        /// What is wrong with it, and the cure.
        reason: String,
    },
    /// The machine refused: a file could not be read or written, or there is too little disk or memory.
    #[error("{action}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What was being done.
        action: String,
        /// The system's reason.
        cause: io::Error,
    },
}

impl Error {
    /// For `map_err`: "cannot VERB PATH: cause".
    pub(crate) fn file(verb: &str, path: impl AsRef<std::path::Path>) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { action: format!("cannot {verb} {}", quote_path(path.as_ref())), cause }
    }
}

/// Why some text or some cells are not a board, in words for the person who wrote them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidBoard(pub(crate) Box<str>);

/// An [`InvalidBoard`] from a format string.
macro_rules! invalid {
    ($($format:tt)*) => { $crate::error::InvalidBoard(format!($($format)*).into()) };
}

/// An [`Error::BadRequest`] from a format string.
macro_rules! bad_request {
    ($($format:tt)*) => { $crate::error::Error::BadRequest(format!($($format)*)) };
}
pub(crate) use bad_request;
pub(crate) use invalid;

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

/// Why a look-up or a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Damaged(Damage),
    /// The time limit ran out, or the caller asked to stop.
    Timeout,
}

impl From<Damage> for Halt {
    fn from(damage: Damage) -> Halt {
        Halt::Damaged(damage)
    }
}

/// Users' text for a message: in quotes, cut short, and with nothing that a terminal would act on.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 40;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("`{}{}`", printable(&start), if text.len() > LONGEST { "…" } else { "" })
}

pub(crate) fn quote_path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}

/// Escapes control characters and those that reverse the direction of text.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
