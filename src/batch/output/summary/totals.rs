//! Adds up records, for each group.

use std::{borrow::Cow, cmp::Ordering, collections::HashMap};

use super::order::natural;
use crate::{
    error::Result,
    platform::{room, room::ByteCount},
    puzzle::{outcome::Status, verdict::Verdict},
    session::fields::Record,
};

/// The statuses in the order of their columns. `None` is an invalid board.
pub(super) const STATUSES: [Option<Status>; 5] =
    [Some(Status::Solvable), Some(Status::Unsolvable), None, Some(Status::Unsupported), Some(Status::Timeout)];
pub(super) const VERDICTS: [Verdict; 7] = {
    use Verdict::*;
    [Optimal, Longer, Solves, Incomplete, Illegal, Wrong, Unreadable]
};

pub(super) fn status_name(status: Option<Status>) -> &'static str {
    status.map_or("invalid", Status::name)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn of(value: Option<u32>) -> Mean {
        Mean { sum: value.unwrap_or(0).into(), count: value.is_some().into() }
    }

    fn add(&mut self, other: Mean) {
        self.sum += other.sum;
        self.count += other.count;
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub statuses: [u64; STATUSES.len()],
    pub distance: Mean,
    pub verdicts: [u64; VERDICTS.len()],
    pub excess: Mean,
}

impl Tally {
    fn of(record: &Record) -> Tally {
        let status = record.outcome.map(|outcome| outcome.status());
        let verdict = record.review.map(|review| review.verdict);
        Tally {
            statuses: STATUSES.map(|each| (each == status).into()),
            distance: Mean::of(record.outcome.and_then(|outcome| Some(outcome.distance()?.moves()))),
            verdicts: VERDICTS.map(|each| (Some(each) == verdict).into()),
            excess: Mean::of(record.review.and_then(|review| review.excess)),
        }
    }

    fn add(&mut self, other: &Tally) {
        let counts = self.statuses.iter_mut().chain(&mut self.verdicts);
        counts.zip(other.statuses.iter().chain(&other.verdicts)).for_each(|(count, added)| *count += added);
        self.distance.add(other.distance);
        self.excess.add(other.excess);
    }
}

/// A *group* is the values that a summary is by, each as JSON and followed by this byte, which JSON never has.
pub(in crate::batch) const END_OF_VALUE: u8 = 0;

/// What a group takes in memory besides its values: its tally, and its share of the map.
const GROUP_BYTES: usize = 220;
/// The machine is asked for room each time that the groups have grown by this much.
const BYTES_BETWEEN_CHECKS: usize = 4 << 20;

pub(super) type Row = (Box<[u8]>, Box<Tally>);

#[derive(Debug, Default)]
pub(crate) struct Totals {
    /// The names of the values in each group.
    pub by: Vec<String>,
    /// Each group's tally. A map has up to three times as many places as entries while it grows, so they are kept
    /// small.
    tallies: HashMap<Box<[u8]>, Box<Tally>>,
    bytes: usize,
}

impl Totals {
    pub(in crate::batch) fn add(&mut self, group: &[u8], record: &Record) {
        self.add_tally(group, &Tally::of(record));
    }

    /// Adds other totals to these. It refuses to let the groups take over a third of the memory that is available.
    pub fn merge(&mut self, other: &Totals) -> Result<()> {
        if self.tallies.is_empty() && !other.by.is_empty() {
            self.by.clone_from(&other.by);
        }
        let checks = self.bytes / BYTES_BETWEEN_CHECKS;
        other.tallies.iter().for_each(|(group, tally)| self.add_tally(group, tally));
        if self.bytes / BYTES_BETWEEN_CHECKS > checks {
            let needed = ByteCount(3 * self.bytes as u64);
            room::ensure_memory(needed, || format!("total {} groups or more", self.tallies.len()))?;
        }
        Ok(())
    }

    fn add_tally(&mut self, group: &[u8], tally: &Tally) {
        if let Some(own) = self.tallies.get_mut(group) {
            return own.add(tally);
        }
        self.tallies.insert(group.into(), Box::new(*tally));
        self.bytes += GROUP_BYTES + group.len();
    }

    /// The groups, in the order of their first values, then of their second, and so on.
    pub(super) fn into_rows(self) -> Vec<Row> {
        let mut rows: Vec<_> = self.tallies.into_iter().collect();
        rows.sort_unstable_by(|(one, _), (other, _)| {
            let first_difference = values(one).zip(values(other)).find(|(one, other)| one != other);
            first_difference.map_or(Ordering::Equal, |(one, other)| order_of(&one, &other))
        });
        rows
    }
}

pub(super) fn values(group: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    group.split_inclusive(|&byte| byte == END_OF_VALUE).map(|value| String::from_utf8_lossy(&value[..value.len() - 1]))
}

/// Statuses and verdicts are in the order of their columns, and no value is last.
fn order_of(one: &str, other: &str) -> Ordering {
    let rank = |value: &str| {
        let mut names = STATUSES.map(status_name).into_iter().chain(VERDICTS.map(Verdict::name));
        (matches!(value, "null" | "\"\""), names.position(|name| name == value.trim_matches('"')))
    };
    rank(one)
        .cmp(&rank(other))
        .then_with(|| natural(one.trim_matches('"'), other.trim_matches('"')))
        .then(one.cmp(other))
}
