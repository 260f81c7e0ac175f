//! A table that is ready to answer from.

use super::{catalogue::TableId, kinds::kind::Contents};
use crate::{
    engine::{relabel::parts::Parts, slide::pattern_database::open::PatternDatabase},
    table::{container::Table, fault::Fault},
};

pub(crate) struct OpenTable {
    pub id: TableId,
    pub table: Table,
    contents: Contents,
}

impl OpenTable {
    pub fn new(id: TableId, table: Table) -> Result<OpenTable, Fault> {
        Ok(OpenTable { id, contents: id.kind().open(&table)?, table })
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.id, TableId::Complete(_))
    }

    pub fn pattern_database(&self) -> Option<&PatternDatabase> {
        if let Contents::Patterns(database) = &self.contents { Some(database) } else { None }
    }

    pub fn parts(&self) -> Option<&Parts> {
        if let Contents::Relabelled(parts) = &self.contents { Some(parts) } else { None }
    }
}
