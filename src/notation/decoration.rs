//! What people put around and between the cells of a line: labels, hyphens and decimal commas. Each is rewritten in
//! place, so that the cells stay in their columns.

use super::plain::leading;

/// More bytes than this before `=` or `:` is a sentence.
const LONGEST_NAME: usize = 40;

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// The length of a label such as `R0` or `Row 12` at the start, given the words that it may begin with.
fn numbered_label(text: &[u8], stems: &[&str]) -> Option<usize> {
    let letters = leading(text, |byte| byte.is_ascii_alphabetic());
    stems.iter().find(|stem| text[..letters].eq_ignore_ascii_case(stem.as_bytes()))?;
    let number = letters + usize::from(letters > 1 && matches!(text.get(letters), Some(b' ' | b'_')));
    let digits = leading(&text[number..], |byte| byte.is_ascii_digit());
    let is_whole = text.get(number + digits).is_none_or(|&next| is_space(next) || b"|:=".contains(&next));
    (matches!(digits, 1 | 2) && is_whole).then_some(number + digits)
}

/// Whether the line only labels the columns of a grid, as `C0 C1 C2` does. One with a label for each cell of a board is
/// a header, which is skipped with a note.
pub(super) fn is_column_labels(mut line: &[u8]) -> bool {
    let mut count = 0;
    loop {
        line = &line[leading(line, |byte| is_space(byte) || byte == b'|')..];
        match numbered_label(line, &["c", "col", "column"]) {
            Some(length) => (line, count) = (&line[length..], count + 1),
            None => return line.is_empty() && (2..=8).contains(&count),
        }
    }
}

/// The length of a label such as `R0` or `Row 1:` before a row's cells, or 0.
pub(super) fn row_label(line: &[u8]) -> usize {
    let start = leading(line, |byte| is_space(byte) || byte == b'|');
    let Some(length) = numbered_label(&line[start..], &["r", "row"]) else { return 0 };
    let mut end = start + length + leading(&line[start + length..], |byte| byte == b' ');
    end += usize::from(matches!(line.get(end), Some(b':' | b'=')));
    if has_cells(&line[end..]) { end } else { 0 }
}

/// Whether words such as `R1` and `C1` are labels. On a board of symbols, `R1` and `C1` could be tiles. They are labels
/// if they stand only where labels do, above the columns and before every row, and no other word is a letter with a
/// number.
pub(super) fn labels_are_no_tiles<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let is_like_label = |word: &[u8]| {
        matches!(word.len(), 2 | 3) && word[0].is_ascii_alphabetic() && word[1..].iter().all(u8::is_ascii_digit)
    };
    let is_one_plain_row = |cells: &[u8]| {
        let has_rows =
            cells.trim_ascii_end().split_last().is_some_and(|(_, rest)| rest.contains(&b'/') || rest.contains(&b';'));
        !has_rows && !cells.split(|byte| !byte.is_ascii_alphanumeric()).any(is_like_label)
    };
    let mut rows = lines.filter(|line| has_cells(line)).peekable();
    // Below a size, if there is one.
    rows.next_if(|line| line.trim_ascii().len() <= "16x16".len() && row_label(line) == 0 && !is_column_labels(line));
    rows.next_if(|line| is_column_labels(line));
    let has_labels = rows.peek().is_some_and(|line| row_label(line) > 0);
    rows.all(|line| (row_label(line) > 0) == has_labels && is_one_plain_row(&line[row_label(line)..]))
}

/// Blanks out each name before the cells, as in `Input: board =`, and says whether there was one.
pub(super) fn erase_names(line: &mut [u8], shortest: usize) -> bool {
    let mut end = 0;
    while let Some(length) = name_length(&line[end..], shortest) {
        end += length;
    }
    line[..end].fill(b' ');
    end > 0
}

/// The length of `board =`, `Puzzle 3:`, `**Input:**` or `12:` before the cells.
fn name_length(line: &[u8], shortest: usize) -> Option<usize> {
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || b" \t_.[]<>*#-".contains(&byte);
    let length = leading(&line[..line.len().min(LONGEST_NAME)], is_in_name);
    let bold_name = line[..length].trim_ascii().strip_prefix(b"**");
    let name = bold_name.unwrap_or(line[..length].trim_ascii());
    let rest = &line[length..];
    let sign = match rest {
        [b':', b'*', b'*', ..] if bold_name.is_some() => 3,
        [b':', b'=', ..] => 2,
        [b':' | b'=', ..] => 1,
        _ => return None,
    };
    let is_word = name.len() >= shortest && name.first().is_some_and(u8::is_ascii_alphabetic);
    let is_number = !name.is_empty() && name.iter().all(u8::is_ascii_digit);
    let is_index = is_number && rest[0] == b':' && shortest == 1;
    let is_name = (is_word || is_index) && has_cells(&rest[sign..]) && !(rest[0] == b'=' && is_wall(line, length));
    is_name.then_some(length + sign)
}

/// Whether the `=` at this place is a wall, as in `x 1 = 2` and `AB=/CDE`, and not the end of a name.
fn is_wall(line: &[u8], at: usize) -> bool {
    let words = |text: &'_ [u8]| {
        text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty()).map(<[u8]>::to_vec).collect::<Vec<_>>()
    };
    let before = words(&line[..at]);
    let is_cell = |word: &Vec<u8>| word.len() == 1 || word.iter().all(u8::is_ascii_digit);
    let follows_cells = before.len() > 1 && before.iter().all(is_cell);
    let ends_a_cell = matches!(line[at + 1..].trim_ascii_start(), [b'/' | b';' | b',' | b'|' | b'=', ..]);
    // A row is as long as the next one, in words or else in characters.
    let mut rows = line
        .split(|&byte| byte == b'/')
        .map(words)
        .map(|row| if let [packed] = &row[..] { packed.len() } else { row.len() });
    let fills_first_row = rows.next() == rows.next();
    follows_cells || ends_a_cell || fills_first_row
}

/// Turns `(4x4)` before the cells into `4x4:`.
pub(super) fn unbracket_size(line: &mut [u8]) {
    let start = leading(line, is_space);
    let [b'(' | b'[', rest @ ..] = &line[start..] else { return };
    let width = leading(rest, |byte| byte.is_ascii_digit());
    let [b'x' | b'X', rest @ ..] = &rest[width..] else { return };
    let height = leading(rest, |byte| byte.is_ascii_digit());
    let [b')' | b']', cells @ ..] = &rest[height..] else { return };
    if width > 0 && height > 0 && has_cells(cells) {
        let closing = line.len() - cells.len() - 1;
        line[start] = b' ';
        line[closing] = b':';
    }
}

/// Whether cells follow a label. A label with nothing after it stays, so that a missing board does not pass for an
/// empty line.
fn has_cells(rest: &[u8]) -> bool {
    let rest = rest.trim_ascii_start();
    !rest.starts_with(b"#") && rest.iter().any(|byte| byte.is_ascii_alphanumeric() || b"[({".contains(byte))
}

/// Whether the text starts with a date such as `2026-12-25`, which would pass for cells.
pub(super) fn starts_with_date(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let has_separators = matches!(text, [_, _, _, _, b'-' | b'/' | b'.', _, _, b'-' | b'/' | b'.', _, _, ..]);
    has_separators && text[..4].iter().all(u8::is_ascii_digit)
}

/// Turns hyphens between cells into spaces. A board has one blank, so two or more such hyphens cannot be blanks.
pub(super) fn erase_hyphens(line: &mut [u8]) {
    let is_cell = |byte: &u8| byte.is_ascii_alphanumeric() || b"_*.".contains(byte);
    let separates = |line: &[u8], at: usize| match (&line[..at], &line[at..]) {
        ([.., before], [b'-', after, ..]) if is_cell(before) => is_cell(after) || *after == b'-',
        ([.., before, b' '], [b'-', b' ', after, ..]) => is_cell(before) && is_cell(after),
        _ => false,
    };
    // In `2.0e-00` and `1.5e-07` a hyphen is a sign.
    let has_exponent = line.windows(3).any(|three| three[0].is_ascii_digit() && three[1..] == *b"e-");
    if has_exponent || starts_with_date(line) {
        return;
    }
    let hyphens: Vec<_> = (0..line.len()).filter(|&at| separates(line, at)).collect();
    if hyphens.len() >= 2 {
        hyphens.into_iter().for_each(|at| line[at] = b' ');
    }
}

/// The length of `,0` or `,00` at the start, if that ends a number.
pub(super) fn zero_fraction(text: &[u8]) -> Option<usize> {
    let zeros = leading(text.strip_prefix(b",")?, |byte| byte == b'0');
    let is_end = text.get(1 + zeros).is_none_or(|&next| is_space(next) || b";|/\"".contains(&next));
    (zeros > 0 && is_end).then_some(1 + zeros)
}

/// Blanks out the fractions in `4,0;1,0;3,0` and `413726058,0`, where every comma of the line is a decimal one. A
/// board has one 0, so two of these cannot be cells.
pub(super) fn erase_decimal_commas(line: &mut [u8]) {
    let mut fractions = Vec::new();
    for at in (1..line.len()).filter(|&at| line[at] == b',') {
        match zero_fraction(&line[at..]).filter(|_| line[at - 1].is_ascii_digit()) {
            Some(length) => fractions.push(at..at + length),
            None => return,
        }
    }
    let is_packed = |at: usize| line[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count() >= 8;
    if fractions.len() >= 2 || fractions.first().is_some_and(|only| is_packed(only.start)) {
        fractions.into_iter().for_each(|fraction| line[fraction].fill(b' '));
    }
}

/// The length of what a spreadsheet shows for a failed formula, such as `#N/A` or `#DIV/0!`, if that is at the start.
/// It must not pass for a comment.
pub(crate) fn spreadsheet_error(text: &[u8]) -> Option<usize> {
    let is_in_code = |byte: u8| byte.is_ascii_uppercase() || !byte.is_ascii() || b"/0!?".contains(&byte);
    let length = 1 + leading(text.strip_prefix(b"#")?, is_in_code);
    let code = &text[..length];
    let is_whole = !text.get(length).is_some_and(u8::is_ascii_alphanumeric);
    let is_error =
        matches!(code, b"#NV" | b"#NA" | [_, _, b'/', _, ..] | [_, b'A'..=b'Z' | 0x80.., _, .., b'!' | b'?']);
    (is_error && is_whole).then_some(length)
}
