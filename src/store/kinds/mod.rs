//! The four kinds of table, a file for each. All that differs between them is in its [`Kind`](kind::Kind).

pub(crate) mod complete;
pub(crate) mod kind;
pub(crate) mod patterns;
pub(crate) mod relabelled;
pub(crate) mod shift;
