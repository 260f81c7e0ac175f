//! The names of columns: what people call them, and which columns an option names.

use crate::{
    batch::{
        input::schema::{Grouping, is_named},
        request::field_to_group_by,
    },
    error::{Result, bad_request},
    escape::{printable, quote},
};

/// What people call a board's column, the likeliest first.
const USUAL_NAMES: [&str; 17] = [
    "board",
    "puzzle",
    "state",
    "start",
    "initial",
    "initial_state",
    "start_state",
    "scramble",
    "scrambled",
    "shuffled",
    "input",
    "tiles",
    "position",
    "grid",
    "cells",
    "boards",
    "puzzles",
];
const GOAL_NAMES: [&str; 5] = ["goal", "target", "goal_state", "target_state", "end"];

pub(in crate::batch) fn usual_rank(name: &str) -> Option<usize> {
    USUAL_NAMES.iter().position(|usual| is_named(name, usual))
}

pub(in crate::batch) fn is_goal_name(name: &str) -> bool {
    GOAL_NAMES.iter().any(|goal| is_named(name, goal))
}

pub(in crate::batch) fn is_usual_name(name: &str) -> bool {
    usual_rank(name).is_some()
}

/// The names of an input's columns.
pub(in crate::batch) struct Names<'a>(pub &'a [String]);

impl Names<'_> {
    pub fn list(&self, columns: impl Iterator<Item = usize>) -> String {
        let names: Vec<_> = columns
            .take(40)
            .map(|column| printable(self.0[column].trim()).chars().take(40).collect::<String>())
            .collect();
        names.join(", ")
    }

    /// Finds one column by its exact name, by its name in any case, or by its number from 1.
    pub fn one(&self, wanted: &str) -> Result<usize> {
        let matching =
            |same: &dyn Fn(&str) -> bool| (0..self.0.len()).filter(|&column| same(&self.0[column])).collect::<Vec<_>>();
        let exact = Some(matching(&|name| name == wanted)).filter(|exact| !exact.is_empty());
        match exact.unwrap_or_else(|| matching(&|name| is_named(name, wanted)))[..] {
            [column] => Ok(column),
            [] => (wanted
                .parse()
                .ok()
                .and_then(|number: usize| number.checked_sub(1))
                .filter(|&column| column < self.0.len()))
            .ok_or_else(|| {
                bad_request!("there is no column {}; the columns are {}", quote(wanted), self.list(0..self.0.len()))
            }),
            _ => Err(bad_request!("several columns are called {}; give its number instead", quote(wanted))),
        }
    }

    /// Sorts columns by the numbers in their names, as in `c2, c10` or `r0c2, r1c0`. Columns that are in order by their
    /// last number, as in `x2y0, x0y1`, stay as they are.
    pub fn in_number_order(&self, mut columns: Vec<usize>) -> Vec<usize> {
        let numbers = |&column: &usize| -> Vec<u64> {
            self.0[column].split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
        };
        if !columns.is_sorted_by_key(|column| numbers(column).into_iter().rev().collect::<Vec<_>>()) {
            columns.sort_by_cached_key(numbers);
        }
        columns
    }

    /// Finds the columns that are written as one name, `a,b,c`, or `first..last`.
    pub fn several(&self, wanted: &str) -> Result<Vec<usize>> {
        match (self.one(wanted), wanted.split_once("..")) {
            (Err(_), Some((first, last))) => Some((self.one(first)?..=self.one(last)?).collect::<Vec<_>>())
                .filter(|columns| !columns.is_empty())
                .ok_or_else(|| bad_request!("the columns {} run backwards", quote(wanted))),
            (Err(_), None) if wanted.contains(',') => wanted.split(',').map(|name| self.one(name)).collect(),
            (one, _) => one.map(|column| vec![column]),
        }
    }

    /// What the lists of names in `by` stand for: each a column, which goes into `keep`, or failing that a field.
    pub fn groupings(&self, by: &[String], keep: &mut Vec<usize>) -> Result<Vec<Grouping>> {
        let mut groupings: Vec<Grouping> = Vec::new();
        for list in by {
            let names = if self.one(list).is_ok() { vec![list.as_str()] } else { list.split(',').collect() };
            for name in names {
                let field = match self.one(name) {
                    Ok(column) => {
                        keep.push(column);
                        None
                    }
                    Err(error) => Some(field_to_group_by(name).ok_or(error)?),
                };
                groupings.push(Grouping { name: name.into(), field });
            }
        }
        Ok(groupings)
    }
}

/// What the columns of a file with no header are called, before their numbers.
pub(in crate::batch) const NAMELESS: &str = "column_";

pub(in crate::batch) fn numbered_names(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{NAMELESS}{number}")).collect()
}

/// The columns that the user names: one, `a,b,c`, or `first..last`.
pub(in crate::batch) fn select_columns(names: &[String], wanted: &str) -> Result<Vec<usize>> {
    Names(names).several(wanted)
}
