//! Makes typed columns of values that came as text or JSON. The first rows decide the columns and their types.

use super::column::{Column, ColumnType};
use crate::{
    batch::formats::json::split::{Members, contents, read_object, value_of},
    error::{Result, bad_request},
    escape::quote,
};

/// A value as a float. `None` for a whole number that a float cannot hold exactly.
fn as_float(value: &str) -> Option<f64> {
    let is_whole = value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    value.parse().ok().filter(|number: &f64| !is_whole || number.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64)
}

/// Whether a column of this kind can hold the value. Text holds any: a string's contents, and any other value as JSON.
fn holds(kind: ColumnType, value: &str) -> bool {
    match kind {
        ColumnType::Integer => value.parse::<i64>().is_ok(),
        ColumnType::Float => as_float(value).is_some(),
        ColumnType::Boolean => value.parse::<bool>().is_ok(),
        ColumnType::Text | ColumnType::Texts => true,
    }
}

/// Adds a value that the kind holds.
fn push(column: &mut Column, kind: ColumnType, value: &str) {
    const CHECKED: &str = "the kind holds it";
    match kind {
        ColumnType::Integer => column.push_fixed(value.parse::<i64>().expect(CHECKED).to_le_bytes()),
        ColumnType::Float => column.push_fixed(as_float(value).expect(CHECKED).to_le_bytes()),
        ColumnType::Boolean => column.push_fixed([u8::from(value == "true")]),
        ColumnType::Text | ColumnType::Texts => column.push_text(|out| out.extend_from_slice(&contents(value))),
    }
}

/// The name and the type of each kept column.
pub(in crate::batch) struct KeptColumns(pub Vec<(String, ColumnType)>);

fn objects(lines: &[u8]) -> impl Iterator<Item = Result<Members<'_>>> {
    lines.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let mut members = Vec::new();
        read_object(line, &mut members)?;
        Ok(members)
    })
}

impl KeptColumns {
    /// Each key in these lines, with the narrowest type that holds all its values.
    pub fn find<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Result<KeptColumns> {
        // With no value yet, there are no kinds to choose from.
        let mut found: Vec<(String, Option<Vec<ColumnType>>)> = Vec::new();
        for members in parts.flat_map(objects) {
            let members = members?;
            if let Some(at) = (1..members.len()).find(|&at| members[..at].iter().any(|(key, _)| *key == members[at].0))
            {
                return Err(bad_request!(
                    "several columns are called {}, which Parquet cannot hold; rename them",
                    quote(&*members[at].0)
                ));
            }
            for (key, value) in members {
                let column = found.iter().position(|(name, _)| *name == key).unwrap_or_else(|| {
                    found.push((key.into(), None));
                    found.len() - 1
                });
                if value != "null" {
                    let kinds = found[column]
                        .1
                        .get_or_insert_with(|| vec![ColumnType::Integer, ColumnType::Float, ColumnType::Boolean]);
                    kinds.retain(|kind| holds(*kind, value));
                }
            }
        }
        let narrowest =
            |kinds: Option<Vec<ColumnType>>| kinds.and_then(|kinds| kinds.first().copied()).unwrap_or(ColumnType::Text);
        Ok(KeptColumns(found.into_iter().map(|(name, kinds)| (name, narrowest(kinds))).collect()))
    }

    /// The typed columns of these lines. `first_row` is the number in the output of the first of these lines.
    pub fn columns(&self, lines: &[u8], first_row: u64) -> Result<Vec<Column>> {
        let rows = objects(lines).collect::<Result<Vec<_>>>()?;
        for (row, members) in (first_row..).zip(&rows) {
            for (key, value) in members.iter().filter(|(_, value)| *value != "null") {
                if !self.0.iter().any(|(name, kind)| name == key && holds(*kind, value)) {
                    return Err(bad_request!(
                        "record {row} has {} under {}, which fits no column that the records before it gave the Parquet \
                         file; write JSON Lines, or --keep other columns",
                        quote(value),
                        quote(&**key)
                    ));
                }
            }
        }
        let column = |(name, kind): &(String, ColumnType)| {
            let mut column = Column::default();
            for row in &rows {
                match value_of(row, name) {
                    Some(value) => push(&mut column, *kind, value),
                    None => column.push_null(*kind),
                }
            }
            column
        };
        Ok(self.0.iter().map(column).collect())
    }
}
