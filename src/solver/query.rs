//! Follows a plan: sends each board to whatever answers it. This is the only place that does.

use arrayvec::ArrayVec;

use super::{
    plan::Plan,
    runtime::{Limits, Runtime},
    stages::Task,
};
use crate::{
    engine::{
        shift::{
            goal_test::could_be_solved,
            search::{answer_from_table, answer_live},
        },
        slide::{
            alignment::TABLE_CELLS,
            complete::{lookup::Lookup, packed::PackedPaths},
        },
    },
    error::{Error, Result},
    platform::clock::Deadline,
    puzzle::{
        board::{Board, Puzzle},
        goal::Target,
        outcome::{Bounds, Distance, MaxDistance, Outcome, Solution, Wants},
        regions::ShiftGoal,
        shift::ShiftBoard,
        size::Size,
        slide::SlideBoard,
    },
    store::{catalogue::TableId, open::OpenTable},
    table::fault::Damage,
};

/// Boards that are looked up together, so that their waits for memory overlap.
pub(crate) const GROUP_BOARDS: usize = 128;

/// A board that has a pattern table is usually solved in microseconds if its Manhattan distance is no more than this.
const NEAR: u16 = 25;

/// Questions about one board and the boards around it, under one time limit. Every board must suit the plan.
pub(crate) struct Query<'a> {
    pub(super) runtime: &'a Runtime,
    plan: &'a Plan,
    deadline: Deadline,
}

/// How long a board may take, as far as can be told without loading anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// A few look-ups.
    Instant,
    /// Usually microseconds.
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

    pub fn cost(&self, board: &Board, wants: Wants) -> Cost {
        let store = &self.runtime.store;
        match (&board.0, &self.plan.target) {
            (_, Target::Slide(_)) if wants.bounds() && self.may_stop_short() => Cost::Search,
            _ if self.has_complete_table() || self.at_sight(board, u32::MAX).is_some() => Cost::Instant,
            (Puzzle::Slide(board), Target::Slide(goal)) => {
                let has_table = goal.size().cells() <= TABLE_CELLS
                    && self.plan.table().is_some_and(|best| store.peek(best).is_some());
                if has_table && self.plan.searching(goal).manhattan.distance(board) <= NEAR {
                    Cost::Scan
                } else {
                    Cost::Search
                }
            }
            _ if store.peek(TableId::Shift).is_some() => Cost::Scan,
            _ => Cost::Search,
        }
    }

    fn may_stop_short(&self) -> bool {
        self.limits(u32::MAX).moves < u32::MAX || self.runtime.time_limit.is_some() && !self.has_complete_table()
    }

    /// Those of a sliding plan, cut to `farthest` moves. A shift board always finishes.
    fn limits(&self, farthest: u32) -> Limits {
        let Target::Slide(goal) = &self.plan.target else { return Limits { moves: farthest, nodes: None } };
        let limits = self.runtime.limits(goal.size());
        Limits { moves: limits.moves.min(farthest), ..limits }
    }

    /// The outcome, if it takes no table and no search.
    fn at_sight(&self, board: &Board, farthest: u32) -> Option<Outcome> {
        match (&board.0, &self.plan.target) {
            (Puzzle::Slide(board), Target::Slide(goal)) if !board.can_reach(goal) => Some(Outcome::Unsolvable),
            (Puzzle::Slide(board), Target::Slide(goal)) => {
                // With no bound, no board is too far.
                let moves = Some(self.limits(farthest).moves).filter(|&moves| moves < u32::MAX)?;
                let at_least = Distance::from(self.plan.searching(goal).manhattan.distance(board));
                (at_least.moves() > moves).then_some(Outcome::Unsupported(Bounds::at_least(at_least)))
            }
            (Puzzle::Shift(board), Target::Shift(goal)) => {
                (!could_be_solved(board, *goal)).then_some(Outcome::Unsolvable)
            }
            _ => None,
        }
    }

    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Outcome> {
        let mut outcome = self.answer_within(board, wants, u32::MAX)?;
        self.add_bounds(board, wants, &mut outcome)?;
        Ok(outcome)
    }

    /// Adds a route and a better lower bound, as wanted, to the outcome of a sliding board that has not been solved.
    pub fn add_bounds(&self, board: &Board, wants: Wants, outcome: &mut Outcome) -> Result<()> {
        let (Outcome::Unsupported(bounds) | Outcome::Timeout(bounds)) = outcome else { return Ok(()) };
        let (Puzzle::Slide(slide), Target::Slide(goal)) = (&board.0, &self.plan.target) else { return Ok(()) };
        let task = self.task(slide, goal, wants, u32::MAX);
        if wants.lower {
            let mut exact = Outcome::Unsolvable;
            self.look_up(|lookup| lookup.answer(&[slide.small()], Wants::DISTANCE, std::slice::from_mut(&mut exact)))?;
            bounds.lower = exact.distance().map_or_else(|| task.raise_lower(bounds.lower), Ok)?;
        }
        if wants.route {
            bounds.route = Some(task.route()?);
        }
        Ok(())
    }

    fn task<'b>(&'b self, board: &'b SlideBoard, goal: &'b SlideBoard, wants: Wants, farthest: u32) -> Task<'b> {
        let Query { runtime, plan, deadline } = self;
        Task { runtime, plan, deadline, limits: self.limits(farthest), goal, board, wants }
    }

    /// As [`Query::answer`], but a board that is farther than `farthest` is unsupported, whatever the options allow.
    fn answer_within(&self, board: &Board, wants: Wants, farthest: u32) -> Result<Outcome> {
        // A complete table tells an unsolvable board faster, but none is built just for that.
        if !self.has_complete_table()
            && let Some(outcome) = self.at_sight(board, farthest)
        {
            return Ok(outcome);
        }
        let mut outcome = Outcome::Unsolvable;
        match (&board.0, &self.plan.target) {
            (Puzzle::Slide(board), Target::Slide(goal)) => {
                let outcomes = std::slice::from_mut(&mut outcome);
                if self.look_up(|lookup| lookup.answer(&[board.small()], wants, outcomes))?.is_none() {
                    return self.task(board, goal, wants, farthest).search();
                }
            }
            (Puzzle::Shift(board), Target::Shift(goal)) => outcome = self.shift(*goal, board, wants)?,
            _ => unreachable!("a plan is made for its board"),
        }
        self.apply_bound(&mut outcome, farthest);
        Ok(outcome)
    }

    /// Tables do not change the answer, so one that has found a board beyond the bound must not say so.
    #[inline]
    fn apply_bound(&self, outcome: &mut Outcome, farthest: u32) {
        let bound =
            if let MaxDistance::Moves(moves) = self.runtime.max_distance { moves.min(farthest) } else { farthest };
        if let Some(at_least) = outcome.distance().filter(|distance| distance.moves() > bound) {
            *outcome = Outcome::Unsupported(Bounds::at_least(at_least));
        }
    }

    /// Whether some boards of a complete table may be beyond the bound.
    pub(super) fn is_bounded(&self) -> bool {
        matches!(self.runtime.max_distance, MaxDistance::Moves(_))
    }

    fn has_complete_table(&self) -> bool {
        self.plan.table().and_then(|best| self.runtime.store.peek(best)).is_some_and(OpenTable::is_complete)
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
        if !self.has_complete_table() || wants.bounds() && self.is_bounded() {
            for (board, outcome) in boards.zip(outcomes) {
                *outcome = Query::new(self.runtime, self.plan).answer(board, wants)?;
            }
            return Ok(());
        }
        let cells: ArrayVec<_, GROUP_BOARDS> = boards.filter_map(Board::slide).map(SlideBoard::small).collect();
        match self.packed() {
            Some(paths) if !wants.count => paths.answer::<GROUP_BOARDS>(&cells, wants, outcomes),
            _ => _ = self.look_up(|lookup| lookup.answer(&cells, wants, outcomes))?,
        }
        if self.is_bounded() {
            outcomes.iter_mut().for_each(|outcome| self.apply_bound(outcome, u32::MAX));
        }
        Ok(())
    }

    /// Runs `work` on the plan's complete table. `None` if its boards are answered in another way.
    pub(super) fn look_up<T>(&self, mut work: impl FnMut(&Lookup) -> Result<T, Damage>) -> Result<Option<T>> {
        let Runtime { store, control, .. } = self.runtime;
        // Over 16 cells no table is complete, and a near board needs none.
        let Some(alignment) = self.plan.alignment.as_ref().filter(|own| own.shape.size().cells() <= TABLE_CELLS) else {
            return Ok(None);
        };
        store.with(TableId::best(alignment.shape), control, |open| {
            if !open.is_complete() {
                return Ok(None);
            }
            Ok(Some(work(&Lookup::new(&open.table, alignment, self.plan.order, store.kernel))?))
        })
    }

    fn packed(&self) -> Option<&'a PackedPaths> {
        self.plan.packed.get()?.as_ref()
    }

    /// `None` unless the board is solved.
    #[inline]
    pub(super) fn distance(&self, board: &Board) -> Result<Option<u32>> {
        if let (Some(paths), Some(board)) = (self.packed(), board.slide()) {
            return Ok(paths.distance(&board.small()));
        }
        Ok(self.answer(board, Wants::DISTANCE)?.distance().map(Distance::moves))
    }

    /// Whether a board that is no nearer than `distance` is exactly that far. `None` if time or work runs out.
    #[inline]
    pub(super) fn is_at(&self, board: &Board, distance: u32) -> Result<Option<bool>> {
        if let (Some(paths), Some(board)) = (self.packed(), board.slide()) {
            return Ok(Some(paths.distance(&board.small()) == Some(distance)));
        }
        Ok(match self.answer_within(board, Wants::DISTANCE, distance)? {
            Outcome::Solved(_) => Some(true),
            Outcome::Unsupported(bounds) if bounds.lower.moves() > distance => Some(false),
            _ => None,
        })
    }

    /// For a 3×3 plan that is about to answer very many boards, works out every solution, which takes a few
    /// milliseconds. If the table fails, the next answer reports that.
    pub fn pack_paths(&self) -> Option<&'a PackedPaths> {
        let is_eight_puzzle = matches!(self.target(), Target::Slide(goal) if goal.size() == Size::THREE_BY_THREE);
        let pack = || self.look_up(PackedPaths::new).ok().flatten().flatten();
        if is_eight_puzzle && !self.is_bounded() { self.plan.packed.get_or_init(pack).as_ref() } else { None }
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
        for crate::puzzle::moves::Run { step, .. } in solution.next.ok_or(Error::Unsupported(board.size()))? {
            // The bound only matters if a table is wrong, where it keeps this from going round in circles.
            if let Some(next) = board.after(step)
                && path.len() < usize::from(u16::MAX) / 16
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
        Outcome::Unsupported(_) => Some(Error::Unsupported(board.size())),
        Outcome::Timeout(_) => Some(Error::Timeout),
    }
}
