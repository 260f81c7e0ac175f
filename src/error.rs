//! Why a call gave no answer.

use std::{io, path::PathBuf};

use crate::{
    escape::quote_path,
    puzzle::{invalid::InvalidBoard, size::Size},
};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer. An unsolvable board is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is not a board, or does not go with the goal.
    #[error(transparent)]
    InvalidBoard(#[from] InvalidBoard),
    /// The board is solvable, but beyond the [`MaxDistance`](crate::MaxDistance).
    #[error("this {0} board is solvable, but beyond the search's bound")]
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
    /// The call's [`Cancel`](crate::Cancel) was used.
    #[error("the call was cancelled")]
    Cancelled,
}

impl Error {
    /// For `map_err`: "cannot VERB PATH: cause".
    pub(crate) fn file(verb: &str, path: impl AsRef<std::path::Path>) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { action: format!("cannot {verb} {}", quote_path(path.as_ref())), cause }
    }
}

/// An [`Error::BadRequest`] from a format string.
macro_rules! bad_request {
    ($($format:tt)*) => { $crate::error::Error::BadRequest(format!($($format)*)) };
}
pub(crate) use bad_request;

impl Error {
    /// The message with any advice, which names options as the front end spells them.
    pub(crate) fn explain(&self, spell: crate::puzzle::invalid::OptionSpelling) -> String {
        match self {
            Error::InvalidBoard(error) => error.explain(spell),
            Error::Unsupported(_) => format!("{self}, which {} sets", spell("max_distance", None)),
            other => other.to_string(),
        }
    }
}
