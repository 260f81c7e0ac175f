//! What the store needs of each kind of table.

use std::fmt;

use crate::{
    engine::{
        relabel::{parts::Parts, sparse::SparseTable},
        slide::{alignment::TableShape, pattern_database::layout::PatternLayout, sweep::Progress},
    },
    error::Result,
    kernel::Kernel,
    platform::memory::{self, Memory},
    table::{
        container::Table,
        fault::{Damage, Fault},
        header::Identity,
    },
};

/// Gives this many bytes of zeros, or the error that names the table.
pub(crate) type Allocate<'a> = &'a dyn Fn(usize) -> Result<Memory>;

/// The bytes that a table takes while it is generated.
pub(crate) struct Room {
    pub payload: usize,
    pub scratch: usize,
}

/// What is read from a table's payload when it is opened.
pub(crate) enum Contents {
    /// Nothing: the place of each entry follows from the table's name.
    Fixed,
    Patterns(PatternLayout),
    Relabelled(Parts),
    /// The distances of a sparse goal, whose table has no payload.
    Sparse(SparseTable),
    /// Likewise, the entries of a goal's own patterns.
    OwnPatterns(Box<[u8]>),
}

/// One table. It displays as what it is, in words. Its methods run on the caller's pool.
pub(crate) trait TableKind: fmt::Display {
    /// What the table's header says. This and the file's name are part of the format, so they never change.
    fn identity(&self) -> Identity;

    fn file_name(&self) -> String;

    /// What `tilebase build` must be told to make the best table for the same boards.
    fn build_arguments(&self) -> String;

    fn room(&self) -> Room;

    /// Roughly how long the table takes to generate on two cores. Only speed depends on this.
    fn making_nanos(&self) -> u64;

    /// Makes the table's payload.
    fn generate(&self, kernel: Kernel, allocate: Allocate, progress: Progress) -> Result<Memory>;

    /// Checks the table's layout, as far as that can be done without reading the entries.
    fn open(&self, table: &Table) -> Result<Contents, Damage>;

    /// Proves each entry against its neighbours.
    fn prove(&self, table: &Table, kernel: Kernel) -> Result<(), Fault>;
}

/// Zeros to work in during a proof.
pub(super) fn scratch(length: usize) -> Result<Memory, Fault> {
    memory::allocate(length).map_err(Fault::Unreadable)
}

/// The names of sliding tables differ only in a number and a word.
impl TableShape {
    pub(super) fn identity(self, number: u8) -> Identity {
        [number, self.size().width() as u8, self.size().height() as u8, self.blank() as u8]
    }

    pub(super) fn file_name(self, word: &str) -> String {
        format!("{}-blank{}-{word}.tbl", self.size(), self.blank())
    }

    pub(super) fn build_arguments(self) -> String {
        match self.blank() {
            0 => self.size().transposed().to_string(),
            _ => format!("{} --goal '{}'", self.size(), self.goal()),
        }
    }
}
