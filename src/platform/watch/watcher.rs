//! What the command hears of a search, beyond the library's events: enough to show its iterations and to judge the
//! wait.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command watches"))]

use std::{fmt::Display, time::Duration};

/// One iteration of a search, which has ended.
pub(crate) struct Iterated {
    pub bound: u16,
    /// The field that it was for, if the distance was known already.
    pub field: Option<&'static str>,
    /// Whether it searched from the goal to the board.
    pub is_from_goal: bool,
    pub nodes: u64,
    /// Those of the last iteration that raised the bound.
    pub last_nodes: u64,
    pub is_solved: bool,
}

/// How far a long search has got.
pub(crate) struct Standing<'a> {
    #[cfg_attr(not(unix), allow(dead_code, reason = "only an interrupted search shows it"))]
    pub board: &'a dyn Display,
    /// No solution is shorter.
    pub lower: u16,
    /// The length of the shortest solution known.
    pub upper: Option<u16>,
    pub spent: Duration,
    /// An estimate: to the search's end if there is an upper bound, and otherwise to that of this iteration.
    pub left: Option<Duration>,
}

/// Its methods are called from any thread, perhaps for several boards at once.
pub(crate) trait Watcher: Send + Sync {
    /// Whether it wants each step. That takes reading the clock, which a search of microseconds would notice.
    fn is_verbose(&self) -> bool;

    /// Only if it is verbose.
    fn trace(&self, trace: Trace);

    /// From now until [`Watcher::long_search_ends`], it hears the search's standing several times a second.
    fn long_search_starts(&self);

    fn standing(&self, standing: &Standing);

    fn long_search_ends(&self);
}

pub(crate) enum Trace<'a> {
    /// A table has been opened or made.
    Table {
        table: &'a dyn Display,
        file: Option<&'a std::path::Path>,
    },
    Board(&'a dyn Display),
    /// The search goes on with another heuristic.
    Stage {
        uses_tables: bool,
    },
    Iterated(Iterated, Duration),
    /// A shorter solution than before has been found by other means.
    Route {
        length: u16,
    },
}
