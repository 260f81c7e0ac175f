//! The tables that a solver has open: opening them, building small ones on first use, and replacing a small one that
//! turns out to be damaged.

use std::{
    io,
    num::NonZeroUsize,
    sync::{
        Mutex, OnceLock, TryLockError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

use super::{
    catalogue::{SlotNumber, TableId},
    folder::{Folder, Tables},
    open::OpenTable,
    rules::Rules,
};
use crate::{
    error::{Error, Result},
    escape::quote_path,
    kernel::Kernel,
    platform::{clock, control::Control, room, threads::Cores, whole_file, whole_file::WholeFile},
    table::fault::{Damage, Fault},
};

/// Searching on a small table for this many polls, a second or two in all, earns a hint.
const SLOW_POLLS: u32 = 15_000;

pub(crate) struct TableStore {
    pub cores: Cores,
    pub kernel: Kernel,
    folder: Folder,
    slots: [OnceLock<Box<Slot>>; SlotNumber::USUAL],
    /// Most runs never need them.
    other_slots: OnceLock<Box<[OnceLock<Box<Slot>>]>>,
    /// Held while a table is opened or built, so that no two threads do the same work.
    loading: Mutex<()>,
    warned_of_folder: AtomicBool,
}

/// The table that serves one shape.
struct Slot {
    first: OpenTable,
    /// Made when the first is found damaged. Other threads may still be reading the first, so it stays.
    replacement: OnceLock<OpenTable>,
    polls: AtomicU32,
}

impl Slot {
    fn new(first: OpenTable) -> Box<Slot> {
        Box::new(Slot { first, replacement: OnceLock::new(), polls: 0.into() })
    }

    fn current(&self) -> &OpenTable {
        self.replacement.get().unwrap_or(&self.first)
    }
}

impl TableStore {
    pub fn new(tables: &Tables, threads: Option<NonZeroUsize>) -> TableStore {
        TableStore {
            cores: Cores::new(threads),
            kernel: Kernel::detect(),
            folder: Folder::new(tables),
            slots: [const { OnceLock::new() }; _],
            other_slots: OnceLock::new(),
            loading: Mutex::new(()),
            warned_of_folder: false.into(),
        }
    }

    /// Puts this table in place of `best`, unless one is open already.
    #[cfg(all(feature = "cli", any(test, fuzzing)))]
    pub fn hold(&self, best: TableId, open: OpenTable) {
        self.slot(best).get_or_init(|| Slot::new(open));
    }

    pub fn uses_files(&self) -> bool {
        self.folder.is_wanted()
    }

    #[cfg(feature = "cli")]
    pub fn folder(&self) -> Result<&std::path::Path> {
        self.folder.path()
    }

    fn slot(&self, best: TableId) -> &OnceLock<Box<Slot>> {
        match best.slot() {
            SlotNumber::Usual(number) => &self.slots[number],
            SlotNumber::OtherRules(number) => {
                &self.other_slots.get_or_init(|| (0..Rules::SLOTS).map(|_| OnceLock::new()).collect())[number]
            }
        }
    }

    pub fn is_stored(&self, id: TableId) -> bool {
        self.uses_files() && self.folder.file(id).is_ok_and(|file| file.exists())
    }

    /// The table in use in place of `best`, if it is open already.
    pub fn peek(&self, best: TableId) -> Option<&OpenTable> {
        self.slot(best).get().map(|slot| slot.current())
    }

    /// `best` if it is stored, else the small table that stands in for it, which is built if need be.
    #[inline]
    pub fn get(&self, best: TableId, control: &Control) -> Result<&OpenTable> {
        let load = || self.load(best, control).inspect(|open| self.announce(open.id, control)).map(Slot::new);
        Ok(self.fill(self.slot(best), control, load)?.current())
    }

    /// The stored tables that add to `open`.
    pub fn companions<'a>(&self, open: &'a OpenTable, control: &Control) -> Result<&'a [OpenTable]> {
        let load = || {
            let mut companions = Vec::new();
            for id in open.id.companions().into_iter().filter(|&id| self.is_stored(id)) {
                let companion = self.open(id).map_err(|fault| self.unusable(id, &fault))?;
                companions.extend(companion.inspect(|_| self.announce(id, control)));
            }
            Ok(companions)
        };
        Ok(self.fill(&open.companions, control, load)?)
    }

    fn announce(&self, id: TableId, control: &Control) {
        let file = self.folder.file(id).ok().filter(|_| self.is_stored(id));
        control.tell_of_table(&id.to_string(), file.as_deref());
    }

    /// After damage has been met in one of these tables. A small table is rebuilt, once, and
    /// [`TableStore::get`] then gives the new one. For any other, this is the error that names the file.
    #[cold]
    pub fn repair(&self, tables: &[&OpenTable], damage: Damage, control: &Control) -> Result<()> {
        // If every checksum holds, there is no telling which is wrong, but the last was added last.
        let last = tables.last().expect("a table in memory is not damaged");
        let damaged = *tables.iter().find(|open| open.table.whole().is_err()).unwrap_or(last);
        match self.slot(damaged.id).get() {
            Some(slot) if damaged.id.is_small() && std::ptr::eq(damaged, &slot.first) => {
                let rebuild = || self.replace(damaged.id, Some(damage.into()), control);
                self.fill(&slot.replacement, control, rebuild).map(drop)
            }
            _ => Err(self.unusable(damaged.id, &damage.into())),
        }
    }

    /// Runs `work` on what [`TableStore::get`] gives, and again if that is found damaged and can be repaired.
    pub fn with<T>(
        &self,
        best: TableId,
        control: &Control,
        mut work: impl FnMut(&OpenTable) -> Result<T, Damage>,
    ) -> Result<T> {
        loop {
            let open = self.get(best, control)?;
            match work(open) {
                Ok(result) => return Ok(result),
                Err(damage) => self.repair(&[open], damage, control)?,
            }
        }
    }

    /// As [`TableStore::with`], but on `id` itself: if that is large and not stored, it is generated for this call.
    pub fn with_exactly<T>(
        &self,
        id: TableId,
        control: &Control,
        mut work: impl FnMut(&OpenTable) -> Result<T, Damage>,
    ) -> Result<T> {
        if id.is_small() || self.peek(id).is_some_and(|open| open.id == id) {
            return self.with(id, control, work);
        }
        let open = match self.open(id).map_err(|fault| self.unusable(id, &fault))? {
            Some(open) => open,
            None => self.generate(id, control)?,
        };
        self.announce(id, control);
        work(&open).map_err(|damage| self.unusable(id, &damage.into()))
    }

    /// Fills an empty cell. A call that is waiting for another's build can still be cancelled.
    #[inline]
    pub fn fill<'a, T>(
        &self,
        cell: &'a OnceLock<T>,
        control: &Control,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        let _one_at_a_time = loop {
            if let Some(made) = cell.get() {
                return Ok(made);
            }
            match self.loading.try_lock() {
                Ok(guard) => break guard,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => control.go_on().map(|()| clock::pause())?,
            }
        };
        if let Some(made) = cell.get() {
            return Ok(made);
        }
        let made = make()?;
        Ok(cell.get_or_init(|| made))
    }

    fn open(&self, id: TableId) -> Result<Option<OpenTable>, Fault> {
        self.folder.read(id)?.map(|table| OpenTable::new(id, table)).transpose()
    }

    #[cold]
    fn load(&self, best: TableId, control: &Control) -> Result<OpenTable> {
        if !best.is_small() {
            match self.open(best) {
                Ok(Some(open)) => return Ok(open),
                Ok(None) => {}
                // A folder that cannot be entered holds nothing for us.
                Err(_) if !self.folder.file(best)?.exists() => {}
                Err(fault) => return Err(self.unusable(best, &fault)),
            }
        }
        match self.open(best.on_first_use()) {
            Ok(Some(open)) => Ok(open),
            Ok(None) => self.replace(best.on_first_use(), None, control),
            Err(fault) => self.replace(best.on_first_use(), Some(fault), control),
        }
    }

    /// Builds a small table, and stores it if it can.
    #[cold]
    fn replace(&self, id: TableId, fault: Option<Fault>, control: &Control) -> Result<OpenTable> {
        let is_newer = matches!(fault, Some(Fault::Newer(_)));
        if let Some(fault) = fault {
            let cure = if is_newer { "leaving it alone and working in memory" } else { "rebuilding it" };
            control.warn(&format!("{} {fault}; {cure}", quote_path(&self.folder.file(id)?)));
        }
        let open = self.generate(id, control)?;
        #[cfg(javascript)]
        crate::platform::host::keep_table(&id.file_name(), open.table.whole().expect("it was just made"));
        if self.uses_files()
            && !is_newer
            && let Err(error) = self.folder.create(id).and_then(|file| self.save(&open, file))
            && !self.warned_of_folder.swap(true, Relaxed)
        {
            control.warn(&format!("{error}; keeping tables in memory for this run"));
        }
        Ok(open)
    }

    fn generate(&self, id: TableId, control: &Control) -> Result<OpenTable> {
        if !id.is_small() {
            room::ensure_memory(id.needs().memory, || format!("build the {id}"))?;
        }
        let table = control.building(&id.to_string(), |progress| id.generate(&self.cores, self.kernel, progress))?;
        OpenTable::new(id, table).map_err(|fault| self.unusable(id, &fault))
    }

    fn save(&self, open: &OpenTable, file: WholeFile) -> Result<()> {
        self.cores.install(|| self.folder.write(open.id, &open.table, file))?
    }

    /// Generates a table and stores it, unless a sound one is there and this is not forced. Says whether it did.
    /// A table from a newer release is an error, so that only force replaces it.
    pub fn build(&self, id: TableId, force: bool, control: &Control) -> Result<bool> {
        let folder = self.folder.path()?;
        if !force {
            match self.examine(id, false)? {
                Ok(true) => return Ok(false),
                Err(fault @ Fault::Newer(_)) => return Err(self.unusable(id, &fault)),
                Ok(false) | Err(_) => {}
            }
        }
        whole_file::remove_litter(folder);
        let needed = id.needs().disk;
        if let Some(free) = room::disk(folder).filter(|&free| free < needed) {
            let cause = io::Error::other(format!("it needs {needed} of disk, and only {free} is available"));
            return Err(Error::Io { action: format!("cannot build the {id}"), cause });
        }
        // Find out now, not after the work, whether the folder can be written.
        let file = self.folder.create(id)?;
        self.save(&self.generate(id, control)?, file).map(|()| true)
    }

    /// Checks every checksum, and if `deep` proves every entry. `Ok(false)` means that the table is not stored.
    #[cfg(feature = "cli")]
    pub fn verify(&self, id: TableId, deep: bool) -> Result<bool> {
        self.examine(id, deep)?.map_err(|fault| self.unusable(id, &fault))
    }

    fn examine(&self, id: TableId, deep: bool) -> Result<Result<bool, Fault>> {
        let check = || {
            let Some(open) = self.open(id)? else { return Ok(false) };
            open.table.whole()?;
            if deep {
                id.kind().prove(&open.table, self.kernel)?;
            }
            Ok(true)
        };
        self.cores.install(check)
    }

    #[cold]
    fn unusable(&self, id: TableId, fault: &Fault) -> Error {
        let remove = format!("remove it with `tilebase tables remove {}`", id.file_name());
        let cure = match (id, fault) {
            (_, Fault::Newer(_)) => format!("upgrade tilebase, or {remove}"),
            (_, Fault::Unreadable(_)) => "put that right, and try again".into(),
            (TableId::Patterns(..) | TableId::Relabelled(..), _) if id.is_small() => {
                format!("{remove}, and the next query rebuilds it")
            }
            _ => format!("rebuild it with `{} --force`", id.build_command()),
        };
        Error::Table {
            path: self.folder.file(id).unwrap_or_else(|_| id.file_name().into()),
            reason: format!("the table {fault}; {cure}"),
        }
    }

    /// Counts a moment of searching, and mentions once the table that would make it faster.
    pub fn note_slow_search(&self, id: TableId, control: &Control) {
        if let Some(slot) = self.slot(id).get()
            && id.is_small()
            && self.uses_files()
            && !slot.current().companions.get().into_iter().flatten().any(|open| open.id.serves_every_goal())
            && slot.polls.load(Relaxed) <= SLOW_POLLS
            && slot.polls.fetch_add(1, Relaxed) == SLOW_POLLS
        {
            let command = id.build_command();
            control.warn(&format!("this is searching on small tables; run `{command}` once to make it much faster"));
        }
    }
}
