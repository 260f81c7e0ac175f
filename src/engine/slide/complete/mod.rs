//! Complete tables, for boards of up to 12 cells. Each solvable board has its distance, and the set of its moves that
//! lead closer. Solving a board is then a walk: look it up, make the first such move, and look that board up.
//!
//! The payload is a byte for each distance, then four bits for each set. Boards whose blanks are in cells 2c and 2c + 1
//! share those bytes. A set serves any move order, which one stored move would not.
//!
//! `lookup` walks many boards at once, and `bulk` reads one value for each row of an array. For a large 3×3 batch,
//! `packed` first works every solution out, so that each board then takes one look-up. A `census` counts boards by
//! distance.

#[cfg(feature = "python")]
pub(crate) mod bulk;
pub(crate) mod census;
pub(crate) mod generate;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod packed;
