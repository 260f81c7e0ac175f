//! Keeps what searches find in a file, as they find it, so that a run that is killed can go on. `docs/datasets.md` has
//! the format.
//!
//! The `file` is a log of lines, each with a checksum of its own. An `entry` is a board's final outcome, or how far its
//! long search has got.

pub(super) mod entry;
pub(crate) mod file;
