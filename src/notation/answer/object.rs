//! Finds the moves in a JSON object and the reply in a chat, also as Python prints them.

use crate::notation::plain::unescape;

/// Keys that say which member has the moves, in any case.
const KEYS: [&str; 11] = [
    "moves",
    "answer",
    "final_answer",
    "solution",
    "path",
    "actions",
    "steps",
    "sequence",
    "move",
    "action",
    "next_move",
];

/// Whether the text starts as an object does, and not as a set of moves.
pub(super) fn is_object(text: &[u8]) -> bool {
    text.trim_ascii().strip_prefix(b"{").and_then(split_key).is_some()
}

/// An object's moves: the only list that is named as moves, else the only string that is, else the only list.
pub(super) fn moves_in(text: &[u8]) -> Option<&[u8]> {
    member_with_moves(text).map(|(_, moves)| moves)
}

/// The key of an object's moves, if it is one of the [`KEYS`].
pub(crate) fn key_of_moves(text: &[u8]) -> Option<&'static str> {
    is_object(text).then(|| member_with_moves(text)?.0)?
}

fn member_with_moves(text: &[u8]) -> Option<(Option<&'static str>, &[u8])> {
    let name = |key: &[u8]| KEYS.into_iter().find(|name| key.eq_ignore_ascii_case(name.as_bytes()));
    let members: Vec<_> = items(text, b"{}")?
        .into_iter()
        .map(|item| split_key(item).map(|(key, value)| (name(key), value.trim_ascii())))
        .collect::<Option<_>>()?;
    for (must_be_named, openers) in [(true, &b"["[..]), (true, b"\"'"), (false, b"[")] {
        let suits = |(name, value): &&(Option<&str>, &[u8])| {
            (name.is_some() || !must_be_named) && value.first().is_some_and(|first| openers.contains(first))
        };
        match members.iter().filter(suits).collect::<Vec<_>>()[..] {
            [] => {}
            [&only] => return Some(only),
            _ => return None,
        }
    }
    None
}

/// If the text is one message with a role, or a list of them, what the assistant said last, unless it said nothing.
#[inline]
pub(crate) fn last_said(text: &[u8]) -> Option<Option<Vec<u8>>> {
    let may_be_chat = matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    if may_be_chat { last_said_in_chat(text) } else { None }
}

fn last_said_in_chat(text: &[u8]) -> Option<Option<Vec<u8>>> {
    let messages = match text.trim_ascii_start() {
        [b'[', first @ ..] if is_object(first) => items(text, b"[]")?,
        object if is_object(object) => vec![object],
        _ => return None,
    };
    let roles: Vec<_> = messages.iter().map(|message| string(member(message, b"role")?)).collect::<Option<_>>()?;
    let content =
        roles.iter().rposition(|role| role == b"assistant").and_then(|last| member(messages[last], b"content"));
    let of_parts = |content| {
        let texts: Vec<_> =
            items(content, b"[]")?.into_iter().filter_map(|part| string(member(part, b"text")?)).collect();
        (!texts.is_empty()).then(|| texts.join(&b'\n'))
    };
    Some(content.and_then(|content| string(content).or_else(|| of_parts(content))))
}

/// The elements of a list, or the members of an object.
fn items<'a>(text: &'a [u8], [open, close]: &[u8; 2]) -> Option<Vec<&'a [u8]>> {
    let mut rest = text.trim_ascii().strip_prefix(&[*open])?.strip_suffix(&[*close])?;
    let mut items = Vec::new();
    while !rest.trim_ascii().is_empty() {
        let (item, after) = rest.split_at(value_length(rest)?);
        items.push(item);
        rest = after.get(1..).unwrap_or_default();
    }
    Some(items)
}

fn member<'a>(object: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    items(object, b"{}")?
        .into_iter()
        .filter_map(split_key)
        .find(|&(key, _)| key == name)
        .map(|(_, value)| value.trim_ascii())
}

fn string(value: &[u8]) -> Option<Vec<u8>> {
    string_length(value).map(|length| unescape(&value[1..length - 1]))
}

/// A quoted key, and what follows its colon.
fn split_key(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start();
    let length = string_length(text)?;
    Some((&text[1..length - 1], text[length..].trim_ascii_start().strip_prefix(b":")?))
}

/// The length of the string that the text starts with, including both its quotes.
fn string_length(text: &[u8]) -> Option<usize> {
    let quote = *text.first().filter(|first| b"\"'".contains(first))?;
    let mut at = 1;
    while *text.get(at)? != quote {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// The length of the value that the text starts with, up to the comma after it or the end.
fn value_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    let mut depth = 0usize;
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
