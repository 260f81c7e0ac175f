//! Raises the bound, an iteration at a time, until there is a solution.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    iteration::{Findings, Iteration, Machine, Workspace},
    tree::{Heuristic, MoveGenerator, Pruning},
};
use crate::{
    engine::halt::Halt,
    platform::watch::{
        observer::{Observer, Unobserved},
        watcher::Pass,
    },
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
/// Subtrees are very uneven, so threads share many small ones: about one for this many nodes of the last iteration.
const NODES_IN_A_SUBTREE: u64 = 8;
/// Cutting the tree stops before one more level could make more subtrees than this.
const MOST_SUBTREES: u64 = 1 << 17;

/// A quick way to some solution, which need not be shortest.
pub(crate) trait UpperBound {
    /// The best that is worth finding after an iteration of this many nodes. Each of its steps is one move.
    fn solution(&self, machine: Machine, nodes: u64) -> Result<MoveList, Halt>;
}

/// The search for one solvable board. It may go through several heuristics, each taking over where the last stopped.
pub(crate) struct Search<'a, M: MoveGenerator> {
    machine: Machine<'a>,
    move_generator: &'a M,
    pub board: &'a M::Board,
    pub wants: Wants,
    /// No solution is sought that is longer than this.
    pub farthest: u16,
    /// Nodes that may still be expanded, if that is limited. Such a search keeps to one thread, so that whether it ends
    /// in time does not depend on the machine.
    pub nodes_left: Option<u64>,
    /// The most pruning to use.
    pub pruning: Pruning,
    pub observer: &'a dyn Observer,
    /// Whether `moves` may be any shortest solution, and not only the first.
    pub takes_any_moves: bool,
    /// If any shortest solution will do, an iteration of this one's length is not needed.
    pub upper_bound: Option<&'a dyn UpperBound>,
    /// No solution is shorter.
    pub proved: u16,
    last_iteration_nodes: u64,
}

impl<M: MoveGenerator> Clone for Search<'_, M> {
    fn clone(&self) -> Self {
        Search { ..*self }
    }
}

impl<'a, M: MoveGenerator> Search<'a, M> {
    pub fn new(machine: Machine<'a>, move_generator: &'a M, board: &'a M::Board, wants: Wants) -> Search<'a, M> {
        Search {
            machine,
            move_generator,
            board,
            wants,
            farthest: u16::MAX - 2,
            nodes_left: None,
            pruning: Pruning::Long,
            observer: &Unobserved,
            takes_any_moves: false,
            upper_bound: None,
            proved: 0,
            last_iteration_nodes: 0,
        }
    }

    /// Searches with this heuristic. It hands over after an iteration of more than `node_budget` nodes, if there is
    /// one.
    pub fn run<H: Heuristic<Moves = M>>(&mut self, heuristic: &H, node_budget: Option<u64>) -> Result<Solution, Halt> {
        let root = heuristic.root(self.board)?;
        self.proved = self.proved.max(H::head(&root).estimate);
        let mut run = Run { search: self, heuristic, workspace: Workspace::new() };
        while run.search.proved <= run.search.farthest {
            if let Some(solution) = run.search.shortcut()? {
                return Ok(solution);
            }
            let found = run.iterate(root, run.search.proved, Purpose::FirstSolution)?;
            if let Some(prefix) = found.first_prefix() {
                return run.details(root, prefix);
            }
            let search = &mut *run.search;
            search.proved += search.move_generator.stride();
            search.last_iteration_nodes = found.expanded.into_inner();
            let is_over_budget = node_budget.is_some_and(|budget| search.last_iteration_nodes > budget);
            if is_over_budget && search.proved <= search.farthest {
                return Err(Halt::HandOver);
            }
        }
        Err(Halt::TooFar)
    }

    /// Whether the iteration that finds the solutions must be run, even if one of them is known.
    fn needs_last_iteration(&self) -> bool {
        self.wants.next || self.wants.count || self.wants.moves && !self.takes_any_moves
    }

    /// Before a long iteration, reports its bound. If a solution of that length is known and will do, it is the answer.
    fn shortcut(&self) -> Result<Option<Solution>, Halt> {
        if self.last_iteration_nodes < WORTH_REPORTING {
            return Ok(None);
        }
        self.observer.lower_bound(self.proved);
        let needs_last_iteration = self.needs_last_iteration();
        let is_wanted = !needs_last_iteration || self.observer.wants_upper_bound();
        let Some(upper_bound) = self.upper_bound.filter(|_| is_wanted) else { return Ok(None) };
        let moves = upper_bound.solution(self.machine, self.last_iteration_nodes)?;
        self.observer.upper_bound(moves.len().try_into().unwrap_or(u16::MAX), needs_last_iteration);
        let is_answer = moves.len() == usize::from(self.proved) && !needs_last_iteration;
        Ok(is_answer.then(|| Solution { moves: self.wants.moves.then_some(moves), ..Solution::at(self.proved) }))
    }
}

/// What an iteration looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    FirstSolution,
    /// A solution after one of the other first moves.
    OtherStart,
    EverySolution,
    /// The end of a solution that has been found. That is little work, and must be done whatever the limit on nodes.
    RestOfMoves,
}

impl Purpose {
    /// The field that it serves, once the distance is known.
    fn field(self) -> Option<&'static str> {
        match self {
            Purpose::FirstSolution => None,
            Purpose::OtherStart => Some("next"),
            Purpose::EverySolution => Some("count"),
            Purpose::RestOfMoves => Some("moves"),
        }
    }
}

/// A search for as long as it has one heuristic.
struct Run<'r, 'a, H: Heuristic> {
    search: &'r mut Search<'a, H::Moves>,
    heuristic: &'r H,
    workspace: Workspace<H>,
}

impl<H: Heuristic> Run<'_, '_, H> {
    /// Looks for solutions of `bound` moves below this root.
    fn iterate(&mut self, root: H::Node, bound: u16, purpose: Purpose) -> Result<Findings, Halt> {
        let search = &mut *self.search;
        let machine = search.machine;
        let is_small = purpose == Purpose::RestOfMoves;
        let expected_nodes = if is_small { 0 } else { search.last_iteration_nodes };
        let most_nodes = search.nodes_left.filter(|_| !is_small);
        let pruning = match purpose {
            Purpose::EverySolution => Pruning::Undoing,
            _ if expected_nodes < WORTH_LONG_PRUNING => search.pruning.min(Pruning::Short),
            _ => search.pruning,
        };
        let iteration = Iteration {
            machine,
            heuristic: self.heuristic,
            successors: search.move_generator.successors(pruning),
            choice_bits: search.move_generator.choice_bits(),
            bound,
            wants_all: purpose == Purpose::EverySolution,
            most_nodes: most_nodes.unwrap_or(u64::MAX),
        };
        let is_long = expected_nodes >= WORTH_SHARING;
        let _core = is_long.then(|| machine.cores.occupy());
        search.observer.iteration_starts();
        let found = if is_long && most_nodes.is_none() && machine.cores.count() > 1 {
            let subtrees = (expected_nodes / NODES_IN_A_SUBTREE).min(MOST_SUBTREES >> iteration.choice_bits.0);
            iteration.shared(root, subtrees as usize, &mut self.workspace)
        } else {
            iteration.alone(root, &mut self.workspace)
        };
        if let Some(left) = most_nodes {
            let expanded = found.as_ref().map_or(left, |found| found.expanded.load(Relaxed));
            search.nodes_left = Some(left.saturating_sub(expanded));
        }
        let found = found?;
        let nodes = found.expanded.load(Relaxed);
        let is_solved = found.first_prefix().is_some();
        search.observer.iteration_ends(Pass { bound, field: purpose.field(), nodes, is_solved });
        Ok(found)
    }

    /// Works out what is wanted beside the distance. `prefix` is the first solution's. A field that needs more nodes
    /// than are left stays empty.
    fn details(&mut self, root: H::Node, prefix: u64) -> Result<Solution, Halt> {
        let Search { wants, proved: distance, nodes_left, move_generator, board, .. } = *self.search;
        let mut solution = Solution::at(distance);
        let mut starts = None;
        if wants.count
            && let Some(all) = unless_out_of_nodes(self.iterate(root, distance, Purpose::EverySolution))?
        {
            starts = Some(if distance > 0 { all.starts() } else { Vec::new() });
            solution.count = Some(all.solutions.into_inner());
        }
        if wants.next {
            if starts.is_none() {
                // Each field gets as many nodes, so that asking for one does not empty another.
                self.search.nodes_left = nodes_left;
                starts = unless_out_of_nodes(self.starts(prefix))?;
            }
            let play = |choice| move_generator.play(&mut board.clone(), choice);
            solution.next = starts.map(|starts| starts.into_iter().filter_map(play).collect());
        }
        if wants.moves {
            solution.moves = Some(self.first_solution(prefix)?);
        }
        Ok(solution)
    }

    /// Each choice that starts a shortest solution, given the first solution's prefix. Pruning may forbid all the
    /// solutions that start with a later choice, so each gets a search of its own.
    fn starts(&mut self, prefix: u64) -> Result<Vec<usize>, Halt> {
        let Search { proved: distance, move_generator, board, .. } = *self.search;
        let Some(closer) = distance.checked_sub(1) else { return Ok(Vec::new()) };
        let bits = move_generator.choice_bits();
        let first = bits.choice_at(prefix, 0);
        let mut starts = vec![first];
        for choice in first + 1..bits.choices() {
            let mut next = board.clone();
            let is_legal = move_generator.play(&mut next, choice).is_some();
            if is_legal && self.first_prefix(&next, closer, Purpose::OtherStart)?.is_some() {
                starts.push(choice);
            }
        }
        Ok(starts)
    }

    /// A node remembers only its first moves. The rest come from a search, far smaller, from where those end.
    fn first_solution(&mut self, mut prefix: u64) -> Result<MoveList, Halt> {
        let move_generator = self.search.move_generator;
        let bits = move_generator.choice_bits();
        let mut moves = MoveList::new();
        let mut board = self.search.board.clone();
        let mut left = self.search.proved;
        loop {
            for depth in 0..left.min(bits.moves_in_prefix()) {
                let played = move_generator.play(&mut board, bits.choice_at(prefix, depth));
                moves.extend(played.ok_or(Damage::Contents)?.steps());
            }
            left = left.saturating_sub(bits.moves_in_prefix());
            if left == 0 {
                return Ok(moves);
            }
            prefix = self.first_prefix(&board, left, Purpose::RestOfMoves)?.ok_or(Damage::Contents)?;
        }
    }

    /// The prefix of this board's first solution of `bound` moves, given that it has no shorter one.
    fn first_prefix(
        &mut self,
        board: &<H::Moves as MoveGenerator>::Board,
        bound: u16,
        purpose: Purpose,
    ) -> Result<Option<u64>, Halt> {
        let root = self.heuristic.root(board)?;
        if H::head(&root).estimate > bound {
            return Ok(None);
        }
        Ok(self.iterate(root, bound, purpose)?.first_prefix())
    }
}

fn unless_out_of_nodes<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::OutOfNodes) => Ok(None),
        other => other.map(Some),
    }
}
