//! Building, listing, verifying and removing tables by name.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{handle::Solver, runtime::Runtime};
use crate::{
    error::{Error, Result, bad_request},
    escape::quote,
    platform::whole_file,
    puzzle::size::Size,
    store::catalogue::{Needs, TableId},
};

/// A table that is stored or could be. It displays as what it is, in words.
pub(crate) struct TableFile<'a> {
    runtime: &'a Runtime,
    id: TableId,
    pub path: PathBuf,
}

fn is_called(id: TableId, name: &str) -> bool {
    let is_size = |size: Size| id.size().is_some_and(|own| [size, size.transposed()].contains(&own));
    name == id.file_name()
        || name.parse().is_ok_and(is_size)
        || id == TableId::Shift && name.eq_ignore_ascii_case("shift")
}

impl Solver {
    pub(crate) fn table_folder(&self) -> Result<&Path> {
        self.runtime.store.folder()
    }

    fn table_file(&self, id: TableId) -> Result<TableFile<'_>> {
        Ok(TableFile { runtime: &self.runtime, id, path: self.table_folder()?.join(id.file_name()) })
    }

    /// The fastest tables for `shift`, or for a size and the solver's rules.
    pub(crate) fn tables_named(&self, name: &str) -> Result<Vec<TableFile<'_>>> {
        let best = if name.eq_ignore_ascii_case("shift") { TableId::Shift } else { self.best_table(name.parse()?)? };
        best.and_additions().into_iter().map(|id| self.table_file(id)).collect()
    }

    /// The stored tables that go by any of these names: a size, `shift`, or a file's name. No names means all.
    pub(crate) fn stored_tables(&self, names: &[String]) -> Result<Vec<TableFile<'_>>> {
        whole_file::remove_litter(self.table_folder()?);
        if let Some(name) = names.iter().find(|name| !TableId::all().any(|id| is_called(id, name))) {
            return Err(bad_request!(
                "{} names no table: give a size of up to 16 cells, 5x5, `shift`, or a file's name",
                quote(name)
            ));
        }
        let wanted = TableId::all().filter(|&id| names.is_empty() || names.iter().any(|name| is_called(id, name)));
        let mut files = wanted.map(|id| self.table_file(id)).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.path.symlink_metadata().is_ok());
        Ok(files)
    }
}

impl TableFile<'_> {
    pub fn name(&self) -> String {
        self.id.file_name()
    }

    /// Whether it is quick enough to make that it appears on first use.
    pub fn is_small(&self) -> bool {
        self.id.is_small()
    }

    pub fn needs(&self) -> Needs {
        self.id.needs()
    }

    /// Says whether there was anything to do.
    pub fn build(&self, force: bool) -> Result<bool> {
        self.runtime.store.build(self.id, force, &self.runtime.control)
    }

    /// Checks every checksum, and if `deep` proves every entry. `Ok(false)` means that the file has gone.
    pub fn verify(&self, deep: bool) -> Result<bool> {
        self.runtime.store.verify(self.id, deep)
    }

    pub fn remove(&self) -> Result<()> {
        whole_file::remove(&self.path).map_err(Error::file("remove", &self.path))
    }
}

impl fmt::Display for TableFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(f)
    }
}

/// For the fuzzer, which spoils tables behind the solver's back.
#[cfg(any(test, fuzzing))]
impl TableFile<'_> {
    pub fn id(&self) -> TableId {
        self.id
    }
}

#[cfg(any(test, fuzzing))]
impl Solver {
    pub(crate) fn store(&self) -> &crate::store::tables::TableStore {
        &self.runtime.store
    }
}
