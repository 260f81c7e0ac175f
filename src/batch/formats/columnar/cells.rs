//! Spells typed cells as JSON. Each function makes the spelling of a whole column, from its values or from the
//! spellings of the columns nested in it.

use std::ops::Range;

use crate::batch::formats::json::{
    split::{contents, follow},
    string::write_json_string,
};

/// Appends the cell in a row.
pub type Speller = Box<dyn Fn(usize, &mut Vec<u8>) + Send>;

/// A string's contents, any other value as JSON, and nothing for no value.
pub(super) fn text_of(spell: &Speller, row: usize) -> Vec<u8> {
    let mut json = Vec::new();
    spell(row, &mut json);
    if json == b"null" { Vec::new() } else { contents(&String::from_utf8_lossy(&json)).into_owned() }
}

pub fn nulls() -> Speller {
    Box::new(|_, out| out.extend_from_slice(b"null"))
}

/// Spells some of `values`, and null for the other rows. `place` gives the place of a row's value among `values`, if it
/// has one.
pub fn picked(values: Speller, place: impl Fn(usize) -> Option<usize> + Send + 'static) -> Speller {
    Box::new(move |row, out| match place(row) {
        Some(place) => values(place, out),
        None => out.extend_from_slice(b"null"),
    })
}

pub fn booleans(value: impl Fn(usize) -> bool + Send + 'static) -> Speller {
    Box::new(move |row, out| out.extend_from_slice(if value(row) { b"true" } else { b"false" }))
}

pub fn integers<T: itoa::Integer + TryInto<u8>>(value: impl Fn(usize) -> T + Send + 'static) -> Speller {
    Box::new(move |row, out| {
        let number = value(row);
        match number.try_into() {
            // Most are tiles of one digit, which are not worth a copy.
            Ok(digit @ 0..=9) => out.push(b'0' + digit),
            _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    })
}

/// Spells floats. NaN and the infinities, which JSON lacks, are spelt as Python does. A large number has all its
/// digits, since the fewest that identify it may spell another board.
pub fn floats<T: serde::Serialize + Copy + Into<f64>>(value: impl Fn(usize) -> T + Send + 'static) -> Speller {
    Box::new(move |row, out| {
        let written = match value(row).into() {
            f64::INFINITY => return out.extend(b"Infinity"),
            f64::NEG_INFINITY => return out.extend(b"-Infinity"),
            odd if odd.is_nan() => return out.extend(b"NaN"),
            large if large.abs() > 1e6 => serde_json::to_writer(out, &large),
            _ => serde_json::to_writer(out, &value(row)),
        };
        written.expect("a Vec takes every write")
    })
}

/// Spells numbers that `number` gives in decimal digits.
pub fn decimals(number: impl Fn(usize) -> String + Send + 'static) -> Speller {
    Box::new(move |row, out| out.extend(number(row).bytes()))
}

/// Spells texts. Bytes that are not UTF-8 are spelt in hexadecimal.
pub fn texts<T: Send + 'static>(column: T, text: impl Fn(&T, usize) -> &[u8] + Send + 'static) -> Speller {
    Box::new(move |row, out| write_json_string(out, text(&column, row)))
}

/// Spells text that is worked out, such as a date's.
pub(crate) fn strings(string: impl Fn(usize) -> String + Send + 'static) -> Speller {
    Box::new(move |row, out| write_json_string(out, string(row).as_bytes()))
}

/// Spells lists. `places` gives the places of a row's items among `items`.
pub fn lists(items: Speller, places: impl Fn(usize) -> Range<usize> + Send + 'static) -> Speller {
    Box::new(move |row, out| write_joined(*b"[]", places(row), &items, out))
}

/// As [`lists`], for the entries of maps.
pub fn maps(keys: Speller, values: Speller, places: impl Fn(usize) -> Range<usize> + Send + 'static) -> Speller {
    Box::new(move |row, out| {
        let entry = |place, out: &mut Vec<u8>| write_member(&text_of(&keys, place), &values, place, out);
        write_joined(*b"{}", places(row), entry, out)
    })
}

pub fn structs(members: Vec<(String, Speller)>) -> Speller {
    Box::new(move |row, out| {
        let member = |number: usize, out: &mut Vec<u8>| {
            let (name, values) = &members[number];
            write_member(name.as_bytes(), values, row, out)
        };
        write_joined(*b"{}", 0..members.len(), member, out)
    })
}

/// The value at the end of a dotted path into the JSON that each cell is, or holds as a string.
pub fn followed(whole: Speller, keys: &str) -> Speller {
    let keys = keys.to_string();
    Box::new(move |row, out| {
        let value = follow(&text_of(&whole, row), &keys);
        let on_one_line = |byte| if byte == b'\n' { b' ' } else { byte };
        out.extend(value.as_deref().unwrap_or("null").bytes().map(on_one_line));
    })
}

/// The member of a struct that a dotted path starts with, and the rest of the path. A name that really has a dot wins.
pub fn first_step<T>(keys: &str, member: impl Fn(&str) -> Option<T>) -> Option<(T, Option<&str>)> {
    let shorter = keys.rmatch_indices('.').map(|(dot, _)| (&keys[..dot], Some(&keys[dot + 1..])));
    [(keys, None)].into_iter().chain(shorter).find_map(|(name, rest)| Some((member(name)?, rest)))
}

#[inline]
pub(super) fn write_joined(
    [open, close]: [u8; 2],
    places: Range<usize>,
    item: impl Fn(usize, &mut Vec<u8>),
    out: &mut Vec<u8>,
) {
    out.push(open);
    for place in places.clone() {
        if place > places.start {
            out.push(b',');
        }
        item(place, out);
    }
    out.push(close);
}

fn write_member(key: &[u8], values: &Speller, row: usize, out: &mut Vec<u8>) {
    write_json_string(out, key);
    out.push(b':');
    values(row, out);
}
