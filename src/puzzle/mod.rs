//! The puzzles as values and rules: sizes, boards, moves, goals and outcomes. Nothing here reads text or files.

pub(crate) mod board;
pub(crate) mod class_goal;
pub(crate) mod goal;
pub(crate) mod manhattan;
pub(crate) mod metric;
pub(crate) mod moves;
pub(crate) mod outcome;
pub(crate) mod parity;
pub(crate) mod shift;
pub(crate) mod size;
pub(crate) mod slide;
pub(crate) mod solvability;
pub(crate) mod symbols;
pub(crate) mod target;

pub(crate) mod invalid;
pub(crate) mod regions;

pub(crate) mod replay;
pub(crate) mod verdict;
