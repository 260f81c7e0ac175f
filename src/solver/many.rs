//! Answers a group of boards, of any kinds and goals, on one thread. Batches and lists are both made of such groups.

use std::sync::Arc;

use super::{handle::Solver, plan::Plan, query::Query};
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

    /// Fills in an outcome for each of up to [`GROUP_BOARDS`](super::backend::interface::GROUP_BOARDS) boards.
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
