//! IDA*, for every board that has no complete table.
//!
//! `deepening` raises the bound, and an `iteration` looks for solutions of that length. A `walk` gives the moves worth
//! trying, by `pruning` sequences that only repeat a position. The lower bound is `manhattan` or `tables`.

pub(crate) mod deepening;
#[cfg(test)]
mod duplicates;
pub(crate) mod iteration;
pub(crate) mod manhattan;
pub(crate) mod pruning;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
pub(crate) mod walk;
