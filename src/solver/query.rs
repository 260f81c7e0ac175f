//! Sends each board to whatever answers it: a complete table, a search, or a parity test.
use super::Solver;
use crate::{
    engine::{
        halt::Halt,
        shift::{
            goal_test::could_be_solved,
            search::{answer_from_table, answer_live},
        },
        slide::{alignment::Alignment, complete::lookup::Lookup, search::Search},
    },
    error::{Error, Result},
    platform::clock::Deadline,
    puzzle::{
        board::{Board, Puzzle},
        goal::Target,
        moves::{Move, MoveList},
        outcome::{Answer, Status, Wants},
        regions::ShiftGoal,
        shift::ShiftBoard,
        slide::SlideBoard,
    },
    store::catalogue::TableId,
};

/// Questions about one board and the boards around it, under one time limit.
pub(crate) struct Query<'a> {
    solver: &'a Solver,
    pub target: &'a Target,
    deadline: Deadline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// A few look-ups.
    Instant,
    /// Tens of microseconds.
    Scan,
    /// Any time at all.
    Search,
}

impl Solver {
    pub(crate) fn query<'a>(&'a self, target: &'a Target) -> Query<'a> {
        Query { solver: self, target, deadline: Deadline::new(self.time_limit) }
    }

    /// Runs `work` on the complete table for this target. `None` if its boards are answered in another way.
    pub(crate) fn look_up<T>(
        &self,
        target: &Target,
        mut work: impl FnMut(&Lookup) -> Result<T, Halt>,
    ) -> Result<Option<T>> {
        let Target::Slide(goal) = target else { return Ok(None) };
        match &Alignment::new(goal) {
            Some(alignment) if matches!(TableId::best(alignment.shape), TableId::Complete(_)) => {
                self.store.with(TableId::best(alignment.shape), &self.control, |open| {
                    open.is_complete()
                        .then(|| work(&Lookup::new(&open.table, alignment, self.order, self.store.kernel)))
                        .transpose()
                })
            }
            _ => Ok(None),
        }
    }

    /// How long a board may take, as far as can be told without loading anything.
    pub(crate) fn cost(&self, board: &Board, target: &Target) -> Cost {
        match (&board.0, target) {
            (_, Target::Slide(goal))
                if Alignment::new(goal).is_some_and(|alignment| !self.has_complete_table(&alignment)) =>
            {
                Cost::Search
            }
            (Puzzle::Shift(board), Target::Shift(goal)) if could_be_solved(board, *goal) => {
                self.store.peek(TableId::Shift).map_or(Cost::Search, |_| Cost::Scan)
            }
            _ => Cost::Instant,
        }
    }

    fn has_complete_table(&self, alignment: &Alignment) -> bool {
        self.store.peek(TableId::best(alignment.shape)).is_some_and(|open| open.is_complete())
    }
}

impl Query<'_> {
    /// `board` must suit the target.
    pub fn answer(&self, board: &Board, wants: Wants) -> Result<Answer> {
        let answer = match (&board.0, self.target) {
            (Puzzle::Slide(board), Target::Slide(goal)) => {
                self.slide(board, goal, Alignment::new(goal).as_ref(), wants)
            }
            (Puzzle::Shift(board), Target::Shift(goal)) => self.shift(board, *goal, wants),
            _ => unreachable!("a target is made for its board"),
        };
        match answer {
            Err(Error::Timeout) => Ok(Status::Timeout.into()),
            answer => answer,
        }
    }

    fn slide(
        &self,
        board: &SlideBoard,
        goal: &SlideBoard,
        alignment: Option<&Alignment>,
        wants: Wants,
    ) -> Result<Answer> {
        // A complete table knows the parity too, but nothing should be built just for that.
        if !alignment.is_some_and(|alignment| self.solver.has_complete_table(alignment)) && !board.can_reach(goal) {
            return Ok(Status::Unsolvable.into());
        }
        let Some(alignment) = alignment else { return Ok(Status::Unsupported.into()) };
        let (solver, store) = (self.solver, &self.solver.store);
        store.with(TableId::best(alignment.shape), &solver.control, |open| {
            let Some(patterns) = &open.patterns else {
                let mut answer = Answer::default();
                let lookup = Lookup::new(&open.table, alignment, solver.order, store.kernel);
                lookup.answer(&[board.small()], wants, std::slice::from_mut(&mut answer))?;
                return Ok(answer);
            };
            let go_on = &|| {
                store.note_effort(open, &solver.control);
                if solver.control.is_cancelled() {
                    Err(Halt::Cancelled)
                } else if self.deadline.has_passed() {
                    Err(Halt::Timeout)
                } else {
                    Ok(())
                }
            };
            let (order, kernel, cores) = (solver.order, store.kernel, &store.cores);
            Search { table: &open.table, patterns, alignment, order, kernel, cores, go_on }
                .answer(&board.small(), wants)
        })
    }

    fn shift(&self, board: &ShiftBoard, goal: ShiftGoal, wants: Wants) -> Result<Answer> {
        let store = &self.solver.store;
        if !could_be_solved(board, goal) {
            Ok(Status::Unsolvable.into())
        } else if store.uses_files() {
            store.with(TableId::Shift, &self.solver.control, |open| {
                Ok(answer_from_table(&open.table, board, goal, wants, store.kernel)?)
            })
        } else {
            Ok(answer_live(&store.cores, board, goal, wants, store.kernel))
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
        self.extend(board, &mut MoveList::new(), visit)
    }

    fn extend<E: From<Error>>(
        &self,
        board: &Board,
        path: &mut MoveList,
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
