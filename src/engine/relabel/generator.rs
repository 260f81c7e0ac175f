//! A breadth-first search backwards from every arrangement that meets the goal, with a bit for each arrangement.
//!
//! Each block of the next layer is made by one thread from the blocks beside it, so the threads change nothing.

use rayon::prelude::*;

use super::graph::{Edge, Graph};
use crate::{engine::slide::sweep::Progress, error::Result, kernel::Kernel};

/// The arrangements at one distance.
pub(super) struct Layer {
    /// For each block, its set of them; and if the search is by axis, those among them with a horizontal move that leads
    /// closer, and those with a vertical one. They mean nothing in a block that has none.
    pub bits: Vec<u64>,
    /// The arrangements that it has in each block.
    pub counts: Vec<u32>,
    pub words_in_a_block: usize,
}

/// The places of the bits that are set.
#[inline(always)]
pub(super) fn for_each_bit(words: impl Iterator<Item = u64>, mut visit: impl FnMut(usize)) {
    for (number, mut word) in words.enumerate() {
        while word != 0 {
            visit(64 * number + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Shows `visit` each layer in turn, with its distance.
pub(super) fn search(
    graph: &Graph,
    by_axis: bool,
    kernel: Kernel,
    progress: Progress,
    mut visit: impl FnMut(usize, &Layer),
) -> Result<()> {
    let words = graph.block.div_ceil(64);
    let words_in_a_block = if by_axis { 3 * words } else { words };
    let empty = || Layer {
        bits: vec![0; graph.blocks() * words_in_a_block],
        counts: vec![0; graph.blocks()],
        words_in_a_block,
    };
    let (mut last, mut next, mut reached) = (empty(), empty(), 0);
    let mut unreached = vec![u64::MAX; graph.blocks() * words];
    unreached.chunks_mut(words).for_each(|block| block[words - 1] >>= 64 * words - graph.block);

    for distance in 0.. {
        let blocks =
            next.bits.par_chunks_mut(words_in_a_block).zip(&mut next.counts).zip(unreached.par_chunks_mut(words));
        blocks.enumerate().with_min_len(64).for_each(|(block, ((sets, count), unreached))| {
            if distance > 0 && graph.edges(block).all(|edge| last.counts[edge.target] == 0) {
                *count = 0;
                return;
            }
            sets.fill(0);
            if distance == 0 {
                graph
                    .goals(block)
                    .for_each(|place| sets.chunks_mut(words).for_each(|set| set[place / 64] |= 1 << (place % 64)));
            }
            *count = kernel.compiled(
                #[inline(always)]
                || advance(graph, block, &last, sets, unreached),
            );
        });
        let count: u64 = next.counts.iter().map(|&count| u64::from(count)).sum();
        if count == 0 {
            break;
        }
        reached += count;
        visit(distance, &next);
        progress(reached as f64 / (graph.blocks() * graph.block) as f64)?;
        std::mem::swap(&mut last, &mut next);
    }
    Ok(())
}

/// Adds the block's arrangements that are one move from the last layer, keeps those that are new, and counts them.
#[inline(always)]
fn advance(graph: &Graph, block: usize, last: &Layer, sets: &mut [u64], unreached: &mut [u64]) -> u32 {
    let (words, by_axis) = (unreached.len(), sets.len() > unreached.len());
    for Edge { target, is_vertical, shuffles } in graph.edges(block).filter(|edge| last.counts[edge.target] > 0) {
        let found = &mut sets[if by_axis { 1 + usize::from(is_vertical) } else { 0 } * words..][..words];
        let beside = &last.bits[target * last.words_in_a_block..][..words];
        let Some([there, back]) = shuffles else {
            found.iter_mut().zip(beside).for_each(|(found, beside)| *found |= beside);
            continue;
        };
        // It goes from whichever side has fewer arrangements to try.
        let open: u32 = found.iter().zip(&*unreached).map(|(found, unreached)| (unreached & !found).count_ones()).sum();
        if open > last.counts[target] {
            for_each_bit(beside.iter().copied(), |place| {
                found[usize::from(back[place]) / 64] |= 1 << (back[place] % 64)
            });
        } else if open > 0 {
            for ((found, unreached), there) in found.iter_mut().zip(&*unreached).zip(there.chunks(64)) {
                let open = [unreached & !*found].into_iter();
                for_each_bit(open, |bit| {
                    *found |= (beside[usize::from(there[bit]) / 64] >> (there[bit] % 64) & 1) << bit
                });
            }
        }
    }
    let (found, axes) = sets.split_at_mut(words);
    axes.chunks(words).for_each(|set| found.iter_mut().zip(set).for_each(|(found, bits)| *found |= bits));
    let settle = |(found, unreached): (&mut u64, &mut u64)| {
        (*found, *unreached) = (*found & *unreached, *unreached & !*found);
        found.count_ones()
    };
    found.iter_mut().zip(unreached).map(settle).sum()
}
