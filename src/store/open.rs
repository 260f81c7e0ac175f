//! A table that is ready to answer from.

use std::sync::OnceLock;

use super::{catalogue::TableId, kinds::kind::Contents};
use crate::{
    engine::{
        relabel::parts::Parts,
        slide::pattern_database::{layout::Layout, library::Library},
    },
    table::{container::Table, fault::Fault},
};

pub(crate) struct OpenTable {
    pub id: TableId,
    pub table: Table,
    contents: Contents,
    /// The stored tables that add to it, once they have been looked for.
    pub(super) companions: OnceLock<Vec<OpenTable>>,
    /// That of its own pattern databases, and that with its companions' too.
    libraries: [OnceLock<Box<Library>>; 2],
}

impl OpenTable {
    pub fn new(id: TableId, table: Table) -> Result<OpenTable, Fault> {
        let contents = id.kind().open(&table)?;
        Ok(OpenTable { id, table, contents, companions: OnceLock::new(), libraries: Default::default() })
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.id, TableId::Complete(_))
    }

    fn patterns(&self) -> Option<&Layout> {
        if let Contents::Patterns(layout) = &self.contents { Some(layout) } else { None }
    }

    /// That of a table of pattern databases, which is followed by all its companions or by none.
    pub fn library<'a>(tables: &[&'a OpenTable]) -> &'a Library {
        tables[0].libraries[usize::from(tables.len() > 1)].get_or_init(|| {
            let layouts: Vec<_> = tables.iter().map(|open| open.patterns().expect("it is of that kind")).collect();
            Box::new(Library::new(&layouts))
        })
    }

    pub fn parts(&self) -> Option<&Parts> {
        if let Contents::Relabelled(parts) = &self.contents { Some(parts) } else { None }
    }
}
