//! Raises the bound until there is a solution, and then works out whatever else is wanted.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    iteration::{Findings, Iteration, Machine, Workspace},
    tree::{Heuristic, MoveGenerator, Pruning},
};
use crate::{
    engine::halt::Halt,
    puzzle::{
        moves::MoveList,
        outcome::{Solution, Wants},
    },
    table::fault::Damage,
};

/// An iteration is opened to other threads once the one before it expanded this many nodes.
const WORTH_SHARING: u64 = 2_000;
/// And it uses the larger automaton after this many.
const WORTH_LONG_PRUNING: u64 = 2_000;
/// And its bound is reported after this many.
const WORTH_REPORTING: u64 = 200_000;

/// The search for one solvable board. It may go through several heuristics, each taking over where the last stopped.
pub(crate) struct Search<'a, M: MoveGenerator> {
    pub machine: Machine<'a>,
    move_generator: &'a M,
    board: &'a M::Board,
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
    /// Is told the nodes in the last iteration before each long one, and may give the length of some solution. If only the
    /// distance is wanted, an iteration of that length is then not needed.
    upper_bound: &'a dyn Fn(u64) -> Result<Option<usize>, Halt>,
    /// No solution is shorter.
    pub proved: u16,
    /// The nodes in the last iteration.
    last_iteration_nodes: u64,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each search, on the stack")]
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
    /// The heuristic is too weak to go on with.
    HandOver,
}

impl<M: MoveGenerator> Clone for Search<'_, M> {
    fn clone(&self) -> Self {
        Search { ..*self }
    }
}

impl<'a, M: MoveGenerator> Search<'a, M> {
    pub fn new(machine: Machine<'a>, move_generator: &'a M, board: &'a M::Board, wants: Wants) -> Search<'a, M> {
        let farthest = u16::MAX - 2;
        let nodes_left = None;
        let pruning = Pruning::Long;
        Search {
            machine,
            move_generator,
            board,
            wants,
            farthest,
            nodes_left,
            pruning,
            report: &|_| (),
            upper_bound: &|_| Ok(None),
            proved: 0,
            last_iteration_nodes: 0,
        }
    }

    pub fn with_upper_bound<'b>(self, upper_bound: &'b dyn Fn(u64) -> Result<Option<usize>, Halt>) -> Search<'b, M>
    where
        'a: 'b,
    {
        Search { upper_bound, ..self }
    }

    /// Searches with this heuristic until an iteration takes more than `node_budget` nodes.
    pub fn run<H: Heuristic<Moves = M>>(&mut self, heuristic: &H, node_budget: u64) -> Result<Stage, Halt> {
        match self.deepen(heuristic, node_budget) {
            Err(Halt::Exhausted) => Ok(Stage::TooFar { at_least: self.proved }),
            Err(Halt::Timeout) => Ok(Stage::TooSlow { at_least: self.proved }),
            other => other,
        }
    }

    fn deepen<H: Heuristic<Moves = M>>(&mut self, heuristic: &H, node_budget: u64) -> Result<Stage, Halt> {
        let root = heuristic.root(self.board)?;
        let mut workspace = Workspace::new();
        self.proved = self.proved.max(H::head(&root).estimate);
        while self.proved <= self.farthest {
            if self.last_iteration_nodes >= WORTH_REPORTING {
                (self.report)(self.proved.into());
                if self.wants == Wants::DISTANCE
                    && (self.upper_bound)(self.last_iteration_nodes)? == Some(self.proved.into())
                {
                    return Ok(Stage::Solved(Solution::at(self.proved)));
                }
            }
            let found = self.iteration(heuristic, root, self.proved, false, &mut workspace)?;
            if found.solutions.load(Relaxed) > 0 {
                return self.complete(heuristic, root, found.first.into_inner(), &mut workspace).map(Stage::Solved);
            }
            self.proved += self.move_generator.stride();
            self.last_iteration_nodes = found.expanded.into_inner();
            if self.last_iteration_nodes > node_budget && self.proved <= self.farthest {
                return Ok(Stage::HandOver);
            }
        }
        Ok(Stage::TooFar { at_least: self.proved })
    }

    fn iteration<H: Heuristic<Moves = M>>(
        &mut self,
        heuristic: &H,
        root: H::Node,
        bound: u16,
        wants_all: bool,
        workspace: &mut Workspace<H>,
    ) -> Result<Findings, Halt> {
        let pruning = match self.last_iteration_nodes {
            _ if wants_all => Pruning::Undoing,
            ..WORTH_LONG_PRUNING => self.pruning.min(Pruning::Short),
            _ => self.pruning,
        };
        let machine = self.machine;
        let successors = self.move_generator.successors(pruning);
        let choice_bits = self.move_generator.choice_bits();
        let iteration = Iteration {
            machine,
            heuristic,
            successors,
            choice_bits,
            bound,
            wants_all,
            most_nodes: self.nodes_left.unwrap_or(u64::MAX),
        };
        let _core = (self.last_iteration_nodes >= WORTH_SHARING).then(|| machine.cores.occupy());
        let found = if self.last_iteration_nodes >= WORTH_SHARING
            && self.nodes_left.is_none()
            && machine.cores.count() > 1
        {
            // Subtrees are very uneven, so threads share many small ones.
            iteration.shared(root, (self.last_iteration_nodes / 8).min(1 << 17 >> choice_bits.0) as usize, workspace)
        } else {
            iteration.alone(root, workspace)
        };
        if let Some(left) = &mut self.nodes_left {
            *left = found.as_ref().map_or(0, |found| left.saturating_sub(found.expanded.load(Relaxed)));
        }
        found
    }

    /// `prefix` is the first solution's. A field that needs more work than is left stays empty.
    fn complete<H: Heuristic<Moves = M>>(
        &mut self,
        heuristic: &H,
        root: H::Node,
        prefix: u64,
        workspace: &mut Workspace<H>,
    ) -> Result<Solution, Halt> {
        let distance = self.proved;
        let first = self.move_generator.choice_bits().choice_at(prefix, 0);
        let mut solution = Solution::at(distance);
        let mut starts = None;
        if self.wants.next && !self.wants.count {
            starts = unless_exhausted(self.starts(heuristic, first, workspace))?;
        } else if self.wants.count {
            // Each field has the same allowance, so that asking for one does not empty another.
            let allowance = self.nodes_left;
            if let Some(all) = unless_exhausted(self.iteration(heuristic, root, distance, true, workspace))? {
                starts = Some(if distance > 0 { all.starts() } else { Vec::new() });
                solution.count = Some(all.solutions.into_inner());
            } else if self.wants.next {
                self.nodes_left = allowance;
                starts = unless_exhausted(self.starts(heuristic, first, workspace))?;
            }
        }
        if let Some(starts) = starts.filter(|_| self.wants.next) {
            solution.next = Some(
                starts
                    .into_iter()
                    .filter_map(|choice| self.move_generator.play(&mut self.board.clone(), choice))
                    .collect(),
            );
        }
        if self.wants.moves {
            solution.moves = Some(self.first_solution(heuristic, prefix, workspace)?);
        }
        Ok(solution)
    }

    /// The prefix of this board's first solution of `bound` moves, given that it has no shorter one.
    fn first_prefix<H: Heuristic<Moves = M>>(
        &mut self,
        heuristic: &H,
        board: &M::Board,
        bound: u16,
        workspace: &mut Workspace<H>,
    ) -> Result<Option<u64>, Halt> {
        let root = heuristic.root(board)?;
        if H::head(&root).estimate > bound {
            return Ok(None);
        }
        let found = self.iteration(heuristic, root, bound, false, workspace)?;
        Ok((found.solutions.into_inner() > 0).then_some(found.first.into_inner()))
    }

    /// Each choice that starts a shortest solution, given the first that does. Pruning may forbid all the
    /// solutions that start with a later one, so each gets a search of its own.
    fn starts<H: Heuristic<Moves = M>>(
        &mut self,
        heuristic: &H,
        first: usize,
        workspace: &mut Workspace<H>,
    ) -> Result<Vec<usize>, Halt> {
        let Some(closer) = self.proved.checked_sub(1) else { return Ok(Vec::new()) };
        let mut starts = vec![first];
        for choice in first + 1..1 << self.move_generator.choice_bits().0 {
            let mut next = self.board.clone();
            if self.move_generator.play(&mut next, choice).is_some()
                && self.first_prefix(heuristic, &next, closer, workspace)?.is_some()
            {
                starts.push(choice);
            }
        }
        Ok(starts)
    }

    /// A node remembers only its first moves. The rest come from a search, far smaller, from where those end.
    fn first_solution<H: Heuristic<Moves = M>>(
        &mut self,
        heuristic: &H,
        mut prefix: u64,
        workspace: &mut Workspace<H>,
    ) -> Result<MoveList, Halt> {
        let mut moves = MoveList::new();
        let mut board = self.board.clone();
        let mut left = self.proved;
        self.nodes_left = None;
        self.last_iteration_nodes = self.last_iteration_nodes.min(WORTH_SHARING - 1);
        loop {
            let bits = self.move_generator.choice_bits();
            for depth in 0..left.min(bits.moves_in_prefix()) {
                moves.extend(
                    self.move_generator
                        .play(&mut board, bits.choice_at(prefix, depth))
                        .ok_or(Damage::Contents)?
                        .steps(),
                );
            }
            left = left.saturating_sub(bits.moves_in_prefix());
            if left == 0 {
                return Ok(moves);
            }
            prefix = self.first_prefix(heuristic, &board, left, workspace)?.ok_or(Damage::Contents)?;
        }
    }
}

fn unless_exhausted<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Exhausted) => Ok(None),
        other => other.map(Some),
    }
}
