//! A table of pattern databases for sliding boards of one size.

use std::fmt;

use super::kind::{Allocate, Contents, Room, TableKind, scratch};
use crate::{
    engine::slide::{
        alignment::TableShape,
        pattern_database::{choice::Tier, layout::PatternLayout},
        sweep::Progress,
    },
    error::Result,
    kernel::Kernel,
    platform::memory::Memory,
    table::{
        container::Table,
        fault::{Damage, Fault},
        header::Identity,
    },
};

const MAKING_NANOS_FOR_A_BYTE: u64 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Patterns {
    pub shape: TableShape,
    pub tier: Tier,
}

impl Patterns {
    /// Whether this release has such a table.
    pub fn exists(self) -> bool {
        PatternLayout::exists(self.shape, self.tier)
    }

    /// The tier's number in the table's header, and its word in the file's name.
    fn number_and_word(self) -> (u8, &'static str) {
        match self.tier {
            Tier::Small => (2, "small"),
            Tier::Large => (3, "large"),
            Tier::Extra => (5, "extra"),
            Tier::Library => (6, "library"),
        }
    }
}

impl TableKind for Patterns {
    fn identity(&self) -> Identity {
        self.shape.identity(self.number_and_word().0)
    }

    fn file_name(&self) -> String {
        match self.tier {
            Tier::Library => format!("{}-library.tbl", self.shape.size()),
            _ => self.shape.file_name(self.number_and_word().1),
        }
    }

    fn build_arguments(&self) -> String {
        self.shape.build_arguments()
    }

    fn room(&self) -> Room {
        let layout = PatternLayout::choose(self.shape, self.tier);
        Room { payload: layout.length, scratch: layout.scratch_bytes() + layout.graph_bytes() }
    }

    fn making_nanos(&self) -> u64 {
        self.room().payload as u64 * MAKING_NANOS_FOR_A_BYTE
    }

    fn generate(&self, kernel: Kernel, allocate: Allocate, progress: Progress) -> Result<Memory> {
        let layout = PatternLayout::choose(self.shape, self.tier);
        let mut payload = allocate(layout.length)?;
        layout.fill(kernel, [&mut payload, &mut allocate(layout.scratch_bytes())?], progress, |_, _| ())?;
        Ok(payload)
    }

    fn open(&self, table: &Table) -> Result<Contents, Damage> {
        PatternLayout::read(self.shape, self.tier, table).map(Contents::Patterns)
    }

    fn prove(&self, table: &Table, kernel: Kernel) -> Result<(), Fault> {
        let layout = PatternLayout::read(self.shape, self.tier, table)?;
        let mut copy = scratch(table.len())?;
        let mut distances = scratch(layout.scratch_bytes())?;
        Ok(layout.prove(table, kernel, [&mut copy, &mut distances])?)
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.shape.size().transposed();
        match self.tier {
            Tier::Library => write!(f, "{size} pattern library"),
            _ => write!(f, "{} {size} pattern table", self.number_and_word().1),
        }
    }
}
