//! Complete tables, for boards of up to 12 cells. Each solvable board has its distance, and the set of its moves that
//! lead closer. Solving a board is then a walk: look it up, make the first such move, and look that board up.
//!
//! The table has a byte for each board's distance, and after all those, four bits for each board's set. Two sets make a
//! byte: those of boards with one order of tiles, and the blank in cells 2c and 2c + 1. A set serves any move order,
//! which one stored move would not.
//!
//! `lookup` walks many boards at once, and `bulk` reads one value for each row of an array. For a large 3×3 batch,
//! `packed` first works every solution out, so that each board then takes one look-up. A `census` counts boards by
//! distance.

pub(crate) mod bulk;
pub(crate) mod census;
pub(crate) mod generate;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod packed;
