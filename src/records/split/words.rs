//! Splits a line of plain text into words.

/// A line's words after this many are not columns.
pub(in crate::records) const MOST_WORDS: usize = 4096;

pub(in crate::records) fn words_of(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
