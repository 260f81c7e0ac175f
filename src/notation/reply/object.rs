//! Finds the moves in a JSON object, or in a dict as Python prints it.

/// Keys that say which member has the moves, in any case.
const KEYS: [&str; 7] = ["moves", "answer", "final_answer", "solution", "path", "actions", "steps"];

/// Whether the text starts as an object does, and not as a set of moves.
pub(super) fn is_object(text: &[u8]) -> bool {
    text.trim_ascii().strip_prefix(b"{").and_then(split_key).is_some()
}

/// The only list that is named as moves, else the only string that is, else the only list.
pub(super) fn moves_in(text: &[u8]) -> Option<&[u8]> {
    let (mut rest, mut members) = (text.trim_ascii().strip_prefix(b"{")?.strip_suffix(b"}")?, Vec::new());
    while !rest.trim_ascii().is_empty() {
        let (key, after) = split_key(rest)?;
        let (value, after) = after.split_at(value_length(after)?);
        members.push((KEYS.iter().any(|name| key.eq_ignore_ascii_case(name.as_bytes())), value.trim_ascii()));
        rest = after.get(1..).unwrap_or_default();
    }
    for (must_be_named, openers) in [(true, &b"["[..]), (true, b"\"'"), (false, b"[")] {
        let suits = |(is_named, value): &&(bool, &[u8])| {
            (*is_named || !must_be_named) && value.first().is_some_and(|first| openers.contains(first))
        };
        match members.iter().filter(suits).collect::<Vec<_>>()[..] {
            [] => {}
            [&(_, only)] => return Some(only),
            _ => return None,
        }
    }
    None
}

/// A quoted key, and what follows its colon.
fn split_key(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start();
    let length = string_length(text)?;
    Some((&text[1..length - 1], text[length..].trim_ascii_start().strip_prefix(b":")?))
}

/// With both its quotes.
fn string_length(text: &[u8]) -> Option<usize> {
    let (quote, mut at) = (*text.first().filter(|first| b"\"'".contains(first))?, 1);
    while *text.get(at)? != quote {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// Up to the comma after it, or the end.
fn value_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    while let Some(&byte) = text.get(at).filter(|&&byte| byte != b',' || depth > 0) {
        match byte {
            b'"' | b'\'' => at += string_length(&text[at..])? - 1,
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
    (depth == 0).then_some(at)
}
