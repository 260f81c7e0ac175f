//! Splits CSV and TSV into rows and cells.
//!
//! This is not left to a CSV library because rows must come back byte for byte, blocks must be cut between rows
//! without parsing them all, and a stray quote must spoil one row instead of swallowing the rows after it.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3, memrchr};

use crate::notation::framing::text::Text;

/// A quote that is not closed this far into its row is a stray one. It is far over the limit on a record, so that a
/// runaway cell of many lines is one bad record.
const REACH_OF_A_QUOTE: usize = 32 << 20;

#[derive(Clone, Debug)]
pub(in crate::batch) struct CsvCell {
    /// Where the cell is as written, with any quotes.
    pub raw: Range<usize>,
    /// What is between the quotes, if it has them.
    quoted: Option<Range<usize>>,
}

impl CsvCell {
    /// Appends the cell's value.
    pub fn copy(&self, bytes: &[u8], out: &mut Vec<u8>) {
        let Some(inside) = &self.quoted else { return out.extend_from_slice(&bytes[self.raw.clone()]) };
        let mut rest = &bytes[inside.clone()];
        while let Some(quote) = memchr(b'"', rest) {
            out.extend_from_slice(&rest[..=quote]);
            rest = &rest[quote + 2..];
        }
        out.extend_from_slice(rest);
    }

    pub fn value(&self, bytes: &[u8]) -> Vec<u8> {
        let mut value = Vec::new();
        self.copy(bytes, &mut value);
        value
    }

    /// The value, but with quotes inside it still doubled.
    pub fn inside<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        &bytes[self.quoted.clone().unwrap_or(self.raw.clone())]
    }

    /// Whether the cell starts with a quote that does not enclose it, which other readers would stumble on.
    pub fn has_stray_quote(&self, bytes: &[u8]) -> bool {
        self.quoted.is_none() && bytes[self.raw.clone()].starts_with(b"\"")
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::batch) struct CsvRow {
    pub cells: Vec<CsvCell>,
    /// Where the next row starts.
    pub end: usize,
    /// Whether a quote opens a cell and is not closed on its line, nor properly later. TSV often has such quotes as
    /// plain text.
    pub is_unclosed: bool,
}

impl CsvRow {
    /// Reads the row that starts at `at`. `None` if there is none, or it is not all here.
    #[inline]
    pub fn read(&mut self, text: Text, at: usize, separator: u8) -> Option<()> {
        self.read_within(text, at, separator, REACH_OF_A_QUOTE)
    }

    /// As [`CsvRow::read`], but the row's quotes must close within `reach` bytes of its start.
    pub fn read_within(&mut self, text: Text, mut at: usize, separator: u8, reach: usize) -> Option<()> {
        let bytes = text.bytes;
        let row_start = at;
        self.cells.clear();
        self.is_unclosed = false;
        bytes.get(at)?;
        loop {
            let opening = at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
            let mut quoted = None;
            if bytes.get(opening) == Some(&b'"') {
                let closing = closing_quote(text, opening + 1, row_start + reach)?;
                let after =
                    closing.map(|closing| bytes[closing + 1..].iter().find(|&&byte| byte != b' ' && byte != b'\r'));
                match (closing, after) {
                    (Some(_), Some(None)) if !text.is_complete => return None,
                    (Some(closing), Some(after)) if after.is_none_or(|&byte| byte == separator || byte == b'\n') => {
                        quoted = Some(opening + 1..closing)
                    }
                    (closing, _) => {
                        self.is_unclosed |=
                            separator != b'\t' && closing.is_none_or(|closing| bytes[opening..closing].contains(&b'\n'))
                    }
                }
            }
            let from = quoted.as_ref().map_or(at, |inside| inside.end);
            let end = memchr2(separator, b'\n', &bytes[from..])
                .map(|length| from + length)
                .or(text.is_complete.then_some(bytes.len()))?;
            if bytes.get(end) == Some(&separator) {
                self.cells.push(CsvCell { raw: at..end, quoted });
                at = end + 1;
                continue;
            }
            let returns = bytes[from..end].iter().rev().take_while(|&&byte| byte == b'\r').count();
            self.cells.push(CsvCell { raw: at..end - returns, quoted });
            self.end = bytes.len().min(end + 1);
            return Some(());
        }
    }

    /// The row as written, without its line end.
    pub fn raw(&self) -> Range<usize> {
        self.cells[0].raw.start..self.cells[self.cells.len() - 1].raw.end
    }

    /// Whether the row has no value. A row of just `""` is not empty: it is how a missing value is written where there
    /// is one column.
    pub fn is_empty(&self, bytes: &[u8]) -> bool {
        &bytes[self.raw()] != b"\"\""
            && self.cells.iter().all(|cell| matches!(cell.inside(bytes).trim_ascii(), [] | [0x1a] | b"```"))
    }
}

/// The first quote from `at` that is not doubled; `Some(None)` if there is none before `limit`; `None` to wait.
fn closing_quote(text: Text, mut at: usize, limit: usize) -> Option<Option<usize>> {
    loop {
        let Some(length) = memchr(b'"', text.bytes.get(at..limit.min(text.bytes.len())).unwrap_or_default()) else {
            return (text.is_complete || text.bytes.len() >= limit).then_some(None);
        };
        if text.bytes.get(at + length + 1) != Some(&b'"') {
            return Some(Some(at + length));
        }
        at += length + 2;
    }
}

/// Where the cell that starts at `at` ends, unless it has a quote that does not enclose it, or is not all here.
#[inline(always)]
pub(in crate::batch) fn end_of_cell(bytes: &[u8], at: usize, separator: u8) -> Option<usize> {
    if *bytes.get(at)? == b'"' {
        return Some(closing_quote(Text { bytes, is_complete: false }, at + 1, usize::MAX)?? + 1);
    }
    let mut end = at + memchr3(separator, b'\n', b'"', &bytes[at..])?;
    while bytes[end] == b'\n' && end > at && bytes[end - 1] == b'\r' {
        end -= 1;
    }
    Some(end)
}

/// Appends the value of a cell that [`end_of_cell`] has found.
#[inline]
pub(in crate::batch) fn copy_cell(cell: &[u8], out: &mut Vec<u8>) {
    CsvCell { raw: 0..cell.len(), quoted: cell.starts_with(b"\"").then(|| 1..cell.len() - 1) }.copy(cell, out);
}

/// How much of the text is whole rows. Only rows with a quote in them need reading.
pub(in crate::batch) fn end_of_rows(text: Text, separator: u8) -> usize {
    let mut row = CsvRow::default();
    let mut at = 0;
    while let Some(quote) = memchr(b'"', &text.bytes[at..]).filter(|_| !text.is_complete) {
        at += memrchr(b'\n', &text.bytes[at..at + quote]).map_or(0, |end| end + 1);
        match row.read(text, at, separator) {
            Some(()) => at = row.end,
            None => return at,
        }
    }
    text.end_of_lines()
}
