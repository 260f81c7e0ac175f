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

use super::{Tables, catalogue::Entry};
use crate::{
    cores::Cores,
    error::{Error, Halt, Result, bad_request, quote_path},
    kernel::Kernel,
    slide::{Progress, Shape, patterns::Patterns},
    table::{Fault, Table, room},
    whole_file,
};

/// Searching on a small table for this many polls, a second or two in all, earns a hint.
const SLOW_POLLS: u32 = 15_000;

/// Is given what a person would want to know but no caller needs.
type Warn = Box<dyn Fn(&str) + Send + Sync>;

pub(crate) struct Shelf {
    pub cores: Cores,
    pub kernel: Kernel,
    folder: Folder,
    warn: Warn,
    /// By [`Shape::slot`]. The shift table has slot 0, which is no shape's.
    slots: [OnceLock<Box<Open>>; Shape::SLOTS],
    loading: Mutex<()>,
    warned_of_folder: AtomicBool,
}

enum Folder {
    At(PathBuf),
    /// The default folder was asked for, and there is no home to put it in.
    Unknown,
    Unwanted,
}

pub(crate) struct Open {
    pub entry: Entry,
    pub table: Table,
    pub patterns: Option<Patterns>,
    polls: AtomicU32,
    /// Made when this one is found damaged. Other threads may still be reading this one, so it stays.
    replacement: OnceLock<Box<Open>>,
}

impl Open {
    pub fn is_complete(&self) -> bool {
        matches!(self.entry, Entry::Complete(_))
    }

    pub fn new(entry: Entry, table: Table) -> Result<Box<Open>, Fault> {
        let patterns = entry.open(&table)?;
        Ok(Box::new(Open { entry, table, patterns, polls: 0.into(), replacement: OnceLock::new() }))
    }
}

impl Shelf {
    pub fn new(tables: &Tables, threads: Option<NonZeroUsize>, warn: impl Fn(&str) + Send + Sync + 'static) -> Shelf {
        let folder = match tables {
            Tables::Folder(path) => Folder::At(path.clone()),
            Tables::InMemory => Folder::Unwanted,
            Tables::Cache => Tables::from_environment()
                .or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("tilebase")))
                .map_or(Folder::Unknown, Folder::At),
        };
        Shelf {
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
    pub fn holding(self, best: Entry, open: Box<Open>) -> Shelf {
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

    pub fn path(&self, entry: Entry) -> Result<PathBuf> {
        Ok(self.folder()?.join(entry.file_name()))
    }

    fn slot(&self, best: Entry) -> &OnceLock<Box<Open>> {
        &self.slots[best.shape().map_or(0, Shape::slot)]
    }

    /// The table in use in place of `best`, if it is open already.
    pub fn peek(&self, best: Entry) -> Option<&Open> {
        self.slot(best).get().map(|open| &**open.replacement.get().unwrap_or(open))
    }

    /// `best` if it is stored, else the small table that stands in for it, which is built if need be.
    pub fn get(&self, best: Entry) -> Result<&Open> {
        match self.peek(best) {
            Some(open) => Ok(open),
            None => self.fill(self.slot(best), || self.load(best)),
        }
    }

    /// Runs `work` on [`Shelf::get`]'s table, and again on a new one if it finds a small table damaged.
    pub fn with<T>(&self, best: Entry, mut work: impl FnMut(&Open) -> Result<T, Halt>) -> Result<T> {
        let mut open = self.get(best)?;
        loop {
            let fault = match work(open) {
                Ok(result) => return Ok(result),
                Err(Halt::Timeout) => return Err(Error::Timeout),
                Err(Halt::Damaged(damage)) => Fault::Damaged(damage),
            };
            let is_first = self.slot(best).get().is_some_and(|first| std::ptr::eq(&**first, open));
            if !(open.entry.is_small() && is_first) {
                return Err(self.unusable(open.entry, &fault));
            }
            open = self.fill(&open.replacement, || self.replace(open.entry, Some(fault)))?;
        }
    }

    /// As [`Shelf::with`], but on `entry` itself: if that is large and not stored, it is generated for this call.
    pub fn with_exactly<T>(
        &self,
        entry: Entry,
        progress: Progress,
        mut work: impl FnMut(&Open) -> Result<T, Halt>,
    ) -> Result<T> {
        if entry.is_small() || self.peek(entry).is_some_and(|open| open.entry == entry) {
            return self.with(entry, work);
        }
        let open = match self.open(entry).map_err(|fault| self.unusable(entry, &fault))? {
            Some(open) => open,
            None => self.generate(entry, progress)?,
        };
        work(&open).map_err(|halt| match halt {
            Halt::Timeout => Error::Timeout,
            Halt::Damaged(damage) => self.unusable(entry, &damage.into()),
        })
    }

    fn fill<'a>(&self, cell: &'a OnceLock<Box<Open>>, make: impl FnOnce() -> Result<Box<Open>>) -> Result<&'a Open> {
        let _one_at_a_time = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = cell.get() {
            return Ok(open);
        }
        let open = make()?;
        Ok(cell.get_or_init(|| open))
    }

    fn open(&self, entry: Entry) -> Result<Option<Box<Open>>, Fault> {
        let Folder::At(folder) = &self.folder else { return Ok(None) };
        Table::open(&folder.join(entry.file_name()), entry.identity())?.map(|table| Open::new(entry, table)).transpose()
    }

    fn load(&self, best: Entry) -> Result<Box<Open>> {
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
    fn replace(&self, entry: Entry, fault: Option<Fault>) -> Result<Box<Open>> {
        let is_newer = matches!(fault, Some(Fault::Newer(_)));
        if let Some(fault) = fault {
            let cure = if is_newer { "leaving it alone and working in memory" } else { "rebuilding it" };
            (self.warn)(&format!("{} {fault}; {cure}", quote_path(&self.path(entry)?)));
        }
        let open = self.generate(entry, &|_| true)?;
        if self.uses_files()
            && !is_newer
            && let Err(error) = self.store(&open)
            && !self.warned_of_folder.swap(true, Relaxed)
        {
            (self.warn)(&format!("{error}; keeping tables in memory for this run"));
        }
        Ok(open)
    }

    fn generate(&self, entry: Entry, progress: Progress) -> Result<Box<Open>> {
        if !entry.is_small() {
            ensure_room(entry, "memory", entry.needs().memory, room::memory())?;
        }
        Open::new(entry, entry.generate(&self.cores, self.kernel, progress)?)
            .map_err(|fault| self.unusable(entry, &fault))
    }

    fn store(&self, open: &Open) -> Result<()> {
        let (folder, path) = (self.folder()?, self.path(open.entry)?);
        fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
        self.cores.install(|| open.table.write(&path))?.map_err(Error::file("write", &path))
    }

    /// Generates a table and stores it, in place of any that is there.
    pub fn build(&self, entry: Entry, progress: Progress) -> Result<()> {
        let (folder, path) = (self.folder()?, self.path(entry)?);
        whole_file::remove_litter(folder);
        ensure_room(entry, "disk", entry.needs().disk, room::disk(folder))?;
        // Find out now, not after the work, whether the folder can be written.
        fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
        whole_file::WholeFile::replace(&path).map_err(Error::file("write", &path))?;
        let open = self.generate(entry, progress)?;
        if progress(1.0) { self.store(&open) } else { Err(Error::Timeout) }
    }

    /// Checks every checksum, and if `deep` proves every entry. `Ok(false)` means that the table is not stored.
    pub fn verify(&self, entry: Entry, deep: bool) -> Result<bool> {
        self.examine(entry, deep)?.map_err(|fault| self.unusable(entry, &fault))
    }

    /// Whether the table is missing or damaged. One from a newer release is an error, so that only force replaces it.
    pub fn lacks(&self, entry: Entry) -> Result<bool> {
        match self.examine(entry, false)? {
            Err(fault @ Fault::Newer(_)) => Err(self.unusable(entry, &fault)),
            outcome => Ok(!outcome.unwrap_or(false)),
        }
    }

    fn examine(&self, entry: Entry, deep: bool) -> Result<Result<bool, Fault>> {
        let check = || {
            let Some(open) = self.open(entry)? else { return Ok(false) };
            open.table.whole()?;
            if deep {
                entry.prove(&open.table, self.kernel)?;
            }
            Ok(true)
        };
        self.cores.install(check)
    }

    fn unusable(&self, entry: Entry, fault: &Fault) -> Error {
        let cure = match (entry, fault) {
            (_, Fault::Newer(_)) => {
                format!("upgrade tilebase, or remove it with `tilebase tables remove {}`", entry.file_name())
            }
            (_, Fault::Unreadable(_)) => "put that right, and try again".into(),
            (Entry::Patterns(..), _) if entry.is_small() => {
                format!("remove it with `tilebase tables remove {}`, and the next query rebuilds it", entry.file_name())
            }
            _ => format!("rebuild it with `{} --force`", entry.build_command()),
        };
        Error::Table {
            path: self.path(entry).unwrap_or_else(|_| entry.file_name().into()),
            reason: format!("the table {fault}; {cure}"),
        }
    }

    /// Counts a moment of searching, and mentions once the table that would make it faster.
    pub fn note_effort(&self, open: &Open) {
        if open.entry.is_small()
            && self.uses_files()
            && open.polls.load(Relaxed) <= SLOW_POLLS
            && open.polls.fetch_add(1, Relaxed) == SLOW_POLLS
        {
            (self.warn)(&format!(
                "this is searching on small tables; run `{}` once to make it much faster",
                open.entry.build_command()
            ));
        }
    }
}

fn ensure_room(entry: Entry, what: &str, needed: room::Bytes, free: Option<room::Bytes>) -> Result<()> {
    match free {
        Some(free) if free < needed => Err(Error::Io {
            action: format!("cannot build the {entry}"),
            cause: io::Error::other(format!("it needs {needed} of {what}, and only {free} is available")),
        }),
        _ => Ok(()),
    }
}
