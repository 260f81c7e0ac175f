//! Tells a comment as C writes it from cells, since `/` also ends a row and `*` may be a cell.

use memchr::memmem;

use super::reader::token::Token;

/// Blanks out each `/* … */`, and returns the length of the line before any `//` comment. `None` if it has no comment.
pub(super) fn erase_c_comments(line: &mut [u8], has_symbols: bool) -> Option<usize> {
    let has_opening =
        line.windows(2).fold(false, |found, pair| found | (pair[0] == b'/') & matches!(pair[1], b'/' | b'*'));
    if !has_opening {
        return None;
    }
    let has_blocks = erase_blocks(line, has_symbols);
    let last_opening = memmem::rfind_iter(line, b"//").find(|&at| !line[..at].ends_with(b":"));
    let comment = last_opening.filter(|&at| is_comment(&line[..at], &line[at + 2..], has_symbols));
    comment.or(has_blocks.then_some(line.len()))
}

/// Blanks out each `/* … */`, and says whether there was one. A sliding board has one blank, so two stars are no cells.
/// On other boards, only words show that.
fn erase_blocks(line: &mut [u8], has_symbols: bool) -> bool {
    let mut has_blocks = false;
    let mut from = 0;
    while let Some(start) = memmem::find(&line[from..], b"/*").map(|at| from + at)
        && let Some(length) = memmem::find(&line[start + 2..], b"*/")
    {
        from = start + 2 + length + 2;
        if !has_symbols || has_word(&line[start..from]) {
            line[start..from].fill(b' ');
            has_blocks = true;
        }
    }
    has_blocks
}

/// Whether the `//` between these two parts of a line starts a comment, and not another row.
fn is_comment(before: &[u8], after: &[u8], has_symbols: bool) -> bool {
    let has_letters = before.iter().any(u8::is_ascii_alphabetic);
    let last_mark = before.iter().rfind(|byte| !byte.is_ascii_whitespace() && !b",;".contains(byte));
    let starts_list = matches!(after.trim_ascii_start(), [b'[' | b'(' | b'{', ..]) && (has_letters || !has_word(after));
    let follows_list = matches!(last_mark, Some(b']' | b')' | b'}')) && !starts_list;
    // The words of a row of letters look like those of a comment.
    let rows_end_so = memmem::find(before, b"//").is_some();
    let rows_end_otherwise = !rows_end_so && before.iter().any(|byte| b"/;".contains(byte));
    let could_end_row = rows_end_so || (has_symbols && !rows_end_otherwise);
    let could_be_letters = has_letters && could_end_row;
    let is_before_words = !could_be_letters && has_word(after);
    follows_list || is_before_words
}

/// Whether some word of several letters is neither a name for the blank nor hexadecimal tiles.
fn has_word(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| {
        let are_letters = word.iter().all(|byte| !byte.is_ascii_digit());
        let is_hexadecimal = word.iter().all(|byte| matches!(byte, b'A'..=b'F'));
        word.len() >= 2 && are_letters && !is_hexadecimal && Token::from_word(word, None).is_none()
    };
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).any(is_word)
}
