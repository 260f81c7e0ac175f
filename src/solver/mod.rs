//! The one door to both puzzles and their tables. Front ends use nothing behind it.
//!
//! A goal gives a `plan` for each kind of board; a `query` follows a plan; everything else here asks a query.

#[cfg(feature = "cli")]
pub(crate) mod admin;
#[cfg(feature = "python")]
pub(crate) mod arrays;
pub(crate) mod bounds;
pub(crate) mod calls;
pub(crate) mod census;
pub(crate) mod handle;
pub(crate) mod list;
pub(crate) mod many;
pub(crate) mod plan;
pub(crate) mod query;
pub(crate) mod relabel;
pub(crate) mod review;
pub(crate) mod runtime;
pub(crate) mod sample;
pub(crate) mod slide;
pub(crate) mod task;
