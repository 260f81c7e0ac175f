//! Generates a complete table, and proves one.

use super::layout;
use crate::{
    engine::slide::{
        alignment::TableShape,
        gather::{Gather, LARGEST_PAGE},
        graph::Graph,
        sweep,
        sweep::Progress,
    },
    error::Result,
    kernel::Kernel,
    platform::parallel,
    table::fault::Damage,
};

fn graph(shape: TableShape) -> Graph {
    let every_tile = ((1u32 << shape.size().cells()) - 1) ^ 1 << shape.blank();
    Graph::new(shape.size(), every_tile, shape.blank())
}

/// Fills `payload`, which is zeroed and [`layout::length`] long.
pub(crate) fn fill(shape: TableShape, kernel: Kernel, payload: &mut [u8], progress: Progress) -> Result<()> {
    let graph = graph(shape);
    let (distances, moves) = payload.split_at_mut(graph.len());

    sweep::find_distances(&graph, kernel, distances, &|share| progress(0.7 * share))?;
    let gather = Gather::new(&graph, kernel);
    parallel::for_each(moves.chunks_mut(gather.page).enumerate(), |(page, moves)| {
        moves.copy_from_slice(&find_moves(&graph, &gather, kernel, distances, page)[..gather.page])
    });
    Ok(())
}

/// Proves every distance against its neighbours', and every set of moves against the distances.
pub(crate) fn prove(shape: TableShape, payload: &[u8]) -> Result<(), Damage> {
    let graph = graph(shape);
    let (distances, moves) = payload.split_at_checked(graph.len()).ok_or(Damage::Contents)?;
    sweep::prove_distances(&graph, distances)?;
    let gather = Gather::new(&graph, Kernel::PORTABLE);
    let holds = |(page, moves): (usize, &[u8])| {
        *moves == find_moves(&graph, &gather, Kernel::PORTABLE, distances, page)[..gather.page]
    };
    let proved = payload.len() == layout::length(shape) && parallel::all(moves.chunks(gather.page).enumerate(), holds);
    proved.then_some(()).ok_or(Damage::Contents)
}

/// The sets of moves that lead closer, for one page of the table.
fn find_moves(graph: &Graph, gather: &Gather, kernel: Kernel, distances: &[u8], number: usize) -> [u8; LARGEST_PAGE] {
    let block = graph.block();
    let mut moves = [0; LARGEST_PAGE];
    let mut scratch = [0; LARGEST_PAGE];
    let pair = number / (block / gather.page);
    let page = number % (block / gather.page);
    for (blank, node) in graph.nodes.iter().enumerate().skip(2 * pair).take(2) {
        let own = &distances[blank * block + page * gather.page..][..gather.page];
        for edge in &node.edges {
            let beside = gather.neighbours(node, edge, page, &distances[edge.node() * block..][..block], &mut scratch);
            kernel.compiled(
                #[inline(always)]
                || mark_closer(&mut moves, 1 << (4 * (blank % 2) + edge.direction as usize), own, beside),
            );
        }
    }
    moves
}

#[inline(always)]
fn mark_closer(moves: &mut [u8], bit: u8, own: &[u8], beside: &[u8]) {
    for (moves, (own, beside)) in moves.iter_mut().zip(own.iter().zip(beside)) {
        *moves |= bit * u8::from(beside < own);
    }
}
