//! Arrow's typed columns, in and out, as Parquet files and Python's tables have them.
//!
//! The columns that a batch needs are spelt as JSON Lines, a line for each row, so they go through the same reader and
//! fast path as any other input. The user's columns go round that, and come back as they were.

mod cells;
pub(crate) mod kept;
pub(crate) mod labels;
pub(crate) mod parquet_in;
pub(crate) mod parquet_out;
pub(crate) mod rows;
