//! A table that is ready to answer from.
use super::catalogue::TableId;
use crate::{
    engine::{
        relabel::parts::Parts,
        slide::{complete::layout, pattern_database::open::PatternDatabase},
    },
    table::{
        container::Table,
        fault::{Damage, Fault},
    },
};

/// The layout of each kind is checked as far as it can be without reading the entries.
pub(crate) struct OpenTable {
    pub id: TableId,
    pub table: Table,
    /// The layout, for a pattern database.
    pub patterns: Option<PatternDatabase>,
    /// The layout, for a table of the other rules.
    pub parts: Option<Parts>,
}

impl OpenTable {
    pub fn new(id: TableId, table: Table) -> Result<OpenTable, Fault> {
        let patterns = match id {
            TableId::Complete(shape) if table.len() != layout::length(shape) => return Err(Damage::Contents.into()),
            TableId::PatternDatabase(shape, _) => Some(PatternDatabase::open(shape, &table)?),
            _ => None,
        };
        let parts = if let TableId::Relabelled(rules, _) = id {
            Some(Parts::open(rules.size, rules.puzzle, &table)?)
        } else {
            None
        };
        Ok(OpenTable { id, table, patterns, parts })
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.id, TableId::Complete(_))
    }
}
