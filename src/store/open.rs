//! A table that is ready to answer from.

use std::sync::OnceLock;

use super::{catalogue::TableId, kinds::kind::Contents};
use crate::{
    engine::slide::pattern_database::{layout::PatternLayout, library::Library},
    platform::guarded::Guarded,
    table::{container::Table, fault::Fault},
};

pub(crate) struct OpenTable {
    /// `None` for a goal's own table, which has no file.
    pub id: Option<TableId>,
    pub table: Table,
    pub contents: Contents,
    /// Whether boards are looked up in it, and not searched.
    pub is_complete: bool,
    /// The stored tables that add to this one, once they have been looked for.
    pub(super) companions: Guarded<Vec<OpenTable>>,
    /// Two libraries: one of this table's own pattern databases, and one that has its companions' too.
    libraries: [OnceLock<Box<Library>>; 2],
}

impl OpenTable {
    pub fn new(id: TableId, table: Table) -> Result<OpenTable, Fault> {
        let contents = id.kind().open(&table)?;
        let is_complete = match (id, &contents) {
            (TableId::Relabelled(kind), Contents::Relabelled(parts)) => parts.is_complete(kind.rules.classes()),
            _ => matches!(contents, Contents::Fixed),
        };
        Ok(OpenTable { id: Some(id), ..OpenTable::in_memory(table, contents, is_complete) })
    }

    pub(super) fn in_memory(table: Table, contents: Contents, is_complete: bool) -> OpenTable {
        OpenTable {
            id: None,
            table,
            contents,
            is_complete,
            companions: Guarded::default(),
            libraries: Default::default(),
        }
    }

    /// Whether only `build` makes this table.
    pub fn is_large(&self) -> bool {
        self.id.is_some_and(|id| !id.is_small())
    }

    /// Whether other stored tables may add to this one.
    pub fn takes_companions(&self) -> bool {
        self.patterns().is_some()
    }

    fn patterns(&self) -> Option<&PatternLayout> {
        if let Contents::Patterns(layout) = &self.contents { Some(layout) } else { None }
    }

    /// The library of these tables: a table of pattern databases, followed by all its companions or by none.
    pub fn library<'a>(tables: &[&'a OpenTable]) -> &'a Library {
        tables[0].libraries[usize::from(tables.len() > 1)].get_or_init(|| {
            let layouts: Vec<_> = tables.iter().map(|open| open.patterns().expect("it is of that kind")).collect();
            Box::new(Library::new(&layouts))
        })
    }
}
