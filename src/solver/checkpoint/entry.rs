//! One board's entries: their keys, their words, and when they are written.

use std::{
    fmt::Write,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::file::{CheckpointFile, push_numbers};
use crate::{
    engine::search::progress::{Keeper, Progress},
    error::Result,
    platform::clock,
    puzzle::{
        metric::Metric,
        moves::{Move, Run},
        outcome::{Bounds, Distance, Outcome, Solution},
        target::Target,
        words::{WordReader, WordWriter},
    },
    solver::{
        budget::Budget,
        driver::{Driver, Knowledge, Stage},
    },
};

/// A quicker board takes about as long to recall as to solve again.
const WORTH_AN_ENTRY: Duration = Duration::from_micros(10);
/// A search's progress is first saved after this long, and then after twice as long each time, up to the longest spell.
const FIRST_SPELL: Duration = Duration::from_millis(250);
const LONGEST_SPELL: Duration = Duration::from_secs(3);

const SOLVED: u32 = 0;
const UNSOLVABLE: u32 = 1;
const UNSUPPORTED: u32 = 2;
const TIMEOUT: u32 = 3;

impl CheckpointFile {
    /// As [`Driver::tighten`], from whatever an earlier run found of this board.
    pub(in crate::solver) fn tighten(&self, driver: &Driver, known: &mut Knowledge, budget: &Budget) -> Result<()> {
        let lower = known.outcome.lower().map_or(0, Distance::moves);
        let outcome_key = || format!("{} {}", board_key(driver), question_key(driver, budget, lower));
        let has_endless_search = budget.search.is_some_and(|work| work.nodes.is_none());
        if self.has_earlier_entries() {
            if let Some(words) = self.get(&outcome_key()) {
                known.outcome = read_outcome(&mut WordReader::new(&words));
                return Ok(());
            }
            if has_endless_search && let Some(words) = self.get(&progress_key(driver)) {
                known.progress = Progress::read(&mut WordReader::new(&words));
                // Only a long search has its progress saved.
                known.stage = Stage::Library;
            }
        }
        let started = clock::now();
        let keeper = ProgressKeeper { file: self, driver, started, due_at: nanos(started + FIRST_SPELL).into() };
        let tightened = driver.tighten(known, &Budget { keeper: Some(&keeper), ..*budget });
        let time = clock::now() - started;
        // A later run with more time, or other fields, goes on from here.
        if has_endless_search && time >= FIRST_SPELL {
            keeper.keep(&known.progress);
        }
        if tightened.is_ok() && time >= WORTH_AN_ENTRY {
            self.put(&outcome_key(), &write_outcome(&known.outcome), time, &driver.runtime.control);
        }
        tightened
    }
}

struct ProgressKeeper<'a> {
    file: &'a CheckpointFile,
    driver: &'a Driver<'a>,
    started: Duration,
    /// In nanoseconds on the clock.
    due_at: AtomicU64,
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}

impl Keeper for ProgressKeeper<'_> {
    fn is_due(&self) -> bool {
        nanos(clock::now()) >= self.due_at.load(Relaxed)
    }

    fn keep(&self, progress: &Progress) {
        let mut words = WordWriter::default();
        progress.write(&mut words);
        self.file.put(&progress_key(self.driver), &words.0, FIRST_SPELL, &self.driver.runtime.control);
        let now = clock::now();
        self.due_at.store(nanos(now + LONGEST_SPELL.min(now - self.started)), Relaxed);
    }
}

/// The rules, and the goal and the board as the classes of their tiles. Those are all that an answer depends on.
fn board_key(&Driver { plan, board, .. }: &Driver) -> String {
    let puzzle = if board.slide().is_some() { "slide" } else { "shift" };
    let metric = if plan.metric == Metric::Single { "single" } else { "multi" };
    let mut key = String::with_capacity(160);
    _ = write!(key, "{puzzle} {} {metric} order ", board.size());
    plan.order.directions.iter().for_each(|&direction| _ = write!(key, "{}", Move::from(direction)));
    key.push_str(" goal ");
    match &plan.target {
        Target::Slide(goal) => {
            push_numbers(&mut key, goal.cells().iter().map(|&tile| tile.into()));
            key.push_str(" board ");
            push_numbers(&mut key, board.cells().into_iter().flatten().map(|&tile| tile.into()));
        }
        Target::Classes(goal) => {
            const ANY: u32 = 256;
            push_numbers(&mut key, goal.wanted.iter().map(|class| class.map_or(ANY, u32::from)));
            if !goal.walls.is_empty() {
                key.push_str(" walled");
            }
            key.push_str(" classes ");
            push_numbers(&mut key, goal.classes_of(board).into_iter().map(u32::from));
        }
        Target::Colours => _ = write!(key, "colours board {board}"),
    }
    key
}

fn progress_key(driver: &Driver) -> String {
    board_key(driver) + " progress"
}

/// All of a budget that can change an outcome.
fn question_key(driver: &Driver, budget: &Budget, lower: u32) -> String {
    let Budget { wants, takes_any_moves, search, farthest, effort, .. } = *budget;
    let is_limited = search.is_some_and(|work| work.nodes.is_some());
    let flags =
        [wants.moves, wants.next, wants.count, wants.route, wants.lower, takes_any_moves, search.is_some(), is_limited];
    let flags = flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u32::from(flag));
    let mut key = String::from("asked ");
    push_numbers(&mut key, [flags, effort as u32, lower].into_iter());
    if farthest < u32::MAX {
        _ = write!(key, " within {farthest}");
    }
    if let Some(limit) = driver.runtime.time_limit {
        _ = write!(key, " in {}", limit.as_micros());
    }
    key
}

fn write_outcome(outcome: &Outcome) -> Vec<u32> {
    let mut words = WordWriter::default();
    match outcome {
        Outcome::Unsolvable => words.number(UNSOLVABLE),
        Outcome::Solved(Solution { distance, moves, other_route, next, count, has_timed_out }) => {
            words.number(SOLVED);
            words.number(distance.moves());
            words.moves(moves.as_deref());
            words.moves(other_route.as_deref());
            words.list(next.as_deref(), |words, run| {
                words.step(&run.step);
                words.number(run.times);
            });
            words.list(count.as_ref().map(std::slice::from_ref), |words, &count| words.long(count));
            words.number(*has_timed_out);
        }
        Outcome::Unsupported(bounds) | Outcome::Timeout(bounds) => {
            words.number(if matches!(outcome, Outcome::Timeout(_)) { TIMEOUT } else { UNSUPPORTED });
            words.number(bounds.lower.moves());
            words.moves(bounds.route.as_deref());
            words.number(bounds.upper.map_or(0, |upper| upper + 1));
            words.number(bounds.is_exhausted);
        }
    }
    words.0
}

fn read_outcome(words: &mut WordReader) -> Outcome {
    let bounds = |words: &mut WordReader| Bounds {
        lower: (words.number() as u16).into(),
        route: words.moves(),
        upper: words.number().checked_sub(1),
        is_exhausted: words.flag(),
    };
    match words.number() {
        SOLVED => Outcome::Solved(Solution {
            distance: (words.number() as u16).into(),
            moves: words.moves().map(|moves| moves.into_iter().collect()),
            other_route: words.moves(),
            next: words
                .list(|words| Run { step: words.step(), times: words.number() as u8 })
                .map(|runs| runs.into_iter().collect()),
            count: words.list(WordReader::long).map(|count| count[0]),
            has_timed_out: words.flag(),
        }),
        UNSUPPORTED => Outcome::Unsupported(bounds(words)),
        TIMEOUT => Outcome::Timeout(bounds(words)),
        _ => Outcome::Unsolvable,
    }
}
