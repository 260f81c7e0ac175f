//! A breadth-first search backwards from every arrangement that meets the goal, with a bit for each arrangement.
//!
//! Each block of the next layer is made by one thread from the blocks beside it, so the threads change nothing.

use super::graph::{Edge, Graph};
use crate::{
    engine::{bits::without_lowest_bit, slide::sweep::Progress},
    error::Result,
    kernel::Kernel,
    platform::parallel,
};

/// The blocks in one thread's task. However long they are, their entries fill a whole number of bytes.
pub(super) const TASK_BLOCKS: usize = 64;

/// What a search finds out about each arrangement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Distance,
    /// Also along which axes a move leads closer. This needs a metric in which two moves in a row along one axis make
    /// one move.
    DistanceAndAxes,
}

/// The arrangements at one distance.
struct Layer {
    /// For each block, the set of its arrangements that are in the layer. With axes, a second set follows: the
    /// arrangements from which a vertical move can lead farther.
    bits: Vec<u64>,
    /// For each block, the sizes of its two sets in `bits`.
    counts: Vec<[u32; 2]>,
}

/// A block's arrangements at one distance.
pub(super) struct Found<'a> {
    pub distance: usize,
    /// The block's number within its task.
    pub block: usize,
    pub bits: &'a [u64],
    /// With axes, two sets: the arrangements that have a horizontal move that leads closer, then those that have a
    /// vertical one. Otherwise empty.
    pub axes: &'a [u64],
}

/// Visits the place of each bit that is set.
#[inline(always)]
pub(super) fn for_each_bit(words: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    for (number, mut word) in words.enumerate() {
        while word != 0 {
            visit(64 * number + word.trailing_zeros() as usize);
            word = without_lowest_bit(word);
        }
    }
}

/// Shows `visit` all that is found, with the output of its task, and counts the arrangements at each distance.
pub(super) fn search<T: Send>(
    graph: &Graph,
    detail: Detail,
    (kernel, progress): (Kernel, Progress),
    outputs: &mut [T],
    visit: impl Fn(&mut T, Found) + Sync,
) -> Result<Vec<u64>> {
    let words = graph.block.div_ceil(64);
    let mut totals = Vec::new();
    let stride = if detail == Detail::Distance { words } else { 2 * words };
    let [mut last, mut next] =
        [(); 2].map(|()| Layer { bits: vec![0; graph.blocks() * stride], counts: vec![[0; 2]; graph.blocks()] });
    let mut unreached = vec![u64::MAX; graph.blocks() * words];
    unreached.chunks_mut(words).for_each(|block| block[words - 1] >>= 64 * words - graph.block);

    for distance in 0.. {
        let layer = next.bits.chunks_mut(TASK_BLOCKS * stride).zip(next.counts.chunks_mut(TASK_BLOCKS));
        let tasks = layer.zip(unreached.chunks_mut(TASK_BLOCKS * words)).zip(&mut *outputs).enumerate();
        parallel::for_each(tasks, |(task, (((bits, counts), unreached), output))| {
            let axes = &mut vec![0; 2 * (stride - words)];
            for (block, ((sets, counts), unreached)) in
                bits.chunks_mut(stride).zip(counts).zip(unreached.chunks_mut(words)).enumerate()
            {
                let step = Step { graph, last: &last, distance, block: task * TASK_BLOCKS + block };
                kernel.compiled(
                    #[inline(always)]
                    || {
                        *counts = match detail {
                            _ if step.has_nothing_to_follow() => [0, 0],
                            Detail::Distance => [step.take(sets, unreached), 0],
                            Detail::DistanceAndAxes => step.take_with_axes(sets, axes, unreached),
                        };
                        if counts[0] > 0 {
                            visit(output, Found { distance, block, bits: &sets[..words], axes });
                        }
                    },
                );
            }
        });
        match next.counts.iter().map(|counts| u64::from(counts[0])).sum() {
            0 => break,
            total => totals.push(total),
        }
        progress(totals.iter().sum::<u64>() as f64 / (graph.blocks() * graph.block) as f64)?;
        std::mem::swap(&mut last, &mut next);
    }
    Ok(totals)
}

/// The making of one block of the next layer.
struct Step<'a> {
    graph: &'a Graph<'a>,
    last: &'a Layer,
    distance: usize,
    block: usize,
}

impl Step<'_> {
    #[inline(always)]
    fn has_nothing_to_follow(&self) -> bool {
        self.distance > 0 && self.graph.edges(self.block).all(|edge| self.last.counts[edge.target][0] == 0)
    }

    /// Fills `set` with the block's goals in the first layer, and empties it in any other.
    #[inline(always)]
    fn start_with_goals(&self, set: &mut [u64]) {
        set.fill(0);
        if self.distance == 0 {
            self.graph.goals(self.block).for_each(|place| set[place / 64] |= 1 << (place % 64));
        }
    }

    /// Fills the block's set, and returns its size.
    #[inline(always)]
    fn take(&self, found: &mut [u64], unreached: &mut [u64]) -> u32 {
        let words = unreached.len();
        self.start_with_goals(found);
        for Edge { target, shuffles, .. } in self.graph.edges(self.block) {
            let beside = &self.last.bits[target * words..][..words];
            follow(beside, self.last.counts[target][0], shuffles, found, unreached);
        }
        keep_new(found, unreached)
    }

    /// Fills the block's two sets, and returns their sizes. `axes` gets the arrangements that each axis reaches.
    #[inline(always)]
    fn take_with_axes(&self, sets: &mut [u64], axes: &mut [u64], unreached: &mut [u64]) -> [u32; 2] {
        let words = unreached.len();
        axes.chunks_mut(words).for_each(|set| self.start_with_goals(set));
        for Edge { target, is_vertical, shuffles } in self.graph.edges(self.block) {
            let axis = usize::from(is_vertical);
            let beside = &self.last.bits[(2 * target + axis) * words..][..words];
            follow(beside, self.last.counts[target][axis], shuffles, &mut axes[axis * words..][..words], unreached);
        }
        let (found, onward) = sets.split_at_mut(words);
        let (horizontal, vertical) = axes.split_at(words);
        // What has a vertical move closer has no vertical move farther, unless it is a goal.
        let unless_goal = if self.distance == 0 { 0 } else { u64::MAX };
        for word in 0..words {
            found[word] = horizontal[word] | vertical[word];
            onward[word] = horizontal[word] & !(vertical[word] & unless_goal) & unreached[word];
        }
        [keep_new(found, unreached), count(onward)]
    }
}

/// Drops what was reached before, marks the rest as reached, and counts it.
#[inline(always)]
fn keep_new(found: &mut [u64], unreached: &mut [u64]) -> u32 {
    for (found, unreached) in found.iter_mut().zip(unreached) {
        *found &= *unreached;
        *unreached &= !*found;
    }
    count(found)
}

#[inline(always)]
pub(super) fn count(set: &[u64]) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}

/// Adds to `found` the arrangements that one move takes to any of the `count` in `beside`. It may leave out any that
/// have been reached before.
#[inline(always)]
fn follow(beside: &[u64], count: u32, shuffles: Option<[&[u16]; 2]>, found: &mut [u64], unreached: &[u64]) {
    if count == 0 {
        return;
    }
    let Some([there, back]) = shuffles else {
        return found.iter_mut().zip(beside).for_each(|(found, beside)| *found |= beside);
    };
    // Follow the move from whichever side has fewer arrangements to try.
    let open: u32 = found.iter().zip(unreached).map(|(found, unreached)| (unreached & !found).count_ones()).sum();
    if open > count {
        for_each_bit(beside.iter().copied(), |place| found[usize::from(back[place]) / 64] |= 1 << (back[place] % 64));
    } else if open > 0 {
        for ((found, unreached), there) in found.iter_mut().zip(unreached).zip(there.chunks(64)) {
            let open = [unreached & !*found].into_iter();
            for_each_bit(open, |bit| *found |= (beside[usize::from(there[bit]) / 64] >> (there[bit] % 64) & 1) << bit);
        }
    }
}
