//! Generates a table of pattern databases, and proves one.

use super::layout::{Pattern, PatternLayout};
use crate::{
    engine::{
        bits::gather_low_bits,
        slide::{
            alignment::TABLE_CELLS,
            cell_set::members,
            directory::Directory,
            graph::Graph,
            sweep::{self, Progress},
        },
    },
    error::Result,
    kernel::Kernel,
    platform::parallel,
    table::{container::Table, fault::Damage},
};

/// About what a node of a pattern's graph takes, with its edges, while its distances are found.
const NODE_BYTES: usize = 200;

impl PatternLayout {
    fn most_tiles(&self) -> usize {
        self.patterns.iter().map(Pattern::tiles).max().expect("a table has patterns")
    }

    /// The memory to generate or prove the table in: a byte for each entry of the largest pattern.
    pub fn scratch_bytes(&self) -> usize {
        self.entries(self.most_tiles())
    }

    /// The memory for the largest pattern's graph, or 0 where that is too little to matter.
    pub fn graph_bytes(&self) -> usize {
        if self.size.cells() > TABLE_CELLS {
            Directory::get(self.size, self.most_tiles()).nodes * NODE_BYTES
        } else {
            0
        }
    }

    /// Fills `payload`, which is zeroed. `check` sees each pattern's distances before they are cut down to a bit.
    pub fn fill(
        &self,
        kernel: Kernel,
        [payload, scratch]: [&mut [u8]; 2],
        progress: Progress,
        mut check: impl FnMut(&Graph, &[u8]),
    ) -> Result<()> {
        for (at, heading) in &self.headings {
            payload[*at..][..heading.len()].copy_from_slice(heading);
        }
        for &Pattern { homes, region, start, length } in &self.patterns {
            let graph = Graph::new(self.size, homes, members(region).next().expect("the blank is in it"));
            let distances = &mut scratch[..graph.len()];
            let share_of_table = |share| (start as f64 + share * length as f64) / self.length as f64;
            sweep::find_distances(&graph, kernel, distances, &|share| progress(share_of_table(share)))?;
            check(&graph, distances);
            let chunks = payload[start..][..length].chunks_mut(1 << 12).zip(distances.chunks(8 << 12));
            parallel::for_each(chunks, |(bits, distances)| pack(distances, bits));
        }
        Ok(())
    }

    /// One bit is too little to prove by itself. So this works the distances out again into `copy`, proves each of
    /// those against its neighbours, and compares their bits with the table's.
    pub fn prove(&self, table: &Table, kernel: Kernel, [copy, scratch]: [&mut [u8]; 2]) -> Result<(), Damage> {
        let mut proved = true;
        let check = |graph: &Graph, distances: &[u8]| proved &= sweep::prove_distances(graph, distances).is_ok();
        let filled = self.fill(kernel, [copy, scratch], &|_| Ok(()), check).is_ok();
        (filled && proved && table.whole()? == copy).then_some(()).ok_or(Damage::Contents)
    }
}

/// Keeps bit 1 of each distance.
fn pack(distances: &[u8], bits: &mut [u8]) {
    let (whole, rest) = distances.as_chunks::<8>();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
    for (byte, eight) in bits.iter_mut().zip(whole.iter().chain(&last)) {
        *byte = gather_low_bits(u64::from_le_bytes(*eight) >> 1);
    }
}
