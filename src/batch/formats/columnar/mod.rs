//! Typed columns, in and out, as Parquet files and Python's tables have them.
//!
//! On the way in, the few columns that a batch reads are spelt as JSON Lines, a line for each row (`rows`, `cells`). So
//! they go through the same reader and fast path as any other input. On the way out, each field is gathered as a
//! `column` (`labels`). The user's typed columns take no part in either: they go round, and come back as they were.

pub mod cells;
pub mod column;
pub(crate) mod kept;
pub(crate) mod labels;
pub(crate) mod moments;
pub(crate) mod rows;
pub(crate) mod tensor;
