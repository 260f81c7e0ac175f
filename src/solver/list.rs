//! Answers a list of boards on every core: the library's, a contest's, or the rows of an array.

use std::{borrow::Cow, ops::Range};

use super::{backend::interface::GROUP_BOARDS, handle::Solver, many::Planner, query::Cost};
use crate::{
    error::{Error, Result},
    puzzle::{
        board::Board,
        goal::Goal,
        invalid::InvalidBoard,
        outcome::{Outcome, Wants},
    },
};

/// This many show whether the cases take long enough to be shared out one by one.
const CASES_TRIED: usize = 16;

pub(crate) struct Case<'a> {
    pub board: Cow<'a, Board>,
    /// `None` if the goal is the solver's.
    pub goal: Option<Cow<'a, Goal>>,
}

pub(crate) trait Cases: Sync {
    fn count(&self) -> usize;

    fn read(&self, numbers: Range<usize>) -> impl Iterator<Item = Result<Case<'_>, InvalidBoard>>;

    /// What a message calls this one.
    fn name(&self, number: usize) -> String {
        format!("board {number}")
    }
}

impl Cases for [Board] {
    fn count(&self) -> usize {
        self.len()
    }

    fn read(&self, numbers: Range<usize>) -> impl Iterator<Item = Result<Case<'_>, InvalidBoard>> {
        self[numbers].iter().map(|board| Ok(Case { board: Cow::Borrowed(board), goal: None }))
    }
}

impl Solver {
    /// Threads take *stretches* of the cases in order, and `collect` adds each outcome to its stretch's result. Returns
    /// the results up to the first failure, and that failure.
    pub(crate) fn answer_cases<T: Default + Send>(
        &self,
        cases: &(impl Cases + ?Sized),
        wants: Wants,
        collect: impl Fn(&mut T, usize, &Board, &Outcome) -> Result<()> + Sync,
    ) -> (Vec<T>, Result<()>) {
        let count = cases.count();
        let answer = |numbers: Range<usize>, result: &mut T| {
            self.answer_stretch(cases, numbers, wants, |number, board, outcome| collect(result, number, board, outcome))
        };
        // The first case opens its table, which shows how much work the others are likely to be.
        let mut results = vec![T::default()];
        if let Err(error) = answer(0..count.min(1), &mut results[0]) {
            return (results, Err(error));
        }
        let length = if self.needs_search(cases, wants) { 1 } else { GROUP_BOARDS };
        results.resize_with(1 + count.saturating_sub(1).div_ceil(length), T::default);
        let outcome = self.runtime.store.cores.for_each(results[1..].iter_mut().enumerate(), |(stretch, result)| {
            let first = 1 + stretch * length;
            answer(first..count.min(first + length), result).map_err(|error| (stretch, error))
        });
        if let Err((stretch, _)) = outcome {
            results.truncate(stretch + 2);
        }
        (results, outcome.map_err(|(_, error)| error))
    }

    /// The cases before a bad one are answered, so that the first failure is the one that is reported.
    fn answer_stretch(
        &self,
        cases: &(impl Cases + ?Sized),
        numbers: Range<usize>,
        wants: Wants,
        mut visit: impl FnMut(usize, &Board, &Outcome) -> Result<()>,
    ) -> Result<()> {
        self.runtime.control.go_on()?;
        let mut planner = Planner::new(self);
        let mut planned = Vec::with_capacity(numbers.len());
        let reading = numbers.clone().zip(cases.read(numbers.clone())).try_for_each(|(number, case)| {
            let placed = |error: InvalidBoard| Error::from(error.at(cases.name(number)));
            let Case { board, goal } = case.map_err(placed)?;
            planned.push((planner.choose(&board, goal.as_deref()).map_err(placed)?, board));
            Ok(())
        });
        let mut outcomes = vec![Outcome::Unsolvable; planned.len()];
        planner.answer(planned.iter().map(|(plan, board)| (*plan, &**board)), wants, &mut outcomes)?;
        for (number, ((_, board), outcome)) in numbers.zip(planned.iter().zip(&outcomes)) {
            visit(number, board, outcome)?;
        }
        reading
    }

    /// Whether any of the first few does.
    fn needs_search(&self, cases: &(impl Cases + ?Sized), wants: Wants) -> bool {
        let mut planner = Planner::new(self);
        cases.read(0..cases.count().min(CASES_TRIED)).flatten().any(|Case { board, goal }| {
            let plan = planner.choose(&board, goal.as_deref());
            plan.is_ok_and(|plan| planner.query(plan).cost(&board, wants) == Cost::Search)
        })
    }
}
