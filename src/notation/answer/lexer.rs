//! Cuts an answer into its smallest parts, and drops the spaces and the wrappers that carry no meaning.

use crate::{
    notation::{letters::DIRECTIONS, plain::leading},
    puzzle::moves::Direction,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// A letter or a word.
    Direction(Direction),
    /// An arrow. One to the right may instead join two moves.
    Arrow(Direction),
    /// A number, by where its digits are in the text.
    Digits {
        start: u32,
        end: u32,
    },
    /// `C` before a digit, as [`Notation::Lines`](crate::Notation::Lines) writes it.
    Column,
    /// `x` or `by` between a move and its count.
    Times,
    /// An apostrophe just after a move that closes no quote.
    Prime,
    /// `>` or `->`, which must stand between two moves.
    Joiner,
    /// A comma or its like.
    Separator,
    Open,
    Close,
    Unsolvable,
    /// The word `and`, which must stand before the last move.
    And,
}

impl Part {
    /// Whether it is a move, or a part of one.
    pub fn is_move(self) -> bool {
        matches!(self, Part::Direction(_) | Part::Arrow(_) | Part::Digits { .. } | Part::Prime | Part::Column)
    }

    pub fn has_meaning(self) -> bool {
        self != Part::Separator && !self.is_bracket()
    }

    pub fn is_bracket(self) -> bool {
        matches!(self, Part::Open | Part::Close)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub part: Part,
    /// Whether it follows the part before with nothing between.
    pub is_attached: bool,
    /// In bytes.
    pub length: usize,
}

const ARROWS: [(&str, Direction); 4] =
    [("↑", Direction::Up), ("↓", Direction::Down), ("←", Direction::Left), ("→", Direction::Right)];

fn starts_with_word(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// The length of a name such as `np.int64` or `array`, if one comes next with a bracket after it.
fn numpy_call(text: &[u8]) -> Option<usize> {
    let prefix = ["np.", "numpy.", "array"].into_iter().find(|prefix| text.starts_with(prefix.as_bytes()))?;
    let length = prefix.len() + leading(&text[prefix.len()..], |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (text.get(length) == Some(&b'(')).then_some(length)
}

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    /// Whether an apostrophe has opened a quote.
    is_in_quote: bool,
    /// Whether the next closing bracket is that of a NumPy scalar.
    is_in_scalar: bool,
    has_bracket: bool,
}

/// Cuts a reply into lexemes. `None` if some character is not understood. The text is plain, and no longer than a
/// record.
pub(super) fn split_reply(text: &[u8], lexemes: &mut Vec<Lexeme>) -> Option<()> {
    let mut lexer = Lexer { text, at: 0, is_in_quote: false, is_in_scalar: false, has_bracket: false };
    let mut is_attached = false;
    lexemes.clear();
    while lexer.at < text.len() {
        let (part, length) = lexer.next(is_attached && lexemes.last().is_some_and(|last| last.part.is_move()))?;
        lexemes.extend(part.map(|part| Lexeme { part, is_attached, length }));
        lexer.at += length;
        is_attached = part.is_some();
    }
    Some(())
}

impl Lexer<'_> {
    /// The next part, unless it carries no meaning, and its length.
    fn next(&mut self, is_after_move: bool) -> Option<(Option<Part>, usize)> {
        let rest = &self.text[self.at..];
        let one = |part: Part| Some((Some(part), 1));
        match *rest {
            [b' ' | b'\t' | b'\r' | b'\n' | b'"' | b'`', ..] => Some((None, 1)),
            [b'\'', ..] => self.apostrophe(is_after_move),
            [b',' | b';' | b'|' | b'/', ..] => one(Part::Separator),
            [b'-' | b'>', ..] => self.dashes(),
            [b')', ..] if std::mem::take(&mut self.is_in_scalar) => Some((None, 1)),
            [b'[' | b'(' | b'{', ..] => {
                self.has_bracket = true;
                one(Part::Open)
            }
            [b']' | b')' | b'}', ..] => one(Part::Close),
            [b'c' | b'C', b'0'..=b'9', ..] => one(Part::Column),
            [b'x' | b'X', b'0'..=b'9', ..] if is_after_move => one(Part::Times),
            [b'0'..=b'9', ..] => {
                let digits = leading(rest, |byte| byte.is_ascii_digit());
                let fraction = self.zero_fraction(&rest[digits..]);
                Some((Some(Part::Digits { start: self.at as u32, end: (self.at + digits) as u32 }), digits + fraction))
            }
            _ => self.word(rest),
        }
    }

    /// The length of `.0` after a number. NumPy leaves out the zero, but only in brackets.
    fn zero_fraction(&self, rest: &[u8]) -> usize {
        let Some(decimals) = rest.strip_prefix(b".") else { return 0 };
        let zeros = leading(decimals, |byte| byte == b'0');
        let is_whole = !decimals.get(zeros).is_some_and(u8::is_ascii_alphanumeric);
        if is_whole && (zeros > 0 || self.has_bracket) { 1 + zeros } else { 0 }
    }

    fn word(&mut self, rest: &[u8]) -> Option<(Option<Part>, usize)> {
        if starts_with_word(rest, "unsolvable") {
            return Some((Some(Part::Unsolvable), "unsolvable".len()));
        }
        if starts_with_word(rest, "and ") {
            return Some((Some(Part::And), "and".len()));
        }
        if starts_with_word(rest, "by ") {
            return Some((Some(Part::Times), "by".len()));
        }
        if starts_with_word(rest, "then ") {
            return Some((Some(Part::Separator), "then".len()));
        }
        if starts_with_word(rest, "move ") && rest.get("move ".len()).is_some_and(u8::is_ascii_alphanumeric) {
            return Some((None, "move".len()));
        }
        if let Some(name) = numpy_call(rest) {
            // An array's bracket is one more wrapper, but a scalar's would look like a nested list.
            self.is_in_scalar = !rest[..name].ends_with(b"array");
            return Some((None, name + usize::from(self.is_in_scalar)));
        }
        if rest.starts_with(b"dtype=") {
            return Some((None, leading(rest, |byte| byte.is_ascii_alphanumeric() || b"=<'".contains(&byte))));
        }
        if let Some(direction) = DIRECTIONS[usize::from(rest[0])] {
            let length = if starts_with_word(rest, direction.word()) { direction.word().len() } else { 1 };
            return Some((Some(Part::Direction(direction)), length));
        }
        let (arrow, direction) = ARROWS.into_iter().find(|(arrow, _)| rest.starts_with(arrow.as_bytes()))?;
        Some((Some(Part::Arrow(direction)), arrow.len()))
    }

    fn apostrophe(&mut self, is_after_move: bool) -> Option<(Option<Part>, usize)> {
        let after = &self.text[self.at + 1..];
        // Of several at the end of a quote, the last closes it.
        let closes_later = after.starts_with(b"'") && !after.get(1).is_some_and(u8::is_ascii_alphanumeric);
        if is_after_move && (!self.is_in_quote || closes_later) {
            return Some((Some(Part::Prime), 1));
        }
        self.is_in_quote = !self.is_in_quote;
        // One that would open a quote round nothing may have been meant as a prime.
        let is_stray =
            self.is_in_quote && self.at > 0 && !after.iter().any(|&byte| byte == b'\'' || byte.is_ascii_alphanumeric());
        (!is_stray).then_some((None, 1))
    }

    fn dashes(&self) -> Option<(Option<Part>, usize)> {
        let (before, rest) = self.text.split_at(self.at);
        let dashes = leading(rest, |byte| byte == b'-');
        match rest.get(dashes) {
            Some(b'>') => Some((Some(Part::Joiner), dashes + 1)),
            // Contests and datasets write -1 for no solution. It must not pass for tile 1.
            Some(b'0'..=b'9') if !before.last().is_some_and(u8::is_ascii_digit) => None,
            _ => Some((Some(Part::Separator), dashes)),
        }
    }
}
