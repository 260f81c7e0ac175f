//! The one reader of boards, for arguments, files, table cells, goals and Python alike. It works in two halves:
//!
//! ```text
//! text                     "board = [[2, 3], [1, None]]"
//! cells and rows (`scan`)   2 3 / 1 blank
//! a board (`board`)         2x2, or a flaw that says what is wrong
//! ```
//!
//! `line` and `classify` stop after the first half, for those who must tell a grid's row or a title from a board.

mod alphabet;
pub(crate) mod board;
pub(crate) mod classify;
pub(crate) mod columns;
pub(crate) mod line;
pub(crate) mod scan;
mod scramble;
pub(crate) mod shift_tile;
pub(crate) mod size_line;
mod symbols;
pub(crate) mod token;
