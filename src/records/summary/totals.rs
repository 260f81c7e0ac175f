//! Adds up records, for each group.

use std::collections::HashMap;

use super::order::natural;
use crate::{
    fields::Record,
    puzzle::{outcome::Status, verdict::Verdict},
};

/// `None` is an invalid board.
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
        (self.sum, self.count) = (self.sum + other.sum, self.count + other.count);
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
        let (status, verdict) =
            (record.outcome.map(|outcome| outcome.status()), record.review.map(|review| review.verdict));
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

/// A group's value, as JSON. Without groups it is empty.
type Key = Vec<u8>;

#[derive(Debug, Default)]
pub(crate) struct Totals(HashMap<Key, Tally>);

impl Totals {
    pub(in crate::records) fn add(&mut self, group: &[u8], record: &Record) {
        self.add_tally(group, &Tally::of(record));
    }

    pub fn merge(&mut self, other: &Totals) {
        other.0.iter().for_each(|(group, tally)| self.add_tally(group, tally));
    }

    fn add_tally(&mut self, group: &[u8], tally: &Tally) {
        match self.0.get_mut(group) {
            Some(own) => own.add(tally),
            None => _ = self.0.insert(group.into(), *tally),
        }
    }

    /// Each group's value and tally. Statuses and verdicts are in the order of their columns, and no value is last.
    pub(super) fn into_rows(self) -> Vec<(String, Tally)> {
        // One string may have been written with different escapes.
        let mut merged = Totals::default();
        for (group, tally) in &self.0 {
            let respelt = serde_json::from_slice::<String>(group).and_then(|text| serde_json::to_vec(&text));
            merged.add_tally(respelt.as_deref().unwrap_or(group), tally);
        }
        let names: Vec<_> = STATUSES.map(status_name).into_iter().chain(VERDICTS.map(Verdict::name)).collect();
        let rank = |value: &str| {
            (matches!(value, "null" | "\"\""), names.iter().position(|name| *name == value.trim_matches('"')))
        };
        let mut rows: Vec<_> =
            merged.0.into_iter().map(|(group, tally)| (String::from_utf8_lossy(&group).into_owned(), tally)).collect();
        rows.sort_by(|(one, _), (other, _)| {
            rank(one)
                .cmp(&rank(other))
                .then_with(|| natural(one.trim_matches('"'), other.trim_matches('"')))
                .then(one.cmp(other))
        });
        rows
    }
}
