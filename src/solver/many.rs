//! Answers many boards, of any kinds and goals: in groups on one thread, or as a list on every core.

use std::sync::Arc;

use super::{
    handle::Solver,
    plan::Plan,
    query::{Cost, GROUP_BOARDS, Query},
};
use crate::{
    error::Result,
    puzzle::{
        board::Board,
        goal::Goal,
        invalid::InvalidBoard,
        outcome::{Outcome, Wants},
    },
};

/// Finds the plans for a run of boards. Most share the plan of the board before.
pub(crate) struct Planner<'a> {
    solver: &'a Solver,
    plans: Vec<Arc<Plan>>,
    /// The goal that the last plan was made for, unless that is the solver's.
    last_goal: Option<Goal>,
}

/// One of a [`Planner`]'s plans, until it starts another group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlanNumber(usize);

impl<'a> Planner<'a> {
    pub fn new(solver: &'a Solver) -> Planner<'a> {
        Planner { solver, plans: Vec::new(), last_goal: None }
    }

    /// Forgets all but the last plan.
    #[cfg(feature = "cli")]
    pub fn start_group(&mut self) {
        self.plans.drain(..self.plans.len().saturating_sub(1));
    }

    /// `goal` is the board's own, if it has one.
    #[inline]
    pub fn choose(&mut self, board: &Board, goal: Option<&Goal>) -> Result<PlanNumber, InvalidBoard> {
        let is_as_before = self.last_goal.as_ref() == goal && self.plans.last().is_some_and(|plan| plan.suits(board));
        if !is_as_before {
            self.plans.push(match goal {
                Some(goal) => self.solver.plan_for(goal, board)?,
                None => self.solver.plan(board)?,
            });
            self.last_goal = goal.cloned();
        }
        Ok(PlanNumber(self.plans.len() - 1))
    }

    /// Takes a plan that is for the solver's own goal.
    #[cfg(feature = "cli")]
    pub fn adopt(&mut self, plan: &Arc<Plan>) -> PlanNumber {
        self.plans.push(plan.clone());
        self.last_goal = None;
        PlanNumber(self.plans.len() - 1)
    }

    pub fn plan(&self, number: PlanNumber) -> &Arc<Plan> {
        &self.plans[number.0]
    }

    pub fn query(&self, number: PlanNumber) -> Query<'_> {
        self.solver.query(self.plan(number))
    }

    /// Fills in an outcome for each of up to [`GROUP_BOARDS`] boards.
    pub fn answer<'b>(
        &self,
        boards: impl Iterator<Item = (PlanNumber, &'b Board)> + Clone,
        wants: Wants,
        mut outcomes: &mut [Outcome],
    ) -> Result<()> {
        let mut boards = boards.peekable();
        while let Some(&(plan, _)) = boards.peek() {
            let length = boards.clone().take_while(|&(other, _)| other == plan).count();
            let run = boards.by_ref().take(length).map(|(_, board)| board);
            let own = outcomes.split_off_mut(..length).expect("there is an outcome for each board");
            self.query(plan).answer_group(run, wants, own)?;
        }
        Ok(())
    }
}

/// A board, and its goal unless that is the solver's.
pub(crate) type Case<'a> = (&'a Board, Option<&'a Goal>);

impl Solver {
    /// Answers `count` cases on every core. Stretches of them are answered in order, and `collect` adds each outcome
    /// to its stretch's result. Returns the results up to the first failure, and that failure.
    pub(crate) fn answer_cases<'a, T: Default + Send>(
        &self,
        count: usize,
        case: impl Fn(usize) -> Case<'a> + Sync,
        wants: Wants,
        collect: impl Fn(&mut T, usize, &Outcome) -> Result<()> + Sync,
    ) -> (Vec<T>, Result<()>) {
        let answer_stretch = |first: usize, length: usize, result: &mut T| {
            self.runtime.control.go_on()?;
            let numbers = first..count.min(first + length);
            let mut planner = Planner::new(self);
            let mut boards = Vec::with_capacity(numbers.len());
            for number in numbers.clone() {
                let (board, goal) = case(number);
                boards.push((planner.choose(board, goal).map_err(|error| error.at(format!("board {number}")))?, board));
            }
            let mut outcomes = vec![Outcome::Unsolvable; boards.len()];
            planner.answer(boards.iter().copied(), wants, &mut outcomes)?;
            numbers.zip(&outcomes).try_for_each(|(number, outcome)| collect(result, number, outcome))
        };
        // The first case opens its table, which shows how much work the others are likely to be.
        let mut results = vec![T::default()];
        if let Err(error) = answer_stretch(0, 1, &mut results[0]) {
            return (results, Err(error));
        }
        let length = if count > 1 && self.needs_search(case(0), wants) { 1 } else { GROUP_BOARDS };
        results.resize_with(1 + count.saturating_sub(1).div_ceil(length), T::default);
        let outcome = self.runtime.store.cores.for_each(results[1..].iter_mut().enumerate(), |(stretch, result)| {
            answer_stretch(1 + stretch * length, length, result).map_err(|error| (stretch, error))
        });
        if let Err((stretch, _)) = outcome {
            results.truncate(stretch + 2);
        }
        (results, outcome.map_err(|(_, error)| error))
    }

    fn needs_search(&self, (board, goal): Case, wants: Wants) -> bool {
        let mut planner = Planner::new(self);
        planner.choose(board, goal).is_ok_and(|plan| planner.query(plan).cost(board, wants) == Cost::Search)
    }
}
