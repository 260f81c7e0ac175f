//! All that a solver says while it works, as one stream. No answer depends on any of it.

use std::{fmt, path::Path};

/// What a solver has to say while it works. See [`Solver::with_events`](crate::Solver::with_events).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that a person would want to know, such as that a damaged table was rebuilt. The call goes on.
    Warning(&'a str),
    /// A table is being generated.
    #[non_exhaustive]
    Building {
        /// Which one, in words.
        table: &'a str,
        /// About how much of the work is done, from 0 at the start to 1 at the end.
        share: f64,
    },
    /// A long search has got further.
    #[non_exhaustive]
    Searching {
        /// It has proved that no solution is shorter.
        lower: u32,
    },
    /// A table is now in use, from this file or in memory. Only the command hears this event and the next.
    #[doc(hidden)]
    Opened { table: &'a str, file: Option<&'a Path> },
    /// Steps of several boards' searches may arrive at once, from any threads.
    #[doc(hidden)]
    Search { board: Searched<'a>, step: SearchStep },
}

/// The board of a search, as it was asked. While the search runs, no other has a board at the same address.
#[derive(Clone, Copy)]
pub struct Searched<'a>(pub(crate) &'a (dyn fmt::Display + Sync));

impl fmt::Debug for Searched<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum SearchStep {
    Starts,
    /// The search goes on with some heuristic. Every step until `Pauses` belongs to this stage.
    Stage {
        uses_tables: bool,
    },
    /// A long iteration is next, and no solution is shorter than its bound.
    LongIteration {
        bound: u16,
    },
    /// Before a long iteration, the shortest solution that is known by other means.
    Routed {
        length: u16,
        /// The iterations that would rule out every shorter one.
        iterations_left: u16,
        /// Whether one more is needed even then, to find the first in move order.
        needs_last_iteration: bool,
    },
    Iterated(Iterated),
    /// It comes many times in each millisecond.
    Working,
    /// The stage has ended. A table may be built before the next.
    Pauses,
}

/// One iteration of a search, which has ended.
#[derive(Clone, Copy, Debug)]
pub struct Iterated {
    pub bound: u16,
    /// The field that it was for, if the distance was known already.
    pub field: Option<&'static str>,
    /// Whether it searched from the goal to the board.
    pub is_from_goal: bool,
    /// Whether it started from the frontier of the iteration before.
    pub is_best_first: bool,
    pub nodes: u64,
    /// The nodes of the last iteration that raised the bound.
    pub last_nodes: u64,
    pub is_solved: bool,
}
