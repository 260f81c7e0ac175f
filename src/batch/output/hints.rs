//! Signs that a whole batch was read under the wrong options, each of which is told once.

use crate::{
    batch::request::Request,
    puzzle::{board::Board, invalid::OptionSpelling},
    session::advice::{ACTION_CODES, other_goals},
    solver::review::Misreading,
};

/// Fewer unsolvable boards than this say nothing of the goal.
const FEWEST_UNSOLVABLE: u64 = 3;
const FEWEST_EXHAUSTED: u64 = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// The number of valid boards.
    boards: u64,
    unsolvable: u64,
    /// The number of boards that were given the whole default search in vain.
    pub exhausted: u64,
    /// Of one size, all unsolvable boards can reach the same goals, so one stands for them.
    first_unsolvable: Option<Board>,
    /// Each way in which some answers may have been misread, and how many. The first to be met comes first.
    misreadings: Vec<(Misreading, u64)>,
}

impl Hints {
    /// Counts some boards, and the unsolvable ones among them. `example` gives one of the unsolvable boards.
    #[inline]
    pub fn count_boards(&mut self, boards: usize, unsolvable: usize, example: impl FnOnce() -> Option<Board>) {
        self.boards += boards as u64;
        self.unsolvable += unsolvable as u64;
        if self.first_unsolvable.is_none() && unsolvable > 0 {
            self.first_unsolvable = example();
        }
    }

    pub fn count_misreadings(&mut self, misreading: Misreading, answers: u64) {
        match self.misreadings.iter_mut().find(|(other, _)| *other == misreading) {
            Some((_, count)) => *count += answers,
            None => self.misreadings.push((misreading, answers)),
        }
    }

    /// Adds the counts of a later stretch of the input.
    pub fn add(&mut self, later: &Hints) {
        self.count_boards(later.boards as usize, later.unsolvable as usize, || later.first_unsolvable.clone());
        self.exhausted += later.exhausted;
        for &(misreading, answers) in &later.misreadings {
            self.count_misreadings(misreading, answers);
        }
    }

    /// The hint that most boards are too far. Unlike the other hints, it is worth saying as soon as it is true, since
    /// the batch may have hours to go.
    pub fn on_failed_searches(&self, spell: OptionSpelling) -> Option<String> {
        let are_most = self.exhausted >= FEWEST_EXHAUSTED && 2 * self.exhausted > self.boards - self.unsolvable;
        let option = || spell("max_distance", Some("0"));
        are_most.then(|| {
            format!(
                "most boards are too far for the exact search, which takes a second or so each; {} skips it",
                option()
            )
        })
    }

    pub fn messages(&self, request: &Request) -> Vec<String> {
        let mut messages = Vec::new();
        if request.goal_column.is_none() {
            messages.extend(self.on_the_goal(request));
        }
        for &(misreading, answers) in &self.misreadings {
            messages.push(match misreading {
                Misreading::Notation(other) => {
                    let plural = if answers == 1 { "" } else { "s" };
                    format!("{answers} failed answer{plural} would be right {}", other.suggestion(request.spell()))
                }
                Misreading::Prose => {
                    let option = request.option("extract");
                    format!("some unreadable replies have a final answer among other text: try {option}")
                }
                // Those that happen to lack the blank's number have been taken for tiles.
                Misreading::ActionCodes => format!("trust no verdict here: some answers look like {ACTION_CODES}"),
                Misreading::Goal(_) => continue,
            });
        }
        messages
    }

    fn on_the_goal(&self, request: &Request) -> Option<String> {
        for (misreading, _) in &self.misreadings {
            if let Misreading::Goal(name) = misreading {
                return Some(format!("some answers end on another goal: try {}", request.spell()("goal", Some(name))));
            }
        }
        // Of boards whose tiles are shuffled at random, half are unsolvable under any goal.
        let is_most = self.unsolvable >= FEWEST_UNSOLVABLE && 5 * self.unsolvable >= 3 * self.boards;
        let goals = other_goals(self.first_unsolvable.as_ref().filter(|_| is_most)?, request.spell())?;
        Some(format!("{} of the {} boards are unsolvable for this goal: try {goals}", self.unsolvable, self.boards))
    }
}
