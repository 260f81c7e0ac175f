//! Follows a plan: sends each board to whatever answers it. This is the only place that does.

use std::{sync::Arc, time::Duration};

use arrayvec::ArrayVec;

use super::plan::{Engine, Plan};
use crate::{
    engine::{
        halt::Halt,
        shift::{
            goal_test::could_be_solved,
            search::{answer_from_table, answer_live},
        },
        slide::{
            alignment::Alignment,
            complete::{lookup::Lookup, packed::PackedPaths},
            search::Search,
        },
    },
    error::{Error, Result},
    platform::{clock::Deadline, control::Control},
    puzzle::{
        board::{Board, Puzzle},
        goal::Target,
        outcome::{Outcome, Solution, Wants},
        regions::ShiftGoal,
        shift::ShiftBoard,
        size::Size,
        slide::SlideBoard,
    },
    store::{catalogue::TableId, open::OpenTable, tables::TableStore},
    table::fault::Damage,
};

/// Boards that are looked up together, so that their waits for memory overlap.
pub(crate) const GROUP_BOARDS: usize = 128;

/// What a query runs on.
#[derive(Clone)]
pub(super) struct Runtime {
    pub store: Arc<TableStore>,
    pub control: Control,
    pub time_limit: Option<Duration>,
}

/// Questions about one board and the boards around it, under one time limit. Every board must suit the plan.
pub(crate) struct Query<'a> {
    runtime: &'a Runtime,
    plan: &'a Plan,
    deadline: Deadline,
}

/// How long a board may take, as far as can be told without loading anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// A few look-ups.
    Instant,
    /// Tens of microseconds.
    Scan,
    /// Any time at all.
    Search,
}

impl<'a> Query<'a> {
    pub(super) fn new(runtime: &'a Runtime, plan: &'a Plan) -> Query<'a> {
        Query { runtime, plan, deadline: Deadline::new(runtime.time_limit) }
    }

    pub fn target(&self) -> &'a Target {
        &self.plan.target
    }

    pub fn cost(&self, board: &Board) -> Cost {
        match self.plan.engine {
            _ if self.has_complete_table() || self.at_sight(board).is_some() => Cost::Instant,
            Engine::Shift(_) if self.runtime.store.peek(TableId::Shift).is_some() => Cost::Scan,
            _ => Cost::Search,
        }
    }

    fn has_complete_table(&self) -> bool {
        let Engine::Slide(alignment) = &self.plan.engine else { return false };
        self.runtime.store.peek(TableId::best(alignment.shape)).is_some_and(OpenTable::is_complete)
    }

    /// The outcome, if it takes no table.
    fn at_sight(&self, board: &Board) -> Option<Outcome> {
        match (&board.0, &self.plan.target) {
            (Puzzle::Slide(board), Target::Slide(goal)) if !board.can_reach(goal) => Some(Outcome::Unsolvable),
            (Puzzle::Shift(board), Target::Shift(goal)) if !could_be_solved(board, *goal) => Some(Outcome::Unsolvable),
            _ => matches!(self.plan.engine, Engine::Parity).then_some(Outcome::Unsupported),
        }
    }

    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Outcome> {
        // A complete table tells an unsolvable board faster, but none is built just for that.
        if !self.has_complete_table()
            && let Some(outcome) = self.at_sight(board)
        {
            return Ok(outcome);
        }
        match (&self.plan.engine, &board.0) {
            (Engine::Slide(alignment), Puzzle::Slide(board)) => self.slide(alignment, board, wants),
            (Engine::Shift(goal), Puzzle::Shift(board)) => self.shift(*goal, board, wants),
            _ => unreachable!("a plan is made for its board"),
        }
    }

    fn slide(&self, alignment: &Alignment, board: &SlideBoard, wants: Wants) -> Result<Outcome> {
        let (Runtime { store, control, .. }, order) = (self.runtime, self.plan.order);
        store.with(TableId::best(alignment.shape), control, |open| {
            let Some(patterns) = &open.patterns else {
                let mut outcome = Outcome::Unsolvable;
                let lookup = Lookup::new(&open.table, alignment, order, store.kernel);
                lookup.answer(&[board.small()], wants, std::slice::from_mut(&mut outcome))?;
                return Ok(outcome);
            };
            let go_on = &|| {
                store.note_effort(open, control);
                self.go_on()
            };
            let (kernel, cores) = (store.kernel, &store.cores);
            let search = Search { table: &open.table, patterns, alignment, order, kernel, cores, go_on };
            match search.answer(&board.small(), wants) {
                Err(Halt::Timeout) => Ok(Outcome::Timeout),
                found => found.map(Outcome::Solved),
            }
        })
    }

    fn go_on(&self) -> Result<(), Halt> {
        if self.runtime.control.is_cancelled() {
            Err(Halt::Cancelled)
        } else if self.deadline.has_passed() {
            Err(Halt::Timeout)
        } else {
            Ok(())
        }
    }

    fn shift(&self, goal: ShiftGoal, board: &ShiftBoard, wants: Wants) -> Result<Outcome> {
        let Runtime { store, control, .. } = self.runtime;
        if !store.uses_files() {
            return control.go_on().map(|()| answer_live(&store.cores, board, goal, wants, store.kernel));
        }
        store
            .with(TableId::Shift, control, |open| Ok(answer_from_table(&open.table, board, goal, wants, store.kernel)?))
    }

    /// As [`Query::answer`] for up to [`GROUP_BOARDS`] boards, each under a time limit of its own.
    pub fn answer_group<'b>(
        &self,
        boards: impl Iterator<Item = &'b Board>,
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        if !self.has_complete_table() {
            for (board, outcome) in boards.zip(outcomes) {
                *outcome = Query::new(self.runtime, self.plan).answer(board, wants)?;
            }
            return Ok(());
        }
        let cells: ArrayVec<_, GROUP_BOARDS> = boards.filter_map(Board::slide).map(SlideBoard::small).collect();
        match self.plan.packed.get() {
            Some(Some(paths)) if !wants.next && !wants.count => paths.answer::<GROUP_BOARDS>(&cells, outcomes),
            _ => _ = self.look_up(|lookup| lookup.answer(&cells, wants, outcomes))?,
        }
        Ok(())
    }

    /// Runs `work` on the plan's complete table. `None` if its boards are answered in another way.
    pub(super) fn look_up<T>(&self, mut work: impl FnMut(&Lookup) -> Result<T, Damage>) -> Result<Option<T>> {
        let Runtime { store, control, .. } = self.runtime;
        let Engine::Slide(alignment) = &self.plan.engine else { return Ok(None) };
        let best @ TableId::Complete(_) = TableId::best(alignment.shape) else { return Ok(None) };
        store.with(best, control, |open| {
            if !open.is_complete() {
                return Ok(None);
            }
            Ok(Some(work(&Lookup::new(&open.table, alignment, self.plan.order, store.kernel))?))
        })
    }

    /// For a 3×3 plan that is about to answer very many boards, works out every solution, which takes a few
    /// milliseconds. If the table fails, the next answer reports that.
    pub fn pack_paths(&self) -> Option<&'a PackedPaths> {
        let is_eight_puzzle = matches!(self.target(), Target::Slide(goal) if goal.size() == Size::THREE_BY_THREE);
        let pack = || self.look_up(PackedPaths::new).ok().flatten().flatten();
        if is_eight_puzzle { self.plan.packed.get_or_init(pack).as_ref() } else { None }
    }

    /// As [`Query::answer`], but `None` is an unsolvable board, and any other that is not solved is an error.
    pub fn solve(&self, board: &Board, wants: Wants) -> Result<Option<Solution>> {
        match self.answer(board, wants)? {
            Outcome::Solved(solution) => Ok(Some(solution)),
            other => why_unanswered(&other, board).map_or(Ok(None), Err),
        }
    }

    /// Visits every shortest solution, in move order, after the moves in `path`.
    #[cfg(feature = "cli")]
    pub fn solutions(
        &self,
        board: &Board,
        path: &mut Vec<crate::Move>,
        visit: &mut dyn FnMut(&[crate::Move]) -> Result<()>,
    ) -> Result<()> {
        let Some(solution) = self.solve(board, Wants::NEXT)? else { return Ok(()) };
        if solution.distance.moves() == 0 {
            return visit(path);
        }
        for step in solution.next.unwrap_or_default() {
            if let Some(next) = board.after(step)
                && path.len() < crate::puzzle::moves::LONGEST_PATH
            {
                path.push(step);
                self.solutions(&next, path, visit)?;
                path.pop();
            }
        }
        Ok(())
    }
}

/// The error for an outcome that neither solves the board nor shows it to be unsolvable.
pub(crate) fn why_unanswered(outcome: &Outcome, board: &Board) -> Option<Error> {
    match outcome {
        Outcome::Solved(_) | Outcome::Unsolvable => None,
        Outcome::Unsupported => Some(Error::Unsupported(board.size())),
        Outcome::Timeout => Some(Error::Timeout),
    }
}
