//! The table of the 3×3 shift puzzle.

use std::fmt;

use super::kind::{Allocate, Contents, Room, TableKind};
use crate::{
    engine::{shift::stored, slide::sweep::Progress},
    error::Result,
    kernel::Kernel,
    platform::memory::Memory,
    table::{
        container::Table,
        fault::{Damage, Fault},
        header::Identity,
    },
};

/// The payload's length, rounded up to a tenth of a megabyte. It is known exactly only once the table is made.
const PAYLOAD_BYTES: usize = 7_200_000;
const MAKING_NANOS_FOR_A_BYTE: u64 = 10;

pub(crate) struct Shift;

impl TableKind for Shift {
    fn identity(&self) -> Identity {
        [4, 3, 3, 0]
    }

    fn file_name(&self) -> String {
        "shift.tbl".into()
    }

    fn build_arguments(&self) -> String {
        "shift".into()
    }

    fn room(&self) -> Room {
        Room { payload: PAYLOAD_BYTES, scratch: 2 * PAYLOAD_BYTES }
    }

    fn making_nanos(&self) -> u64 {
        self.room().payload as u64 * MAKING_NANOS_FOR_A_BYTE
    }

    fn generate(&self, kernel: Kernel, allocate: Allocate, _: Progress) -> Result<Memory> {
        let bytes = stored::generate(kernel);
        let mut payload = allocate(bytes.len())?;
        payload.copy_from_slice(&bytes);
        Ok(payload)
    }

    fn open(&self, _: &Table) -> Result<Contents, Damage> {
        Ok(Contents::Fixed)
    }

    fn prove(&self, table: &Table, _: Kernel) -> Result<(), Fault> {
        Ok(stored::prove(table)?)
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("shift table")
    }
}
