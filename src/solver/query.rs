//! Follows a plan: sends each board to whatever answers it. This is the only place that does.

use arrayvec::ArrayVec;

use super::{
    bounds,
    plan::{Engine, Plan, RelabelPlan},
    runtime::{Limits, Runtime},
    task::Task,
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
        board::Board,
        metric::Metric,
        moves::Move,
        outcome::{Bounds, Distance, Effort, MaxDistance, Outcome, Solution, Wants},
        regions::ShiftGoal,
        shift::ShiftBoard,
        size::Size,
        target::Target,
    },
    store::{catalogue::TableId, open::OpenTable},
    table::fault::Damage,
};

/// Boards that are looked up together, so that their waits for memory overlap.
pub(crate) const GROUP_BOARDS: usize = 128;

/// A board that has a pattern database is usually solved in microseconds if its Manhattan distance is no more than
/// this.
const NEAR: u16 = 25;
/// By default, the search of a sliding board of over 16 cells stops after this many nodes.
const DEFAULT_NODES: u64 = 20_000_000;

/// Cuts one search shorter than the options would.
#[derive(Clone, Copy)]
struct Reach {
    farthest: u32,
    /// If its nodes are limited, it gets this many times fewer.
    fewer_nodes: u64,
}

impl Reach {
    const FULL: Reach = Reach { farthest: u32::MAX, fewer_nodes: 1 };
    const FIRST_LOOK: Reach = Reach { fewer_nodes: 300, ..Reach::FULL };
}

/// Questions about one board and the boards around it, under one time limit. Every board must suit the plan.
pub(crate) struct Query<'a> {
    pub(super) runtime: &'a Runtime,
    pub(super) plan: &'a Plan,
    deadline: Deadline,
    takes_any_moves: bool,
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
        Query { runtime, plan, deadline: Deadline::new(runtime.time_limit), takes_any_moves: plan.order.is_any }
    }

    /// A new query that gives the first shortest solution, even if the order is `any`.
    pub(super) fn in_order(&self) -> Query<'a> {
        Query { takes_any_moves: false, ..Query::new(self.runtime, self.plan) }
    }

    pub fn target(&self) -> &'a Target {
        &self.plan.target
    }

    pub fn metric(&self) -> Metric {
        self.plan.metric
    }

    pub fn cost(&self, board: &Board, wants: Wants) -> Cost {
        let has_table = || self.plan.table().is_some_and(|best| self.runtime.store.peek(best).is_some());
        match &self.plan.engine {
            _ if wants.detours => Cost::Search,
            Engine::Slide(_) | Engine::Relabel(_) if wants.bounds() && self.may_stop_short() => Cost::Search,
            _ if self.has_complete_table() || self.at_sight(board, Reach::FULL).is_some() => Cost::Instant,
            Engine::Slide(plan)
                if plan.goal.size().cells() <= TABLE_CELLS
                    && has_table()
                    && plan.searching().manhattan.distance(&self.plan.numbered(board)) <= NEAR =>
            {
                Cost::Scan
            }
            Engine::Shift(_) if has_table() => Cost::Scan,
            _ => Cost::Search,
        }
    }

    fn may_stop_short(&self) -> bool {
        let limits = self.limits(Reach::FULL);
        limits.moves < u32::MAX
            || limits.nodes.is_some()
            || self.runtime.time_limit.is_some() && !self.has_complete_table()
    }

    fn limits(&self, reach: Reach) -> Limits {
        let limits = match &self.plan.engine {
            Engine::Slide(plan) => {
                self.runtime.limits(plan.goal.size(), (plan.goal.size().cells() > TABLE_CELLS).then_some(DEFAULT_NODES))
            }
            Engine::Shift(_) => Limits::NONE,
            Engine::Relabel(plan) if plan.sparse.is_some() && self.runtime.max_distance == MaxDistance::Auto => {
                Limits::NONE
            }
            Engine::Relabel(plan) => self.runtime.limits(plan.move_generator.class_goal.size, plan.default_nodes()),
        };
        Limits { moves: limits.moves.min(reach.farthest), nodes: limits.nodes.map(|nodes| nodes / reach.fewer_nodes) }
    }

    /// The outcome, if it takes no table and no search.
    fn at_sight(&self, board: &Board, reach: Reach) -> Option<Outcome> {
        match &self.plan.engine {
            Engine::Slide(plan) => {
                let board = self.plan.numbered(board);
                if !board.can_reach(&plan.goal) {
                    return Some(Outcome::Unsolvable);
                }
                // With no bound, no board is too far.
                let moves = Some(self.limits(reach).moves).filter(|&moves| moves < u32::MAX)?;
                let at_least = Distance::from(plan.searching().manhattan.distance(&board));
                (at_least.moves() > moves).then_some(Outcome::Unsupported(Bounds::at_least(at_least)))
            }
            &Engine::Shift(goal) => {
                (!could_be_solved(&self.plan.nine_tiles(board), goal)).then_some(Outcome::Unsolvable)
            }
            Engine::Relabel(_) => (self.target().can_solve(board) == Some(false)).then_some(Outcome::Unsolvable),
        }
    }

    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Outcome> {
        let mut outcome = match &self.plan.engine {
            Engine::Relabel(plan) if (wants.route || wants.detours) && self.limits(Reach::FULL).nodes.is_some() => {
                self.answer_unless_hopeless(plan, board, wants)?
            }
            _ => self.answer_within(board, wants, Reach::FULL)?,
        };
        self.add_bounds(board, wants, &mut outcome)?;
        Ok(outcome)
    }

    /// Under the other rules, only a search can tell that a board is too far for its nodes, and that would take far
    /// longer than its route does. So the route is found after a short search, and says whether the rest has a chance.
    fn answer_unless_hopeless(&self, plan: &RelabelPlan, board: &Board, wants: Wants) -> Result<Outcome> {
        let Outcome::Unsupported(mut found) = self.answer_within(board, Wants::DISTANCE, Reach::FIRST_LOOK)? else {
            return self.answer_within(board, wants, Reach::FULL);
        };
        self.add_route(board, &mut found)?;
        let most = plan.most_within_reach(found.lower.moves());
        // A quick route may be far too long even for a near board.
        let is_confirmed = || self.route(board, Effort::Normal).map(|route| self.metric().count(&route) > most);
        if found.upper > Some(most) && (self.runtime.effort != Effort::Quick || is_confirmed()?) {
            return Ok(Outcome::Unsupported(found));
        }
        let mut outcome = self.answer_within(board, wants, Reach::FULL)?;
        if let Outcome::Unsupported(bounds) | Outcome::Timeout(bounds) = &mut outcome {
            *bounds = Bounds { lower: bounds.lower, ..found };
        }
        Ok(outcome)
    }

    /// Adds a route and a better lower bound, as wanted, to the outcome of a board that has not been solved.
    pub fn add_bounds(&self, board: &Board, wants: Wants, outcome: &mut Outcome) -> Result<()> {
        let (Outcome::Unsupported(found) | Outcome::Timeout(found)) = outcome else { return Ok(()) };
        if wants.lower {
            // Other boards may have caused a complete table to be made, so this one must get it too.
            if let Engine::Relabel(plan) = &self.plan.engine {
                plan.open_complete_table(self.runtime)?;
            }
            let lower = match self.look_up_one(board, Wants::DISTANCE)? {
                Some(exact) => exact.distance(),
                None => bounds::raise_lower(self.runtime, self.plan, board, found.lower)?,
            };
            found.lower = lower.unwrap_or(found.lower);
        }
        if wants.route && found.route.is_none() {
            self.add_route(board, found)?;
        }
        Ok(())
    }

    fn add_route(&self, board: &Board, found: &mut Bounds) -> Result<()> {
        found.route = match self.plan.engine {
            Engine::Shift(goal) => self.shift(goal, &self.plan.nine_tiles(board), Wants::MOVES)?.moves().map(Vec::from),
            _ => Some(self.route(board, self.runtime.effort)?),
        };
        found.upper = found.route.as_ref().map(|route| self.metric().count(route));
        Ok(())
    }

    pub(super) fn route(&self, board: &Board, effort: Effort) -> Result<Vec<Move>> {
        self.runtime.run_to_the_end(|machine| bounds::route(machine, self.plan, board, effort))
    }

    /// As [`Query::answer`], with no bounds added. A board that is out of reach is unsupported.
    fn answer_within(&self, board: &Board, wants: Wants, reach: Reach) -> Result<Outcome> {
        // A complete table tells an unsolvable board faster, but none is built just for that.
        if !self.has_complete_table()
            && let Some(outcome) = self.at_sight(board, reach)
        {
            return Ok(outcome);
        }
        let task = || Task {
            runtime: self.runtime,
            asked: board,
            deadline: &self.deadline,
            limits: self.limits(reach),
            wants,
            takes_any_moves: self.takes_any_moves,
            proved: 0,
        };
        let mut outcome = self.look_up_or_search(board, wants, task)?;
        self.apply_bound(&mut outcome, reach.farthest);
        Ok(outcome)
    }

    /// The task is made only if there is a search. A look-up ignores its limits.
    #[inline]
    pub(super) fn look_up_or_search<'t>(
        &self,
        board: &Board,
        wants: Wants,
        task: impl FnOnce() -> Task<'t>,
    ) -> Result<Outcome> {
        match (self.look_up_one(board, wants)?, &self.plan.engine) {
            (Some(outcome), _) => Ok(outcome),
            (None, Engine::Slide(plan)) => plan.search(&task(), &self.plan.numbered(board)),
            (None, &Engine::Shift(goal)) => self.shift(goal, &self.plan.nine_tiles(board), wants),
            (None, Engine::Relabel(plan)) => plan.answer(&task(), board),
        }
    }

    /// `None` unless the plan has a complete table.
    #[inline]
    fn look_up_one(&self, board: &Board, wants: Wants) -> Result<Option<Outcome>> {
        let mut outcome = Outcome::Unsolvable;
        let outcomes = std::slice::from_mut(&mut outcome);
        let found = match &self.plan.engine {
            Engine::Slide(_) => {
                self.look_up(|lookup| lookup.answer(&[self.plan.numbered(board).small()], wants, outcomes))?
            }
            Engine::Relabel(plan) if plan.has_complete_table(self.runtime) => {
                Some(plan.look_up(self.runtime, [board].into_iter(), wants, outcomes)?)
            }
            _ => None,
        };
        Ok(found.map(|()| outcome))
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

    pub(super) fn has_complete_table(&self) -> bool {
        match &self.plan.engine {
            Engine::Slide(plan) => {
                plan.table().and_then(|best| self.runtime.store.peek(best)).is_some_and(OpenTable::is_complete)
            }
            Engine::Shift(_) => false,
            Engine::Relabel(plan) => plan.has_complete_table(self.runtime),
        }
    }

    fn shift(&self, goal: ShiftGoal, board: &ShiftBoard, wants: Wants) -> Result<Outcome> {
        let Runtime { store, control, .. } = self.runtime;
        if !store.uses_files() {
            return control.go_on().map(|()| answer_live(&store.cores, board, goal, wants, store.kernel));
        }
        store.with(TableId::Shift, control, |open| answer_from_table(&open.table, board, goal, wants, store.kernel))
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
        if let Engine::Relabel(plan) = &self.plan.engine {
            plan.look_up(self.runtime, boards, wants, outcomes)?;
        } else {
            let cells: ArrayVec<_, GROUP_BOARDS> = boards.map(|board| self.plan.numbered(board).small()).collect();
            match self.packed() {
                Some(paths) if !wants.count => paths.answer::<GROUP_BOARDS>(&cells, wants, outcomes),
                _ => _ = self.look_up(|lookup| lookup.answer(&cells, wants, outcomes))?,
            }
        }
        if self.is_bounded() {
            outcomes.iter_mut().for_each(|outcome| self.apply_bound(outcome, u32::MAX));
        }
        Ok(())
    }

    /// Runs `work` on the sliding engine's complete table. `None` if the plan's boards are answered in another way.
    pub(super) fn look_up<T>(&self, mut work: impl FnMut(&Lookup) -> Result<T, Damage>) -> Result<Option<T>> {
        let Runtime { store, control, .. } = self.runtime;
        // Over 16 cells no table is complete, and a near board needs none.
        let Engine::Slide(plan) = &self.plan.engine else { return Ok(None) };
        let Some(alignment) = plan.alignment.as_ref().filter(|own| own.shape.size().cells() <= TABLE_CELLS) else {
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
        self.plan.plain()?.packed.get()?.as_ref()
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
        Ok(match self.answer_within(board, Wants::DISTANCE, Reach { farthest: distance, ..Reach::FULL })? {
            Outcome::Solved(_) => Some(true),
            Outcome::Unsupported(bounds) if bounds.lower.moves() > distance => Some(false),
            _ => None,
        })
    }

    /// Gets ready for very many boards like this one, and says whether they are plain 3×3 boards that are looked up.
    #[cfg(feature = "cli")]
    pub fn expect_many(&self, board: &Board) -> bool {
        let is_plain = board.slide().is_some_and(|board| board.size() == Size::THREE_BY_THREE && board.is_plain());
        self.pack_paths().is_some() || is_plain && self.has_complete_table() && !self.is_bounded()
    }

    /// For a 3×3 plan that is about to answer very many boards, works out every solution, which takes a few
    /// milliseconds. If the table fails, the next answer reports that.
    pub fn pack_paths(&self) -> Option<&'a PackedPaths> {
        let plan = self.plan.plain().filter(|plan| plan.goal.size() == Size::THREE_BY_THREE && !self.is_bounded())?;
        let pack = || self.look_up(PackedPaths::new).ok().flatten().flatten();
        plan.packed.get_or_init(pack).as_ref()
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
        for run in solution.next.ok_or(Error::Unsupported(board.size()))? {
            // The bound only matters if a table is wrong, where it keeps this from going round in circles.
            if let Some(next) = run.steps().try_fold(board.clone(), |board, step| board.after(step))
                && path.len() < usize::from(u16::MAX) / 16
            {
                path.extend(run.steps());
                self.solutions(&next, path, visit)?;
                path.truncate(path.len() - run.steps().len());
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
