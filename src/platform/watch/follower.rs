//! Follows one search for the caller: passes on its bounds and steps, and estimates the time that it has left.

use std::{
    fmt::Display,
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{
    observer::Observer,
    watcher::{Iterated, Standing, Trace, Watcher},
};
use crate::platform::{
    clock::now,
    control::{Control, Event},
};

const BETWEEN_STANDINGS: Duration = Duration::from_millis(100);
/// After this long someone is waiting, and a route is worth finding just to show its length.
const WORTH_AN_UPPER_BOUND: Duration = Duration::from_millis(200);

pub(crate) struct Follower<'a> {
    control: &'a Control,
    board: &'a (dyn Display + Sync),
    /// From one bound to the next.
    stride: u16,
    is_verbose: bool,
    /// Whether the watcher has been told that a long search has started, and not yet that it has ended.
    is_long: AtomicBool,
    state: Mutex<State>,
}

/// Its times are the clock's.
#[derive(Default)]
struct State {
    lower: u16,
    upper: Option<u16>,
    needs_last_iteration: bool,
    /// When it became long. What came before took milliseconds.
    started: Option<Duration>,
    iteration_started: Option<Duration>,
    last_standing: Option<Duration>,
    /// Only while the distance is sought, and once an iteration has been timed.
    trend: Option<Trend>,
}

#[derive(Clone, Copy)]
struct Trend {
    last_seconds: f64,
    /// How many times as large the last iteration was as the one before it.
    growth: f64,
}

impl Trend {
    /// The seconds for this many more iterations, and then perhaps one that finds a solution, on average half way.
    fn seconds(self, whole_iterations: u16, needs_last_iteration: bool) -> f64 {
        let later = |iterations: u16| self.last_seconds * self.growth.powi(iterations.into());
        let last = if needs_last_iteration { later(whole_iterations + 1) / 2.0 } else { 0.0 };
        (1..=whole_iterations).map(later).sum::<f64>() + last
    }
}

impl<'a> Follower<'a> {
    pub fn new(control: &'a Control, board: &'a (dyn Display + Sync), stride: u16) -> Follower<'a> {
        control.trace(Trace::Board(board));
        let is_verbose = control.is_verbose();
        Follower { control, board, stride, is_verbose, is_long: false.into(), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it is held")
    }

    fn watcher_if_long(&self) -> Option<&dyn Watcher> {
        self.control.watcher.as_deref().filter(|_| self.is_long.load(Relaxed))
    }

    fn is_timed(&self) -> bool {
        self.is_verbose || self.is_long.load(Relaxed)
    }

    /// Runs one stage. Between stages a table may be built, and nothing gives a standing then.
    pub fn stage<T>(&self, run: impl FnOnce() -> T) -> T {
        let result = run();
        if let Some(watcher) = self.watcher_if_long() {
            self.is_long.store(false, Relaxed);
            watcher.long_search_ends();
        }
        result
    }

    /// Is called often, from any of the search's threads.
    pub fn tick(&self) {
        let Some(watcher) = self.watcher_if_long() else { return };
        let Ok(mut state) = self.state.try_lock() else { return };
        let now = now();
        if state.last_standing.is_some_and(|last| now < last + BETWEEN_STANDINGS) {
            return;
        }
        state.last_standing = Some(now);
        let spent = now.saturating_sub(state.started.unwrap_or(now));
        let left = self.time_left(&state, now);
        watcher.standing(&Standing { board: self.board, lower: state.lower, upper: state.upper, spent, left });
    }

    /// `None` if there is nothing to go by, or the estimate has been passed.
    fn time_left(&self, state: &State, now: Duration) -> Option<Duration> {
        let trend = state.trend?;
        let from_start_of_iteration = match state.upper {
            Some(upper) => trend.seconds(upper.saturating_sub(state.lower) / self.stride, state.needs_last_iteration),
            None => trend.seconds(1, false),
        };
        let in_iteration = now.saturating_sub(state.iteration_started.unwrap_or(now));
        Duration::try_from_secs_f64(from_start_of_iteration).unwrap_or(Duration::MAX).checked_sub(in_iteration)
    }
}

impl Observer for Follower<'_> {
    fn lower_bound(&self, lower: u16) {
        self.control.tell(Event::Searching { lower: lower.into() });
        let Some(watcher) = &self.control.watcher else { return };
        let mut state = self.state();
        state.lower = lower;
        state.started.get_or_insert_with(now);
        state.last_standing.get_or_insert_with(now);
        if !self.is_long.swap(true, Relaxed) {
            watcher.long_search_starts();
        }
    }

    fn wants_upper_bound(&self) -> bool {
        self.state().started.is_some_and(|started| now() >= started + WORTH_AN_UPPER_BOUND)
    }

    fn upper_bound(&self, upper: u16, needs_last_iteration: bool) {
        let mut state = self.state();
        state.needs_last_iteration = needs_last_iteration;
        if state.upper.replace(upper) != Some(upper) {
            self.control.trace(Trace::Route { length: upper });
        }
    }

    fn iteration_starts(&self) {
        if self.is_timed() {
            self.state().iteration_started = Some(now());
        }
    }

    fn iteration_ends(&self, iterated: Iterated) {
        if !self.is_timed() {
            return;
        }
        let mut state = self.state();
        let time = state.iteration_started.take().map_or(Duration::ZERO, |started| now().saturating_sub(started));
        if iterated.field.is_none() && iterated.is_solved {
            state.lower = iterated.bound;
            state.upper = Some(iterated.bound);
        }
        // A better heuristic makes its first iteration smaller than the last, but later ones grow again.
        let growth = (iterated.nodes as f64 / iterated.last_nodes as f64).max(2.0);
        let has_trend = iterated.field.is_none() && !iterated.is_solved && iterated.last_nodes > 0;
        state.trend = has_trend.then_some(Trend { last_seconds: time.as_secs_f64(), growth });
        self.control.trace(Trace::Iterated(iterated, time));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_iteration_to_come_grows_as_the_last_did_and_the_solving_one_counts_half() {
        let trend = Trend { last_seconds: 2.0, growth: 6.0 };
        assert_eq!(trend.seconds(2, false), 12.0 + 72.0);
        assert_eq!(trend.seconds(2, true), 12.0 + 72.0 + 216.0);
        assert_eq!(trend.seconds(0, true), 6.0);
    }
}
