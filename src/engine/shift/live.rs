//! The breadth-first search over arrangements, a layer at a time, in parallel.
//!
//! Threads rank the children of a stretch of parents each, and drop those that were reached before. One thread then
//! takes what is left in the parents' order, so each layer is in the order of its first shortest paths, as a queue
//! would give it.

use std::ops::Range;

use super::{
    goal_test::GoalTest,
    layers::{Layers, Trail},
};
use crate::{
    kernel::{
        Kernel,
        inputs::{GROUP, GROUP_BYTES},
        unrolled,
    },
    platform::parallel,
    puzzle::shift::{Arrangement, FreeLines, MOVES},
    table::fault::Damage,
};

/// Arrangements in one thread's task.
const TASK: usize = 256;
/// Arrangements between two merges. The sooner a child is known to be reached, the fewer copies of it there are.
const WAVE: usize = 32 * TASK;

/// What reached an arrangement: its parent's number from 1, then four bits for the move.
type Link = u32;

/// An arrangement, with its link above it.
#[derive(Clone, Copy)]
struct Reached(u64);

impl Reached {
    fn arrangement(self) -> Arrangement {
        Arrangement(self.0 & ((1 << Arrangement::BITS) - 1))
    }

    fn link(self) -> Link {
        (self.0 >> Arrangement::BITS) as Link
    }
}

pub(super) struct Live {
    kernel: Kernel,
    /// Whether to use the rayon pool that this runs on.
    is_parallel: bool,
    entries: Vec<Reached>,
    /// Where in `entries` each layer starts, and where the last one ends.
    starts: Vec<usize>,
    /// A bit for the rank of each arrangement that has been reached.
    reached: Vec<u64>,
    /// For each last move, and for none, a bit for each move that could follow it on a first shortest path.
    followers: [u16; 16],
}

impl Live {
    pub fn new(free: FreeLines, kernel: Kernel, is_parallel: bool) -> Live {
        // Two moves of one line are one move or none, and parallel lines come in order.
        let follows = |last: usize, next: usize| {
            let in_vain = MOVES.get(last).is_some_and(|last| {
                last.direction().is_vertical() == MOVES[next].direction().is_vertical()
                    && MOVES[next].line() <= last.line()
            });
            free.allows(MOVES[next]) && !in_vain
        };
        let followers =
            std::array::from_fn(|last| (0..12).filter(|&next| follows(last, next)).map(|next| 1 << next).sum());
        let mut entries = Vec::with_capacity(Arrangement::COUNT);
        let mut reached = vec![0; Arrangement::COUNT.div_ceil(64)];
        entries.push(Reached(Arrangement::START.0 | 15 << Arrangement::BITS));
        reached[0] = 1 << Arrangement::START.rank();
        Live { kernel, is_parallel, entries, starts: vec![0, 1], reached, followers }
    }

    /// The numbers of the arrangements at this depth; none past the last layer.
    pub fn layer(&mut self, depth: u8) -> Range<usize> {
        while self.starts.len() < usize::from(depth) + 2 {
            for wave in pieces(self.starts[self.starts.len() - 2]..self.entries.len(), WAVE) {
                for children in self.map(wave, |parents| {
                    self.kernel.compiled(
                        #[inline(always)]
                        || self.children(parents),
                    )
                }) {
                    self.merge(&children);
                }
            }
            self.starts.push(self.entries.len());
        }
        self.starts[usize::from(depth)]..self.starts[usize::from(depth) + 1]
    }

    /// The rank and link of each child that is not reached yet. Each is written and then kept or not, with no branch.
    #[inline(always)]
    fn children(&self, parents: Range<usize>) -> Vec<(u32, Link)> {
        let mut arrangements = [Arrangement::START; 12 * TASK];
        let mut links = [0; 12 * TASK];
        let mut count = 0;
        for (number, parent) in (parents.start as Link + 1..).zip(&self.entries[parents]) {
            let followers = self.followers[parent.link() as usize & 15];
            unrolled!(for step in ..12 {
                arrangements[count] = parent.arrangement().shifted(MOVES[step]);
                links[count] = number << 4 | step as Link;
                count += usize::from(followers >> step & 1);
            });
        }
        let mut ranks = [0; 12 * TASK];
        for (rank, arrangement) in ranks.iter_mut().zip(&arrangements[..count]) {
            *rank = arrangement.rank() as u32;
        }
        let mut children = [(0, 0); 12 * TASK];
        let mut kept = 0;
        for (&rank, link) in ranks[..count].iter().zip(links) {
            children[kept] = (rank, link);
            kept += (!self.reached[rank as usize / 64] >> (rank % 64) & 1) as usize;
        }
        children[..kept].to_vec()
    }

    fn merge(&mut self, children: &[(u32, Link)]) {
        let mut links = [0; 12 * TASK];
        let mut kept = 0;
        for &(rank, link) in children {
            let word = &mut self.reached[rank as usize / 64];
            let bit = 1 << (rank % 64);
            links[kept] = link;
            kept += usize::from(*word & bit == 0);
            *word |= bit;
        }
        for &link in &links[..kept] {
            let arrangement = self.entries[(link as usize >> 4) - 1].arrangement().shifted(MOVES[link as usize & 15]);
            self.entries.push(Reached(arrangement.0 | u64::from(link) << Arrangement::BITS));
        }
    }

    /// Runs `work` on each task's share of these arrangements.
    fn map<T: Send>(&self, numbers: Range<usize>, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        let tasks = pieces(numbers, TASK);
        if self.is_parallel { parallel::map(tasks, work) } else { tasks.map(work).collect() }
    }

    /// These arrangements, which fill at most one group, in a group's layout. The last one fills any lanes left over.
    pub fn group(&self, numbers: Range<usize>) -> [u8; GROUP_BYTES] {
        let entries = &self.entries[numbers];
        let mut group = [0; GROUP_BYTES];
        for lane in 0..GROUP {
            for (cell, tile) in entries[lane.min(entries.len() - 1)].arrangement().tiles().into_iter().enumerate() {
                group[cell * GROUP + lane] = tile;
            }
        }
        group
    }

    pub fn trail(&self, number: usize) -> Trail {
        let link = self.entries[number].link();
        (link as usize >> 4).checked_sub(1).map_or(0, |parent| self.trail(parent) << 4 | Trail::from(link & 15))
    }
}

pub(super) fn pieces(range: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(length).map(move |start| start..range.end.min(start + length))
}

impl Layers for Live {
    fn find(&mut self, depth: u8, test: &GoalTest) -> Result<Option<Trail>, Damage> {
        let layer = self.layer(depth);
        let search = |task| pieces(task, GROUP).find_map(|group| Some(group.start + test.find(&self.group(group))?));
        Ok(self.map(layer, search).into_iter().flatten().next().map(|number| self.trail(number)))
    }
}
