//! The values in a record other than its board. They are the gaps in its template, and all that the fast path knows
//! of each format.

use std::ops::Range;

use crate::{
    batch::{
        formats::{
            csv::split::{CsvRow, copy_cell, end_of_cell},
            json::split::{contents, end_of_value, read_object},
            words::split::{end_of_word, words_of},
        },
        input::schema::{Dialect, Schema},
    },
    notation::framing::text::Text,
};

/// Where in a record each value is that is no part of the board, in order, and its column if the schema has it.
pub(super) fn find(schema: &Schema, record: &[u8]) -> Vec<(Option<usize>, Range<usize>)> {
    let columns = &schema.columns;
    let span = |part: &[u8]| {
        let start = part.as_ptr().addr() - record.as_ptr().addr();
        start..start + part.len()
    };
    let mut values: Vec<_> = match schema.dialect {
        Dialect::Text => Vec::new(),
        Dialect::Words => (0..).map(Some).zip(words_of(record).map(span)).collect(),
        Dialect::Sheet { separator, .. } => {
            let mut row = CsvRow::default();
            row.read(Text { bytes: record, is_complete: true }, 0, separator);
            (0..columns.width()).map(Some).zip(row.cells.into_iter().map(|cell| cell.raw)).collect()
        }
        Dialect::Json => {
            let mut members = Vec::new();
            let _ = read_object(record, &mut members);
            let column = |key: &str| columns.names[..columns.width()].iter().position(|name| name == key);
            members.iter().map(|(key, value)| (column(key), span(value.as_bytes()))).collect()
        }
    };
    let holds_board = |column: usize| {
        columns.board.iter().any(|&board| columns.path(board).map_or(board, |path| path.column) == column)
    };
    values.retain(|(column, _)| !column.is_some_and(holds_board));
    values
}

/// Where the value that starts at `at` ends. `None` if it is for the general reader to judge.
#[inline(always)]
pub(super) fn skip(dialect: &Dialect, text: &[u8], at: usize) -> Option<usize> {
    match *dialect {
        Dialect::Text | Dialect::Words => end_of_word(text, at),
        Dialect::Sheet { separator, .. } => end_of_cell(text, at, separator),
        Dialect::Json => end_of_value(text, at),
    }
}

/// Appends what a value says. `None` if it stands for no value.
#[inline]
pub(super) fn copy(dialect: &Dialect, value: &[u8], out: &mut Vec<u8>) -> Option<()> {
    match dialect {
        Dialect::Text | Dialect::Words => out.extend_from_slice(value),
        Dialect::Sheet { .. } => copy_cell(value, out),
        Dialect::Json if value == b"null" => return None,
        Dialect::Json => out.extend_from_slice(&contents(str::from_utf8(value).ok()?)),
    }
    Some(())
}
