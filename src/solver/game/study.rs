//! Tightens a game's bounds: by a *glance* after each move, whose work is counted, or by thought, which is timed.

use std::time::Duration;

use crate::{
    engine::slide::alignment::TABLE_CELLS,
    error::Result,
    platform::clock::Deadline,
    puzzle::{
        board::Board,
        metric::Metric,
        moves::Move,
        outcome::{Effort, Outcome, Wants},
    },
    solver::{
        bounds,
        plan::{Engine, SlidePlan},
        query::Query,
        runtime::Limits,
        slide::WITHOUT_TABLES,
        task::Task,
    },
};

/// A glance searches for about a hundredth of a second. This is its work for single slides on up to 16 cells.
const GLANCE_SLIDING_NODES: u64 = 200_000;
/// On a larger board it has no tables, and a node takes longer.
const GLANCE_LARGE_SLIDING_NODES: u64 = 40_000;
/// Under other rules, the plan says how much work a second holds.
const GLANCES_IN_A_SECOND: u64 = 150;
/// A table for over 16 cells takes seconds to make, and cannot be left half done.
const WORTH_A_LARGE_TABLE: Duration = Duration::from_secs(20);

/// What is known of the way from a solvable board to the goal.
#[derive(Clone)]
pub(super) struct Prospect {
    pub lower: u32,
    pub route: Vec<Move>,
    /// The most with which this route, or one that it is the rest of, has been sought.
    pub effort: Option<Effort>,
}

impl Prospect {
    pub fn offer(&mut self, metric: Metric, route: &[Move]) {
        if metric.count(route) < metric.count(&self.route) {
            self.route = route.into();
        }
    }

    fn is_exact(&self, metric: Metric) -> bool {
        self.lower >= metric.count(&self.route)
    }

    fn learn(&mut self, metric: Metric, outcome: &Outcome) {
        if let Some(moves) = outcome.moves() {
            self.route = moves.into();
        }
        // A search that stops short of the route's length may say that it has ruled that out too.
        let lower = outcome.lower().map_or(0, |lower| lower.moves()).min(metric.count(&self.route));
        self.lower = self.lower.max(lower);
    }

    fn next_effort(&self) -> Option<Effort> {
        match self.effort {
            None => Some(Effort::Quick),
            Some(Effort::Quick) => Some(Effort::Normal),
            Some(Effort::Normal) => Some(Effort::Thorough),
            Some(Effort::Thorough) => None,
        }
    }
}

pub(super) struct Study<'a> {
    /// Its options set no limits.
    pub query: Query<'a>,
    pub board: &'a Board,
}

impl Study<'_> {
    /// `None` if the board has no solution.
    pub fn first_glance(&self) -> Result<Option<Prospect>> {
        if self.query.target().can_solve(self.board) == Some(false) {
            return Ok(None);
        }
        let outcome = self.search(0, self.glance_limits(u32::MAX), &Deadline::new(None), false)?;
        let Some(lower) = outcome.lower() else { return Ok(None) };
        let route = match outcome.moves() {
            Some(moves) => moves.into(),
            None => self.query.route(self.board, Effort::Quick)?,
        };
        Ok(Some(Prospect { lower: lower.moves(), route, effort: Some(Effort::Quick) }))
    }

    pub fn glance(&self, prospect: &mut Prospect) -> Result<()> {
        let metric = self.query.metric();
        let endless = &Deadline::new(None);
        if !prospect.is_exact(metric) {
            let limits = self.glance_limits(metric.count(&prospect.route) - 1);
            prospect.learn(metric, &self.search(prospect.lower, limits, endless, false)?);
        }
        if prospect.effort.is_none() {
            self.seek_route(prospect, endless)?;
        }
        Ok(())
    }

    /// A short search may spare the routes. They get half of the time, and the search has whatever is left.
    pub fn think(&self, prospect: &mut Prospect, time: Duration) -> Result<()> {
        let eighth = time / 8;
        let first_search = Deadline::from_now(eighth);
        let routes = Deadline::from_now(eighth + 4 * eighth);
        let whole = Deadline::from_now(time);
        let metric = self.query.metric();
        let search = |prospect: &mut Prospect, deadline: &Deadline, may_make_table: bool| {
            if !prospect.is_exact(metric) && !deadline.has_passed() {
                let limits = Limits { moves: metric.count(&prospect.route) - 1, nodes: None };
                prospect.learn(metric, &self.search(prospect.lower, limits, deadline, may_make_table)?);
            }
            Ok(())
        };
        search(prospect, &first_search, time >= WORTH_A_LARGE_TABLE)?;
        while self.seek_route(prospect, &routes)? {}
        search(prospect, &whole, false)
    }

    fn glance_limits(&self, farthest: u32) -> Limits {
        let nodes = match &self.query.plan.engine {
            Engine::Relabel(plan) => plan.nodes_in_a_second() / GLANCES_IN_A_SECOND,
            _ if self.board.size().cells() > TABLE_CELLS => GLANCE_LARGE_SLIDING_NODES,
            Engine::Slide(_) | Engine::Shift(_) => GLANCE_SLIDING_NODES,
        };
        Limits { moves: farthest, nodes: Some(nodes) }
    }

    fn search(&self, lower: u32, limits: Limits, deadline: &Deadline, may_make_table: bool) -> Result<Outcome> {
        let Query { runtime, plan, .. } = self.query;
        let is_thought = limits.nodes.is_none();
        let task = &Task {
            runtime,
            asked: self.board,
            deadline,
            limits,
            wants: Wants::MOVES,
            takes_any_moves: is_thought,
            proved: lower as u16,
        };
        let has_table = |best| runtime.store.peek(best).is_some() || runtime.store.is_stored(best);
        let goes_without_tables = |slide: &SlidePlan| {
            let may_use_table = is_thought && (may_make_table || slide.table().is_some_and(has_table));
            slide.goal.size().cells() > TABLE_CELLS && !may_use_table
        };
        match &plan.engine {
            Engine::Slide(slide) if goes_without_tables(slide) => {
                slide.search_in(&WITHOUT_TABLES, task, &plan.numbered(self.board))
            }
            _ => self.query.look_up_or_search(self.board, task.wants, || *task),
        }
    }

    /// Routes with the next effort, if there is a use for that, and says whether it ended in time.
    fn seek_route(&self, prospect: &mut Prospect, deadline: &Deadline) -> Result<bool> {
        let metric = self.query.metric();
        let Some(effort) = prospect.next_effort().filter(|_| !prospect.is_exact(metric)) else { return Ok(false) };
        let Query { runtime, plan, .. } = self.query;
        let found = runtime.run_until(deadline, |machine| bounds::route(machine, plan, self.board, effort))?;
        let Some(route) = found else { return Ok(false) };
        prospect.offer(metric, &route);
        prospect.effort = Some(effort);
        Ok(true)
    }
}
