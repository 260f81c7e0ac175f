//! Sends each board to whatever answers it: a complete table, a search, or a parity test.

use std::{
    sync::{OnceLock, atomic::Ordering::Relaxed},
    time::Instant,
};

use super::{Solver, catalogue::Entry};
use crate::{
    answer::{Answer, Status, Wants},
    board::{Board, Puzzle},
    error::{Error, Halt, Result},
    goal::Target,
    moves::{Move, Path},
    shift,
    slide::{self, Alignment, complete::Lookup, search::Search},
};

/// Questions about one board and the boards around it, under one time limit.
pub(crate) struct Query<'a> {
    solver: &'a Solver,
    pub target: &'a Target,
    /// The clock starts with the first search, so building a table does not count.
    started: OnceLock<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pace {
    /// A few look-ups.
    Instant,
    /// Tens of microseconds.
    Scan,
    /// Any time at all.
    Search,
}

impl Solver {
    pub(crate) fn query<'a>(&'a self, target: &'a Target) -> Query<'a> {
        Query { solver: self, target, started: OnceLock::new() }
    }

    /// Runs `work` on the complete table for this target. `None` if its boards are answered in another way.
    pub(crate) fn look_up<T>(
        &self,
        target: &Target,
        mut work: impl FnMut(&Lookup) -> Result<T, Halt>,
    ) -> Result<Option<T>> {
        match target {
            Target::Slide { alignment: Some(alignment), .. }
                if matches!(Entry::best(alignment.shape), Entry::Complete(_)) =>
            {
                self.shelf.with(Entry::best(alignment.shape), |open| {
                    open.is_complete()
                        .then(|| work(&Lookup::new(&open.table, alignment, self.order, self.shelf.kernel)))
                        .transpose()
                })
            }
            _ => Ok(None),
        }
    }

    /// How long a board may take, as far as can be told without loading anything.
    pub(crate) fn pace(&self, board: &Board, target: &Target) -> Pace {
        match (&board.0, target) {
            (_, Target::Slide { alignment: Some(alignment), .. }) if !self.has_complete_table(alignment) => {
                Pace::Search
            }
            (Puzzle::Shift(board), Target::Shift(goal)) if goal.is_conceivable(board) => {
                self.shelf.peek(Entry::Shift).map_or(Pace::Search, |_| Pace::Scan)
            }
            _ => Pace::Instant,
        }
    }

    fn has_complete_table(&self, alignment: &Alignment) -> bool {
        self.shelf.peek(Entry::best(alignment.shape)).is_some_and(|open| open.is_complete())
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
    }
}

impl Query<'_> {
    /// `board` must suit the target.
    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Answer> {
        let answer = match (&board.0, self.target) {
            (Puzzle::Slide(board), Target::Slide { goal, alignment }) => {
                self.slide(board, goal, alignment.as_ref(), wants)
            }
            (Puzzle::Shift(board), Target::Shift(goal)) => self.shift(board, *goal, wants),
            _ => unreachable!("a target is made for its board"),
        };
        match answer {
            Err(Error::Timeout) if !self.solver.is_stopped() => Ok(Status::Timeout.into()),
            answer => answer,
        }
    }

    fn slide(
        &self,
        board: &slide::Board,
        goal: &slide::Board,
        alignment: Option<&Alignment>,
        wants: Wants,
    ) -> Result<Answer> {
        // A complete table knows the parity too, but nothing should be built just for that.
        if !alignment.is_some_and(|alignment| self.solver.has_complete_table(alignment)) && !board.can_reach(goal) {
            return Ok(Status::Unsolvable.into());
        }
        let Some(alignment) = alignment else { return Ok(Status::Unsupported.into()) };
        let (solver, shelf) = (self.solver, &self.solver.shelf);
        shelf.with(Entry::best(alignment.shape), |open| {
            let Some(patterns) = &open.patterns else {
                let mut answer = Answer::default();
                let lookup = Lookup::new(&open.table, alignment, solver.order, shelf.kernel);
                lookup.answer(&[board.small()], wants, std::slice::from_mut(&mut answer))?;
                return Ok(answer);
            };
            let go_on = &|| {
                shelf.note_effort(open);
                !solver.is_stopped()
                    && solver.time_limit.is_none_or(|limit| self.started.get_or_init(Instant::now).elapsed() <= limit)
            };
            let (order, kernel, cores) = (solver.order, shelf.kernel, &shelf.cores);
            Search { table: &open.table, patterns, alignment, order, kernel, cores, go_on }
                .answer(&board.small(), wants)
        })
    }

    fn shift(&self, board: &shift::Board, goal: shift::Goal, wants: Wants) -> Result<Answer> {
        let shelf = &self.solver.shelf;
        if !goal.is_conceivable(board) {
            Ok(Status::Unsolvable.into())
        } else if shelf.uses_files() {
            shelf
                .with(Entry::Shift, |open| Ok(shift::answer_from_table(&open.table, board, goal, wants, shelf.kernel)?))
        } else {
            Ok(shift::answer_live(&shelf.cores, board, goal, wants, shelf.kernel))
        }
    }

    /// As [`Query::answer`], but a board that gets no distance and is not unsolvable is an error.
    pub fn solve(&self, board: &Board, wants: Wants) -> Result<Option<Answer>> {
        let answer = self.answer(board, wants)?;
        match answer.status {
            Status::Solvable(_) => Ok(Some(answer)),
            Status::Unsolvable => Ok(None),
            Status::Unsupported => Err(Error::Unsupported(board.size())),
            Status::Timeout => Err(Error::Timeout),
        }
    }

    /// Visits every shortest solution, in move order.
    pub fn solutions<E: From<Error>>(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(&[Move]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.extend(board, &mut Path::new(), visit)
    }

    fn extend<E: From<Error>>(
        &self,
        board: &Board,
        path: &mut Path,
        visit: &mut dyn FnMut(&[Move]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(answer) = self.solve(board, Wants::NEXT)? else { return Ok(()) };
        if answer.status == Status::Solvable(0) {
            return visit(path);
        }
        for step in answer.next {
            if let Some(next) = board.after(step)
                && path.try_push(step).is_ok()
            {
                self.extend(&next, path, visit)?;
                path.pop();
            }
        }
        Ok(())
    }
}
