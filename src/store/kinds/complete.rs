//! The table of every sliding board of one size.

use std::fmt;

use super::kind::{Allocate, Contents, Room, TableKind};
use crate::{
    engine::slide::{
        alignment::TableShape,
        complete::{generate, layout},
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

const MAKING_NANOS_FOR_A_BYTE: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Complete(pub TableShape);

impl TableKind for Complete {
    fn identity(&self) -> Identity {
        self.0.identity(1)
    }

    fn file_name(&self) -> String {
        self.0.file_name("complete")
    }

    fn build_arguments(&self) -> String {
        self.0.build_arguments()
    }

    fn room(&self) -> Room {
        Room { payload: layout::length(self.0), scratch: 0 }
    }

    fn making_nanos(&self) -> u64 {
        self.room().payload as u64 * MAKING_NANOS_FOR_A_BYTE
    }

    fn generate(&self, kernel: Kernel, allocate: Allocate, progress: Progress) -> Result<Memory> {
        let mut payload = allocate(layout::length(self.0))?;
        generate::fill(self.0, kernel, &mut payload, progress)?;
        Ok(payload)
    }

    fn open(&self, table: &Table) -> Result<Contents, Damage> {
        if table.len() == layout::length(self.0) { Ok(Contents::Fixed) } else { Err(Damage::Contents) }
    }

    fn prove(&self, table: &Table, _: Kernel) -> Result<(), Fault> {
        Ok(generate::prove(self.0, table.whole()?)?)
    }
}

impl fmt::Display for Complete {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "complete {} table", self.0.size().transposed())
    }
}
