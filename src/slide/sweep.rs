//! The generator: every entry's distance from the goal, for complete and pattern tables alike.
//!
//! It is a breadth-first search backwards from the goal, reordered so that it runs over whole blocks. A sweep goes up
//! or down the graph's levels and lowers each entry to one more than its neighbours in the level before. That follows
//! any number of moves one way, so a few sweeps do the work of many layers. When a sweep changes nothing, every entry
//! is its true distance, whatever the order of work: the result does not depend on the threads.

use rayon::prelude::*;

use super::{
    gather::{Gather, LARGEST_PAGE},
    graph::{Edge, Graph},
};
use crate::{
    error::{Damage, Error, Result},
    kernel::Kernel,
};

/// Is told the share of the work that is done, and says whether to go on.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) -> bool + Sync);

const UNREACHED: u8 = u8::MAX;
/// Pages in one thread's task.
const TASK_PAGES: usize = 8;

/// Fills `distances`. `expected_sweeps` only scales the progress.
pub(super) fn find_distances(
    graph: &Graph,
    kernel: Kernel,
    distances: &mut [u8],
    expected_sweeps: usize,
    progress: Progress,
) -> Result<()> {
    let gather = Gather::new(graph, kernel);
    distances.par_chunks_mut(1 << 21).for_each(|chunk| chunk.fill(UNREACHED));
    let mut blocks: Vec<&mut [u8]> = distances.chunks_mut(graph.block()).collect();
    blocks[graph.goal][0] = 0;

    let mut by_level: Vec<usize> = (0..graph.nodes.len()).collect();
    by_level.sort_by_key(|&node| graph.nodes[node].level);
    let mut levels: Vec<_> = by_level.chunk_by(|&a, &b| graph.nodes[a].level == graph.nodes[b].level).collect();
    // The last sweep that changed each node.
    let mut changed_in = vec![0; graph.nodes.len()];
    changed_in[graph.goal] = 2;

    for sweep in 2usize.. {
        let (rising, mut done) = (sweep % 2 == 0, 0);
        for &level in &levels {
            // An edge was last followed two sweeps ago, so it has news only if its far end changed since.
            let is_live = |node: usize, edge: &Edge| {
                (graph.nodes[edge.node].level < graph.nodes[node].level) == rising && changed_in[edge.node] + 1 >= sweep
            };
            let mut targets: Vec<_> = level.iter().map(|&node| (node, std::mem::take(&mut blocks[node]))).collect();
            let lower_block = |(node, block): &mut (usize, &mut [u8])| {
                let edges: Vec<_> = graph.nodes[*node].edges.iter().filter(|edge| is_live(*node, edge)).collect();
                let lower_task = |(task, entries): (usize, &mut [u8])| {
                    let (mut scratch, mut changed) = ([0; LARGEST_PAGE], false);
                    for (page, entries) in (task * TASK_PAGES..).zip(entries.chunks_mut(gather.page)) {
                        for edge in &edges {
                            let beside =
                                gather.neighbours(&graph.nodes[*node], edge, page, blocks[edge.node], &mut scratch);
                            changed |= lower(kernel, entries, beside);
                        }
                    }
                    changed
                };
                !edges.is_empty()
                    && block
                        .par_chunks_mut(TASK_PAGES * gather.page)
                        .enumerate()
                        .map(lower_task)
                        .reduce(|| false, |a, b| a | b)
            };
            let changes: Vec<bool> = targets.par_iter_mut().map(lower_block).collect();
            for ((node, block), changed) in targets.into_iter().zip(changes) {
                blocks[node] = block;
                if changed {
                    changed_in[node] = sweep;
                }
            }
            done += level.len();
            let sweeps = (sweep - 2) as f64 + done as f64 / graph.nodes.len() as f64;
            if !progress((sweeps / expected_sweeps as f64).min(1.0)) {
                return Err(Error::Timeout);
            }
        }
        if !changed_in.contains(&sweep) {
            break;
        }
        levels.reverse();
    }
    if std::env::var_os("SWEEPS").is_some() {
        eprintln!(
            "tiles {} nodes {} sweeps {} expected {}",
            graph.tiles,
            graph.nodes.len(),
            changed_in.iter().max().unwrap(),
            expected_sweeps
        );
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
    let (gather, block) = (Gather::new(graph, Kernel::PORTABLE), graph.block());
    let holds = |(number, entries): (usize, &[u8])| {
        let (node, page) = (number / (block / gather.page), number % (block / gather.page));
        let (mut expected, mut scratch) = ([UNREACHED; LARGEST_PAGE], [0; LARGEST_PAGE]);
        for edge in &graph.nodes[node].edges {
            let beside = &distances[edge.node * block..][..block];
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
    let proved = distances.len() == graph.len() && distances.par_chunks(gather.page).enumerate().all(holds);
    proved.then_some(()).ok_or(Damage::Contents)
}
