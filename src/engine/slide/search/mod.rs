//! The search's tree for a sliding board that has no complete table.
//!
//! A `successors` gives the moves worth trying, by `pruning` sequences that only repeat a position. The lower bound is
//! `manhattan` or `tables`.

pub(crate) mod additive;
#[cfg(test)]
mod duplicates;
pub(crate) mod manhattan;
pub(crate) mod moves;
pub(crate) mod pruning;
#[cfg(test)]
mod tests;
