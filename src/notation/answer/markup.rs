//! What writers put around moves: list markers, Markdown emphasis and a final count. Each is overwritten with spaces.

use crate::notation::plain::leading;

fn spaces(text: &[u8]) -> usize {
    leading(text, |byte| matches!(byte, b' ' | b'\t' | b'\r'))
}

/// The number and the length of a marker such as `3.`, `3)`, `(3)` or `Step 3:` at the start, if space follows it.
fn numbered_marker(text: &[u8]) -> Option<(usize, usize)> {
    let is_named =
        text.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"step ") || word.eq_ignore_ascii_case(b"move "));
    let start = if is_named { 5 } else { usize::from(text.starts_with(b"(")) };
    let end = start + leading(&text[start..], |byte| byte.is_ascii_digit());
    let signs: &[u8] = if start == 1 { b")" } else { b".):" };
    let is_closed = signs.contains(text.get(end)?) && text.get(end + 1)?.is_ascii_whitespace();
    Some((str::from_utf8(&text[start..end]).ok().filter(|_| is_closed)?.parse().ok()?, end + 1))
}

/// Whether a line starts with a bullet. A round bullet has become a stop in plain text.
fn has_bullet(line: &[u8]) -> bool {
    matches!(line, [b'-' | b'*' | b'+' | b'.', b' ' | b'\t', ..])
}

/// What starts a line of a list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Marker {
    /// The item's number, as in `3.` and `Step 3:`.
    pub number: Option<usize>,
    pub has_bullet: bool,
    /// Whether the marker names a part of the answer, as in `Phase 2`.
    pub names_a_part: bool,
}

/// A line's marker, and the rest of it.
pub(crate) fn split_marker(line: &str) -> (Marker, &str) {
    let has_bullet = has_bullet(line.as_bytes());
    let line = if has_bullet { line[1..].trim_start() } else { line };
    // A heading such as `Step 3` needs no sign after its number.
    let is_next = |name: &&str| line.get(..name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name));
    let name = ["step ", "phase ", "part ", "stage "].into_iter().find(is_next).unwrap_or_default();
    let digits = leading(&line.as_bytes()[name.len()..], |byte| byte.is_ascii_digit());
    let (number, length) = match numbered_marker(line.as_bytes()) {
        Some((number, length)) => (Some(number), length),
        None if !name.is_empty() && digits > 0 => (line[name.len()..][..digits].parse().ok(), name.len() + digits),
        None => return (Marker { has_bullet, ..Marker::default() }, line),
    };
    let marker = Marker { number, has_bullet, names_a_part: !["", "step "].contains(&name) };
    (marker, line[length..].trim_start_matches([' ', '\t', ':', '.', ')']).trim_start_matches("- "))
}

/// Erases the numbers of a list that the text starts with, for as long as they count up. Markdown also lets every line
/// be number 1.
pub(super) fn erase_numbering(text: &mut [u8]) {
    let mut at = leading(text, |byte| byte.is_ascii_whitespace() || byte == b'"' || byte == b'`');
    let Some((mut expected @ 0..=1, length)) = numbered_marker(&text[at..]) else { return };
    // By itself, `1.` is a tile and a stop.
    if !text[at + length..].iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()) {
        return;
    }
    let mut starts_word = true;
    let mut starts_line = true;
    let mut has_content = true;
    while at < text.len() {
        let marker = starts_word.then(|| numbered_marker(&text[at..])).flatten();
        let counts_up = |number: usize| has_content && number == expected;
        let repeats_one = |number: usize| starts_line && number == 1;
        if let Some((_, length)) = marker.filter(|&(number, _)| counts_up(number) || repeats_one(number)) {
            erase_final_stop(&mut text[..at]);
            text[at..at + length].fill(b' ');
            expected += 1;
            has_content = false;
        }
        starts_word = text[at].is_ascii_whitespace();
        let is_indent = starts_line && starts_word && marker.is_none();
        starts_line = text[at] == b'\n' || is_indent;
        has_content |= !starts_word;
        at += 1;
    }
}

pub(super) fn is_bulleted(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).all(|line| line.is_empty() || has_bullet(line))
}

/// Erases the bullets from a text in which every line has one, or is empty.
pub(super) fn erase_bullets(text: &mut [u8]) {
    for line in text.split_mut(|&byte| byte == b'\n') {
        if let Some(bullet) = line.get_mut(spaces(line)) {
            *bullet = b' ';
        }
        erase_final_stop(line);
    }
}

/// Erases each run of `*` or `_`, at least this long, that opens or closes emphasis and has a partner.
pub(super) fn erase_emphasis(text: &mut [u8], shortest: usize) {
    let mut at = 0;
    let mut open = None;
    while at < text.len() {
        let sign = text[at];
        let run = at..at + if matches!(sign, b'*' | b'_') { leading(&text[at..], |byte| byte == sign) } else { 1 };
        if matches!(sign, b'*' | b'_') && run.len() >= shortest {
            let before = text[..at].last().copied().unwrap_or(b' ');
            let after = text.get(run.end).copied().unwrap_or(b' ');
            let ends_word = !before.is_ascii_whitespace() && !after.is_ascii_alphanumeric();
            let closes = |open: &mut std::ops::Range<usize>| ends_word && text[open.clone()] == text[run.clone()];
            if let Some(opener) = open.take_if(closes) {
                text[opener].fill(b' ');
                text[run.clone()].fill(b' ');
            } else if !before.is_ascii_alphanumeric() && !after.is_ascii_whitespace() {
                open = Some(run.clone());
            }
        }
        at = run.end;
    }
}

/// Erases a last `.` or `!`. It looks back over no more than a few spaces, so that a long list takes linear time.
fn erase_final_stop(text: &mut [u8]) {
    let last = text.iter_mut().rev().take(16).find(|byte| !byte.is_ascii_whitespace());
    if let Some(stop @ (b'.' | b'!')) = last {
        *stop = b' ';
    }
}

/// The text without a final stop, or a count such as `(6 moves)` after something else.
pub(crate) fn without_ending(text: &[u8]) -> &[u8] {
    fn without_stop(text: &[u8]) -> &[u8] {
        let text = text.trim_ascii_end();
        text.strip_suffix(b".").or(text.strip_suffix(b"!")).unwrap_or(text)
    }
    let text = without_stop(text);
    let [before @ .., b')' | b']'] = text.trim_ascii_end() else { return text };
    let Some(opening) = before.iter().rposition(|byte| b"([".contains(byte)) else { return text };
    let count = before[opening + 1..].trim_ascii().to_ascii_lowercase();
    let digits = leading(&count, |byte| byte.is_ascii_digit());
    let unit = count[digits..].strip_suffix(b" total").unwrap_or(&count[digits..]);
    let is_count = digits > 0 && [&b" moves"[..], b" move", b" steps", b" step"].contains(&unit);
    if is_count && !before[..opening].trim_ascii().is_empty() { without_stop(&before[..opening]) } else { text }
}
