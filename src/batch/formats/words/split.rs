//! Splits a line of plain text into words.

pub(in crate::batch) fn words_of(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Where the word that starts at `at` ends, if it is of letters and digits and so cannot start a comment.
#[inline(always)]
pub(in crate::batch) fn end_of_word(bytes: &[u8], at: usize) -> Option<usize> {
    let length = bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    (length > 0).then_some(at + length)
}
