//! Dates and times as ISO 8601 text. Every value that a column can hold has a spelling, however far off its year.

use super::cells::{Speller, floats, strings};

const SECONDS_IN_A_DAY: i128 = 86_400;
const NANOSECONDS_IN_A_SECOND: i128 = 1_000_000_000;
pub(crate) const NANOSECONDS_IN_A_DAY: i128 = SECONDS_IN_A_DAY * NANOSECONDS_IN_A_SECOND;

/// What a column's numbers count, by its length in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum Unit {
    Days = NANOSECONDS_IN_A_DAY as i64,
    Seconds = 1_000_000_000,
    Milliseconds = 1_000_000,
    Microseconds = 1_000,
    Nanoseconds = 1,
}

/// What a column's numbers mean. Dates and timestamps count from the start of 1970. A time or timestamp that has a
/// time zone is in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temporal {
    Date,
    Time { has_zone: bool },
    Timestamp { has_zone: bool },
    Duration,
}

impl Temporal {
    pub fn spell(self, unit: Unit, count: impl Fn(usize) -> i64 + Send + 'static) -> Speller {
        // DuckDB writes its infinite dates and timestamps as the largest numbers. In nanoseconds those are real
        // moments.
        let infinity = match unit {
            Unit::Days => Some(i32::MAX.into()),
            Unit::Nanoseconds => None,
            _ => Some(i64::MAX),
        };
        let text: fn(i128) -> String = match self {
            Temporal::Date => date,
            Temporal::Time { has_zone: false } => time,
            Temporal::Time { has_zone: true } => |nanoseconds| time(nanoseconds) + "Z",
            Temporal::Timestamp { has_zone: false } => |nanoseconds| timestamp(nanoseconds, false),
            Temporal::Timestamp { has_zone: true } => |nanoseconds| timestamp(nanoseconds, true),
            Temporal::Duration => {
                let in_a_second = (NANOSECONDS_IN_A_SECOND / unit as i128) as f64;
                return floats(move |row| count(row) as f64 / in_a_second);
            }
        };
        strings(move |row| match count(row) {
            count if Some(count) == infinity => "infinity".into(),
            count if count.checked_neg().is_some_and(|count| Some(count) == infinity) => "-infinity".into(),
            count => text(i128::from(count) * unit as i128),
        })
    }
}

pub(crate) fn timestamp(nanoseconds: i128, has_zone: bool) -> String {
    let zone = if has_zone { "Z" } else { "" };
    format!("{}T{}{zone}", date(nanoseconds), time(nanoseconds.rem_euclid(NANOSECONDS_IN_A_DAY)))
}

/// The date of a moment. The calendar repeats every 400 years, so the library, whose years are limited, is asked only
/// about one such cycle.
fn date(nanoseconds: i128) -> String {
    use chrono::{Datelike, NaiveDate};
    const DAYS_IN_A_CYCLE: i128 = 146_097;
    let days = nanoseconds.div_euclid(NANOSECONDS_IN_A_DAY);
    let date = NaiveDate::from_epoch_days(days.rem_euclid(DAYS_IN_A_CYCLE) as i32).expect("it is before 2370");
    let year = i128::from(date.year()) + 400 * days.div_euclid(DAYS_IN_A_CYCLE);
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+05}") };
    format!("{year}-{:02}-{:02}", date.month(), date.day())
}

/// A time of day. The hours go on past 23, since SQL's times end at 24:00:00.
fn time(nanoseconds: i128) -> String {
    let sign = if nanoseconds < 0 { "-" } else { "" };
    let seconds = nanoseconds.abs() / NANOSECONDS_IN_A_SECOND;
    let fraction = format!(".{:09}", nanoseconds.abs() % NANOSECONDS_IN_A_SECOND);
    let fraction = fraction.trim_end_matches("000").trim_end_matches('.');
    format!("{sign}{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::{super::cells::text_of, *};

    #[test]
    fn every_count_has_a_spelling() {
        let naive = Temporal::Timestamp { has_zone: false };
        for (meaning, unit, count, expected) in [
            (Temporal::Date, Unit::Days, 11_016, "2000-02-29"),
            (Temporal::Date, Unit::Days, -719_529, "-0001-12-31"),
            (Temporal::Date, Unit::Days, i64::from(i32::MAX) - 1, "+5881580-07-10"),
            (Temporal::Date, Unit::Days, -i64::from(i32::MAX), "-infinity"),
            (Temporal::Time { has_zone: false }, Unit::Microseconds, 86_400_000_000, "24:00:00"),
            (Temporal::Time { has_zone: true }, Unit::Nanoseconds, 61_000_100_000, "00:01:01.000100Z"),
            (naive, Unit::Milliseconds, -1, "1969-12-31T23:59:59.999"),
            (naive, Unit::Nanoseconds, i64::MAX, "2262-04-11T23:47:16.854775807"),
            (naive, Unit::Microseconds, i64::MAX, "infinity"),
            (naive, Unit::Seconds, i64::MIN, "-292277022657-01-27T08:29:52"),
            (Temporal::Timestamp { has_zone: true }, Unit::Seconds, 253_402_300_800, "+10000-01-01T00:00:00Z"),
            (Temporal::Duration, Unit::Milliseconds, 1500, "1.5"),
        ] {
            assert_eq!(text_of(&meaning.spell(unit, move |_| count), 0), expected.as_bytes(), "{expected}");
        }
    }
}
