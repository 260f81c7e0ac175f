//! Raises the bound until there is a solution, and then works out whatever else is wanted.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    iteration::{Findings, Machine, Pass, Workspace},
    pruning::Pruning,
    walk::{LEAD_MOVES, LowerBound, Neighbours, Walk, choice_at},
};
use crate::{
    engine::halt::Halt,
    puzzle::{
        moves::{Move, MoveList},
        outcome::{Solution, Wants},
        slide::SlideBoard,
    },
    table::fault::Damage,
};

/// A pass is opened to other threads once the one before it expanded this many nodes.
const WORTH_SHARING: u64 = 2_000;
/// And it uses the larger automaton after this many.
const WORTH_LONG_PRUNING: u64 = 2_000;
/// And its bound is reported after this many.
const WORTH_REPORTING: u64 = 200_000;

/// The search for one solvable board. It may go through several lower bounds, each taking over where the last stopped.
#[derive(Clone)]
pub(crate) struct Search<'a> {
    machine: Machine<'a>,
    neighbours: &'a Neighbours,
    board: &'a SlideBoard,
    wants: Wants,
    /// No solution is sought that is longer than this.
    pub farthest: u16,
    /// Nodes that may still be expanded, if that is limited. Such a search keeps to one thread, so that whether it ends
    /// in time does not depend on the machine.
    pub nodes_left: Option<u64>,
    /// The most pruning to use.
    pub pruning: Pruning,
    /// Is told each bound that has been proved, once the search is long.
    pub report: &'a dyn Fn(u32),
    /// Is told the nodes in the last pass before each long one, and may give the length of some solution. If only the
    /// distance is wanted, a pass of that length is then not needed.
    pub upper_bound: &'a dyn Fn(u64) -> Result<Option<usize>, Halt>,
    /// No solution is shorter.
    pub proved: u16,
    /// The nodes in the last pass.
    effort: u64,
}

pub(crate) enum Stage {
    Solved(Solution),
    /// The board is farther than the search may go, or needs more work than it may do.
    TooFar {
        at_least: u16,
    },
    /// The time limit has passed.
    TooSlow {
        at_least: u16,
    },
    /// The lower bound is too weak to go on with.
    HandOver,
}

impl<'a> Search<'a> {
    pub fn new(machine: Machine<'a>, neighbours: &'a Neighbours, board: &'a SlideBoard, wants: Wants) -> Search<'a> {
        let (farthest, nodes_left, pruning) = (u16::MAX - 2, None, Pruning::Long);
        Search {
            machine,
            neighbours,
            board,
            wants,
            farthest,
            nodes_left,
            pruning,
            report: &|_| (),
            upper_bound: &|_| Ok(None),
            proved: 0,
            effort: 0,
        }
    }

    /// Searches with this lower bound until a pass takes more than `patience` nodes.
    pub fn run<B: LowerBound>(&mut self, lower_bound: &B, patience: u64) -> Result<Stage, Halt> {
        match self.deepen(lower_bound, patience) {
            Err(Halt::Exhausted) => Ok(Stage::TooFar { at_least: self.proved }),
            Err(Halt::Timeout) => Ok(Stage::TooSlow { at_least: self.proved }),
            other => other,
        }
    }

    fn deepen<B: LowerBound>(&mut self, lower_bound: &B, patience: u64) -> Result<Stage, Halt> {
        let (root, mut workspace) = (lower_bound.root(self.board)?, Workspace::new());
        self.proved = self.proved.max(B::head(&root).estimate);
        while self.proved <= self.farthest {
            if self.effort >= WORTH_REPORTING {
                (self.report)(self.proved.into());
                if self.wants == Wants::DISTANCE && (self.upper_bound)(self.effort)? == Some(self.proved.into()) {
                    return Ok(Stage::Solved(Solution::at(self.proved)));
                }
            }
            let found = self.pass(lower_bound, root, self.proved, false, &mut workspace)?;
            if found.solutions.load(Relaxed) > 0 {
                return self.complete(lower_bound, root, found.first.into_inner(), &mut workspace).map(Stage::Solved);
            }
            // Every move changes the estimate by one, so all solutions have its parity.
            (self.proved, self.effort) = (self.proved + 2, found.expanded.into_inner());
            if self.effort > patience && self.proved <= self.farthest {
                return Ok(Stage::HandOver);
            }
        }
        Ok(Stage::TooFar { at_least: self.proved })
    }

    fn pass<B: LowerBound>(
        &mut self,
        lower_bound: &B,
        root: B::Node,
        bound: u16,
        wants_all: bool,
        workspace: &mut Workspace<B>,
    ) -> Result<Findings, Halt> {
        let pruning = match self.effort {
            _ if wants_all => Pruning::Undoing,
            ..WORTH_LONG_PRUNING => self.pruning.min(Pruning::Short),
            _ => self.pruning,
        };
        let (machine, walk) = (self.machine, Walk::new(self.neighbours, pruning));
        let pass =
            Pass { machine, lower_bound, walk, bound, wants_all, most_nodes: self.nodes_left.unwrap_or(u64::MAX) };
        let _core = (self.effort >= WORTH_SHARING).then(|| machine.cores.occupy());
        let found = if self.effort >= WORTH_SHARING && self.nodes_left.is_none() && machine.cores.count() > 1 {
            // Subtrees are very uneven, so threads share many small ones.
            pass.shared(root, (self.effort / 8).min(1 << 15) as usize, workspace)
        } else {
            pass.alone(root, workspace)
        };
        if let Some(left) = &mut self.nodes_left {
            *left = found.as_ref().map_or(0, |found| left.saturating_sub(found.expanded.load(Relaxed)));
        }
        found
    }

    /// `lead` is the first solution's. A field that needs more work than is left stays empty.
    fn complete<B: LowerBound>(
        &mut self,
        lower_bound: &B,
        root: B::Node,
        lead: u64,
        workspace: &mut Workspace<B>,
    ) -> Result<Solution, Halt> {
        let (distance, order) = (self.proved, self.neighbours.order);
        let mut solution = Solution::at(distance);
        let mut starts = None;
        if self.wants.next && !self.wants.count {
            starts = unless_exhausted(self.starts(lower_bound, choice_at(lead, 0), workspace))?;
        } else if self.wants.count {
            // Each field has the same allowance, so that asking for one does not empty another.
            let allowance = self.nodes_left;
            if let Some(all) = unless_exhausted(self.pass(lower_bound, root, distance, true, workspace))? {
                solution.count = Some(all.solutions.into_inner());
                starts = Some(if distance > 0 { all.starts.into_inner() } else { 0 });
            } else if self.wants.next {
                self.nodes_left = allowance;
                starts = unless_exhausted(self.starts(lower_bound, choice_at(lead, 0), workspace))?;
            }
        }
        if let Some(starts) = starts.filter(|_| self.wants.next) {
            solution.next =
                Some((0..4).filter(|choice| starts >> choice & 1 == 1).map(|choice| order.0[choice].into()).collect());
        }
        if self.wants.moves {
            solution.moves = Some(self.moves(lower_bound, lead, workspace)?);
        }
        Ok(solution)
    }

    /// The lead of this board's first solution of `bound` moves, given that it has no shorter one.
    fn first_lead<B: LowerBound>(
        &mut self,
        lower_bound: &B,
        board: &SlideBoard,
        bound: u16,
        workspace: &mut Workspace<B>,
    ) -> Result<Option<u64>, Halt> {
        let root = lower_bound.root(board)?;
        if B::head(&root).estimate > bound {
            return Ok(None);
        }
        let found = self.pass(lower_bound, root, bound, false, workspace)?;
        Ok((found.solutions.into_inner() > 0).then_some(found.first.into_inner()))
    }

    /// A bit for each choice that starts a shortest solution, given the first that does. Pruning may forbid all the
    /// solutions that start with a later one, so each gets a search of its own.
    fn starts<B: LowerBound>(
        &mut self,
        lower_bound: &B,
        first: usize,
        workspace: &mut Workspace<B>,
    ) -> Result<u8, Halt> {
        let Some(closer) = self.proved.checked_sub(1) else { return Ok(0) };
        let mut starts = 1 << first;
        for choice in first + 1..4 {
            let mut next = self.board.clone();
            if next.slide(self.neighbours.order.0[choice]).is_some()
                && self.first_lead(lower_bound, &next, closer, workspace)?.is_some()
            {
                starts |= 1 << choice;
            }
        }
        Ok(starts)
    }

    /// A node remembers only its first moves. The rest come from a search, far smaller, from where those end.
    fn moves<B: LowerBound>(
        &mut self,
        lower_bound: &B,
        mut lead: u64,
        workspace: &mut Workspace<B>,
    ) -> Result<MoveList, Halt> {
        let (mut moves, mut board, mut left) = (MoveList::new(), self.board.clone(), self.proved);
        (self.nodes_left, self.effort) = (None, self.effort.min(WORTH_SHARING - 1));
        loop {
            let directions = (0..left.min(LEAD_MOVES)).map(|step| self.neighbours.order.0[choice_at(lead, step)]);
            moves.extend(directions.clone().map(Move::from));
            left = left.saturating_sub(LEAD_MOVES);
            if left == 0 {
                return Ok(moves);
            }
            directions.for_each(|direction| _ = board.slide(direction));
            lead = self.first_lead(lower_bound, &board, left, workspace)?.ok_or(Damage::Contents)?;
        }
    }
}

fn unless_exhausted<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Exhausted) => Ok(None),
        other => other.map(Some),
    }
}
