//! IDA* over any puzzle's `tree`: `deepening` raises the bound, and an `iteration` looks for solutions of that length.

pub(crate) mod deepening;
pub(crate) mod iteration;
pub(crate) mod tree;
