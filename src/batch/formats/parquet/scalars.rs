//! Spells the values of a leaf by what they mean.

use half::f16;
use num_bigint::BigInt;
use parquet::{
    basic::LogicalType,
    data_type::{AsBytes, Int96},
};

use super::{leaf::Values, types::Meaning};
use crate::batch::{
    formats::columnar::{
        cells::{Speller, booleans, decimals, floats, integers, nulls, strings, texts},
        moments::{NANOSECONDS_IN_A_DAY, Temporal, timestamp},
    },
    input::undecoded::hexadecimal,
};

pub(super) fn spell(values: Values, meaning: &Meaning) -> Speller {
    let is_unsigned = matches!(meaning, Meaning::Integer { is_signed: false, .. });
    match values {
        Values::None => nulls(),
        Values::Booleans(values) => booleans(move |at| values[at]),
        Values::Int32s(values) if is_unsigned => integers(move |at| values[at] as u32),
        Values::Int64s(values) if is_unsigned => integers(move |at| values[at] as u64),
        Values::Int32s(values) => of_integers(move |at| values[at].into(), meaning),
        Values::Int64s(values) => of_integers(move |at| values[at], meaning),
        Values::Int96s(values) => {
            let has_zone = matches!(meaning, Meaning::Temporal(Temporal::Timestamp { has_zone: true }, _));
            strings(move |at| timestamp(nanoseconds_from_1970(&values[at]), has_zone))
        }
        Values::Floats(values) => floats(move |at| values[at]),
        Values::Doubles(values) => floats(move |at| values[at]),
        Values::ByteArrays(values) => of_bytes(values, meaning),
        Values::FixedArrays(values) => of_bytes(values, meaning),
    }
}

fn of_integers(value: impl Fn(usize) -> i64 + Send + 'static, meaning: &Meaning) -> Speller {
    match *meaning {
        Meaning::Decimal { scale, .. } => decimals(move |at| with_point(value(at).to_string(), scale)),
        Meaning::Temporal(temporal, unit) => temporal.spell(unit, value),
        _ => integers(value),
    }
}

fn of_bytes(values: Vec<impl AsBytes + Send + 'static>, meaning: &Meaning) -> Speller {
    match *meaning {
        Meaning::Decimal { scale, .. } => {
            decimals(move |at| with_point(BigInt::from_signed_bytes_be(values[at].as_bytes()).to_string(), scale))
        }
        Meaning::Integer { is_signed: true, .. } => {
            integers(move |at| i128::from_le_bytes(array(values[at].as_bytes())))
        }
        Meaning::Integer { is_signed: false, .. } => {
            integers(move |at| u128::from_le_bytes(array(values[at].as_bytes())))
        }
        Meaning::Float16 => floats(move |at| f16::from_le_bytes(array(values[at].as_bytes())).to_f32()),
        Meaning::Uuid => strings(move |at| uuid(array(values[at].as_bytes()))),
        Meaning::Interval => strings(move |at| interval(array(values[at].as_bytes()))),
        Meaning::Other(LogicalType::Geometry(_) | LogicalType::Geography(_)) => {
            strings(move |at| hexadecimal(values[at].as_bytes()))
        }
        _ => texts(values, |values, at| values[at].as_bytes()),
    }
}

/// A value whose type fixes its length. Only a damaged one has another.
fn array<const LENGTH: usize>(value: &[u8]) -> [u8; LENGTH] {
    value.try_into().unwrap_or([0; LENGTH])
}

/// Divides a whole number by ten to the power of `scale`.
fn with_point(number: String, scale: i32) -> String {
    let Ok(scale @ 1..) = usize::try_from(scale) else { return number };
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    let digits = "0".repeat((scale + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    format!("{sign}{whole}.{fraction}")
}

/// An INT96 timestamp is the nanoseconds into a day, and then the day's Julian number.
fn nanoseconds_from_1970(moment: &Int96) -> i128 {
    const JULIAN_DAY_OF_1970: i128 = 2_440_588;
    /// In nanoseconds from wherever Spark counts.
    const EARLIEST_IN_SPARK: i128 = i64::MIN as i128 * 1000;
    let &[low, high, day] = moment.data() else { unreachable!("it has three words") };
    let into_day = i64::from(high) << 32 | i64::from(low);
    let from_julian_start = i128::from(day as i32) * NANOSECONDS_IN_A_DAY + i128::from(into_day);
    let from_1970 = from_julian_start - JULIAN_DAY_OF_1970 * NANOSECONDS_IN_A_DAY;
    // Spark counts microseconds from the Julian start in 64 bits. After the year 287,564 they wrap round, to moments
    // earlier than any that it can hold.
    let has_wrapped = from_julian_start >= EARLIEST_IN_SPARK && from_1970 < EARLIEST_IN_SPARK;
    if has_wrapped { from_1970 - 2 * EARLIEST_IN_SPARK } else { from_1970 }
}

fn uuid(bytes: [u8; 16]) -> String {
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|group| hexadecimal(&bytes[group])).join("-")
}

/// As an ISO 8601 duration. Months and days have no fixed length, so the three parts stay apart.
fn interval(bytes: [u8; 12]) -> String {
    let [months, days, milliseconds] = [0, 1, 2].map(|part| i32::from_le_bytes(bytes.as_chunks().0[part]));
    format!("P{months}M{days}DT{}S", f64::from(milliseconds as u32) / 1000.0)
}
