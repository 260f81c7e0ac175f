//! Sets up and runs one iteration for a purpose: chooses its walk, its pruning, its batches and its threads, and keeps the
//! search's accounts.

use smallvec::SmallVec;

use super::{
    frontier::Frontier,
    iteration::{Findings, Iteration, Machine, Sought, Workspace},
    progress::{Bookmark, Pass, PassKind},
    share::Share,
    state::{Ends, Search},
    tree::{BoardOf, Heuristic, MoveGenerator, Pruning},
};
use crate::{
    engine::halt::Halt,
    platform::event::{Iterated, SearchStep},
    puzzle::moves::Run,
    table::fault::Damage,
};

/// About how many times as large an iteration is as the one before it.
pub(super) const GROWTH: u64 = 6;
/// An iteration is opened to other threads if the one before it expanded this many nodes.
const WORTH_SHARING: u64 = 2_000;
/// And it uses the larger automaton after this many.
const WORTH_LONG_PRUNING: u64 = 2_000;
/// It may be walked best first after this many.
const WORTH_A_FRONTIER: u64 = 500;
/// And it leaves a bookmark even if it ends, so that a later spell need not run it again.
const WORTH_A_BOOKMARK: u64 = 20_000;
/// A batch has at most one node for this many of the last iteration's.
const NODES_FOR_EACH_IN_A_BATCH: u64 = 16;
/// Subtrees are very uneven, so threads share many small ones: about one for this many nodes of the last iteration.
const NODES_IN_A_SUBTREE: u64 = 8;
/// Cutting the tree stops before one more level could make more subtrees than this.
const MOST_SUBTREES: u64 = 1 << 17;
/// Each spell of thought cuts it again, and must have time left after that.
const MOST_SUBTREES_IN_A_SPELL: u64 = 1 << 11;

pub(super) type Path = SmallVec<[Run; 80]>;

/// Where a search starts, with the heuristic that leads it to the other end.
pub(super) struct End<'h, H: Heuristic> {
    pub heuristic: &'h H,
    pub board: BoardOf<H>,
    pub root: H::Node,
    /// A first move that is known to start no solution.
    pub barred: Option<usize>,
    pub is_goal: bool,
    /// The choices from the search's own board to this one, or at the goal's end to the one that is sought.
    pub opening: Vec<u16>,
}

impl<'h, H: Heuristic> End<'h, H> {
    pub fn new(heuristic: &'h H, board: BoardOf<H>) -> Result<End<'h, H>, Damage> {
        Ok(End { heuristic, root: heuristic.root(&board)?, board, barred: None, is_goal: false, opening: Vec::new() })
    }

    pub fn estimate(&self) -> u16 {
        H::head(&self.root).estimate
    }
}

/// What an iteration looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Distance,
    /// The same, for an iteration that an earlier spell began.
    ResumedDistance,
    /// A solution of any length up to the bound, for a search that has skipped the iterations under that.
    ShorterRoute,
    /// A solution among only some of the paths.
    Share(Share),
    /// The frontier of an iteration that is known to have no solution.
    Frontier,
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

    /// `None` if it leaves no bookmark.
    pub fn kind(self) -> Option<PassKind> {
        match self {
            Purpose::Distance | Purpose::ResumedDistance | Purpose::EarlierSolution | Purpose::OtherStart => {
                Some(PassKind::Search)
            }
            Purpose::EverySolution => Some(PassKind::Count),
            Purpose::Trial(_) => Some(PassKind::Trial),
            Purpose::ShorterRoute | Purpose::Share(_) | Purpose::Frontier | Purpose::RestOfMoves => None,
        }
    }

    /// The field that it serves, once the distance is known.
    fn field(self) -> Option<&'static str> {
        match self {
            Purpose::Distance | Purpose::ResumedDistance | Purpose::ShorterRoute => None,
            Purpose::Share(_) | Purpose::Frontier | Purpose::Trial(_) => None,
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
    /// The frontier that the last iteration from the board left, and its bound.
    frontier: Option<(Frontier<H>, u16)>,
    /// An estimate of the nodes of an iteration one stride under the next one. It sizes the next one's batches.
    pub last_nodes: u64,
    /// The nodes of the last iteration for the distance, over all the spells that it took.
    pub distance_nodes: u64,
}

/// How an iteration goes through its tree.
enum Walk<H: Heuristic> {
    /// From the root, in move order.
    InOrder,
    /// The same, from where an earlier run stopped. It is not paused before it has expanded so many nodes.
    Resuming(Bookmark, u64),
    /// From the root on one thread, filling this frontier.
    Keeping(Frontier<H>),
    FromFrontier(Frontier<H>),
}

impl<'s, 'a, H: Heuristic> Searcher<'s, 'a, H> {
    pub fn new(search: &'s mut Search<'a>, move_generator: &'s H::Moves) -> Self {
        let favours_goal = search.ends != Ends::Better;
        let last_nodes = search.progress.last_iteration_nodes;
        let workspace = Workspace::new();
        Searcher { favours_goal, frontier: None, last_nodes, distance_nodes: 0, search, move_generator, workspace }
    }

    /// Looks for solutions of `bound` moves from this end, given that there is no shorter one. The findings' nodes and
    /// solutions include those of earlier spells.
    pub fn iterate(&mut self, end: &End<H>, bound: u16, purpose: Purpose) -> Result<Findings, Halt> {
        if end.estimate() > bound {
            return Ok(Findings::default());
        }
        let walk = self.choose_walk(end, bound, purpose)?;
        let is_best_first = matches!(walk, Walk::FromFrontier(_));
        let findings = self.run_with_pauses(end, bound, purpose, walk)?;
        self.frontier = self.workspace.frontier.take().map(|left| (left, bound)).or(self.frontier.take());
        if purpose.is_distance() {
            self.distance_nodes = findings.expanded;
        }

        let search = &mut *self.search;
        let is_trial = matches!(purpose, Purpose::Trial(_));
        match findings.halt {
            None => {}
            // A solution proves the distance, though there was no time to show that it is the first.
            Some(Halt::Timeout) if purpose.is_distance() && findings.solutions > 0 => {}
            Some(Halt::OutOfNodes) if !is_trial && search.nodes_to_hand_over == Some(0) => {
                // The next heuristic has nothing of this iteration to go on from, so it may walk it best first too.
                search.progress.is_begun &= !is_best_first && purpose != Purpose::Frontier;
                return Err(Halt::HandOver);
            }
            Some(halt) => return Err(halt),
        }
        if !is_trial && purpose != Purpose::Frontier {
            (search.tell)(SearchStep::Iterated(Iterated {
                bound,
                field: purpose.field(),
                is_from_goal: end.is_goal,
                is_best_first,
                nodes: findings.expanded,
                last_nodes: search.progress.last_iteration_nodes,
                is_solved: findings.solutions > 0,
            }));
        }
        Ok(findings)
    }

    /// Goes on from the pass's bookmark if it has one, and leaves a new one. After each pause, the progress is saved.
    fn run_with_pauses(&mut self, end: &End<H>, bound: u16, purpose: Purpose, walk: Walk<H>) -> Result<Findings, Halt> {
        let kind = purpose.kind().filter(|_| matches!(walk, Walk::InOrder));
        let Some(kind) = kind else { return self.run(end, bound, purpose, walk) };
        let pass = Pass { opening: end.opening.clone(), bound, kind, is_from_goal: end.is_goal };
        let mut least_nodes = 0;
        loop {
            let Search { keeper, progress, .. } = &mut *self.search;
            if let Some(keeper) = keeper.filter(|keeper| keeper.is_due()) {
                keeper.keep(progress);
            }
            let place = progress.bookmarks.iter().position(|bookmark| bookmark.pass == pass);
            let before = place.map(|place| progress.bookmarks.swap_remove(place));
            let is_worth_keeping = before.is_some() || progress.last_iteration_nodes >= WORTH_A_BOOKMARK;
            let walk = before.clone().map_or(Walk::InOrder, |before| Walk::Resuming(before, least_nodes));
            let mut findings = self.run(end, bound, purpose, walk)?;
            if let Some(before) = before {
                // Deep paths share a prefix, so a short run may get no further. The next then has twice as long.
                least_nodes = if findings.untried == before.untried { 2 * findings.expanded } else { 0 };
                findings.expanded += before.nodes;
                findings.solutions += before.solutions;
                findings.is_resumed = true;
            }
            if is_worth_keeping || findings.halt.is_some() {
                let solutions = if kind == PassKind::Count { findings.solutions } else { 0 };
                let untried = std::mem::take(&mut findings.untried);
                let bookmark = Bookmark { pass: pass.clone(), untried, nodes: findings.expanded, solutions };
                self.search.progress.bookmarks.push(bookmark);
            }
            if findings.halt != Some(Halt::Paused) {
                return Ok(findings);
            }
        }
    }

    /// An iteration for the distance is walked best first if any solution will do, and the last one's frontier fits.
    fn choose_walk(&mut self, end: &End<H>, bound: u16, purpose: Purpose) -> Result<Walk<H>, Halt> {
        let search = &*self.search;
        let pruning = self.pruning(purpose);
        let last_nodes = search.progress.last_iteration_nodes;
        let most_nodes = search.most_in_frontier.min(Frontier::<H>::CAPACITY);
        if purpose == Purpose::Frontier {
            return Ok(Walk::Keeping(Frontier::new(pruning, most_nodes)));
        }
        // Whether limited nodes find the distance must not depend on the fields.
        let takes_any = search.nodes_left.is_some() || !search.needs_first_moves();
        let is_wanted = takes_any && (search.is_likely_long || last_nodes >= WORTH_A_FRONTIER);
        let is_possible = !end.is_goal && end.heuristic.serves_higher_bounds();
        if purpose != Purpose::Distance || !is_wanted || !is_possible {
            return Ok(Walk::InOrder);
        }
        let Some(last_bound) = bound.checked_sub(self.move_generator.stride()).filter(|&last| last >= end.estimate())
        else {
            return Ok(Walk::Keeping(Frontier::new(pruning, most_nodes)));
        };
        let is_usable =
            |(frontier, own_bound): &(Frontier<H>, u16)| *own_bound == last_bound && frontier.pruning == pruning;
        self.frontier.take_if(|kept| !is_usable(kept));
        if self.frontier.is_none() && last_nodes <= most_nodes as u64 {
            self.iterate(end, last_bound, Purpose::Frontier)?;
        }
        Ok(self.frontier.take().map_or(Walk::InOrder, |(frontier, _)| Walk::FromFrontier(frontier)))
    }

    fn pruning(&self, purpose: Purpose) -> Pruning {
        let search = &*self.search;
        let is_long = search.is_likely_long || search.progress.last_iteration_nodes >= WORTH_LONG_PRUNING;
        match purpose {
            Purpose::EverySolution => Pruning::Undoing,
            Purpose::RestOfMoves => search.pruning.min(Pruning::Short),
            _ if is_long => search.pruning,
            _ => search.pruning.min(Pruning::Short),
        }
    }

    /// Sizes an iteration's batches and subtrees by the last one's nodes, and runs it.
    fn run(&mut self, end: &End<H>, bound: u16, purpose: Purpose, walk: Walk<H>) -> Result<Findings, Halt> {
        let search = &*self.search;
        let (bookmark, least_nodes) = match &walk {
            Walk::Resuming(bookmark, _) if bookmark.untried.is_empty() => return Ok(Findings::default()),
            Walk::Resuming(bookmark, least_nodes) => (Some(bookmark.clone()), *least_nodes),
            _ => (None, 0),
        };
        let own_nodes = search.nodes_left.into_iter().chain(search.nodes_to_hand_over).min();
        let (last_nodes, most_nodes) = match purpose {
            Purpose::RestOfMoves => (0, None),
            Purpose::Trial(most_nodes) => {
                let left = most_nodes.saturating_sub(bookmark.as_ref().map_or(0, |bookmark| bookmark.nodes));
                ((self.last_nodes / GROWTH).min(most_nodes) / GROWTH, Some(left))
            }
            _ => (self.last_nodes, own_nodes),
        };
        let has_bookmarks = purpose.kind().is_some() && matches!(walk, Walk::InOrder | Walk::Resuming(..));
        let needs_order = search.needs_first_moves() || search.wants.next;
        let sought = match (purpose, &walk) {
            (Purpose::EverySolution, _) => Sought::All,
            (Purpose::ShorterRoute, _) => Sought::AnyWithin,
            (Purpose::OtherStart | Purpose::Share(_), _) | (_, Walk::FromFrontier(_)) => Sought::Any,
            (Purpose::Distance | Purpose::ResumedDistance, _) if !needs_order || end.is_goal => Sought::Any,
            _ => Sought::First,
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
            successors: self.move_generator.successors(self.pruning(purpose)),
            choice_bits: self.move_generator.choice_bits(),
            bound,
            batch: batch_after(last_nodes).clamp(*H::BATCH.start(), *H::BATCH.end()),
            barred: end.barred,
            share: if let Purpose::Share(share) = purpose { Some(share) } else { None },
            untried: bookmark.as_ref().map(|bookmark| &bookmark.untried),
            wants_untried: has_bookmarks
                && (bookmark.is_some() || search.progress.last_iteration_nodes >= WORTH_A_BOOKMARK),
            keeper: search.keeper.filter(|_| has_bookmarks).zip(Some(least_nodes)),
            sought,
            most_nodes: most_nodes.unwrap_or(u64::MAX),
        };
        let is_long = last_nodes >= WORTH_SHARING;
        let may_share = is_long && search.nodes_left.is_none() && machine.cores.count() > 1;
        let is_later_spell = search.is_timed && search.keeper.is_none() && bookmark.is_some();
        let most_subtrees = if is_later_spell { MOST_SUBTREES_IN_A_SPELL } else { MOST_SUBTREES };
        let _core = is_long.then(|| machine.cores.occupy());
        let findings = match walk {
            Walk::FromFrontier(frontier) => {
                // Threads keep no frontier, so they are used once the next is unlikely to fit.
                let is_shared = may_share && last_nodes * GROWTH > 2 * frontier.most_nodes as u64;
                iteration.run_from(frontier, is_shared, &mut self.workspace)
            }
            Walk::Keeping(frontier) => {
                self.workspace.frontier = Some(frontier);
                iteration.run(end.root.clone(), None, &mut self.workspace)?
            }
            Walk::InOrder | Walk::Resuming(..) => {
                let subtrees = (last_nodes / NODES_IN_A_SUBTREE).min(most_subtrees >> iteration.choice_bits.0);
                iteration.run(end.root.clone(), may_share.then_some(subtrees as usize), &mut self.workspace)?
            }
        };
        self.search.count(findings.expanded, purpose);
        Ok(findings)
    }
}

/// The nodes to expand at once, after an iteration of this many. Each batch costs a fixed wait for memory, which favours
/// large ones. But on the way down to a solution, most of every batch is wasted. The square root balances the two.
fn batch_after(last_nodes: u64) -> usize {
    (last_nodes / NODES_FOR_EACH_IN_A_BATCH).min((last_nodes * 5 / 8).isqrt()) as usize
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
