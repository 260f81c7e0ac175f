//! Generates a pattern database, and proves one.

use super::partition::{ALIGN, Partition, packed_length};
use crate::{
    engine::{
        bits::gather_low_bits,
        slide::{
            alignment::{ByCell, TABLE_CELLS},
            cell_set::BitGrid,
            directory::MOST_TILES,
            graph::{Graph, factorial},
            sweep,
            sweep::Progress,
        },
    },
    error::Result,
    kernel::Kernel,
    platform::parallel::prelude::*,
    table::{container::Table, fault::Damage},
};

/// About what a node of a pattern's graph takes, with its edges, while its distances are found.
const NODE_BYTES: usize = 200;

/// The bytes that a table of some partitions takes.
pub(crate) struct Room {
    pub payload: usize,
    /// For generating or proving it: one for each entry of the largest pattern.
    pub scratch: usize,
    /// For that pattern's graph, where that is enough to matter.
    pub graph: usize,
}

pub(crate) fn room_for(partitions: &[Partition]) -> Room {
    let mut room = Room { payload: ALIGN * partitions.len(), scratch: 0, graph: 0 };
    let mut nodes = [None; MOST_TILES + 1];
    for partition in partitions {
        let size = partition.shape.size();
        for tiles in partition.sizes() {
            let nodes = *nodes[tiles].get_or_insert_with(|| BitGrid::new(size).nodes(tiles).count());
            room.payload += packed_length(nodes * factorial(tiles));
            room.scratch = room.scratch.max(nodes * factorial(tiles));
            room.graph = room.graph.max(if size.cells() > TABLE_CELLS { nodes * NODE_BYTES } else { 0 });
        }
    }
    room
}

/// Fills `payload`, which is zeroed. `check` sees each pattern's distances before they are cut down to a bit.
pub(crate) fn fill_database(
    partitions: &[Partition],
    kernel: Kernel,
    [payload, scratch]: [&mut [u8]; 2],
    progress: Progress,
    mut check: impl FnMut(&Graph, &[u8]),
) -> Result<()> {
    let mut at = 0;
    let total = payload.len() as f64;
    for partition in partitions {
        payload[at..][..size_of::<ByCell>()].copy_from_slice(&partition.pattern_of_tile);
        at += ALIGN;
        for homes in partition.homes() {
            let graph = Graph::new(partition.shape.size(), homes, partition.shape.blank());
            let distances = &mut scratch[..graph.len()];
            let length = packed_length(graph.len());
            sweep::find_distances(&graph, kernel, distances, &|share| {
                progress((at as f64 + share * length as f64) / total)
            })?;
            check(&graph, distances);
            let chunks = payload[at..at + length].par_chunks_mut(1 << 12).zip(distances.par_chunks(8 << 12));
            chunks.for_each(|(bits, distances)| pack(distances, bits));
            at += length;
        }
    }
    Ok(())
}

/// One bit is too little to prove by itself. So this works the distances out again into `copy`, proves each of those
/// against its neighbours, and compares their bits with the table's.
pub(crate) fn prove_database(
    partitions: &[Partition],
    table: &Table,
    kernel: Kernel,
    [copy, scratch]: [&mut [u8]; 2],
) -> Result<(), Damage> {
    let mut proved = true;
    let check = |graph: &Graph, distances: &[u8]| proved &= sweep::prove_distances(graph, distances).is_ok();
    let filled = fill_database(partitions, kernel, [copy, scratch], &|_| Ok(()), check).is_ok();
    (filled && proved && table.whole()? == copy).then_some(()).ok_or(Damage::Contents)
}

/// Keeps bit 1 of each distance.
fn pack(distances: &[u8], bits: &mut [u8]) {
    let (whole, rest) = distances.as_chunks::<8>();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
    for (byte, eight) in bits.iter_mut().zip(whole.iter().chain(&last)) {
        *byte = gather_low_bits(u64::from_le_bytes(*eight) >> 1);
    }
}
