//! Asks about boards under the solver's options. One that is in an open, complete table is looked up there and then.
//! Any other goes to the driver.

use arrayvec::ArrayVec;

use super::{
    backend::interface::GROUP_BOARDS,
    budget::{Budget, Work},
    driver::{Driver, Knowledge, ShareResult},
    plan::Plan,
    runtime::Runtime,
};
use crate::{
    engine::{
        search::share::Share,
        slide::complete::{lookup::Lookup, packed::PackedPaths},
    },
    error::{Error, Result},
    platform::clock::Deadline,
    puzzle::{
        board::Board,
        metric::Metric,
        outcome::{Distance, MaxDistance, Outcome, Solution, Wants},
        size::Size,
        target::Target,
    },
    store::slot::Slot,
    table::fault::Damage,
};

/// Questions about one board and the boards around it, under one time limit. Every board must suit the plan.
pub(crate) struct Query<'a> {
    pub(super) runtime: &'a Runtime,
    plan: &'a Plan,
    deadline: Deadline,
    takes_any_moves: bool,
}

/// A guess at how long a board takes, by which a batch shares out its work.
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
        if wants.detours {
            return Cost::Search;
        }
        if self.complete_slot(wants).is_some() {
            // A board of colours has no one entry, and is tested in arrangement after arrangement.
            return if self.plan.target == Target::Colours { Cost::Scan } else { Cost::Instant };
        }
        if !self.plan.backend.may_be_solvable(board) {
            return Cost::Instant;
        }
        let thrift = Work::of_options(self.runtime, self.plan, board).thrift;
        let reach = thrift.map_or(self.runtime.farthest(), |thrift| thrift.past.into());
        let may_need_bounds = wants.bounds() && reach < u32::MAX;
        if !may_need_bounds && self.plan.backend.looks_quick(board, reach) { Cost::Scan } else { Cost::Search }
    }

    /// The plan's slot, if its table is open and complete, and a look-up leaves nothing that is wanted to do.
    #[inline]
    fn complete_slot(&self, wants: Wants) -> Option<&'a Slot> {
        let slot = self.plan.backend.slot(&self.runtime.store)?;
        let may_need_bounds = wants.bounds() && self.is_bounded();
        (slot.peek()?.is_complete && !may_need_bounds).then_some(slot)
    }

    /// Whether some boards of a complete table may be beyond the bound.
    fn is_bounded(&self) -> bool {
        matches!(self.runtime.max_distance, MaxDistance::Moves(_))
    }

    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Outcome> {
        self.answer_within(board, wants, self.runtime.farthest())
    }

    pub(super) fn answer_within(&self, board: &Board, wants: Wants, farthest: u32) -> Result<Outcome> {
        if let Some(slot) = self.complete_slot(wants) {
            let mut outcome = Outcome::Unsolvable;
            self.runtime.look_up(self.plan, slot, &[board], wants, std::slice::from_mut(&mut outcome))?;
            outcome.settle(farthest);
            return Ok(outcome);
        }
        let search = Some(Work::of_options(self.runtime, self.plan, board));
        self.tighten(board, 0, Budget { search, farthest, ..self.budget(wants) })
    }

    /// Goes on with a board that an earlier exact search left with this lower bound.
    pub fn add_bounds(&self, board: &Board, wants: Wants, lower: u16) -> Result<Outcome> {
        self.tighten(board, lower, self.budget(wants))
    }

    /// The board must be solvable.
    pub fn search_share(&self, board: &Board, share: Share) -> Result<ShareResult> {
        Driver { runtime: self.runtime, plan: self.plan, board }.search_share(share)
    }

    /// The length of the route that is worth finding after an iteration of this many nodes. The board must be solvable.
    pub fn shortcut(&self, board: &Board, nodes: u64) -> Result<u32> {
        let route = self.runtime.run_until(&|| false, |machine| self.plan.backend.shortcut(machine, board, nodes))?;
        Ok(self.metric().count(&route.expect("it has no time limit")))
    }

    /// With no exact search.
    fn budget(&self, wants: Wants) -> Budget<'_> {
        Budget {
            wants,
            takes_any_moves: self.takes_any_moves,
            search: None,
            farthest: self.runtime.farthest(),
            effort: self.runtime.effort,
            deadline: &self.deadline,
            route_deadline: None,
            keeper: None,
        }
    }

    fn tighten(&self, board: &Board, lower: u16, budget: Budget) -> Result<Outcome> {
        let mut known = Knowledge::at_least(lower);
        let driver = Driver { runtime: self.runtime, plan: self.plan, board };
        // Only the command and Python have checkpoints. Saying so keeps their code out of the small libraries.
        match self.runtime.checkpoint.as_ref().filter(|_| cfg!(feature = "cli")) {
            Some(checkpoint) => checkpoint.tighten(&driver, &mut known, &budget)?,
            None => driver.tighten(&mut known, &budget)?,
        }
        Ok(known.outcome)
    }

    /// As [`Query::answer`] for up to [`GROUP_BOARDS`] boards, each under a time limit of its own.
    pub fn answer_group<'b>(
        &self,
        boards: impl Iterator<Item = &'b Board>,
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let Some(slot) = self.complete_slot(wants) else {
            for (board, outcome) in boards.zip(outcomes) {
                *outcome = Query::new(self.runtime, self.plan).answer(board, wants)?;
            }
            return Ok(());
        };
        self.runtime.look_up(self.plan, slot, &boards.collect::<ArrayVec<_, GROUP_BOARDS>>(), wants, outcomes)?;
        if self.is_bounded() {
            outcomes.iter_mut().for_each(|outcome| outcome.settle(self.runtime.farthest()));
        }
        Ok(())
    }

    /// Runs bulk work on the complete table of a plain sliding plan, which is made at once if need be. `None` if the
    /// plan has no such table, or some of its boards may be beyond the bound.
    pub(super) fn look_up<T>(&self, mut work: impl FnMut(&Lookup) -> Result<T, Damage>) -> Result<Option<T>> {
        let Runtime { store, control, .. } = self.runtime;
        let plain = self.plan.plain.as_ref().filter(|_| !self.is_bounded());
        let Some((plain, slot)) = plain.zip(self.plan.backend.slot(store)) else { return Ok(None) };
        store.at_hand(slot, control)?;
        slot.is_complete().then(|| store.with(slot, control, |table| work(&plain.lookup(store, table)))).transpose()
    }

    #[inline]
    fn packed(&self) -> Option<&'a PackedPaths> {
        self.plan.plain.as_ref()?.packed.get()?.as_ref().filter(|_| !self.is_bounded())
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
        Ok(match self.answer_within(board, Wants::DISTANCE, distance.min(self.runtime.farthest()))? {
            Outcome::Solved(_) => Some(true),
            Outcome::Unsupported(bounds) if bounds.lower.moves() > distance => Some(false),
            _ => None,
        })
    }

    /// Gets ready for very many boards like this one, and says whether they are plain 3×3 boards that are looked up.
    pub fn expect_many(&self, board: &Board) -> bool {
        let is_plain = board.slide().is_some_and(|board| board.size() == Size::THREE_BY_THREE && board.is_plain());
        let is_looked_up = || self.complete_slot(Wants::DISTANCE).is_some() && !self.is_bounded();
        self.pack_paths().is_some() || is_plain && is_looked_up()
    }

    /// For a 3×3 plan that is about to answer very many boards, works out every solution, which takes a few
    /// milliseconds. If the table fails, the next answer reports that.
    pub fn pack_paths(&self) -> Option<&'a PackedPaths> {
        let plain =
            self.plan.plain.as_ref().filter(|plain| plain.goal.size() == Size::THREE_BY_THREE && !self.is_bounded())?;
        let pack = || self.look_up(PackedPaths::new).ok().flatten().flatten();
        plain.packed.get_or_init(pack).as_ref()
    }

    /// As [`Query::answer`], but `None` is an unsolvable board, and it is an error if anything that is wanted is missing.
    pub fn solve(&self, board: &Board, wants: Wants) -> Result<Option<Solution>> {
        match self.answer(board, wants)? {
            Outcome::Solved(solution) if solution.has(wants) => Ok(Some(solution)),
            other => why_lacking(&other, board, wants).map_or(Ok(None), Err),
        }
    }

    /// Visits every shortest solution, in move order, after the moves in `path`.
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
        for run in solution.next.into_iter().flatten() {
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
    why_lacking(outcome, board, Wants::DISTANCE)
}

/// The error for a solvable board whose outcome lacks something that is wanted.
pub(crate) fn why_lacking(outcome: &Outcome, board: &Board, wants: Wants) -> Option<Error> {
    match outcome {
        Outcome::Unsolvable => None,
        Outcome::Solved(solution) if solution.has(wants) => None,
        Outcome::Timeout(_) | Outcome::Solved(Solution { has_timed_out: true, .. }) => Some(Error::Timeout),
        Outcome::Unsupported(_) | Outcome::Solved(_) => Some(Error::Unsupported(board.size())),
    }
}
