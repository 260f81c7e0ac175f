//! A table for multi-tile moves, a loose goal, or a shift board of another size.

use std::fmt;

use super::kind::{Allocate, Contents, Room, TableKind, scratch};
use crate::{
    engine::{relabel::parts::Parts, slide::sweep::Progress},
    error::Result,
    kernel::Kernel,
    platform::memory::Memory,
    store::rules::Rules,
    table::{
        container::Table,
        fault::{Damage, Fault},
        header::Identity,
    },
};

pub(super) const MAKING_NANOS_FOR_A_BYTE: u64 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Relabelled {
    pub rules: Rules,
    /// Whether this is the table that `build` makes, where there are two.
    pub is_large: bool,
}

impl Relabelled {
    fn word(self) -> &'static str {
        if self.is_large { "large" } else { "small" }
    }
}

impl TableKind for Relabelled {
    fn identity(&self) -> Identity {
        self.rules.identity(self.is_large)
    }

    fn file_name(&self) -> String {
        format!("{}-{}.tbl", self.rules.stem(), self.word())
    }

    fn build_arguments(&self) -> String {
        self.rules.arguments()
    }

    fn room(&self) -> Room {
        let parts = self.rules.parts(self.is_large);
        Room { payload: parts.payload_bytes(), scratch: parts.scratch_bytes() }
    }

    fn making_nanos(&self) -> u64 {
        self.room().payload as u64 * MAKING_NANOS_FOR_A_BYTE
    }

    fn generate(&self, kernel: Kernel, allocate: Allocate, progress: Progress) -> Result<Memory> {
        let parts = self.rules.parts(self.is_large);
        let mut payload = allocate(parts.payload_bytes())?;
        parts.generate(&self.rules.move_generator(), kernel, &mut payload, progress)?;
        Ok(payload)
    }

    fn open(&self, table: &Table) -> Result<Contents, Damage> {
        Parts::open(self.rules.size, self.rules.puzzle, table).map(Contents::Relabelled)
    }

    fn prove(&self, table: &Table, _: Kernel) -> Result<(), Fault> {
        let mut copy = scratch(table.len())?;
        let parts = Parts::open(self.rules.size, self.rules.puzzle, table)?;
        Ok(parts.prove(&self.rules.move_generator(), table, &mut copy)?)
    }
}

impl fmt::Display for Relabelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = if self.rules.is_small { "complete" } else { self.word() };
        write!(f, "{word} {} table", self.rules)
    }
}
