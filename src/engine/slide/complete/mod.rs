//! Complete tables, for boards of up to 12 cells: a byte for each solvable board's distance, then four bits for each
//! board's moves that lead closer. Boards whose blanks are in cells 2c and 2c + 1 share those bytes.

#[cfg(feature = "python")]
pub(crate) mod bulk;
pub(crate) mod census;
pub(crate) mod generate;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod packed;
