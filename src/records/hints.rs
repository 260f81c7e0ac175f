//! Signs that a whole batch was read under the wrong options, each of which is told once, at its end.

use super::request::Request;
use crate::{
    advice::{ACTION_CODES, other_goals},
    puzzle::{board::Board, verdict::Review},
};

/// Fewer unsolvable boards than this say nothing of the goal.
const FEWEST_UNSOLVABLE: u64 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// Those that are valid.
    boards: u64,
    unsolvable: u64,
    /// Of one size, all unsolvable boards can reach the same goals, so one stands for them.
    first_unsolvable: Option<Board>,
    /// Answers that fail, but would solve their boards under the opposite notation.
    opposites: u64,
    /// The first named goal on which an answer ends in place of its own.
    other_goal: Option<&'static str>,
    has_action_codes: bool,
    /// Whether some unreadable reply has a final answer that could be extracted.
    pub has_final_answers: bool,
}

impl Hints {
    /// `example` gives one of the unsolvable boards.
    #[inline]
    pub fn count_boards(&mut self, boards: usize, unsolvable: usize, example: impl FnOnce() -> Option<Board>) {
        self.boards += boards as u64;
        self.unsolvable += unsolvable as u64;
        if self.first_unsolvable.is_none() && unsolvable > 0 {
            self.first_unsolvable = example();
        }
    }

    #[inline]
    pub fn count_review(&mut self, review: &Review) {
        self.opposites += u64::from(review.solves_if_opposite);
        self.other_goal = self.other_goal.or(review.other_goal);
        self.has_action_codes |= review.has_action_codes;
    }

    /// Adds those of a later stretch of the input.
    pub fn add(&mut self, later: &Hints) {
        self.count_boards(later.boards as usize, later.unsolvable as usize, || later.first_unsolvable.clone());
        self.opposites += later.opposites;
        self.other_goal = self.other_goal.or(later.other_goal);
        self.has_action_codes |= later.has_action_codes;
        self.has_final_answers |= later.has_final_answers;
    }

    pub fn messages(&self, request: &Request) -> Vec<String> {
        let mut messages = Vec::new();
        if request.goal_column.is_none() {
            messages.extend(self.on_the_goal(request));
        }
        if self.opposites > 0 {
            let plural = if self.opposites == 1 { "" } else { "s" };
            let advice = request.style.suggest_opposite(request.spell());
            messages.push(format!("{} failed answer{plural} would be right {advice}", self.opposites));
        }
        if self.has_final_answers {
            let option = request.option("extract");
            messages.push(format!("some unreadable replies have a final answer among other text: try {option}"));
        }
        if self.has_action_codes {
            // Those that happen to lack the blank's number have been taken for tiles.
            messages.push(format!("trust no verdict here: some answers look like {ACTION_CODES}"));
        }
        messages
    }

    fn on_the_goal(&self, request: &Request) -> Option<String> {
        if let Some(name) = self.other_goal {
            return Some(format!("some answers end on another goal: try {}", request.spell()("goal", Some(name))));
        }
        // Of boards whose tiles are shuffled at random, half are unsolvable under any goal.
        let is_most = self.unsolvable >= FEWEST_UNSOLVABLE && 5 * self.unsolvable >= 3 * self.boards;
        let goals = other_goals(self.first_unsolvable.as_ref().filter(|_| is_most)?, request.spell())?;
        Some(format!("{} of the {} boards are unsolvable for this goal: try {goals}", self.unsolvable, self.boards))
    }
}
