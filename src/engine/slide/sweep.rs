//! The generator: every entry's distance from the goal, for complete tables and pattern databases alike.
//!
//! It is a breadth-first search backwards from the goal, reordered so that it runs over whole blocks. A sweep goes up
//! or down the graph's levels and lowers each entry to one more than its neighbours in the level before. That follows
//! any number of moves one way, so a few sweeps do the work of many layers. When a sweep changes nothing, every entry
//! is its true distance, whatever the order of work: the result does not depend on the threads.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{
    gather::{Gather, LARGEST_PAGE},
    graph::Graph,
};
use crate::{error::Result, kernel::Kernel, platform::parallel, table::fault::Damage};

/// Is told the share of the work that is done, and fails if the work is to stop.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

const UNREACHED: u8 = u8::MAX;
/// Pages in one thread's task.
const TASK_PAGES: usize = 16;

/// One page of entries that a sweep may lower. `page` counts from the first page of its node.
struct Page<'a> {
    node: usize,
    page: usize,
    entries: &'a mut [u8],
}

/// Sweeps count from here, so that 0 is long ago. Sweeps with even numbers go up the levels.
const FIRST_SWEEP: u8 = 2;
/// About how many sweeps do real work in a large table. It only scales the progress.
const USUAL_SWEEPS: f64 = 22.0;

pub(super) fn find_distances(graph: &Graph, kernel: Kernel, distances: &mut [u8], progress: Progress) -> Result<()> {
    let gather = Gather::new(graph, kernel);
    let pages = graph.block() / gather.page;
    parallel::for_each(distances.chunks_mut(1 << 21), |chunk| chunk.fill(UNREACHED));
    let mut blocks: Vec<&mut [u8]> = distances.chunks_mut(graph.block()).collect();
    blocks[graph.goal][0] = 0;
    // The last sweep that changed each page.
    let changed_in: Vec<_> = (0..graph.nodes.len() * pages).map(|_| AtomicU8::new(0)).collect();
    changed_in[graph.goal * pages].store(FIRST_SWEEP, Relaxed);

    let mut by_level: Vec<usize> = (0..graph.nodes.len()).collect();
    by_level.sort_by_cached_key(|&node| graph.nodes[node].level);
    let mut levels: Vec<_> = by_level.chunk_by(|&a, &b| graph.nodes[a].level == graph.nodes[b].level).collect();

    for sweep in FIRST_SWEEP..u8::MAX {
        let lower_pages = |blocks: &[&mut [u8]], task: &mut [Page]| {
            let mut scratch = [0; LARGEST_PAGE];
            for &mut Page { node: number, page, ref mut entries } in task {
                let node = &graph.nodes[number];
                for edge in
                    node.edges.iter().filter(|edge| (graph.nodes[edge.node()].level < node.level) == (sweep % 2 == 0))
                {
                    // The edge was last followed two sweeps ago, so only a page that changed since has news.
                    let has_news = |page: usize| changed_in[edge.node() * pages + page].load(Relaxed) + 1 >= sweep;
                    if gather.reads_any(node, edge, page, has_news)
                        && lower(
                            kernel,
                            entries,
                            gather.neighbours(node, edge, page, blocks[edge.node()], &mut scratch),
                        )
                    {
                        changed_in[number * pages + page].store(sweep, Relaxed);
                    }
                }
            }
        };
        let mut done = 0;
        for &level in &levels {
            // No edge joins two nodes of one level, so these can be written while all the others are read.
            let mut targets: Vec<_> = level.iter().map(|&node| (node, std::mem::take(&mut blocks[node]))).collect();
            let mut level_pages = Vec::with_capacity(level.len() * pages);
            for &mut (node, ref mut block) in &mut targets {
                let own = block.chunks_mut(gather.page).enumerate();
                level_pages.extend(own.map(|(page, entries)| Page { node, page, entries }));
            }
            parallel::for_each(level_pages.chunks_mut(TASK_PAGES), |task| lower_pages(&blocks, task));
            targets.into_iter().for_each(|(node, block)| blocks[node] = block);
            done += level.len();
            let sweeps = f64::from(sweep - FIRST_SWEEP) + done as f64 / graph.nodes.len() as f64;
            progress((sweeps / USUAL_SWEEPS).min(1.0))?;
        }
        if changed_in.iter().all(|last| last.load(Relaxed) < sweep) {
            break;
        }
        levels.reverse();
    }
    Ok(())
}

/// Lowers each entry to one more than its neighbour, and says whether any changed.
fn lower(kernel: Kernel, entries: &mut [u8], neighbours: &[u8]) -> bool {
    kernel.compiled(
        #[inline(always)]
        || {
            let mut changes = 0;
            for (entry, neighbour) in entries.iter_mut().zip(neighbours) {
                let lowest = (*entry).min(neighbour.saturating_add(1));
                changes |= *entry ^ lowest;
                *entry = lowest;
            }
            changes != 0
        },
    )
}

/// Proves that these are the true distances: the goal's is 0, and every other is one more than its lowest neighbour's.
/// It uses the portable kernel, so that it also checks the vector one.
pub(super) fn prove_distances(graph: &Graph, distances: &[u8]) -> Result<(), Damage> {
    let gather = Gather::new(graph, Kernel::PORTABLE);
    let block = graph.block();
    let holds = |(number, entries): (usize, &[u8])| {
        let node = number / (block / gather.page);
        let page = number % (block / gather.page);
        let mut expected = [UNREACHED; LARGEST_PAGE];
        let mut scratch = [0; LARGEST_PAGE];
        for edge in &graph.nodes[node].edges {
            let beside = &distances[edge.node() * block..][..block];
            lower(
                Kernel::PORTABLE,
                &mut expected,
                gather.neighbours(&graph.nodes[node], edge, page, beside, &mut scratch),
            );
        }
        if (node, page) == (graph.goal, 0) {
            expected[0] = 0;
        }
        *entries == expected[..gather.page] && !entries.contains(&UNREACHED)
    };
    let proved = distances.len() == graph.len() && parallel::all(distances.chunks(gather.page).enumerate(), holds);
    proved.then_some(()).ok_or(Damage::Contents)
}
