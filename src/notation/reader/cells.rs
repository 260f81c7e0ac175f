//! Takes the words of a sliding board to its cells.

use std::hint::select_unpredictable;

use super::BoardReader;
use crate::notation::syntax::PuzzleName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u32),
    /// A symbol for the blank.
    Blank,
    /// Neither, in the word with this number.
    Stray(u32),
}

const BLANKS: [&str; 10] = ["x", "xx", ".", "*", "-", "b", "none", "null", "nan", "blank"];

impl Token {
    /// `blank` is the user's own symbol. Without one, -1 is the blank; 0 and the largest number are decided later.
    pub fn from_number(number: i128, blank: Option<&str>) -> Token {
        if blank.map_or(Some(-1), |symbol| symbol.parse().ok()) == Some(number) {
            return Token::Blank;
        }
        u32::try_from(number).map_or(Token::Stray(u32::MAX), Token::Number)
    }

    pub(super) fn number(self) -> Option<u32> {
        if let Token::Number(number) = self { Some(number) } else { None }
    }

    pub(super) fn from_word(word: &[u8], blank: Option<&str>) -> Option<Token> {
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

impl BoardReader<'_> {
    /// A short cut past the words for the commonest form: nine or more small numbers, each followed by one space, comma
    /// or slash. If the text is anything else it says so, and leaves no cells.
    pub(super) fn find_plain_cells(&mut self, text: &[u8]) -> bool {
        const LONGEST: usize = 64;
        let text = text.trim_ascii();
        if !(17..LONGEST).contains(&text.len())
            || self.syntax.blank.is_some()
            || self.syntax.puzzle == Some(PuzzleName::Shift)
        {
            return false;
        }
        // Numbers of one and two digits come in no order, so this keeps or overwrites instead of branching.
        let (mut numbers, mut count, mut number, mut digits, mut row_ends) = ([0; LONGEST], 0, 0u32, 0, 0u64);
        let mut is_plain = true;
        for &byte in text {
            let is_digit = byte.is_ascii_digit();
            is_plain &= select_unpredictable(is_digit, digits < 2, (digits > 0) & matches!(byte, b' ' | b',' | b'/'));
            number = select_unpredictable(is_digit, number.wrapping_mul(10).wrapping_add(u32::from(byte & 15)), 0);
            digits = select_unpredictable(is_digit, digits + 1, 0);
            count += usize::from(!is_digit);
            numbers[count % LONGEST] = number;
            row_ends |= u64::from(byte == b'/') << count;
        }
        if !is_plain || digits == 0 || count < 8 || row_ends.count_ones() as usize == count {
            return false;
        }
        self.cells.extend(numbers[..=count].iter().map(|&number| Token::Number(number)));
        row_ends |= 2 << count;
        while row_ends != 0 {
            self.rows.push(row_ends.trailing_zeros() as usize);
            row_ends = (row_ends >> row_ends.trailing_zeros()) ^ 1;
        }
        true
    }

    pub(super) fn find_cells(&mut self) {
        let (words, blank) = (&self.words, self.syntax.blank.as_deref());
        self.is_packed = self.words_are_packed();
        let is_hexadecimal = self.is_packed && words.list.iter().map(|word| word.length).sum::<u32>() > 10;
        for (number, &word) in (0..).zip(&words.list) {
            if word.starts_row || self.is_packed || self.rows.is_empty() {
                self.rows.push(0);
            }
            let before = self.cells.len();
            if self.is_packed {
                let cell = |symbol: &u8| match char::from(*symbol).to_digit(if is_hexadecimal { 16 } else { 10 }) {
                    Some(digit) if blank.is_none() => Some(Token::Number(digit)),
                    Some(digit) if symbol.is_ascii_alphabetic() => {
                        Token::from_word(&[*symbol], blank).or(Some(Token::Number(digit)))
                    }
                    _ => Token::from_word(&[*symbol], blank),
                };
                let bytes = words.bytes(word);
                // A column of packed boards that was read as floats.
                let bytes = bytes
                    .strip_suffix(b".0")
                    .filter(|digits| words.list.len() == 1 && digits.len() >= 8 && digits.len() != 14)
                    .unwrap_or(bytes);
                self.cells.extend(bytes.iter().take(1024).map(|symbol| cell(symbol).unwrap_or(Token::Stray(number))));
            } else {
                self.cells.push(match word.small {
                    Some(small) if blank.is_none() => Token::Number(small.into()),
                    _ => Token::from_word(words.bytes(word), blank).unwrap_or(Token::Stray(number)),
                });
            }
            *self.rows.last_mut().expect("pushed above") += self.cells.len() - before;
        }
    }

    /// `234150768`, `234/150/768` and `234 150 768` are packed. No board has so few cells as they have words.
    fn words_are_packed(&self) -> bool {
        let words = &self.words.list;
        if words.len() > 5 || words.iter().all(|word| word.length < 2) {
            return false;
        }
        let is_large = self.stated.or(self.syntax.size).is_some_and(|size| size.cells() > 16);
        let is_float = |&word: &super::Word| self.words.bytes(word).contains(&b'.');
        let are_alike = words.iter().all(|word| word.length == words[0].length)
            && words[0].length >= 3
            && words.len() * words[0].length as usize <= 16;
        words.iter().all(|word| word.starts_row) || are_alike && !is_large && !words.iter().all(is_float)
    }
}
