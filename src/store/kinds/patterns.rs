//! A pattern database for sliding boards of one size.

use std::fmt;

use super::kind::{Allocate, Contents, Kind, Room, scratch};
use crate::{
    engine::slide::{
        alignment::TableShape,
        pattern_database::{
            generate::{fill_database, prove_database, room_for},
            open::PatternDatabase,
            partition::{Partition, Tier},
        },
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Patterns {
    pub shape: TableShape,
    pub tier: Tier,
}

impl Patterns {
    /// Those that a new table gets.
    pub fn partitions(self) -> Vec<Partition> {
        Partition::choose(self.shape, self.tier)
    }

    /// In its header, and in its name.
    fn number_and_word(self) -> (u8, &'static str) {
        match self.tier {
            Tier::Small => (2, "small"),
            Tier::Large => (3, "large"),
            Tier::Extra => (5, "extra"),
        }
    }
}

impl Kind for Patterns {
    fn identity(&self) -> Identity {
        self.shape.identity(self.number_and_word().0)
    }

    fn file_name(&self) -> String {
        self.shape.file_name(self.number_and_word().1)
    }

    fn build_arguments(&self) -> String {
        self.shape.build_arguments()
    }

    fn room(&self) -> Room {
        let room = room_for(&self.partitions());
        Room { payload: room.payload, scratch: room.scratch + room.graph }
    }

    fn generate(&self, kernel: Kernel, allocate: Allocate, progress: Progress) -> Result<Memory> {
        let partitions = self.partitions();
        let room = room_for(&partitions);
        let mut payload = allocate(room.payload)?;
        fill_database(&partitions, kernel, [&mut payload, &mut allocate(room.scratch)?], progress, |_, _| ())?;
        Ok(payload)
    }

    fn open(&self, table: &Table) -> Result<Contents, Damage> {
        PatternDatabase::open(self.shape, table).map(Contents::Patterns)
    }

    fn prove(&self, table: &Table, kernel: Kernel) -> Result<(), Fault> {
        let partitions = PatternDatabase::open(self.shape, table)?.partitions;
        let mut copy = scratch(table.len())?;
        let mut distances = scratch(room_for(&partitions).scratch)?;
        Ok(prove_database(&partitions, table, kernel, [&mut copy, &mut distances])?)
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} pattern table", self.number_and_word().1, self.shape.size().transposed())
    }
}
