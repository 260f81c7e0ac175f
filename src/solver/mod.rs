//! The one door to both puzzles and their tables. Front ends use nothing behind it.
//!
//! A goal and a kind of board give a `plan`: the engine, and all that can be worked out from the goal alone. A `query`
//! follows a plan for one board. It tries the quickest way first: a test of parity, then a complete table, then a
//! search. A search is a `task`, which goes through the stages that `slide` or `relabel` lists. If it stops short,
//! `bounds` adds a route and a lower bound.
//!
//! Everything else here asks a query: the library's `calls`, a `review` of an answer, a `sample`, and a `list` of
//! boards.

#[cfg(feature = "cli")]
pub(crate) mod admin;
#[cfg(feature = "python")]
pub(crate) mod arrays;
pub(crate) mod bounds;
pub(crate) mod calls;
pub(crate) mod census;
pub(crate) mod game;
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
