//! Tells a `#` that is a board's blank from one that starts a comment. Taken for a comment, it would hide the board, or
//! the part of it that follows.

/// The smallest board that is told apart. A few numbers may well be a comment.
const FEWEST_TILES: usize = 5;

/// Whether the text is one `#` and each of the tiles 1, 2, … once, with only punctuation between them.
pub(crate) fn is_board_with_hash(text: &[u8]) -> bool {
    let is_punctuation = |byte: &u8| byte.is_ascii_whitespace() || b",;/|[]()\"'".contains(byte);
    let is_expected = |byte: &u8| byte.is_ascii_digit() || *byte == b'#' || is_punctuation(byte);
    if !text.iter().all(is_expected) || text.iter().filter(|&&byte| byte == b'#').count() != 1 {
        return false;
    }
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let mut tiles: Vec<usize> = if digits.clone().count() < 10 {
        digits.map(|digit| usize::from(digit - b'0')).collect()
    } else {
        let words = text.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty());
        words.map(|word| String::from_utf8_lossy(word).parse().unwrap_or(0)).collect()
    };
    tiles.sort_unstable();
    let cells = tiles.len() + 1;
    let has_a_size = (2..=cells.isqrt()).any(|width| cells.is_multiple_of(width));
    tiles.len() >= FEWEST_TILES && has_a_size && tiles.into_iter().eq(1..cells)
}
