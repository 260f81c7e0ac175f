//! Splits a board's text into words and rows, and drops the punctuation, borders and comments.

use super::{
    c_comments::erase_c_comments,
    decoration::{
        erase_decimal_commas, erase_hyphens, erase_names, is_column_labels, labels_are_no_tiles, row_label,
        spreadsheet_error, unbracket_size,
    },
    flaw::TextFlaw,
    hash_blank::is_board_with_hash,
    plain::plain_copy,
    syntax::Syntax,
};
use crate::puzzle::invalid::InvalidBoard;

/// The most bytes in one record.
pub(crate) const LONGEST_RECORD: usize = 1 << 20;
/// The most brackets inside one another.
pub(crate) const DEEPEST: usize = 32;
/// The most words that are kept, which is enough to say by how much a board is too large.
const MOST_WORDS: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    start: u32,
    /// The word's bytes, or 0 for an empty cell: nothing between two commas, two borders or two quotes.
    pub length: u32,
    /// The value, if the word is one or two digits, as most are.
    pub small: Option<u8>,
    pub starts_row: bool,
    pub starts_line: bool,
}

impl Word {
    /// Where the word is in the plain text.
    pub fn span(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ByteClass {
    Letter,
    Space,
    Comma,
    Quote,
    Open,
    Close,
    RowEnd,
    Border,
    Colon,
}

static CLASSES: [ByteClass; 256] = {
    let mut classes = [ByteClass::Letter; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\r' | b'\x0b' | b'\x0c' | b'\x1a' => ByteClass::Space,
            b',' => ByteClass::Comma,
            b'"' | b'\'' | b'`' => ByteClass::Quote,
            b'[' | b'(' | b'{' => ByteClass::Open,
            b']' | b')' | b'}' => ByteClass::Close,
            b'/' | b';' => ByteClass::RowEnd,
            b'|' => ByteClass::Border,
            b':' => ByteClass::Colon,
            _ => ByteClass::Letter,
        };
        byte += 1;
    }
    classes
};

fn class(byte: u8) -> ByteClass {
    CLASSES[usize::from(byte)]
}

pub(crate) fn is_letter(byte: u8) -> bool {
    class(byte) == ByteClass::Letter
}

/// Whether the quote after this byte closes something, and opens nothing.
fn is_before_closing_quote(line: &[u8], at: usize) -> bool {
    line.get(at + 2).is_none_or(|&next| !is_letter(next) && next != b'"')
}

/// Whether a line only draws a border or fences some code.
fn is_rule(line: &[u8]) -> bool {
    let is_stroke = |byte: &&u8| b"-=_~+|".contains(byte);
    let is_fence = line.trim_ascii_start().starts_with(b"```") && !line.iter().any(u8::is_ascii_digit);
    let is_border =
        line.iter().all(|byte| is_stroke(&byte) || !is_letter(*byte)) && line.iter().filter(is_stroke).count() >= 3;
    is_fence || is_border
}

/// Whether a line of strokes is a row of blanks, or of blanks and walls, though it looks like a border.
fn is_row_without_tiles(line: &[u8], syntax: &Syntax) -> bool {
    let marks = || line.iter().copied().filter(|&byte| is_letter(byte));
    let is_blank = |mark: &u8| b"_-".contains(mark);
    let empty_cells =
        line.trim_ascii().split(|&byte| byte == b'|').skip(1).filter(|cell| cell.starts_with(b" ")).count();
    let blanks = if marks().next().is_none() { empty_cells } else { marks().filter(is_blank).count() };
    let has_wall = marks().any(|mark| syntax.is_wall(&[mark]));
    let is_dash = line.windows(2).any(|pair| pair == b"--");
    let has_only_cells = marks().all(|mark| is_blank(&mark) || syntax.is_wall(&[mark]));
    has_only_cells && (1..=syntax.most_blanks()).contains(&blanks) && (has_wall || blanks > 1) && !is_dash
}

/// Where a line has an empty cell, which stands for the blank.
struct Gaps<'a> {
    line: &'a [u8],
    /// Either each cell has borders, or they go round whole rows.
    cells_have_borders: bool,
    last_letter: usize,
    /// Two tabs in one place are a spreadsheet's empty cell; in several, they only line things up.
    double_tab: Option<usize>,
}

impl Gaps<'_> {
    fn of(line: &[u8]) -> Gaps<'_> {
        let cells_have_borders = line.trim_ascii_start().starts_with(b"|")
            && line.split(|&byte| byte == b'|').all(|cell| !cell.trim_ascii().contains(&b' '));
        let mut double_tabs = (1..line.len()).filter(|&at| line[at] == b'\t' && line[at - 1] == b'\t');
        let double_tab =
            line.contains(&b'\t').then(|| double_tabs.next().filter(|_| double_tabs.next().is_none())).flatten();
        Gaps {
            line,
            cells_have_borders,
            last_letter: line.iter().rposition(|&byte| is_letter(byte)).unwrap_or(0),
            double_tab,
        }
    }

    /// Whether an empty cell ends at `at`. `before` is the last thing before `at` that was not a space.
    #[inline]
    fn ends_empty_cell(&self, at: usize, before: ByteClass, is_inside_row: bool) -> bool {
        let byte = self.line[at];
        let is_between_cells = is_inside_row && at < self.last_letter;
        match class(byte) {
            ByteClass::Space => self.double_tab == Some(at) && is_between_cells,
            this if this != before => false,
            ByteClass::Comma => is_between_cells,
            ByteClass::Border => self.cells_have_borders,
            ByteClass::Quote => {
                let opening = self.line[..at].trim_ascii_end();
                matches!(opening, [.., b'[' | b'(' | b',' | b' ', quote] if *quote == byte)
            }
            _ => false,
        }
    }
}

/// The brackets at the two ends of some words, apart from those of a call such as `np.int64(7)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Brackets {
    /// The number opened before the first word.
    pub opened: usize,
    /// The number closed after the last word.
    pub closed: usize,
}

#[derive(Default)]
pub(super) struct Words {
    text: Vec<u8>,
    pub list: Vec<Word>,
    /// A first word that a colon follows, as in `3x3:`.
    pub label: Option<Word>,
    /// Whether something like `board =` came first.
    pub has_name: bool,
    pub brackets: Brackets,
    /// Whether there was a comment, a border or a bracket, so that text with no words is still not an empty line.
    pub has_marks: bool,
    /// Whether there was `[]` or a line of `""`, which is how a missing board is written.
    pub has_empty_value: bool,
    /// How many square brackets were opened.
    pub lists: usize,
    /// Where a line starts or ends with a comma or a tab, which may stand for an empty cell: the number of the next
    /// word, and whether it is at the start.
    pub open_ends: Vec<(usize, bool)>,
    /// Brackets opened less brackets closed.
    depth: isize,
    row_is_open: bool,
    line_is_open: bool,
}

impl Words {
    /// The plain text that the words are in.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn bytes(&self, word: Word) -> &[u8] {
        &self.text[word.span()]
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Word]> + Clone {
        self.list.chunk_by(|_, word| !word.starts_line)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.open_ends.clear();
        self.label = None;
        self.brackets = Brackets::default();
        self.depth = 0;
        self.lists = 0;
        self.has_name = false;
        self.has_marks = false;
        self.has_empty_value = false;
    }

    pub fn split(&mut self, text: &[u8], syntax: &Syntax) -> Result<(), InvalidBoard> {
        self.clear();
        if text.len() > LONGEST_RECORD {
            return Err(TextFlaw::TooLong.into());
        }
        let mut plain = std::mem::take(&mut self.text);
        plain_copy(text, &mut plain);
        let has_hash_cells = syntax.has_hash_cells() || plain.contains(&b'#') && is_board_with_hash(&plain);
        let has_comments = !has_hash_cells;
        let may_have_labels =
            !syntax.has_symbols() || !syntax.has_names && labels_are_no_tiles(plain.split(|&byte| byte == b'\n'));
        let mut next = 0;
        let result = plain.split_mut(|&byte| byte == b'\n').try_for_each(|line| {
            let offset = next;
            next += line.len() + 1;
            let before_comment = erase_c_comments(line, syntax.has_symbols() || syntax.most_blanks() > 1);
            self.has_marks |= before_comment.is_some();
            let line = if let Some(length) = before_comment { &mut line[..length] } else { line };
            if is_rule(line) && !is_row_without_tiles(line, syntax) || self.undecorate(line, syntax, may_have_labels) {
                self.has_marks = true;
                return Ok(());
            }
            self.split_line(line, offset, has_comments)
        });
        self.text = plain;
        result
    }

    /// Leaves only the cells and their punctuation. Says whether the line is nothing but labels.
    fn undecorate(&mut self, line: &mut [u8], syntax: &Syntax, may_have_labels: bool) -> bool {
        let has_symbols = syntax.has_symbols();
        let blank = syntax.blank.as_deref();
        let has = |wanted: &[u8; 2]| {
            line.iter().fold(false, |found, byte| found | (*byte == wanted[0]) | (*byte == wanted[1]))
        };
        let has_sign = has(b":=");
        let has_hyphen = has(b"--");
        if line.iter().find(|&&byte| is_letter(byte)).is_some_and(u8::is_ascii_alphabetic) && may_have_labels {
            if is_column_labels(line) {
                return true;
            }
            let label = row_label(line);
            line[..label].fill(b' ');
        }
        if has_sign && blank != Some("=") {
            self.has_name |= erase_names(line, if has_symbols { 3 } else { 1 });
        }
        let has_one_blank = syntax.most_blanks() == 1;
        if has_hyphen && !has_symbols && has_one_blank && !syntax.is_wall(b"-") {
            erase_hyphens(line);
        }
        if has_one_blank {
            erase_decimal_commas(line);
        }
        unbracket_size(line);
        false
    }

    fn split_line(&mut self, line: &[u8], offset: usize, comments: bool) -> Result<(), InvalidBoard> {
        self.row_is_open = false;
        self.line_is_open = false;
        self.has_empty_value |= matches!(line.trim_ascii(), b"\"\"" | b"''");
        let gaps = Gaps::of(line);
        if matches!(line, [b',' | b'\t', ..]) {
            self.open_ends.push((self.list.len(), true));
        }
        // The last thing that was not a space, and how many words there were at the last opening bracket.
        let mut before = ByteClass::Space;
        let mut opened_at = 0;
        let mut at = 0;
        // A bit for each open bracket of this line, the innermost lowest, that is set if it is a call's.
        let mut calls = 0u64;
        while let Some(&byte) = line.get(at) {
            let this = class(byte);
            let start = at;
            at += 1;
            match this {
                _ if this != ByteClass::Letter && gaps.ends_empty_cell(start, before, self.row_is_open) => {
                    self.push(0, b"")?
                }
                ByteClass::Space => continue,
                ByteClass::Letter if byte == b'#' && comments => {
                    let Some(length) = spreadsheet_error(&line[start..]) else {
                        self.has_marks = true;
                        break;
                    };
                    at = start + length;
                    self.push(offset + start, &line[start..at])?;
                }
                // A spreadsheet keeps a leading zero with ="012". A wall may end a quoted cell or board.
                ByteClass::Letter
                    if byte == b'=' && line.get(at) == Some(&b'"') && !is_before_closing_quote(line, start) =>
                {
                    continue;
                }
                ByteClass::Letter => {
                    at += line[at..].iter().take_while(|&&byte| is_letter(byte)).count();
                    let word = &line[start..at];
                    // As in `array([…], dtype=uint8)`.
                    let is_code =
                        byte.is_ascii_alphabetic() && (line.get(at) == Some(&b'(') || word.starts_with(b"dtype="));
                    if !is_code {
                        self.push(offset + start, word)?;
                    }
                }
                ByteClass::Border if gaps.cells_have_borders => {}
                ByteClass::Open => {
                    let is_call = byte == b'(' && start > 0 && is_letter(line[start - 1]);
                    calls = calls << 1 | u64::from(is_call);
                    self.brackets.opened += usize::from(!is_call && self.list.is_empty());
                    self.depth += 1;
                    self.has_marks = true;
                    opened_at = self.list.len();
                    self.lists += usize::from(byte == b'[');
                    if self.depth > DEEPEST as isize {
                        return Err(TextFlaw::TooDeep { limit: DEEPEST }.into());
                    }
                }
                ByteClass::Close => {
                    self.brackets.closed += usize::from(calls & 1 == 0);
                    calls >>= 1;
                    self.has_empty_value |= before == ByteClass::Open;
                    // Brackets round one cell, as in `np.int64(7)`, make no row.
                    self.row_is_open &= self.list.len() == opened_at + 1;
                    self.depth -= 1;
                    self.has_marks = true;
                    opened_at = usize::MAX - 1;
                }
                ByteClass::RowEnd | ByteClass::Border => self.row_is_open = false,
                ByteClass::Colon if self.list.len() == 1 && self.label.is_none() => {
                    self.label = self.list.pop();
                    self.row_is_open = false;
                    self.line_is_open = false;
                }
                ByteClass::Colon => self.push(offset + start, b":")?,
                ByteClass::Comma | ByteClass::Quote => {}
            }
            before = this;
        }
        if matches!(line, [.., b',' | b'\t'] | [.., b',' | b'\t', b'\r']) {
            self.open_ends.push((self.list.len(), false));
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, start: usize, word: &[u8]) -> Result<(), InvalidBoard> {
        if self.list.len() == MOST_WORDS {
            return Err(TextFlaw::TooManyCells.into());
        }
        let small = match *word {
            [ones @ b'0'..=b'9'] => Some(ones - b'0'),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some(10 * (tens - b'0') + ones - b'0'),
            _ => None,
        };
        let starts_row = !self.row_is_open;
        let starts_line = !self.line_is_open;
        self.list.push(Word { start: start as u32, length: word.len() as u32, small, starts_row, starts_line });
        self.row_is_open = true;
        self.line_is_open = true;
        self.brackets.closed = 0;
        Ok(())
    }
}
