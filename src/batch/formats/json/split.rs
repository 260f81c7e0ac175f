//! JSON Lines: each line's keys, with their values left as they were written.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{
    batch::input::flaw::RecordFlaw,
    escape::printable,
    notation::{
        flaw::TextFlaw,
        words::{DEEPEST, LONGEST_RECORD},
    },
    puzzle::invalid::InvalidBoard,
};

/// Keys, with their values as written.
pub(in crate::batch) type Members<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// A string that is borrowed unless it has escapes.
struct Key<'a>(Cow<'a, str>);

impl<'a> Deserialize<'a> for Key<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Key<'a>, D::Error> {
        struct Borrowing;
        impl<'a> Visitor<'a> for Borrowing {
            type Value = Key<'a>;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }
            fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Key<'a>, E> {
                Ok(Key(text.into()))
            }
            fn visit_str<E>(self, text: &str) -> Result<Key<'a>, E> {
                Ok(Key(text.to_string().into()))
            }
        }
        deserializer.deserialize_str(Borrowing)
    }
}

struct Collect<'a, 'b>(&'b mut Members<'a>);

impl<'a> Visitor<'a> for Collect<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((Key(key), value)) = map.next_entry::<_, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(())
    }
}

/// A line that is a list, a string or a number is a board by itself.
pub(in crate::batch) fn is_bare(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'[' | b'"' | b'0'..=b'9', ..])
}

pub(in crate::batch) fn read_object<'a>(line: &'a [u8], members: &mut Members<'a>) -> Result<(), InvalidBoard> {
    members.clear();
    if line.len() > LONGEST_RECORD {
        return Err(TextFlaw::TooLong.into());
    }
    if is_too_deep(line) {
        return Err(RecordFlaw::TooDeep.into());
    }
    let line = str::from_utf8(line).map_err(|_| RecordFlaw::NotUtf8)?;
    read_members(line, members).map_err(|error| {
        members.clear();
        let cause = error.to_string();
        let cause = printable(cause.split(" at line ").next().unwrap_or_default());
        RecordFlaw::NotJson { cause, column: error.column() }.into()
    })
}

/// Reads an object of any size, in which Python's NaN and Infinity are values.
pub(in crate::batch) fn read_members<'a>(object: &'a str, members: &mut Members<'a>) -> serde_json::Result<()> {
    parse(object, members).or_else(|_| {
        let strict = without_non_numbers(object);
        let mut found = Vec::new();
        parse(&strict, &mut found)?;
        let original = |value| same_place(value, &strict, object);
        *members = found.into_iter().map(|(key, value)| (key.into_owned().into(), original(value))).collect();
        Ok(())
    })
}

pub(in crate::batch) fn read_list(list: &str) -> Option<Vec<&str>> {
    let strict = without_non_numbers(list);
    let items: Vec<&RawValue> = serde_json::from_str(&strict).ok()?;
    Some(items.iter().map(|item| same_place(item.get(), &strict, list)).collect())
}

/// What `other` has where `whole` has `part`.
fn same_place<'a>(part: &str, whole: &str, other: &'a str) -> &'a str {
    &other[part.as_ptr().addr() - whole.as_ptr().addr()..][..part.len()]
}

/// The line with numbers of the same length in place of NaN and Infinity, which Python writes but JSON lacks.
fn without_non_numbers(line: &str) -> String {
    let mut strict = String::with_capacity(line.len());
    let mut rest = line;
    while !rest.is_empty() {
        let (outside, from_quote) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        let mut strings = serde_json::Deserializer::from_str(from_quote).into_iter::<&RawValue>();
        let length = strings.next().and_then(Result::ok).map_or(from_quote.len(), |string| string.get().len());
        strict += &outside.replace("NaN", "0.0").replace("Infinity", "0.000000");
        strict += &from_quote[..length];
        rest = &from_quote[length..];
    }
    strict
}

fn parse<'a>(line: &'a str, members: &mut Members<'a>) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_str(line);
    parser.deserialize_map(Collect(members))?;
    parser.end()
}

fn is_too_deep(line: &[u8]) -> bool {
    let mut depth = 0usize;
    let mut in_string = false;
    let mut escaped = false;
    memchr::memchr2_iter(b'[', b'{', line).nth(DEEPEST).is_some()
        && line.iter().any(|&byte| {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                b'[' | b'{' if !in_string => depth += 1,
                b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > DEEPEST
        })
}

/// Where the value that starts at `at` ends, if it is sound, on one line and nowhere near too deep.
#[inline(always)]
pub(in crate::batch) fn end_of_value(bytes: &[u8], at: usize) -> Option<usize> {
    let rest = &bytes[at..];
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits > 0 && rest[0] != b'0' && matches!(rest.get(digits), Some(b',' | b'}')) {
        return Some(at + digits);
    }
    let value = serde_json::Deserializer::from_slice(rest).into_iter::<&RawValue>().next()?.ok()?.get().as_bytes();
    let is_shallow = |value: &[u8]| value.iter().filter(|byte| b"[{".contains(byte)).count() < DEEPEST;
    let is_plain = !matches!(value[0], b'[' | b'{') || is_shallow(value) && !value.contains(&b'\n');
    (value.as_ptr() == rest.as_ptr() && is_plain).then_some(at + value.len())
}

/// The last of a key's values, as JSON readers take it. `null` is no value.
pub(in crate::batch) fn value_of<'a>(members: &Members<'a>, name: &str) -> Option<&'a str> {
    members.iter().rfind(|(key, _)| key == name).map(|&(_, value)| value).filter(|&value| value != "null")
}

/// A string's contents, or any other value as it was written.
pub(in crate::batch) fn contents(value: &str) -> Cow<'_, [u8]> {
    match value.as_bytes() {
        [b'"', inside @ .., b'"'] if inside.contains(&b'\\') => {
            serde_json::from_str(value).map_or(inside.into(), |text: String| text.into_bytes().into())
        }
        [b'"', inside @ .., b'"'] => inside.into(),
        other => other.into(),
    }
}

/// The value, as written, at the end of a dotted path of keys and of places in lists, from 0 or back from -1. The path
/// goes on into a string that holds JSON, and a key that really has a dot wins.
pub(in crate::batch) fn follow(json: &[u8], path: &str) -> Option<String> {
    let json = json.trim_ascii();
    let mut members = Vec::new();
    let onward = |value: &str, rest: &str| follow(&contents(value), rest);
    if json.starts_with(b"[") {
        let (place, rest) = path.split_once('.').map_or((path, None), |(place, rest)| (place, Some(rest)));
        let values = read_list(str::from_utf8(json).ok()?)?;
        let place = place.parse::<isize>().ok()?;
        let value = *values.get(if place < 0 { values.len() } else { 0 }.checked_add_signed(place)?)?;
        return rest.map_or_else(|| Some(value.into()), |rest| onward(value, rest));
    }
    read_object(json, &mut members).ok()?;
    let member = |name: &str| members.iter().rfind(|(key, _)| key == name).map(|&(_, value)| value);
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    member(path).map(String::from).or_else(|| splits.find_map(|(key, rest)| onward(member(key)?, rest)))
}

/// As [`contents`], for a value that may not be borrowed.
pub(in crate::batch) fn into_contents(value: Cow<'_, str>) -> Cow<'_, [u8]> {
    match value {
        Cow::Borrowed(value) => contents(value),
        Cow::Owned(value) => contents(&value).into_owned().into(),
    }
}
