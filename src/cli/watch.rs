//! Shows a solver's events on standard error: its warnings, each step of a search with `--verbose`, a long search's
//! standing on a terminal, and its bounds if it is interrupted.

use std::{
    cell::Cell,
    collections::HashMap,
    io::{self, IsTerminal},
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::terminal::{self, counted};
#[cfg(unix)]
use crate::platform::interrupt;
use crate::{
    escape::quote_path,
    platform::event::{Event, Iterated, SearchStep, Searched},
};

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const BETWEEN_STANDINGS: Duration = Duration::from_millis(100);
const LONG_RUN: Duration = Duration::from_secs(MINUTE);

pub(super) struct Watch {
    is_verbose: bool,
    started: Instant,
    /// Whether `--checkpoint` is yet to be mentioned.
    may_suggest_checkpoint: AtomicBool,
    /// The searches that are long, or with `--verbose` all of them, by the address of their boards.
    searches: Mutex<HashMap<usize, Followed>>,
    /// How many those are. While there are none, an event costs no lock and no look at the clock.
    followed: AtomicUsize,
}

/// One stage of one search.
struct Followed {
    standing: SearchBounds,
    started: Instant,
    iteration_started: Instant,
    /// `None` until the search is long.
    last_shown: Option<Instant>,
    /// The whole iterations to come, and whether one that finds a solution follows them.
    to_come: (u16, bool),
    /// Only while the distance is sought, and once an iteration has been timed.
    trend: Option<Trend>,
}

/// How far a long search has got.
#[derive(Default)]
struct SearchBounds {
    /// No solution is shorter.
    lower: u16,
    /// The length of the shortest solution known.
    upper: Option<u16>,
    spent: Duration,
    /// An estimate: to the search's end if there is an upper bound, and otherwise to the end of this iteration.
    left: Option<Duration>,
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

impl Watch {
    pub fn new(is_verbose: bool, could_have_checkpoint: bool) -> Watch {
        Watch {
            is_verbose,
            started: Instant::now(),
            may_suggest_checkpoint: could_have_checkpoint.into(),
            searches: Mutex::default(),
            followed: 0.into(),
        }
    }

    /// Whether anyone sees a search's bound as it rises.
    pub fn follows_bounds(&self) -> bool {
        self.is_verbose || io::stderr().is_terminal()
    }

    pub fn hear(&self, event: Event) {
        match event {
            Event::Warning(warning) => terminal::say(warning),
            Event::Opened { table, file: Some(file) } => {
                self.trace(|| format!("using the {table} in {}", quote_path(file)))
            }
            Event::Opened { table, file: None } => self.trace(|| format!("using the {table} in memory")),
            Event::Search { board, step } => {
                if is_turn_for_the_clock() && self.is_time_to_suggest_checkpoint(self.started.elapsed()) {
                    terminal::say("this is a long run; with --checkpoint FILE, it could be stopped and go on later");
                }
                let starts_following = match step {
                    SearchStep::Starts | SearchStep::Stage { .. } if self.is_verbose => announce(board, step),
                    SearchStep::LongIteration { .. } => true,
                    _ => false,
                };
                if starts_following || self.followed.load(Relaxed) > 0 {
                    self.follow(board, step, starts_following);
                }
            }
            Event::Building { .. } | Event::Searching { .. } => {}
        }
    }

    /// It says yes once at most.
    fn is_time_to_suggest_checkpoint(&self, spent: Duration) -> bool {
        spent >= LONG_RUN
            && self.may_suggest_checkpoint.load(Relaxed)
            && self.may_suggest_checkpoint.swap(false, Relaxed)
    }

    fn trace(&self, line: impl FnOnce() -> String) {
        if self.is_verbose {
            terminal::say(&line());
        }
    }

    fn follow(&self, board: Searched, step: SearchStep, starts_following: bool) {
        let address = std::ptr::from_ref(board.0).addr();
        let mut searches = self.searches.lock().expect("nothing panics while it is held");
        if starts_following {
            searches.entry(address).or_insert_with(Followed::new);
        }
        let Some(search) = searches.get_mut(&address) else { return };
        match step {
            SearchStep::Starts | SearchStep::Stage { .. } => {}
            SearchStep::LongIteration { bound } => search.start_long_iteration(bound),
            SearchStep::Routed { length, iterations_left, needs_last_iteration } => {
                search.to_come = (iterations_left, needs_last_iteration);
                search.iteration_started = Instant::now();
                if search.standing.upper.replace(length) != Some(length) {
                    self.trace(|| format!("  a route takes {}", counted(length, "move")));
                }
            }
            SearchStep::Iterated(iterated) => {
                let time = search.end_iteration(iterated);
                self.trace(|| describe(iterated, time));
            }
            SearchStep::Working => search.show_standing(board),
            SearchStep::Pauses => _ = searches.remove(&address),
        }
        self.followed.store(searches.len(), Relaxed);
    }
}

impl Followed {
    fn new() -> Followed {
        let now = Instant::now();
        let standing = SearchBounds::default();
        Followed { standing, started: now, iteration_started: now, last_shown: None, to_come: (1, false), trend: None }
    }

    fn start_long_iteration(&mut self, bound: u16) {
        self.standing.lower = bound;
        if self.last_shown.is_none() {
            self.last_shown = Some(Instant::now());
            #[cfg(unix)]
            interrupt::hold();
        }
    }

    /// Gives the time that it took.
    fn end_iteration(&mut self, iterated: Iterated) -> Duration {
        let time = std::mem::replace(&mut self.iteration_started, Instant::now()).elapsed();
        let seeks_distance = iterated.field.is_none();
        if seeks_distance && iterated.is_solved {
            self.standing.lower = iterated.bound;
            self.standing.upper = Some(iterated.bound);
        }
        // A better heuristic makes its first iteration smaller than the last, but later ones grow again.
        let growth = (iterated.nodes as f64 / iterated.last_nodes as f64).max(2.0);
        let has_trend = seeks_distance && !iterated.is_solved && iterated.last_nodes > 0;
        self.trend = has_trend.then_some(Trend { last_seconds: time.as_secs_f64(), growth });
        time
    }

    #[cfg_attr(not(unix), expect(unused_variables, reason = "only an interrupted search shows its board"))]
    fn show_standing(&mut self, board: Searched) {
        if self.last_shown.is_none_or(|last| last.elapsed() < BETWEEN_STANDINGS) {
            return;
        }
        self.last_shown = Some(Instant::now());
        self.standing.spent = self.started.elapsed();
        self.standing.left = self.time_left();
        #[cfg(unix)]
        if interrupt::is_pending() {
            terminal::say(&format!("interrupted: {} takes {}", board.0, bounds(&self.standing)));
            interrupt::end_process();
        }
        if io::stderr().is_terminal() {
            terminal::show_bar(&summary(&self.standing));
        }
    }

    /// `None` if there is nothing to go by, or the estimate has been passed.
    fn time_left(&self) -> Option<Duration> {
        let (whole_iterations, needs_last_iteration) = self.to_come;
        let seconds = self.trend?.seconds(whole_iterations, needs_last_iteration);
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX).checked_sub(self.iteration_started.elapsed())
    }
}

#[cfg(unix)]
impl Drop for Followed {
    fn drop(&mut self) {
        if self.last_shown.is_some() {
            interrupt::release();
        }
    }
}

/// A search has many steps in a microsecond, so a thread looks at the clock for only one in 256.
fn is_turn_for_the_clock() -> bool {
    thread_local!(static STEPS: Cell<u8> = const { Cell::new(0) });
    STEPS.replace(STEPS.get().wrapping_add(1)) == u8::MAX
}

/// Says that a search starts, or that it now does or does not use tables. Returns whether a stage starts.
fn announce(board: Searched, step: SearchStep) -> bool {
    // Both steps come on the thread that was asked, which has one search at a time.
    thread_local!(static USED_TABLES: Cell<Option<bool>> = const { Cell::new(None) });
    let SearchStep::Stage { uses_tables } = step else {
        USED_TABLES.set(None);
        terminal::say(&format!("searching {}", board.0));
        return false;
    };
    if USED_TABLES.replace(Some(uses_tables)) != Some(uses_tables) {
        terminal::say(if uses_tables { "estimating from tables" } else { "estimating without tables" });
    }
    true
}

fn describe(iterated: Iterated, time: Duration) -> String {
    let Iterated { bound, field, is_from_goal, is_best_first, nodes, is_solved, .. } = iterated;
    let purpose = field.map_or(String::new(), |field| format!(" for `{field}`"));
    let positions = counted(nodes, "position");
    let result = if is_solved { "solved" } else { "no solution" };
    let end = if is_from_goal {
        " from the goal"
    } else if is_best_first {
        " best first"
    } else {
        ""
    };
    format!("  bound {bound}{purpose}: {positions}{end} in {:.6} s, {result}", time.as_secs_f64())
}

fn bounds(&SearchBounds { lower, upper, .. }: &SearchBounds) -> String {
    match upper {
        Some(upper) if upper == lower => format!("{lower} moves"),
        Some(upper) => format!("{lower} to {upper} moves"),
        None => format!("at least {lower} moves"),
    }
}

/// The route may not be a shortest one, and then the search ends sooner.
fn summary(standing: &SearchBounds) -> String {
    let outlook = match (standing.left, standing.upper) {
        (Some(left), _) if left.as_secs() > 1000 * DAY => ", with years to go".into(),
        (Some(left), Some(_)) => format!(", up to about {} left", rough(left)),
        (Some(left), None) => format!(", about {} left in this pass", rough(left)),
        (None, _) => String::new(),
    };
    format!("searching: {}, {} so far{outlook}", bounds(standing), rough(standing.spent))
}

fn rough(time: Duration) -> String {
    match time.as_secs() {
        seconds if seconds < 2 * MINUTE => format!("{} s", seconds.max(1)),
        seconds if seconds < 2 * HOUR => format!("{} min", seconds / MINUTE),
        seconds if seconds < 2 * DAY => format!("{} h", seconds / HOUR),
        seconds => format!("{} days", seconds / DAY),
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

    #[test]
    fn a_run_that_has_no_checkpoint_hears_of_them_once_after_a_minute() {
        let times = [59, 60, 61].map(Duration::from_secs);
        let suggestions = |watch: Watch| times.map(|spent| watch.is_time_to_suggest_checkpoint(spent));
        assert_eq!(
            [true, false].map(|could| suggestions(Watch::new(false, could))),
            [[false, true, false], [false; 3]]
        );
    }

    #[test]
    fn a_standing_is_one_short_line() {
        for (upper, left, line) in [
            (Some(100), Some(200), "searching: 96 to 100 moves, 12 s so far, up to about 3 min left"),
            (Some(96), None, "searching: 96 moves, 12 s so far"),
            (None, Some(9000), "searching: at least 96 moves, 12 s so far, about 2 h left in this pass"),
            (Some(300), Some(u64::MAX), "searching: 96 to 300 moves, 12 s so far, with years to go"),
        ] {
            let left = left.map(Duration::from_secs);
            assert_eq!(summary(&SearchBounds { lower: 96, upper, spent: Duration::from_secs(12), left }), line);
        }
    }
}
