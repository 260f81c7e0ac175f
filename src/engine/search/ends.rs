//! Runs iterations from the better end.
//!
//! Moves can be undone, so a search from the goal to the board finds the same solutions, backwards. But the heuristic
//! errs differently on the way, and one end's tree may be fifty times the other's. Their sizes keep much the same
//! ratio from one bound to the next. So a long iteration is first run from both ends at a lower bound, as a *trial*.

use smallvec::SmallVec;

use super::{
    iteration::{Findings, Iteration, Machine, Workspace},
    state::{Bookmark, Ends, Progress, Search},
    tree::{BoardOf, Heuristic, MoveGenerator, Pruning},
};
use crate::{
    engine::halt::Halt,
    platform::event::{Iterated, SearchStep},
    puzzle::moves::Run,
    table::fault::Damage,
};

/// An iteration is opened to other threads if the one before it expanded this many nodes.
const WORTH_SHARING: u64 = 2_000;
/// And it uses the larger automaton after this many.
const WORTH_LONG_PRUNING: u64 = 2_000;
/// And it has a trial after this many.
const WORTH_A_TRIAL: u64 = 20_000;
/// A trial's bound is this many strides under its iteration's, which makes it a few hundredths of the work.
const TRIAL_STRIDES: u16 = 2;
/// A solution from the goal is not the first in move order. Where that matters, its tree must be this much smaller.
const GOAL_HANDICAP: f64 = 1.5;
/// About how many times as large an iteration is as the one before it.
pub(super) const GROWTH: u64 = 6;
/// A batch has a node for this many of the last iteration's, as far as the heuristic allows.
const NODES_FOR_EACH_IN_A_BATCH: u64 = 16;
/// Subtrees are very uneven, so threads share many small ones: about one for this many nodes of the last iteration.
const NODES_IN_A_SUBTREE: u64 = 8;
/// Cutting the tree stops before one more level could make more subtrees than this.
const MOST_SUBTREES: u64 = 1 << 17;

pub(super) type Path = SmallVec<[Run; 80]>;

/// Where a search starts, with the heuristic that leads it to the other end.
pub(super) struct End<'h, H: Heuristic> {
    pub heuristic: &'h H,
    pub board: BoardOf<H>,
    pub root: H::Node,
    /// A first move that is known to start no solution.
    pub barred: Option<usize>,
    pub is_goal: bool,
}

impl<'h, H: Heuristic> End<'h, H> {
    pub fn new(heuristic: &'h H, board: BoardOf<H>) -> Result<End<'h, H>, Damage> {
        Ok(End { heuristic, root: heuristic.root(&board)?, board, barred: None, is_goal: false })
    }

    pub fn estimate(&self) -> u16 {
        H::head(&self.root).estimate
    }
}

/// What an iteration looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Distance,
    /// The same, from the search's bookmark and at its end.
    ResumedDistance,
    /// A solution that comes before a known one in move order.
    EarlierSolution,
    /// A solution after one of the other first moves.
    OtherStart,
    EverySolution,
    /// The end of a solution that has been found. That is little work, and must be done whatever the limits.
    RestOfMoves,
    /// The size of its tree, unless that is over so many nodes.
    Trial(u64),
}

impl Purpose {
    fn is_distance(self) -> bool {
        matches!(self, Purpose::Distance | Purpose::ResumedDistance)
    }

    /// The field that it serves, once the distance is known.
    fn field(self) -> Option<&'static str> {
        match self {
            Purpose::Distance | Purpose::ResumedDistance | Purpose::Trial(_) => None,
            Purpose::OtherStart => Some("next"),
            Purpose::EverySolution => Some("count"),
            Purpose::EarlierSolution | Purpose::RestOfMoves => Some("moves"),
        }
    }
}

/// A search for as long as it has one heuristic.
pub(super) struct Searcher<'s, 'a, H: Heuristic> {
    pub search: &'s mut Search<'a>,
    pub move_generator: &'s H::Moves,
    workspace: Workspace<H>,
    /// Whether the goal won the last trial.
    pub favours_goal: bool,
    /// An estimate of the nodes of an iteration one stride under the next one. It sizes the next one's batches.
    last_nodes: u64,
}

impl<'s, 'a, H: Heuristic> Searcher<'s, 'a, H> {
    pub fn new(search: &'s mut Search<'a>, move_generator: &'s H::Moves) -> Self {
        let Progress { last_iteration_nodes, bookmark, .. } = search.progress;
        let favours_goal = search.ends != Ends::Better || bookmark.is_some_and(|bookmark| bookmark.is_from_goal);
        Searcher { favours_goal, last_nodes: last_iteration_nodes, search, move_generator, workspace: Workspace::new() }
    }

    /// Runs `work`, which is an iteration of this bound and purpose, at the board's end or at the goal's.
    pub fn at_better_end<T>(
        &mut self,
        board: &End<H>,
        bound: u16,
        purpose: Purpose,
        work: impl FnOnce(&mut Self, &End<H>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.last_nodes = self.search.progress.last_iteration_nodes;
        let is_long = self.search.nodes_left.is_none() && (self.favours_goal || self.last_nodes >= WORTH_A_TRIAL);
        let reversed = (is_long && board.estimate() <= bound).then(|| board.heuristic.reversed(&board.board)).flatten();
        let Some((heuristic, goal)) = reversed else { return work(self, board) };
        let goal = &End { is_goal: true, ..End::new(&heuristic, goal)? };
        if self.search.ends == Ends::Better && purpose != Purpose::ResumedDistance {
            self.hold_trial(board, goal, bound)?;
        }
        work(self, if self.favours_goal { goal } else { board })
    }

    /// The last winner goes first, and the other gets only as many nodes as would make it win.
    fn hold_trial(&mut self, board: &End<H>, goal: &End<H>, bound: u16) -> Result<(), Halt> {
        let handicap = if self.search.needs_more_than_a_solution() { GOAL_HANDICAP } else { 1.0 };
        let (favourite, other, odds) =
            if self.favours_goal { (goal, board, handicap) } else { (board, goal, 1.0 / handicap) };
        let mut nodes = self.trial(favourite, bound, u64::MAX)?;
        let to_beat = (nodes as f64 * odds) as u64;
        let others = self.trial(other, bound, to_beat)?;
        if others < to_beat {
            self.favours_goal ^= true;
            nodes = others;
        }
        self.last_nodes = nodes * GROWTH;
        Ok(())
    }

    /// The nodes of the trial for an iteration of this bound, or `most_nodes` if there are more.
    pub fn trial(&mut self, end: &End<H>, bound: u16, most_nodes: u64) -> Result<u64, Halt> {
        let lower = bound.saturating_sub(TRIAL_STRIDES * self.move_generator.stride());
        match self.iterate(end, lower, Purpose::Trial(most_nodes)) {
            Err(Halt::OutOfNodes) => Ok(most_nodes),
            found => Ok(found?.expanded.min(most_nodes)),
        }
    }

    /// Looks for solutions of `bound` moves from this end, given that there is no shorter one.
    pub fn iterate(&mut self, end: &End<H>, bound: u16, purpose: Purpose) -> Result<Findings, Halt> {
        if end.estimate() > bound {
            return Ok(Findings::default());
        }
        let search = &mut *self.search;
        let is_own = |bookmark: &Bookmark| purpose.is_distance() && bookmark.is_from_goal == end.is_goal;
        let bookmark = search.progress.bookmark.filter(is_own);
        let (last_nodes, most_nodes) = match purpose {
            Purpose::RestOfMoves => (0, None),
            Purpose::Trial(most_nodes) => ((self.last_nodes / GROWTH).min(most_nodes) / GROWTH, Some(most_nodes)),
            _ => (self.last_nodes, search.nodes_left.into_iter().chain(search.nodes_to_hand_over).min()),
        };
        let is_short = purpose == Purpose::RestOfMoves || search.progress.last_iteration_nodes < WORTH_LONG_PRUNING;
        let pruning = match purpose {
            Purpose::EverySolution => Pruning::Undoing,
            _ if is_short => search.pruning.min(Pruning::Short),
            _ => search.pruning,
        };
        let machine = search.machine;
        let unless_cancelled =
            &|| (machine.go_on)().or_else(|halt| if halt == Halt::Timeout { Ok(()) } else { Err(halt) });
        let iteration = Iteration {
            machine: if purpose == Purpose::RestOfMoves {
                Machine { go_on: unless_cancelled, ..machine }
            } else {
                machine
            },
            heuristic: end.heuristic,
            successors: self.move_generator.successors(pruning),
            choice_bits: self.move_generator.choice_bits(),
            bound,
            batch: ((last_nodes / NODES_FOR_EACH_IN_A_BATCH) as usize).clamp(*H::BATCH.start(), *H::BATCH.end()),
            barred: end.barred,
            first_prefix: bookmark.map_or(0, |bookmark| bookmark.prefix),
            wants_all: purpose == Purpose::EverySolution,
            most_nodes: most_nodes.unwrap_or(u64::MAX),
        };
        let is_long = last_nodes >= WORTH_SHARING;
        let is_shared = is_long && search.nodes_left.is_none() && machine.cores.count() > 1;
        let subtrees = (last_nodes / NODES_IN_A_SUBTREE).min(MOST_SUBTREES >> iteration.choice_bits.0);
        let _core = is_long.then(|| machine.cores.occupy());
        let findings = iteration.run(end.root.clone(), is_shared.then_some(subtrees as usize), &mut self.workspace)?;

        let nodes = findings.expanded + bookmark.map_or(0, |bookmark| bookmark.nodes);
        search.count(findings.expanded, purpose);
        if purpose.is_distance() {
            search.progress.bookmark = Some(Bookmark { is_from_goal: end.is_goal, prefix: findings.untried, nodes });
        }
        let is_trial = matches!(purpose, Purpose::Trial(_));
        match findings.halt {
            None => {}
            // A solution proves the distance, though there was no time to show that it is the first.
            Some(Halt::Timeout) if purpose.is_distance() && findings.solutions > 0 => {}
            Some(Halt::OutOfNodes) if !is_trial && search.nodes_to_hand_over == Some(0) => return Err(Halt::HandOver),
            Some(halt) => return Err(halt),
        }
        if !is_trial {
            (search.tell)(SearchStep::Iterated(Iterated {
                bound,
                field: purpose.field(),
                is_from_goal: end.is_goal,
                nodes,
                last_nodes: search.progress.last_iteration_nodes,
                is_solved: findings.solutions > 0,
            }));
        }
        Ok(findings)
    }

    /// The first solution from this end, given its prefix. A node remembers only its first moves. The rest come from a
    /// search, far smaller, from where those end.
    pub fn spell(&mut self, end: &End<H>, mut prefix: u64, mut left: u16) -> Result<Path, Halt> {
        let move_generator = self.move_generator;
        let bits = move_generator.choice_bits();
        let mut path = Path::new();
        let mut board = end.board.clone();
        loop {
            for depth in 0..left.min(bits.moves_in_prefix()) {
                path.push(move_generator.play(&mut board, bits.choice_at(prefix, depth)).ok_or(Damage::Contents)?);
            }
            left = left.saturating_sub(bits.moves_in_prefix());
            if left == 0 {
                return Ok(path);
            }
            let rest = End { is_goal: end.is_goal, ..End::new(end.heuristic, board.clone())? };
            prefix = self.iterate(&rest, left, Purpose::RestOfMoves)?.first_prefix().ok_or(Damage::Contents)?;
        }
    }

    /// Looks for a solution of this board in `bound` moves, given that it has no shorter one.
    pub fn find(&mut self, board: &End<H>, bound: u16, purpose: Purpose) -> Result<Option<Found>, Halt> {
        self.at_better_end(board, bound, purpose, |searcher, end| {
            let findings = searcher.iterate(end, bound, purpose)?;
            let Some(prefix) = findings.first_prefix() else { return Ok(None) };
            if !end.is_goal && findings.halt.is_none() {
                return Ok(Some(Found::First { prefix }));
            }
            let path = searcher.spell(end, prefix, bound)?;
            let backwards = || path.iter().rev().map(|run| run.reversed()).collect();
            Ok(Some(Found::Any(if end.is_goal { backwards() } else { path.to_vec() })))
        })
    }
}

impl Search<'_> {
    /// Takes an iteration's nodes from those that are left.
    fn count(&mut self, nodes: u64, purpose: Purpose) {
        self.expanded += nodes;
        if purpose != Purpose::RestOfMoves {
            self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(nodes));
            self.nodes_to_hand_over = self.nodes_to_hand_over.map(|left| left.saturating_sub(nodes));
        }
    }
}

/// A shortest solution.
pub(super) enum Found {
    /// The first in move order, which only a search from the board finds.
    First { prefix: u64 },
    /// One that need not be, by its moves.
    Any(Vec<Run>),
}
