//! The tables that a solver has open, and the folder they come from: opening, building on first use, and replacing a
//! small table that turns out to be damaged.

use std::{
    fs, io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

use etcetera::BaseStrategy;

use super::catalogue::TableId;
use crate::{
    engine::{
        halt::Halt,
        slide::{alignment::TableShape, patterns::Patterns, sweep::Progress},
    },
    error::{Error, Result, bad_request},
    escape::quote_path,
    kernel::Kernel,
    platform::{room, threads::Cores, whole_file},
    solver::Tables,
    table::{container::Table, fault::Fault},
};

/// Searching on a small table for this many polls, a second or two in all, earns a hint.
const SLOW_POLLS: u32 = 15_000;

/// Is given what a person would want to know but no caller needs.
type Warn = Box<dyn Fn(&str) + Send + Sync>;

pub(crate) struct TableStore {
    pub cores: Cores,
    pub kernel: Kernel,
    folder: Folder,
    warn: Warn,
    /// By [`TableShape::slot`]. The shift table has slot 0, which is no shape's.
    slots: [OnceLock<Box<OpenTable>>; TableShape::SLOTS],
    loading: Mutex<()>,
    warned_of_folder: AtomicBool,
}

enum Folder {
    At(PathBuf),
    /// The default folder was asked for, and there is no home to put it in.
    Unknown,
    Unwanted,
}

pub(crate) struct OpenTable {
    pub id: TableId,
    pub table: Table,
    pub patterns: Option<Patterns>,
    polls: AtomicU32,
    /// Made when this one is found damaged. Other threads may still be reading this one, so it stays.
    replacement: OnceLock<Box<OpenTable>>,
}

impl OpenTable {
    pub fn is_complete(&self) -> bool {
        matches!(self.id, TableId::Complete(_))
    }

    pub fn new(id: TableId, table: Table) -> Result<Box<OpenTable>, Fault> {
        let patterns = id.open(&table)?;
        Ok(Box::new(OpenTable { id, table, patterns, polls: 0.into(), replacement: OnceLock::new() }))
    }
}

impl TableStore {
    pub fn new(
        tables: &Tables,
        threads: Option<NonZeroUsize>,
        warn: impl Fn(&str) + Send + Sync + 'static,
    ) -> TableStore {
        let folder = match tables {
            Tables::Folder(path) => Folder::At(path.clone()),
            Tables::InMemory => Folder::Unwanted,
            Tables::Cache => Tables::from_environment()
                .or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("tilebase")))
                .map_or(Folder::Unknown, Folder::At),
        };
        TableStore {
            cores: Cores::new(threads),
            kernel: Kernel::detect(),
            folder,
            warn: Box::new(warn),
            slots: [const { OnceLock::new() }; _],
            loading: Mutex::new(()),
            warned_of_folder: false.into(),
        }
    }

    /// With this table open in place of `best`.
    #[cfg(any(test, fuzzing))]
    pub fn holding(self, best: TableId, open: Box<OpenTable>) -> TableStore {
        self.slot(best).get_or_init(|| open);
        self
    }

    pub fn uses_files(&self) -> bool {
        !matches!(self.folder, Folder::Unwanted)
    }

    pub fn folder(&self) -> Result<&Path> {
        match &self.folder {
            Folder::At(path) => Ok(path),
            Folder::Unwanted => Err(bad_request!("this needs a folder of tables, so it does not go with --no-tables")),
            Folder::Unknown => Err(Error::Io {
                action: "cannot find a folder for tables (give --tables or set TILEBASE_TABLES)".into(),
                cause: io::Error::new(io::ErrorKind::NotFound, "there is no home folder"),
            }),
        }
    }

    pub fn path(&self, id: TableId) -> Result<PathBuf> {
        Ok(self.folder()?.join(id.file_name()))
    }

    fn slot(&self, best: TableId) -> &OnceLock<Box<OpenTable>> {
        &self.slots[best.shape().map_or(0, TableShape::slot)]
    }

    /// The table in use in place of `best`, if it is open already.
    pub fn peek(&self, best: TableId) -> Option<&OpenTable> {
        self.slot(best).get().map(|open| &**open.replacement.get().unwrap_or(open))
    }

    /// `best` if it is stored, else the small table that stands in for it, which is built if need be.
    pub fn get(&self, best: TableId) -> Result<&OpenTable> {
        match self.peek(best) {
            Some(open) => Ok(open),
            None => self.fill(self.slot(best), || self.load(best)),
        }
    }

    /// Runs `work` on [`TableStore::get`]'s table, and again on a new one if it finds a small table damaged.
    pub fn with<T>(&self, best: TableId, mut work: impl FnMut(&OpenTable) -> Result<T, Halt>) -> Result<T> {
        let mut open = self.get(best)?;
        loop {
            let fault = match work(open) {
                Ok(result) => return Ok(result),
                Err(Halt::Timeout) => return Err(Error::Timeout),
                Err(Halt::Damaged(damage)) => Fault::Damaged(damage),
            };
            let is_first = self.slot(best).get().is_some_and(|first| std::ptr::eq(&**first, open));
            if !(open.id.is_small() && is_first) {
                return Err(self.unusable(open.id, &fault));
            }
            open = self.fill(&open.replacement, || self.replace(open.id, Some(fault)))?;
        }
    }

    /// As [`TableStore::with`], but on `id` itself: if that is large and not stored, it is generated for this call.
    pub fn with_exactly<T>(
        &self,
        id: TableId,
        progress: Progress,
        mut work: impl FnMut(&OpenTable) -> Result<T, Halt>,
    ) -> Result<T> {
        if id.is_small() || self.peek(id).is_some_and(|open| open.id == id) {
            return self.with(id, work);
        }
        let open = match self.open(id).map_err(|fault| self.unusable(id, &fault))? {
            Some(open) => open,
            None => self.generate(id, progress)?,
        };
        work(&open).map_err(|halt| match halt {
            Halt::Timeout => Error::Timeout,
            Halt::Damaged(damage) => self.unusable(id, &damage.into()),
        })
    }

    fn fill<'a>(
        &self,
        cell: &'a OnceLock<Box<OpenTable>>,
        make: impl FnOnce() -> Result<Box<OpenTable>>,
    ) -> Result<&'a OpenTable> {
        let _one_at_a_time = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = cell.get() {
            return Ok(open);
        }
        let open = make()?;
        Ok(cell.get_or_init(|| open))
    }

    fn open(&self, id: TableId) -> Result<Option<Box<OpenTable>>, Fault> {
        let Folder::At(folder) = &self.folder else { return Ok(None) };
        Table::open(&folder.join(id.file_name()), id.identity())?.map(|table| OpenTable::new(id, table)).transpose()
    }

    fn load(&self, best: TableId) -> Result<Box<OpenTable>> {
        if !best.is_small() {
            match self.open(best) {
                Ok(Some(open)) => return Ok(open),
                Ok(None) => {}
                // A folder that cannot be entered holds nothing for us.
                Err(_) if !self.path(best)?.exists() => {}
                Err(fault) => return Err(self.unusable(best, &fault)),
            }
        }
        match self.open(best.on_first_use()) {
            Ok(Some(open)) => Ok(open),
            Ok(None) => self.replace(best.on_first_use(), None),
            Err(fault) => self.replace(best.on_first_use(), Some(fault)),
        }
    }

    /// Builds a small table, and stores it if it can.
    fn replace(&self, id: TableId, fault: Option<Fault>) -> Result<Box<OpenTable>> {
        let is_newer = matches!(fault, Some(Fault::Newer(_)));
        if let Some(fault) = fault {
            let cure = if is_newer { "leaving it alone and working in memory" } else { "rebuilding it" };
            (self.warn)(&format!("{} {fault}; {cure}", quote_path(&self.path(id)?)));
        }
        let open = self.generate(id, &|_| true)?;
        if self.uses_files()
            && !is_newer
            && let Err(error) = self.store(&open)
            && !self.warned_of_folder.swap(true, Relaxed)
        {
            (self.warn)(&format!("{error}; keeping tables in memory for this run"));
        }
        Ok(open)
    }

    fn generate(&self, id: TableId, progress: Progress) -> Result<Box<OpenTable>> {
        if !id.is_small() {
            ensure_room(id, "memory", id.needs().memory, room::memory())?;
        }
        OpenTable::new(id, id.generate(&self.cores, self.kernel, progress)?).map_err(|fault| self.unusable(id, &fault))
    }

    fn store(&self, open: &OpenTable) -> Result<()> {
        let (folder, path) = (self.folder()?, self.path(open.id)?);
        fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
        self.cores.install(|| open.table.write(&path))?.map_err(Error::file("write", &path))
    }

    /// Generates a table and stores it, in place of any that is there.
    pub fn build(&self, id: TableId, progress: Progress) -> Result<()> {
        let (folder, path) = (self.folder()?, self.path(id)?);
        whole_file::remove_litter(folder);
        ensure_room(id, "disk", id.needs().disk, room::disk(folder))?;
        // Find out now, not after the work, whether the folder can be written.
        fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
        whole_file::WholeFile::replace(&path).map_err(Error::file("write", &path))?;
        let open = self.generate(id, progress)?;
        if progress(1.0) { self.store(&open) } else { Err(Error::Timeout) }
    }

    /// Checks every checksum, and if `deep` proves every entry. `Ok(false)` means that the table is not stored.
    pub fn verify(&self, id: TableId, deep: bool) -> Result<bool> {
        self.examine(id, deep)?.map_err(|fault| self.unusable(id, &fault))
    }

    /// Whether the table is missing or damaged. One from a newer release is an error, so that only force replaces it.
    pub fn lacks(&self, id: TableId) -> Result<bool> {
        match self.examine(id, false)? {
            Err(fault @ Fault::Newer(_)) => Err(self.unusable(id, &fault)),
            outcome => Ok(!outcome.unwrap_or(false)),
        }
    }

    fn examine(&self, id: TableId, deep: bool) -> Result<Result<bool, Fault>> {
        let check = || {
            let Some(open) = self.open(id)? else { return Ok(false) };
            open.table.whole()?;
            if deep {
                id.prove(&open.table, self.kernel)?;
            }
            Ok(true)
        };
        self.cores.install(check)
    }

    fn unusable(&self, id: TableId, fault: &Fault) -> Error {
        let cure = match (id, fault) {
            (_, Fault::Newer(_)) => {
                format!("upgrade tilebase, or remove it with `tilebase tables remove {}`", id.file_name())
            }
            (_, Fault::Unreadable(_)) => "put that right, and try again".into(),
            (TableId::Patterns(..), _) if id.is_small() => {
                format!("remove it with `tilebase tables remove {}`, and the next query rebuilds it", id.file_name())
            }
            _ => format!("rebuild it with `{} --force`", id.build_command()),
        };
        Error::Table {
            path: self.path(id).unwrap_or_else(|_| id.file_name().into()),
            reason: format!("the table {fault}; {cure}"),
        }
    }

    /// Counts a moment of searching, and mentions once the table that would make it faster.
    pub fn note_effort(&self, open: &OpenTable) {
        if open.id.is_small()
            && self.uses_files()
            && open.polls.load(Relaxed) <= SLOW_POLLS
            && open.polls.fetch_add(1, Relaxed) == SLOW_POLLS
        {
            (self.warn)(&format!(
                "this is searching on small tables; run `{}` once to make it much faster",
                open.id.build_command()
            ));
        }
    }
}

fn ensure_room(id: TableId, what: &str, needed: room::Bytes, free: Option<room::Bytes>) -> Result<()> {
    match free {
        Some(free) if free < needed => Err(Error::Io {
            action: format!("cannot build the {id}"),
            cause: io::Error::other(format!("it needs {needed} of {what}, and only {free} is available")),
        }),
        _ => Ok(()),
    }
}
