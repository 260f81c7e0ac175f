//! The one door to both puzzles and their tables. Front ends use nothing behind it.
//!
//! A goal and a kind of board give a `plan`, which chooses a `backend`. A `query` looks a board up if it can, and
//! otherwise has the `driver` tighten what is known of it within a `budget`. A `game` gives the driver budgets of its
//! own.
//!
//! Everything else here asks a query: the library's `calls`, a `review` of an answer, a `sample`, and a `list` of
//! boards.

pub(crate) mod admin;
pub(crate) mod arrays;
pub(crate) mod backend;
mod budget;
pub(crate) mod calls;
pub(crate) mod census;
pub(crate) mod checkpoint;
pub(crate) mod driver;
pub(crate) mod game;
pub(crate) mod handle;
pub(crate) mod list;
pub(crate) mod many;
pub(crate) mod plan;
pub(crate) mod query;
pub(crate) mod review;
pub(crate) mod runtime;
pub(crate) mod sample;
