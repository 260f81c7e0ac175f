//! Everything that depends on the machine: threads, the clock, cancellation, memory and files; and random
//! numbers, which must not.

pub(crate) mod allowance;
pub(crate) mod clock;
pub(crate) mod control;
pub(crate) mod event;
mod files;
pub(crate) mod guarded;
#[cfg(feature = "hosted")]
pub(crate) mod host;
#[cfg(all(feature = "cli", unix))]
pub(crate) mod interrupt;
pub(crate) mod memory;
#[cfg(feature = "cli")]
pub(crate) mod output_file;
#[cfg(feature = "cli")]
pub(crate) mod panics;
pub(crate) mod parallel;
pub(crate) mod rng;
pub(crate) mod room;
pub(crate) mod threads;
pub(crate) mod whole_file;
