//! The breadth-first search over arrangements, a layer at a time, in parallel.
//!
//! Each layer comes out in the order of its arrangements' first shortest paths, as a queue would give it. Threads get
//! that by *claiming* each child with the link from its parent: the lowest link wins, whoever got there first.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{FreeLines, Layers, MOVES, Test, Trail, board::Arrangement};
use crate::{
    cores::Cores,
    error::Damage,
    kernel::{GROUP, GROUP_BYTES},
};

/// Arrangements in one thread's task.
const TASK: usize = 1024;

/// An arrangement, and above it the link that reached it: its parent's number from 1, then four bits for the move.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    fn arrangement(self) -> Arrangement {
        Arrangement(self.0 & ((1 << Arrangement::BITS) - 1))
    }

    fn link(self) -> u32 {
        (self.0 >> Arrangement::BITS) as u32
    }

    /// Inverted, so that the lowest link is the highest claim and zeroed memory is unclaimed.
    fn claim(self) -> u32 {
        !self.link()
    }
}

pub(super) struct Live<'a> {
    cores: &'a Cores,
    entries: Vec<Entry>,
    /// Where each layer starts, and where the last one ends.
    starts: Vec<usize>,
    claims: Vec<AtomicU32>,
    /// For each last move, and for none, a bit for each move that could follow it on a first shortest path.
    followers: [u16; 16],
}

impl<'a> Live<'a> {
    pub fn new(free: FreeLines, cores: &'a Cores) -> Live<'a> {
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
        let start = Entry(Arrangement::START.0 | 15 << Arrangement::BITS);
        let claims: Vec<_> = (0..Arrangement::COUNT).map(|_| AtomicU32::new(0)).collect();
        claims[Arrangement::START.rank()].store(start.claim(), Relaxed);
        let mut entries = Vec::with_capacity(Arrangement::COUNT);
        entries.push(start);
        Live { cores, entries, starts: vec![0, 1], claims, followers }
    }

    /// The numbers of the arrangements at this depth; none past the last layer.
    pub fn layer(&mut self, depth: u8) -> Range<usize> {
        while self.starts.len() < usize::from(depth) + 2 {
            self.grow();
        }
        self.starts[usize::from(depth)]..self.starts[usize::from(depth) + 1]
    }

    fn grow(&mut self) {
        let parents = self.starts[self.starts.len() - 2]..self.entries.len();
        let mut broods = self.map(tasks(parents), |parents| self.claim_children(parents));
        let keep_winners = |mut brood: Vec<Entry>| {
            brood.retain(|child| self.claims[child.arrangement().rank()].load(Relaxed) == child.claim());
            brood
        };
        broods = self.map(broods, keep_winners);
        broods.iter().for_each(|brood| self.entries.extend_from_slice(brood));
        self.starts.push(self.entries.len());
    }

    fn claim_children(&self, parents: Range<usize>) -> Vec<Entry> {
        let mut children = Vec::with_capacity(2 * parents.len());
        for (number, parent) in (parents.start as u64 + 1..).zip(&self.entries[parents]) {
            let mut steps = self.followers[parent.link() as usize & 15];
            while steps != 0 {
                let step = steps.trailing_zeros() as usize;
                steps &= steps - 1;
                let arrangement = parent.arrangement().shifted(MOVES[step]);
                let child = Entry(arrangement.0 | (number << 4 | step as u64) << Arrangement::BITS);
                let claim = &self.claims[arrangement.rank()];
                if claim.load(Relaxed) < child.claim() {
                    claim.fetch_max(child.claim(), Relaxed);
                    children.push(child);
                }
            }
        }
        children
    }

    /// Runs the tasks on the pool if there are enough of them and a core is idle; in a batch, none is.
    fn map<T: Send, U: Send>(&self, mut tasks: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
        if tasks.len() >= 4
            && let Some(_seat) = self.cores.spare_seat()
            && let Ok(results) = self.cores.install(|| tasks.par_drain(..).with_max_len(1).map(&work).collect())
        {
            return results;
        }
        tasks.into_iter().map(work).collect()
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

fn tasks(range: Range<usize>) -> Vec<Range<usize>> {
    pieces(range, TASK).collect()
}

impl Layers for Live<'_> {
    fn find(&mut self, depth: u8, test: &Test) -> Result<Option<Trail>, Damage> {
        let layer = self.layer(depth);
        let search = |task| pieces(task, GROUP).find_map(|group| Some(group.start + test.find(&self.group(group))?));
        Ok(self.map(tasks(layer), search).into_iter().flatten().next().map(|number| self.trail(number)))
    }
}
