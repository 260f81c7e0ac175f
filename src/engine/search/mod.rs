//! IDA*, or iterative-deepening A* (R. E. Korf, 1985): a search for a shortest solution that needs almost no memory.
//!
//! An *iteration* tries every sequence of moves up to some length, the *bound*, depth first. A *node* is the board
//! after some of those moves. It is dropped as soon as its moves so far, plus the heuristic's estimate of those left,
//! exceed the bound. The first bound is the estimate at the start, and each iteration that fails raises it:
//!
//! ```text
//! bound 4:   the start is estimated at 4; after any move, 1 + 5 > 4        no solution
//! bound 6:   3 moves in, estimate 3: go on.  3 moves in, estimate 5: drop   no solution
//! bound 8:   8 moves in, estimate 0                                         the distance is 8
//! ```
//!
//! The estimate is never too high, so no solution is missed, and the first to be found is a shortest one. Each
//! iteration is several times the work of the last, so little is lost by starting again. The bound rises by two where
//! all of a board's solutions have one parity.
//!
//! A node keeps no path, only a *prefix*: its first moves, packed in a word. Prefixes compare as their paths do in move
//! order, so threads agree on the first solution by taking the least. The rest of its moves come from a second, far
//! smaller search, which starts where the prefix ends.
//!
//! The same order lets an iteration stop and go on later. Its *bookmark* has the prefixes that are yet to be tried,
//! and is part of the search's `progress`.
//!
//! `tree` says what a puzzle must supply: a move generator and a heuristic. A search's `state` goes from one heuristic
//! to the next. With each, `deepening` raises the bound, `ends` chooses where an iteration starts, and a `searcher` sets it
//! up. The `iteration` runs on as many threads as are idle. Where any solution will do, a short one starts from the last
//! one's `frontier`. `details` then finds the moves, and whatever else is wanted. On a cluster, each machine runs a `share`
//! of an iteration.

mod deepening;
mod details;
mod ends;
mod frontier;
pub(crate) mod iteration;
pub(crate) mod progress;
mod searcher;
pub(crate) mod share;
pub(crate) mod state;
pub(crate) mod tree;
