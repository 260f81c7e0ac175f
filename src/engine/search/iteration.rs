//! One iteration of the search: all solutions of one length, or only the first.
//!
//! The search waits on memory, so it expands a batch of nodes from the top of its stack at once. The stack stays in
//! move order, deepest node on top, so the first goal to reach the top is the first shortest solution.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
};

use super::tree::{ChoiceBits, Heuristic, MOST_CHOICES, MoveGenerator};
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

#[derive(Default)]
pub(super) struct Findings {
    /// The least prefix of any solution.
    first: u64,
    pub solutions: u64,
    /// A bit for each choice that starts a solution.
    starts: [u64; MOST_CHOICES / 64],
    pub expanded: u64,
    /// Why the iteration stopped early, if it did.
    pub halt: Option<Halt>,
    /// After a halt, every path with a lesser prefix has been tried.
    pub untried: u64,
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
    scratch: H::Scratch,
}

impl<H: Heuristic> Workspace<H> {
    pub fn new() -> Workspace<H> {
        Workspace { stack: Vec::with_capacity(4 * H::BATCH.end()), scratch: H::Scratch::default() }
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
    /// Paths with a lesser prefix are not tried, since an earlier run of this iteration has tried them.
    pub first_prefix: u64,
    pub wants_all: bool,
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
        let Workspace { stack, scratch } = workspace;
        let mut expanded = 0;
        stack.clear();
        stack.push(root);
        if let Some(barred) = self.barred.filter(|_| self.bound > 0) {
            self.expand(stack, 0, scratch)?;
            stack.retain(|child| self.choice_bits.choice_at(H::head(child).prefix, 0) != barred);
            expanded += 1;
        }
        let Some(subtrees) = subtrees else {
            let shared = Shared::new(self, Vec::new(), expanded);
            shared.work(workspace, None);
            return Ok(shared.findings());
        };
        let mut roots = stack.split_off(0);
        let deepest = self.bound.min(self.choice_bits.moves_in_prefix());
        while roots.len() < subtrees && roots.first().is_some_and(|root| H::head(root).depth + 1 < deepest) {
            expanded += roots.len() as u64;
            for parents in std::mem::take(&mut roots).chunks(self.batch) {
                let first = roots.len();
                roots.extend_from_slice(parents);
                self.expand(&mut roots, first, scratch)?;
            }
            while roots.pop_if(|root| self.has_been_tried(root)).is_some() {}
        }
        let shared = Shared::new(self, roots, expanded);
        thread::scope(|scope| shared.work(workspace, Some(scope)));
        Ok(shared.findings())
    }

    /// Whether an earlier run has tried every path through this node.
    #[inline]
    fn has_been_tried(&self, node: &H::Node) -> bool {
        self.first_prefix > 0 && self.choice_bits.last_prefix_below(H::head(node)) < self.first_prefix
    }

    fn expand(&self, nodes: &mut Vec<H::Node>, first: usize, scratch: &mut H::Scratch) -> Result<(), Damage> {
        self.machine.kernel.compiled(
            #[inline(always)]
            || self.heuristic.expand(self.successors, nodes, first, self.bound, scratch),
        )
    }
}

/// An iteration, as all its threads see it.
struct Shared<'a, 'p, H: Heuristic> {
    iteration: &'a Iteration<'p, H>,
    /// Nodes of one depth, the first in move order last.
    roots: Vec<H::Node>,
    taken: AtomicUsize,
    /// These five become the [`Findings`].
    first: AtomicU64,
    solutions: AtomicU64,
    starts: [AtomicU64; MOST_CHOICES / 64],
    expanded: AtomicU64,
    untried: AtomicU64,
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
            untried: u64::MAX.into(),
            halt: OnceLock::new(),
        }
    }

    fn findings(self) -> Findings {
        let next_root = self.roots.iter().rev().nth(self.taken.into_inner());
        let untried = self.untried.into_inner().min(next_root.map_or(u64::MAX, |root| H::head(root).prefix));
        let first = self.first.into_inner();
        Findings {
            first,
            solutions: self.solutions.into_inner(),
            starts: self.starts.map(AtomicU64::into_inner),
            expanded: self.expanded.into_inner(),
            halt: self.halt.into_inner(),
            // A solution that is dropped with these findings must be met again.
            untried: untried.min(first).max(self.iteration.first_prefix),
        }
    }

    /// The thread that was asked has a `scope`, and starts helpers in it while cores are idle.
    fn work<'scope>(&'scope self, workspace: &mut Workspace<H>, scope: Option<&'scope Scope<'scope, '_>>) {
        if let Err(halt) = self.drain(workspace, scope) {
            let _ = self.halt.set(halt);
            let first_on_stack = workspace.stack.last().map_or(u64::MAX, |top| H::head(top).prefix);
            self.untried.fetch_min(first_on_stack, Relaxed);
        }
    }

    fn drain<'scope>(
        &'scope self,
        workspace: &mut Workspace<H>,
        scope: Option<&'scope Scope<'scope, '_>>,
    ) -> Result<(), Halt> {
        let iteration = self.iteration;
        let batch = iteration.batch;
        let Workspace { stack, scratch } = workspace;
        // Those that are not yet in the findings.
        let mut expanded = 0;
        self.poll(0, scope)?;
        loop {
            if expanded >= POLL_NODES {
                self.poll(POLL_NODES, scope)?;
                expanded -= POLL_NODES;
            }
            if stack.len() < batch && self.has_roots() && (scope.is_some() || !iteration.machine.cores.is_crowded()) {
                let count = batch - stack.len();
                let end = self.roots.len().saturating_sub(self.taken.fetch_add(count, Relaxed));
                stack.splice(0..0, self.roots[end.saturating_sub(count)..end].iter().cloned());
            }
            while stack.pop_if(|node| iteration.has_been_tried(node)).is_some() {}
            while let Some(goal) = stack.pop_if(|node| H::head(node).depth == iteration.bound) {
                self.first.fetch_min(H::head(&goal).prefix, Relaxed);
                self.solutions.fetch_add(1, Relaxed);
                let choice = iteration.choice_bits.choice_at(H::head(&goal).prefix, 0);
                self.starts[choice / 64].fetch_or(1 << (choice % 64), Relaxed);
            }
            if stack.last().is_none_or(|top| self.is_settled(H::head(top).prefix)) {
                if self.has_roots() && scope.is_some() {
                    continue;
                }
                break;
            }
            let first = stack.len().saturating_sub(batch);
            expanded += (stack.len() - first) as u64;
            iteration.expand(stack, first, scratch)?;
        }
        self.expanded.fetch_add(expanded, Relaxed);
        Ok(())
    }

    /// Adds these nodes to the findings.
    fn poll<'scope>(&'scope self, expanded: u64, scope: Option<&'scope Scope<'scope, '_>>) -> Result<(), Halt> {
        if let Some(&halt) = self.halt.get() {
            return Err(halt);
        }
        if self.expanded.fetch_add(expanded, Relaxed) + expanded >= self.iteration.most_nodes {
            return Err(Halt::OutOfNodes);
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

    /// Whether the solution that is sought has been found at or before this prefix.
    fn is_settled(&self, prefix: u64) -> bool {
        !self.iteration.wants_all && self.first.load(Relaxed) <= prefix && self.solutions.load(Relaxed) > 0
    }

    fn has_roots(&self) -> bool {
        self.taken.load(Relaxed) < self.roots.len() && !self.is_settled(u64::MAX)
    }
}
