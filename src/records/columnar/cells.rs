//! Spells the cells of an Arrow array as JSON.

use std::{fmt::Debug, ops::Range};

use arrow_array::{Array, PrimitiveArray, cast::AsArray, downcast_integer_array, downcast_temporal_array, types::*};
use arrow_schema::{DataType, TimeUnit};

use crate::records::{
    split::json::{contents, follow},
    writer::Encoding,
};

/// Appends the cell in a row.
pub(super) type Spell<'a> = Box<dyn Fn(usize, &mut Vec<u8>) + 'a>;

/// As [`spell`], for the value at the end of a dotted path into each cell.
pub(super) fn spell_path<'a>(array: &'a dyn Array, keys: &'a str) -> Option<Spell<'a>> {
    // A key that really has a dot wins, so the longest is tried first.
    let mut splits = [(keys, None)]
        .into_iter()
        .chain(keys.rmatch_indices('.').map(|(dot, _)| (&keys[..dot], Some(&keys[dot + 1..]))));
    let inner: Spell = match splits.find_map(|(key, rest)| Some((array.as_struct_opt()?.column_by_name(key)?, rest))) {
        Some((member, None)) => spell(member)?,
        Some((member, Some(rest))) => spell_path(member, rest)?,
        None => {
            let whole = spell(array)?;
            Box::new(move |row, out| {
                let value = follow(&text_of(&whole, row), keys);
                out.extend(
                    value.as_deref().unwrap_or("null").bytes().map(|byte| if byte == b'\n' { b' ' } else { byte }),
                );
            })
        }
    };
    Some(or_null(array, inner))
}

/// A string's contents, any other value as JSON, and nothing for no value.
pub(super) fn text_of(spell: &Spell, row: usize) -> Vec<u8> {
    let mut json = Vec::new();
    spell(row, &mut json);
    if json == b"null" { Vec::new() } else { contents(&String::from_utf8_lossy(&json)).into_owned() }
}

/// `None` if the array's type has no spelling.
pub(super) fn spell<'a>(array: &'a dyn Array) -> Option<Spell<'a>> {
    let values: Spell<'a> = match array.data_type() {
        DataType::Null => Box::new(|_, out| out.extend_from_slice(b"null")),
        DataType::Boolean => Box::new(|row, out| out.extend(array.as_boolean().value(row).to_string().bytes())),
        DataType::Float16 => numbers(|row| array.as_primitive::<Float16Type>().value(row).to_f32()),
        DataType::Float32 => numbers(|row| array.as_primitive::<Float32Type>().value(row)),
        DataType::Float64 => numbers(|row| array.as_primitive::<Float64Type>().value(row)),
        DataType::Decimal32(..) => decimals(array.as_primitive::<Decimal32Type>()),
        DataType::Decimal64(..) => decimals(array.as_primitive::<Decimal64Type>()),
        DataType::Decimal128(..) => decimals(array.as_primitive::<Decimal128Type>()),
        DataType::Decimal256(..) => decimals(array.as_primitive::<Decimal256Type>()),
        DataType::Utf8 => texts(array.as_string::<i32>(), |texts, row| texts.value(row).as_bytes()),
        DataType::LargeUtf8 => texts(array.as_string::<i64>(), |texts, row| texts.value(row).as_bytes()),
        DataType::Utf8View => texts(array.as_string_view(), |texts, row| texts.value(row).as_bytes()),
        DataType::Binary => texts(array.as_binary::<i32>(), |texts, row| texts.value(row)),
        DataType::LargeBinary => texts(array.as_binary::<i64>(), |texts, row| texts.value(row)),
        DataType::BinaryView => texts(array.as_binary_view(), |texts, row| texts.value(row)),
        DataType::FixedSizeBinary(_) => texts(array.as_fixed_size_binary(), |texts, row| texts.value(row)),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let words = spell(dictionary.values())?;
            let keys = if dictionary.values().is_empty() { Vec::new() } else { dictionary.normalized_keys() };
            Box::new(move |row, out| words(keys[row], out))
        }
        DataType::List(_) => {
            let (lists, offsets) = (array.as_list::<i32>(), array.as_list::<i32>().value_offsets());
            joined(*b"[]", spell(lists.values())?, |row| offsets[row] as usize..offsets[row + 1] as usize)
        }
        DataType::LargeList(_) => {
            let (lists, offsets) = (array.as_list::<i64>(), array.as_list::<i64>().value_offsets());
            joined(*b"[]", spell(lists.values())?, |row| offsets[row] as usize..offsets[row + 1] as usize)
        }
        &DataType::FixedSizeList(_, length) => {
            let length = length as usize;
            joined(*b"[]", spell(array.as_fixed_size_list().values())?, move |row| row * length..(row + 1) * length)
        }
        DataType::Map(..) => {
            let (map, offsets) = (array.as_map(), array.as_map().value_offsets());
            let (keys, values) = (spell(map.keys())?, spell(map.values())?);
            let member =
                Box::new(move |entry, out: &mut Vec<u8>| write_member(&text_of(&keys, entry), &values, entry, out));
            joined(*b"{}", member, |row| offsets[row] as usize..offsets[row + 1] as usize)
        }
        DataType::Struct(fields) => {
            let members: Vec<_> =
                array.as_struct().columns().iter().map(|member| spell(member)).collect::<Option<_>>()?;
            Box::new(move |row, out| {
                let member = |number: usize, out: &mut Vec<u8>| {
                    write_member(fields[number].name().as_bytes(), &members[number], row, out)
                };
                write_joined(*b"{}", 0..members.len(), member, out)
            })
        }
        DataType::Duration(TimeUnit::Second) => seconds(array.as_primitive::<DurationSecondType>(), 1.0),
        DataType::Duration(TimeUnit::Millisecond) => seconds(array.as_primitive::<DurationMillisecondType>(), 1e3),
        DataType::Duration(TimeUnit::Microsecond) => seconds(array.as_primitive::<DurationMicrosecondType>(), 1e6),
        DataType::Duration(TimeUnit::Nanosecond) => seconds(array.as_primitive::<DurationNanosecondType>(), 1e9),
        _ => integers(array).or_else(|| moments_if_any(array))?,
    };
    Some(or_null(array, values))
}

fn or_null<'a>(array: &dyn Array, values: Spell<'a>) -> Spell<'a> {
    match array.logical_nulls().filter(|nulls| nulls.null_count() > 0) {
        None => values,
        Some(nulls) => {
            Box::new(move |row, out| if nulls.is_null(row) { out.extend(b"null") } else { values(row, out) })
        }
    }
}

/// NaN is no value. A large number has all its digits, since the fewest that identify it may spell another board.
fn numbers<'a, T: serde::Serialize + Copy + Into<f64>>(value: impl Fn(usize) -> T + 'a) -> Spell<'a> {
    Box::new(move |row, out| {
        let written = match value(row).into() {
            f64::INFINITY => return out.extend(b"Infinity"),
            f64::NEG_INFINITY => return out.extend(b"-Infinity"),
            large if large.abs() > 1e6 => serde_json::to_writer(out, &large),
            _ => serde_json::to_writer(out, &value(row)),
        };
        written.expect("a Vec takes every write")
    })
}

fn seconds<T: ArrowPrimitiveType<Native = i64>>(array: &PrimitiveArray<T>, in_a_second: f64) -> Spell<'_> {
    numbers(move |row| array.value(row) as f64 / in_a_second)
}

fn decimals<T: DecimalType>(array: &PrimitiveArray<T>) -> Spell<'_> {
    Box::new(|row, out| out.extend(array.value_as_string(row).bytes()))
}

fn texts<'a, A>(array: &'a A, value: impl Fn(&'a A, usize) -> &'a [u8] + 'a) -> Spell<'a> {
    Box::new(move |row, out| Encoding::Json.write_text(out, value(array, row), false))
}

fn integers(array: &dyn Array) -> Option<Spell<'_>> {
    downcast_integer_array! {
        array => Some(Box::new(|row, out| write_integer(array.value(row), out))),
        _ => None
    }
}

/// Most are tiles of one digit, which are not worth a copy.
#[inline(always)]
fn write_integer(number: impl itoa::Integer + TryInto<u8>, out: &mut Vec<u8>) {
    match number.try_into() {
        Ok(digit @ 0..=9) => out.push(b'0' + digit),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

fn moments_if_any(array: &dyn Array) -> Option<Spell<'_>> {
    downcast_temporal_array! {
        array => Some(moments(array)),
        _ => None
    }
}

/// In ISO 8601. A moment that has a time zone is given in UTC.
fn moments<T: ArrowTemporalType>(array: &PrimitiveArray<T>) -> Spell<'_>
where
    i64: From<T::Native>,
{
    fn write(moment: Option<impl Debug>, zone: &str, out: &mut Vec<u8>) {
        out.extend(moment.map_or("null".into(), |moment| format!("\"{moment:?}{zone}\"")).bytes());
    }
    Box::new(|row, out| match array.data_type() {
        DataType::Timestamp(_, zone) => write(array.value_as_datetime(row), if zone.is_some() { "Z" } else { "" }, out),
        DataType::Date32 | DataType::Date64 => write(array.value_as_date(row), "", out),
        _ => write(array.value_as_time(row), "", out),
    })
}

/// `items` gives the places of a row's items.
fn joined<'a>(brackets: [u8; 2], item: Spell<'a>, items: impl Fn(usize) -> Range<usize> + 'a) -> Spell<'a> {
    Box::new(move |row, out| write_joined(brackets, items(row), &item, out))
}

#[inline]
fn write_joined([open, close]: [u8; 2], items: Range<usize>, item: impl Fn(usize, &mut Vec<u8>), out: &mut Vec<u8>) {
    out.push(open);
    for place in items.clone() {
        if place > items.start {
            out.push(b',');
        }
        item(place, out);
    }
    out.push(close);
}

fn write_member(key: &[u8], value: &Spell, row: usize, out: &mut Vec<u8>) {
    Encoding::Json.write_text(out, key, false);
    out.push(b':');
    value(row, out);
}
