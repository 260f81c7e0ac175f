//! One iteration of the search: all solutions of one length, or only the first.
//!
//! The search waits on memory, so it expands a batch of nodes from the top of its stack at once. The stack stays in
//! move order, deepest node on top, so the first goal to reach the top is the first shortest solution. A stack that starts
//! with a frontier is in no move order, and finds just any.

use std::{
    ops::RangeInclusive,
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
};

use super::{
    frontier::Frontier,
    progress::{Keeper, Untried},
    share::Share,
    tree::{ChoiceBits, Head, Heuristic, MOST_CHOICES, MoveGenerator},
};
use crate::{
    engine::halt::Halt,
    kernel::Kernel,
    platform::{threads, threads::Cores},
    table::fault::Damage,
};

/// Nodes between looks at the clock and at the idle cores: about a tenth of a millisecond.
const POLL_NODES: u64 = 2048;

/// What a search runs on.
#[derive(Clone, Copy)]
pub(crate) struct Machine<'a> {
    pub kernel: Kernel,
    pub cores: &'a Cores,
    /// Called often, from any thread; the search ends when it fails.
    pub go_on: &'a (dyn Fn() -> Result<(), Halt> + Sync),
}

/// Which solutions end an iteration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    /// The first in move order.
    First,
    Any,
    /// Any, though it may be shorter than the bound. The search does not know yet that there is no such one.
    AnyWithin,
    /// None: it counts them all.
    All,
}

#[derive(Default)]
pub(super) struct Findings {
    /// The least prefix of any solution.
    first: u64,
    pub solutions: u64,
    /// Whether that solution is known to be the first in move order.
    pub is_first: bool,
    /// Under [`Sought::AnyWithin`], the end of a solution that is shorter than the bound.
    pub shorter: Option<Head>,
    /// A bit for each choice that starts a solution.
    starts: [u64; MOST_CHOICES / 64],
    pub expanded: u64,
    /// Whether an earlier run tried some paths, whose starts these findings lack.
    pub is_resumed: bool,
    /// Why the iteration stopped early, if it did.
    pub halt: Option<Halt>,
    /// The paths that a later run must try. It is known after a halt, and otherwise if the iteration asks for it.
    pub untried: Untried,
}

impl Findings {
    /// `None` if there is no solution.
    pub fn first_prefix(&self) -> Option<u64> {
        (self.solutions > 0).then_some(self.first)
    }

    pub fn starts(&self) -> Vec<usize> {
        (0..MOST_CHOICES).filter(|choice| self.starts[choice / 64] >> (choice % 64) & 1 == 1).collect()
    }
}

/// One thread's buffers, kept from one iteration to the next.
pub(super) struct Workspace<H: Heuristic> {
    stack: Vec<H::Node>,
    /// Those of the batch that is being expanded.
    children: Vec<H::Node>,
    scratch: H::Scratch,
    /// If there is one, it takes the nodes that have been expanded, until it is full and so dropped.
    pub frontier: Option<Frontier<H>>,
}

impl<H: Heuristic> Workspace<H> {
    pub fn new() -> Workspace<H> {
        let stack = Vec::with_capacity(4 * H::BATCH.end());
        Workspace {
            stack,
            children: Vec::with_capacity(2 * H::BATCH.end()),
            scratch: H::Scratch::default(),
            frontier: None,
        }
    }
}

pub(super) struct Iteration<'a, H: Heuristic> {
    pub machine: Machine<'a>,
    pub heuristic: &'a H,
    pub successors: <H::Moves as MoveGenerator>::Successors<'a>,
    pub choice_bits: ChoiceBits,
    pub bound: u16,
    /// Nodes expanded at once.
    pub batch: usize,
    /// A first move that is not tried.
    pub barred: Option<usize>,
    /// With one, only its paths are tried.
    pub share: Option<Share>,
    /// If an earlier run of this iteration has tried some paths, the others.
    pub untried: Option<&'a Untried>,
    pub wants_untried: bool,
    /// It ends with [`Halt::Paused`] when this is due, once it has expanded so many nodes.
    pub keeper: Option<(&'a dyn Keeper, u64)>,
    pub sought: Sought,
    /// It gives up with [`Halt::OutOfNodes`] after about this many nodes.
    pub most_nodes: u64,
}

impl<H: Heuristic> Iteration<'_, H> {
    /// Cuts the tree into about so many subtrees, which threads take in order while cores are idle. With no number it
    /// runs on this thread only, so the count of nodes is the same on any machine.
    pub fn run(
        &self,
        root: H::Node,
        subtrees: Option<usize>,
        workspace: &mut Workspace<H>,
    ) -> Result<Findings, Damage> {
        let mut expanded = 0;
        workspace.stack.clear();
        workspace.stack.push(root);
        if let Some(barred) = self.barred.filter(|_| self.bound > 0) {
            self.expand_top(workspace, 0)?;
            workspace.stack.retain(|child| self.choice_bits.choice_at(H::head(child).prefix, 0) != barred);
            expanded += 1;
        }
        if let Some(share) = self.share {
            for _ in 0..share.depth(self.choice_bits) {
                expanded += self.expand_level(&mut workspace.stack, &mut workspace.scratch)?;
            }
            workspace.stack.retain(|node| share.has(H::head(node).prefix));
        }
        let Some(subtrees) = subtrees else { return Ok(self.run_alone(expanded, workspace)) };
        let mut roots = workspace.stack.split_off(0);
        let deepest = self.bound.min(self.choice_bits.moves_in_prefix());
        while roots.len() < subtrees && roots.first().is_some_and(|root| H::head(root).depth + 1 < deepest) {
            expanded += self.expand_level(&mut roots, &mut workspace.scratch)?;
            if self.untried.is_some() {
                roots.retain(|root| !self.has_been_tried(root));
            }
        }
        Ok(self.run_shared(roots, expanded, workspace))
    }

    /// Starts from the frontier that the iteration before left, so what it leaves untried is no stretch of prefixes.
    /// Unless threads share the work, this leaves the next frontier in the workspace, if that fits.
    pub fn run_from(&self, mut frontier: Frontier<H>, is_shared: bool, workspace: &mut Workspace<H>) -> Findings {
        workspace.stack.clear();
        frontier.drain_into(&mut workspace.stack);
        if is_shared {
            self.run_shared(std::mem::take(&mut workspace.stack), 0, workspace)
        } else {
            workspace.frontier = Some(frontier);
            self.run_alone(0, workspace)
        }
    }

    fn run_alone(&self, expanded: u64, workspace: &mut Workspace<H>) -> Findings {
        let shared = Shared::new(self, Vec::new(), expanded);
        shared.work(workspace, None);
        shared.findings()
    }

    fn run_shared(&self, roots: Vec<H::Node>, expanded: u64, workspace: &mut Workspace<H>) -> Findings {
        let shared = Shared::new(self, roots, expanded);
        thread::scope(|scope| shared.work(workspace, Some(scope)));
        shared.findings()
    }

    /// Whether an earlier run has tried every path through this node.
    #[inline]
    fn has_been_tried(&self, node: &H::Node) -> bool {
        let head = H::head(node);
        self.untried.is_some_and(|untried| !untried.meets(head.prefix, self.choice_bits.last_prefix_below(head)))
    }

    /// Replaces all the nodes by their children, and says how many they were.
    fn expand_level(&self, nodes: &mut Vec<H::Node>, scratch: &mut H::Scratch) -> Result<u64, Damage> {
        let mut level = std::mem::take(nodes);
        level.chunks_mut(self.batch).try_for_each(|parents| self.expand(parents, nodes, scratch))?;
        Ok(level.len() as u64)
    }

    /// Replaces the stack's nodes from `first` on by their children.
    fn expand_top(&self, workspace: &mut Workspace<H>, first: usize) -> Result<(), Damage> {
        let Workspace { stack, children, scratch, frontier } = workspace;
        children.clear();
        self.expand(&mut stack[first..], children, scratch)?;
        if frontier.as_mut().is_some_and(|frontier| !frontier.keep(&stack[first..])) {
            *frontier = None;
        }
        stack.truncate(first);
        stack.append(children);
        Ok(())
    }

    fn expand(
        &self,
        parents: &mut [H::Node],
        children: &mut Vec<H::Node>,
        scratch: &mut H::Scratch,
    ) -> Result<(), Damage> {
        self.machine.kernel.compiled(
            #[inline(always)]
            || self.heuristic.expand(self.successors, parents, children, self.bound, scratch),
        )
    }
}

/// An iteration, as all its threads see it.
struct Shared<'a, 'p, H: Heuristic> {
    iteration: &'a Iteration<'p, H>,
    /// The roots of the subtrees, the first to be taken last.
    roots: Vec<H::Node>,
    taken: AtomicUsize,
    /// The rest become the [`Findings`].
    first: AtomicU64,
    solutions: AtomicU64,
    starts: [AtomicU64; MOST_CHOICES / 64],
    expanded: AtomicU64,
    untried: Mutex<Vec<RangeInclusive<u64>>>,
    shorter: OnceLock<Head>,
    halt: OnceLock<Halt>,
}

impl<'a, 'p, H: Heuristic> Shared<'a, 'p, H> {
    fn new(iteration: &'a Iteration<'p, H>, roots: Vec<H::Node>, expanded: u64) -> Self {
        Shared {
            iteration,
            roots,
            taken: 0.into(),
            first: u64::MAX.into(),
            solutions: 0.into(),
            starts: Default::default(),
            expanded: expanded.into(),
            untried: Mutex::default(),
            shorter: OnceLock::new(),
            halt: OnceLock::new(),
        }
    }

    fn findings(self) -> Findings {
        let Iteration { untried: before, wants_untried, sought, .. } = *self.iteration;
        let first = self.first.into_inner();
        let solutions = self.solutions.into_inner();
        let mut untried = Untried::default();
        if wants_untried || self.halt.get().is_some() {
            let mut stretches = self.untried.into_inner().expect("nothing panics while it is held");
            let next_root = self.roots.iter().rev().nth(self.taken.into_inner());
            stretches.extend(next_root.map(|root| H::head(root).prefix..=u64::MAX));
            // A solution that is dropped with these findings must be met again.
            stretches.extend((solutions > 0 && sought != Sought::All).then_some(first..=u64::MAX));
            untried = before.unwrap_or(&Untried::all()).among(stretches);
        }
        Findings {
            first,
            is_first: sought == Sought::First && self.halt.get().is_none(),
            solutions,
            starts: self.starts.map(AtomicU64::into_inner),
            expanded: self.expanded.into_inner(),
            shorter: self.shorter.into_inner(),
            is_resumed: false,
            halt: self.halt.into_inner(),
            untried,
        }
    }

    /// The thread that was asked has a `scope`, and starts helpers in it while cores are idle.
    fn work<'scope>(&'scope self, workspace: &mut Workspace<H>, scope: Option<&'scope Scope<'scope, '_>>) {
        let mut last_goals = (0, 0);
        let halt = self.drain(workspace, &mut last_goals, scope).err();
        halt.inspect(|&halt| _ = self.halt.set(halt));
        // Another thread may yet be halted.
        let may_be_resumed = halt.is_some() || self.iteration.wants_untried || !self.roots.is_empty();
        let Some(top) = workspace.stack.last().filter(|_| may_be_resumed) else { return };
        // Deep paths share a prefix, and a later run tries all of those again.
        if self.iteration.sought == Sought::All && H::head(top).prefix == last_goals.0 {
            self.solutions.fetch_sub(last_goals.1, Relaxed);
        }
        let mut untried = self.untried.lock().expect("nothing panics while it is held");
        let mut covered = None;
        for prefix in workspace.stack.iter().rev().map(|node| H::head(node).prefix) {
            if covered < Some(prefix) {
                let last = self.last_prefix_of_subtree(prefix);
                untried.push(prefix..=last);
                covered = Some(last);
            }
        }
    }

    /// Just before the root of the next subtree.
    fn last_prefix_of_subtree(&self, prefix: u64) -> u64 {
        let later_roots = self.roots.partition_point(|root| H::head(root).prefix > prefix);
        self.roots[..later_roots].last().map_or(u64::MAX, |next| H::head(next).prefix.saturating_sub(1))
    }

    /// `last_goals` is the prefix of the last solution that this thread met, and how many have had that prefix.
    fn drain<'scope>(
        &'scope self,
        workspace: &mut Workspace<H>,
        last_goals: &mut (u64, u64),
        scope: Option<&'scope Scope<'scope, '_>>,
    ) -> Result<(), Halt> {
        let iteration = self.iteration;
        let batch = iteration.batch;
        // The nodes that are not yet in the findings.
        let mut expanded = 0;
        self.poll(0, scope)?;
        loop {
            let stack = &mut workspace.stack;
            if expanded >= POLL_NODES {
                self.poll(POLL_NODES, scope)?;
                expanded -= POLL_NODES;
            }
            if stack.len() < batch && self.has_roots() && (scope.is_some() || !iteration.machine.cores.is_crowded()) {
                let count = batch - stack.len();
                let end = self.roots.len().saturating_sub(self.taken.fetch_add(count, Relaxed));
                stack.splice(0..0, self.roots[end.saturating_sub(count)..end].iter().cloned());
            }
            let is_done = |node: &mut H::Node| H::head(node).depth == iteration.bound || iteration.has_been_tried(node);
            while let Some(node) = stack.pop_if(is_done) {
                if !iteration.has_been_tried(&node) {
                    let prefix = H::head(&node).prefix;
                    *last_goals = (prefix, 1 + if prefix == last_goals.0 { last_goals.1 } else { 0 });
                    self.note_solution(prefix);
                }
            }
            if stack.last().is_none_or(|top| self.is_settled(H::head(top).prefix)) {
                if self.has_roots() && scope.is_some() {
                    continue;
                }
                break;
            }
            let first = stack.len().saturating_sub(batch);
            expanded += (stack.len() - first) as u64;
            iteration.expand_top(workspace, first)?;
            if iteration.sought == Sought::AnyWithin {
                self.note_shorter(&workspace.stack[first..]);
            }
        }
        self.expanded.fetch_add(expanded, Relaxed);
        Ok(())
    }

    fn note_solution(&self, prefix: u64) {
        self.first.fetch_min(prefix, Relaxed);
        self.solutions.fetch_add(1, Relaxed);
        let choice = self.iteration.choice_bits.choice_at(prefix, 0);
        self.starts[choice / 64].fetch_or(1 << (choice % 64), Relaxed);
    }

    /// Looks among new nodes for one that is solved before the bound.
    fn note_shorter(&self, children: &[H::Node]) {
        let mut heads = children.iter().map(H::head);
        if let Some(&goal) = heads.find(|head| head.estimate == 0 && head.depth < self.iteration.bound) {
            self.shorter.get_or_init(|| goal);
            self.solutions.fetch_add(1, Relaxed);
        }
    }

    /// Adds these nodes to the findings.
    fn poll<'scope>(&'scope self, expanded: u64, scope: Option<&'scope Scope<'scope, '_>>) -> Result<(), Halt> {
        if let Some(&halt) = self.halt.get() {
            return Err(halt);
        }
        let in_all = self.expanded.fetch_add(expanded, Relaxed) + expanded;
        if in_all >= self.iteration.most_nodes {
            return Err(Halt::OutOfNodes);
        }
        if self.iteration.keeper.is_some_and(|(keeper, least_nodes)| in_all >= least_nodes && keeper.is_due()) {
            return Err(Halt::Paused);
        }
        (self.iteration.machine.go_on)()?;
        while let Some(scope) = scope
            && self.roots.len() > self.taken.load(Relaxed) + 2 * self.iteration.batch
            && self.has_roots()
            && let Some(core) = self.iteration.machine.cores.occupy_idle()
        {
            let help = move || {
                self.work(&mut Workspace::new(), None);
                drop(core);
            };
            if threads::spawn_in(scope, help).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Whether no path from this prefix on can be the solution that is sought, since that has been found.
    fn is_settled(&self, prefix: u64) -> bool {
        let has_solution = self.solutions.load(Relaxed) > 0;
        match self.iteration.sought {
            Sought::First => has_solution && self.first.load(Relaxed) <= prefix,
            Sought::Any | Sought::AnyWithin => has_solution,
            Sought::All => false,
        }
    }

    fn has_roots(&self) -> bool {
        self.taken.load(Relaxed) < self.roots.len() && !self.is_settled(u64::MAX)
    }
}
