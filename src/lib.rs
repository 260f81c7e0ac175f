//! Exact, shortest answers to tile puzzles.
//!
//! In the *sliding puzzle*, a move slides a tile into the one empty cell. In a *shift puzzle*, it rotates a row or a
//! column. Every sliding board of up to 16 cells is solved, for any goal, and so is a board of up to 256 cells that is
//! near enough. A farther one gets a near-shortest route.
//!
//! Make a [`Solver`] once and share it. It answers from *tables* of distances, and builds each small one once the
//! boards make that worth while.
//!
//! ```
//! use tilebase::{Board, Solver};
//!
//! let solver = Solver::default();
//! let mut board: Board = "2 3 4 / 1 5 x / 7 6 8".parse()?;
//! assert_eq!(solver.distance(&board)?, Some(19));
//! while let Some(hint) = solver.hint(&board)? {
//!     board = board.after(hint).unwrap();
//! }
//! assert_eq!(board.to_string(), "1 2 3/4 5 6/7 8 0");
//! # Ok::<(), tilebase::Error>(())
//! ```
//!
//! For hints that stay quick at any size, keep a [`Game`].
//!
//! The default feature `cli` adds the `tilebase` command. Turn it off with `default-features = false`.

// Much is there for the command alone. The build that has the command finds what is truly unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "cli")]
#[doc(hidden)]
mod batch;
#[cfg(feature = "cli")]
mod cli;
#[doc(hidden)]
mod engine;
mod error;
mod escape;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
#[doc(hidden)]
pub mod internal;
#[doc(hidden)]
mod kernel;
mod notation;
mod platform;
mod puzzle;
mod replies;
#[doc(hidden)]
mod session;
mod solver;
mod store;
mod table;

/// The entry point of the `tilebase` binary, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as __run_command;
pub use error::Error;
pub use notation::{notations::Notation, spelling::Spell};
pub use platform::{control::Cancel, event::Event};
pub use puzzle::{
    board::{Board, Puzzle},
    detour::{Detour, Shortening},
    goal::Goal,
    invalid::InvalidBoard,
    metric::Metric,
    moves::{Direction, Move, Order, Run},
    outcome::{Answer, Effort, MaxDistance, Status, Wants},
    replay::Play,
    size::Size,
    verdict::{Review, Verdict},
};
pub use solver::{
    game::state::Game,
    handle::{Options, Solver},
};
pub use store::folder::Tables;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustGuide;
