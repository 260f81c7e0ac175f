//! The ways in which a record can fail to hold a board. Names and cells in them are already quoted for a message.

use crate::{
    notation::words::DEEPEST,
    puzzle::invalid::{Flaw, InvalidBoard, OptionSpelling},
};

#[derive(Debug, thiserror::Error)]
pub(in crate::batch) enum RecordFlaw {
    #[error("{cause}")]
    OtherWords { cause: InvalidBoard, first: usize, last: usize },
    #[error("the line has {found} words, but needs {expected}")]
    FewWords { found: usize, expected: usize },

    #[error("a quote opens a cell, and nothing closes it within the limit of 32 MiB")]
    UnclosedQuote,
    #[error("the row has {found} cells, but there are {expected} columns")]
    ShortRow { found: usize, expected: usize },
    #[error(
        "the row has {found} cells, but there are {expected} columns; put quotes round a cell that contains {separator}"
    )]
    LongRow { found: usize, expected: usize, separator: String },
    #[error("there is nothing under {column}")]
    Missing { column: String },
    #[error("{cell} under {column} is no tile")]
    NoTile { cell: String, column: String },

    #[error("the line is not UTF-8, so it is not JSON")]
    NotUtf8,
    #[error("the record is nested deeper than the limit of {DEEPEST}")]
    TooDeep,
    #[error("the line is not one JSON object: {cause:.80} at column {column}")]
    NotJson { cause: String, column: usize },
    #[error("the record is an object, but no key is known to hold its board")]
    NoKey,
}

impl Flaw for RecordFlaw {
    fn advice(&self, spell: OptionSpelling) -> Option<String> {
        if matches!(self, RecordFlaw::NotUtf8) {
            return Some(format!("; if it has another encoding, name that with {}", spell("encoding", None)));
        }
        let RecordFlaw::OtherWords { first, last, .. } = self else { return None };
        let words = if first == last { first.to_string() } else { format!("{first}..{last}") };
        Some(format!("; to read only the words that make a board, give {}", spell("column", Some(&words))))
    }
}
