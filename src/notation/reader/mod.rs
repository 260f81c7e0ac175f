//! The one reader of boards, for arguments, files, table cells, goals and Python alike.

pub(crate) mod board;
#[cfg(front_end)]
pub(crate) mod classify;
pub(crate) mod columns;
#[cfg(front_end)]
pub(crate) mod line;
pub(crate) mod scan;
mod scramble;
pub(crate) mod shift_tile;
pub(crate) mod size_line;
mod symbols;
pub(crate) mod token;
