//! The tables that a solver has open: opening them, building small ones on first use, and replacing a small one that
//! turns out to be damaged.

use std::{
    io,
    num::NonZeroUsize,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    catalogue::{SlotNumber, TableId},
    folder::{Folder, Tables},
    kinds::own::OwnTable,
    open::OpenTable,
    rules::Rules,
    slot::{Recipe, Slot},
};
use crate::{
    error::{Error, Result},
    escape::quote_path,
    kernel::Kernel,
    platform::{control::Control, room, threads::Cores, whole_file, whole_file::WholeFile},
    table::fault::{Damage, Fault},
};

/// Searching on a small table for this many polls, a second or two in all, earns a hint.
const SLOW_POLLS: u32 = 15_000;
/// Of the last goals to have tables of their own, this many keep them, and as many again keep the rent that they have paid.
const OWN_TABLES_KEPT: usize = 16;
/// Under a limit on address space, an optional table is left closed unless it leaves this much for the work itself.
const SPARE_ADDRESS_SPACE: u64 = 128 << 20;

pub(crate) struct TableStore {
    pub cores: Cores,
    pub kernel: Kernel,
    folder: Folder,
    slots: [OnceLock<Box<Slot>>; SlotNumber::USUAL],
    /// The slots for the other rules. They are made on demand, since most runs never need them.
    other_slots: OnceLock<Box<[OnceLock<Box<Slot>>]>>,
    /// The slots of goals' own tables, with the one that was asked for last at the end.
    own_slots: Mutex<Vec<Arc<Slot>>>,
    warned_of_folder: AtomicBool,
}

impl TableStore {
    pub fn new(tables: &Tables, threads: Option<NonZeroUsize>) -> TableStore {
        TableStore {
            cores: Cores::new(threads),
            kernel: Kernel::detect(),
            folder: Folder::new(tables),
            slots: [const { OnceLock::new() }; _],
            other_slots: OnceLock::new(),
            own_slots: Mutex::default(),
            warned_of_folder: false.into(),
        }
    }

    /// Puts this table in place of `best`, unless one is open already.
    #[cfg(any(test, fuzzing))]
    pub fn hold(&self, best: TableId, open: OpenTable) {
        self.slot(best).first.get_or_make(&Control::default(), || Ok(open)).expect("nothing can fail");
    }

    pub fn uses_files(&self) -> bool {
        self.folder.is_wanted()
    }

    pub fn folder(&self) -> Result<&std::path::Path> {
        self.folder.path()
    }

    /// The slot of `best`, and of the small table that stands in for it.
    #[inline]
    pub fn slot(&self, best: TableId) -> &Slot {
        let cell = match best.slot() {
            SlotNumber::Usual(number) => &self.slots[number],
            SlotNumber::OtherRules(number) => {
                &self.other_slots.get_or_init(|| (0..Rules::SLOTS).map(|_| OnceLock::new()).collect())[number]
            }
        };
        cell.get_or_init(|| Box::new(Slot::new(Recipe::Stored(best))))
    }

    /// The slot of a goal's own table. The same goal gets the same slot, whichever plan asks.
    pub fn own_slot(&self, own: &Arc<OwnTable>) -> Arc<Slot> {
        let mut slots = self.own_slots.lock().unwrap_or_else(PoisonError::into_inner);
        let is_its_slot = |slot: &Arc<Slot>| matches!(&slot.recipe, Recipe::Own(other) if other.is_like(own));
        let slot = match slots.iter().rposition(is_its_slot) {
            Some(place) => slots.remove(place),
            None => Arc::new(Slot::new(Recipe::Own(own.clone()))),
        };
        for is_made in [false, true] {
            let alike = slots.iter().enumerate().filter(|(_, slot)| slot.peek().is_some() == is_made);
            if let Some((too_old, _)) = alike.rev().nth(OWN_TABLES_KEPT - 1) {
                slots.remove(too_old);
            }
        }
        slots.push(slot.clone());
        slot
    }

    fn is_stored(&self, id: TableId) -> bool {
        self.uses_files() && self.folder.file(id).is_ok_and(|file| file.exists())
    }

    /// The slot's table if it is open or stored, so that it need not be made.
    #[inline]
    pub fn at_hand<'s>(&self, slot: &'s Slot, control: &Control) -> Result<Option<&'s OpenTable>> {
        match (slot.peek(), &slot.recipe) {
            (None, &Recipe::Stored(best)) if !slot.is_unstored.load(Relaxed) => {
                let is_stored = self.is_stored(best) || self.is_stored(best.on_first_use());
                slot.is_unstored.store(!is_stored, Relaxed);
                is_stored.then(|| self.get(slot, control)).transpose()
            }
            (open, _) => Ok(open),
        }
    }

    /// The slot's table, which is made if need be.
    #[inline]
    pub fn get<'s>(&self, slot: &'s Slot, control: &Control) -> Result<&'s OpenTable> {
        let first = slot.first.get_or_make(control, || match &slot.recipe {
            &Recipe::Stored(best) => self.load(best, control).inspect(|open| self.announce(open, control)),
            Recipe::Own(own) => self.make_own(own, control).inspect(|open| self.announce(open, control)),
        })?;
        Ok(slot.replacement.get().unwrap_or(first))
    }

    /// The stored tables that add to `open`. They are optional, so one that there is no room for is left out.
    pub fn companions<'a>(&self, open: &'a OpenTable, control: &Control) -> Result<&'a [OpenTable]> {
        let load = || {
            let mut companions = Vec::new();
            for id in open.id.into_iter().flat_map(TableId::companions).filter(|&id| self.is_stored(id)) {
                let needed = || id.needs().disk.0 + SPARE_ADDRESS_SPACE;
                if room::address_space_left().is_some_and(|left| left < needed()) {
                    control.warn(&format!("the limit on memory leaves no room for the {id}; searching without it"));
                    continue;
                }
                let companion = self.open(id).map_err(|fault| self.unusable(id, &fault))?;
                companions.extend(companion.inspect(|companion| self.announce(companion, control)));
            }
            Ok(companions)
        };
        Ok(open.companions.get_or_make(control, load)?)
    }

    fn announce(&self, open: &OpenTable, control: &Control) {
        let name = open.id.map_or(OwnTable::NAME.into(), |id| id.to_string());
        let file = open.id.filter(|&id| self.is_stored(id)).and_then(|id| self.folder.file(id).ok());
        control.tell_of_table(&name, file.as_deref());
    }

    /// Deals with damage that has been met in one of these tables, of which the first is the slot's. A small table is
    /// rebuilt, once, and [`TableStore::get`] then gives the new one. For any other, this is the error that names the
    /// file.
    #[cold]
    pub fn repair(&self, slot: &Slot, tables: &[&OpenTable], damage: Damage, control: &Control) -> Result<()> {
        // If every checksum holds, there is no telling which is wrong, but the last was added last.
        let damaged = tables.iter().find(|open| open.table.whole().is_err()).or(tables.last());
        let (&damaged, id) = damaged.and_then(|open| Some((open, open.id?))).expect("only a stored table is damaged");
        let is_first = slot.first.get().is_some_and(|first| std::ptr::eq(damaged, first));
        if !id.is_small() || !is_first {
            return Err(self.unusable(id, &damage.into()));
        }
        slot.replacement.get_or_make(control, || self.replace(id, Some(damage.into()), control)).map(drop)
    }

    /// Runs `work` on what [`TableStore::get`] gives, and again if that is found damaged and can be repaired.
    #[inline]
    pub fn with<T>(
        &self,
        slot: &Slot,
        control: &Control,
        mut work: impl FnMut(&OpenTable) -> Result<T, Damage>,
    ) -> Result<T> {
        loop {
            let open = self.get(slot, control)?;
            match work(open) {
                Ok(result) => return Ok(result),
                Err(damage) => self.repair(slot, &[open], damage, control)?,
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
        let slot = self.slot(id);
        if id.is_small() || slot.peek().is_some_and(|open| open.id == Some(id)) {
            return self.with(slot, control, work);
        }
        let open = match self.open(id).map_err(|fault| self.unusable(id, &fault))? {
            Some(open) => open,
            None => self.generate(id, control)?,
        };
        self.announce(&open, control);
        work(&open).map_err(|damage| self.unusable(id, &damage.into()))
    }

    #[cold]
    fn make_own(&self, own: &OwnTable, control: &Control) -> Result<OpenTable> {
        let generate = |progress: crate::engine::slide::sweep::Progress| {
            self.cores.install(|| own.generate(self.kernel, progress))?
        };
        let (table, contents) = control.building(OwnTable::NAME, generate)?;
        Ok(OpenTable::in_memory(table, contents, own.is_complete))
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
        #[cfg(feature = "hosted")]
        (crate::platform::host::Host::get().keep_table)(&id.file_name(), open.table.whole().expect("it was just made"));
        let may_store = self.uses_files() && !is_newer;
        if may_store
            && let Err(error) = self.folder.create(id).and_then(|file| self.save(id, &open, file))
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

    fn save(&self, id: TableId, open: &OpenTable, file: WholeFile) -> Result<()> {
        self.cores.install(|| self.folder.write(id, &open.table, file))?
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
        self.save(id, &self.generate(id, control)?, file)?;
        let slots = self.slots.iter().chain(self.other_slots.get().into_iter().flatten());
        slots.filter_map(OnceLock::get).for_each(|slot| slot.is_unstored.store(false, Relaxed));
        Ok(true)
    }

    /// Checks every checksum, and if `deep` proves every entry. `Ok(false)` means that the table is not stored.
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
        let remove =
            format!("remove it with `{}`", self.folder.command(&format!("tilebase tables remove {}", id.file_name())));
        let cure = match (id, fault) {
            (_, Fault::Newer(_)) => format!("upgrade tilebase, or {remove}"),
            (_, Fault::Unreadable(_)) => "put that right, and try again".into(),
            (TableId::Patterns(..) | TableId::Relabelled(..), _) if id.is_small() => {
                format!("{remove}, and the next query rebuilds it")
            }
            _ => format!("rebuild it with `{}`", self.folder.command(&format!("{} --force", id.build_command()))),
        };
        Error::Table {
            path: self.folder.file(id).unwrap_or_else(|_| id.file_name().into()),
            reason: format!("the table {fault}; {cure}"),
        }
    }

    /// Counts a moment of searching, and mentions once the table that would make it faster.
    pub fn note_slow_search(&self, slot: &Slot, control: &Control) {
        let Some((open, id)) = slot.peek().and_then(|open| Some((open, open.id?))) else { return };
        let is_library = |companion: &OpenTable| companion.id.is_some_and(TableId::serves_every_goal);
        let has_library = || open.companions.get().into_iter().flatten().any(is_library);
        let could_be_faster = id.is_small() && self.uses_files() && !has_library();
        let has_just_become_slow =
            || slot.polls.load(Relaxed) <= SLOW_POLLS && slot.polls.fetch_add(1, Relaxed) == SLOW_POLLS;
        if could_be_faster && has_just_become_slow() {
            let command = self.folder.command(&id.build_command());
            control.warn(&format!("this is searching on small tables; run `{command}` once to make it much faster"));
        }
    }
}
