//! What one word of a board stands for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u32),
    /// A symbol for the blank.
    Blank,
    Wall,
    /// In a goal, `?`.
    Open,
    /// On a shift board, the word with this number, which is a symbol of several characters.
    Name(u32),
    /// Something that is no cell, in the word with this number.
    Stray(u32),
}

const BLANKS: [&str; 10] = ["x", "xx", ".", "*", "-", "b", "none", "null", "nan", "blank"];

impl Token {
    /// The token for a number. `blank` is the user's own symbol. Without one, -1 is the blank; 0 and the largest number
    /// are decided later.
    pub fn from_number(number: i128, blank: Option<&str>) -> Token {
        if blank.map_or(Some(-1), |symbol| symbol.parse().ok()) == Some(number) {
            return Token::Blank;
        }
        u32::try_from(number).map_or(Token::Stray(u32::MAX), Token::Number)
    }

    pub(super) fn number(self) -> Option<u32> {
        if let Token::Number(number) = self { Some(number) } else { None }
    }

    pub fn from_word(word: &[u8], blank: Option<&str>) -> Option<Token> {
        let is = |symbol: &str| word.eq_ignore_ascii_case(symbol.as_bytes());
        if word.is_empty()
            || blank.map_or_else(|| BLANKS.into_iter().any(is) || word.iter().all(|&byte| byte == b'_'), is)
        {
            return Some(Token::Blank);
        }
        // NumPy and pandas write whole numbers as 2., 2.0 and 2.0e+00.
        let number: f64 = str::from_utf8(word)
            .ok()
            .filter(|_| word[word.len() - 1].is_ascii_digit() || word.ends_with(b"."))?
            .parse()
            .ok()?;
        Some(Token::from_number(number as i128, blank))
            .filter(|cell| number == number as i128 as f64 && !matches!(cell, Token::Stray(_)))
    }
}
