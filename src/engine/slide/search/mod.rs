//! IDA* over pattern tables, for boards that have no complete table.
//!
//! The search waits on memory, so it expands a batch of nodes from the top of its stack at once. The stack stays in
//! move order, deepest node on top, so the first goal to reach the top is the first shortest solution.

pub(crate) mod expand;

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
};

use expand::{BATCH, Children, Expander, LEAD_MOVES, Node};

use super::{alignment::Alignment, patterns::Patterns};
use crate::{
    engine::halt::Halt,
    kernel::{Kernel, inputs::Cells},
    platform::{threads, threads::Cores},
    puzzle::{
        moves::{LONGEST_PATH, MoveList, Order},
        outcome::{Solution, Wants},
    },
    table::{container::Table, fault::Damage},
};

/// An iteration is opened to other threads once the one before it expanded this many nodes.
const WORTH_SHARING: u64 = 2_000;
/// Batches between looks at the clock and at the idle cores: about a tenth of a millisecond.
const POLL_BATCHES: u64 = 64;

/// What a search runs with.
pub(crate) struct Search<'a> {
    pub table: &'a Table,
    pub patterns: &'a Patterns,
    pub alignment: &'a Alignment,
    pub order: Order,
    pub kernel: Kernel,
    pub cores: &'a Cores,
    /// Called often, from any thread; the search ends when it fails.
    pub go_on: &'a (dyn Fn() -> Result<(), Halt> + Sync),
}

impl Search<'_> {
    /// Answers a solvable board.
    pub fn answer(&self, board: &Cells, wants: Wants) -> Result<Solution, Halt> {
        let _core = self.cores.occupy();
        let expander = Expander::new(self.table, self.patterns, self.alignment, self.order);
        let mut node = expander.root(&self.alignment.align(board))?;
        let (mut bound, mut effort) = (node.estimate(), 0);
        let mut found = loop {
            if usize::from(bound) > LONGEST_PATH {
                return Err(Damage::Contents.into());
            }
            let findings = self.iterate(&expander, node, bound, wants.next || wants.count, effort)?;
            if findings.solutions.load(Relaxed) > 0 {
                break findings;
            }
            // Every move changes the estimate by one, so all solutions have its parity.
            (bound, effort) = (bound + 2, findings.expanded.into_inner());
        };

        let (mut solution, mut moves) = (Solution::at(bound), MoveList::new());
        solution.count = wants.count.then_some(*found.solutions.get_mut());
        if wants.next {
            let starts = if bound > 0 { *found.starts.get_mut() } else { 0 };
            let choices = (0..4).filter(|choice| starts >> choice & 1 == 1);
            solution.next = Some(choices.map(|choice| self.order.0[choice].into()).collect());
        }
        // A node remembers only its first moves. The rest come from a search, far smaller, from where those end.
        while wants.moves && bound > 0 {
            for step in 0..bound.min(LEAD_MOVES) {
                let choice = expand::choice_at(*found.first.get_mut(), step);
                node = expander.follow(&node, choice)?;
                moves.push(self.order.0[usize::from(choice)].into());
            }
            (node, bound) = (node.as_root(), bound.saturating_sub(LEAD_MOVES));
            found = self.iterate(&expander, node, bound, false, 0)?;
            if *found.solutions.get_mut() == 0 {
                return Err(Damage::Contents.into());
            }
        }
        solution.moves = wants.moves.then_some(moves);
        Ok(solution)
    }

    /// Looks for solutions of exactly `bound` moves: all of them, or only the first.
    fn iterate(&self, expander: &Expander, root: Node, bound: u8, all: bool, effort: u64) -> Result<Findings, Halt> {
        let shared = effort >= WORTH_SHARING && self.cores.count() > 1;
        // Subtrees are very uneven, so threads share many small ones.
        let wanted = if shared { (effort / 8).min(1 << 15) as usize } else { 1 };
        let (mut roots, mut children) = (vec![root], Children::new());
        for _ in 1..bound.min(LEAD_MOVES) {
            if roots.len() >= wanted {
                break;
            }
            for parents in std::mem::take(&mut roots).chunks(BATCH) {
                expander.expand(parents, &mut children);
                expander.keep(&children, bound, &mut roots)?;
            }
        }
        let findings = Findings { first: u64::MAX.into(), ..Findings::default() };
        let iteration =
            Iteration { search: self, expander, bound, all, roots, taken: 0.into(), findings, halt: OnceLock::new() };
        thread::scope(|scope| iteration.work(Some(scope)));
        iteration.halt.into_inner().map_or(Ok(iteration.findings), Err)
    }
}

#[derive(Default)]
struct Findings {
    /// The first solution's lead.
    first: AtomicU64,
    solutions: AtomicU64,
    /// A bit for each place in the move order that starts a solution.
    starts: AtomicU8,
    expanded: AtomicU64,
}

struct Iteration<'a> {
    search: &'a Search<'a>,
    expander: &'a Expander<'a>,
    bound: u8,
    all: bool,
    /// Nodes of one depth, the first in move order last.
    roots: Vec<Node>,
    taken: AtomicUsize,
    findings: Findings,
    halt: OnceLock<Halt>,
}

impl Iteration<'_> {
    /// The thread that was asked has a `scope`, and starts helpers in it while cores are idle.
    fn work<'scope>(&'scope self, scope: Option<&'scope Scope<'scope, '_>>) {
        if let Err(halt) = self.drain(scope) {
            let _ = self.halt.set(halt);
        }
    }

    fn drain<'scope>(&'scope self, scope: Option<&'scope Scope<'scope, '_>>) -> Result<(), Halt> {
        let (search, findings) = (self.search, &self.findings);
        let (mut stack, mut children, mut expanded) = (Vec::<Node>::with_capacity(8 * BATCH), Children::new(), 0);
        for batch in 0.. {
            if batch % POLL_BATCHES == 0 {
                if let Some(&halt) = self.halt.get() {
                    return Err(halt);
                }
                (search.go_on)()?;
                if let Some(scope) = scope {
                    self.recruit(scope);
                }
            }
            if stack.len() < BATCH && self.has_roots() && (scope.is_some() || !search.cores.is_crowded()) {
                let count = BATCH - stack.len();
                let end = self.roots.len().saturating_sub(self.taken.fetch_add(count, Relaxed));
                stack.splice(0..0, self.roots[end.saturating_sub(count)..end].iter().copied());
            }
            // Only a goal has no estimate left at this depth.
            while let Some(goal) = stack.pop_if(|node| node.depth == self.bound) {
                findings.first.fetch_min(goal.lead, Relaxed);
                findings.solutions.fetch_add(1, Relaxed);
                findings.starts.fetch_or(1 << expand::choice_at(goal.lead, 0), Relaxed);
            }
            if stack.last().is_none_or(|top| self.is_settled(top.lead)) {
                if self.has_roots() && scope.is_some() {
                    continue;
                }
                break;
            }
            let rest = stack.len().saturating_sub(BATCH);
            expanded += stack.len() - rest;
            search.kernel.compiled(
                #[inline(always)]
                || {
                    self.expander.expand(&stack[rest..], &mut children);
                    stack.truncate(rest);
                    self.expander.keep(&children, self.bound, &mut stack)
                },
            )?;
        }
        findings.expanded.fetch_add(expanded as u64, Relaxed);
        Ok(())
    }

    /// Whether the solution that is sought has been found at or before this lead.
    fn is_settled(&self, lead: u64) -> bool {
        !self.all && self.findings.first.load(Relaxed) <= lead
    }

    fn has_roots(&self) -> bool {
        self.taken.load(Relaxed) < self.roots.len() && !self.is_settled(u64::MAX - 1)
    }

    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        while self.roots.len() > self.taken.load(Relaxed) + 2 * BATCH
            && self.has_roots()
            && let Some(core) = self.search.cores.occupy_idle()
        {
            let help = move || {
                self.work(None);
                drop(core);
            };
            if threads::spawn_in(scope, help).is_err() {
                break;
            }
        }
    }
}
