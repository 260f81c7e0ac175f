//! What a search tells its caller as it goes, on the thread that called it.

use super::watcher::Iterated;

/// By default, each method does nothing.
pub(crate) trait Observer {
    /// Before each iteration, once the search is long: no solution is shorter.
    fn lower_bound(&self, _lower: u16) {}

    /// Whether to find an upper bound even where that cannot spare the search an iteration.
    fn wants_upper_bound(&self) -> bool {
        false
    }

    /// A solution of this length is known.
    fn upper_bound(&self, _upper: u16, _needs_last_iteration: bool) {}

    fn iteration_starts(&self) {}

    fn iteration_ends(&self, _iterated: Iterated) {}
}

pub(crate) struct Unobserved;

impl Observer for Unobserved {}
