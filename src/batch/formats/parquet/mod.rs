//! Parquet files, in and out.
//!
//! A file is cut into *row groups*. In each, every *leaf* (a column, or an innermost part of a nested one) is a *chunk*
//! of compressed pages. The *footer* at the file's end has the schema, and says where each chunk is.
//!
//! Only the columns that a batch reads are decoded (`table`, `nesting`, `leaf`). The output has the input's row groups,
//! so the user's chunks are copied into it as they are (`carry`), whatever their types, and each field is one more
//! chunk beside them (`chunk`). The new `footer` has the old columns' types (`shards`), and what other programs noted
//! about the schema, brought up to date (`notes`, `arrow_schema`).

mod arrow_schema;
mod carry;
mod chunk;
mod dictionary;
pub(crate) mod file;
mod filled_pages;
pub(crate) mod folder;
mod footer;
mod hybrid;
mod leaf;
mod nesting;
mod notes;
pub(crate) mod pages;
mod scalars;
mod shards;
mod shared_file;
pub(crate) mod table;
mod types;
pub(crate) mod writer;
