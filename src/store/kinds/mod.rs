//! The kinds of table, a file for each. All that differs between those that are stored is in their [`TableKind`](kind::TableKind).

pub(crate) mod complete;
pub(crate) mod kind;
pub(crate) mod own;
pub(crate) mod patterns;
pub(crate) mod relabelled;
pub(crate) mod shift;
