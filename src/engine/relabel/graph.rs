//! The moves between a labelling's arrangements, in a form that costs one look-up each.
//!
//! A *block* is the arrangements that have the first few labels in the same cells. A move takes a whole block to
//! another, and only permutes the cells of the later labels. There are few such permutations, so each gets a table, a
//! *shuffle*.

use std::collections::HashMap;

use super::{labelling::Labelling, moves::RotationMoves};
use crate::{
    kernel::{
        Kernel,
        multiset::ranker::{MultisetRanker, Nibbles, arrangements, nibble, pack, unrank},
    },
    platform::parallel,
};

/// The blocks that a thread describes at a time.
const BLOCKS_IN_A_TASK: usize = 256;

const UNCHANGED: [u8; 16] = MultisetRanker::UNCHANGED;

pub(super) struct Graph<'a> {
    move_generator: &'a RotationMoves,
    labelling: &'a Labelling,
    /// How many of the first labels decide the block.
    outer_labels: u8,
    /// The number of arrangements in each block.
    pub block: usize,
    blocks: Vec<Block>,
    /// For each block and choice, the block that it leads to.
    targets: Vec<u32>,
    degree: usize,
    /// For each set of inner cells and each rotation, its shuffle and that shuffle's inverse.
    shuffles_by_set: Vec<Vec<[u32; 2]>>,
    /// For each shuffle, the new place of each arrangement in a block. Shuffle 0 changes nothing.
    shuffles: Vec<Vec<u16>>,
}

#[derive(Clone)]
struct Block {
    first: Nibbles,
    /// The cells of the later labels.
    inner_cells: u16,
    blank: u8,
}

pub(super) struct Edge<'a> {
    pub target: usize,
    pub is_vertical: bool,
    /// For each arrangement here, its place in the target; and the reverse. `None` if all keep their places.
    pub shuffles: Option<[&'a [u16]; 2]>,
}

impl<'a> Graph<'a> {
    pub fn new(move_generator: &'a RotationMoves, labelling: &'a Labelling, kernel: Kernel) -> Graph<'a> {
        let counts = &labelling.counts[..];
        let cells = labelling.wanted.len();
        let slides = move_generator.class_goal.slides();
        // Large blocks need fewer edges but larger shuffles, and shifts make many more of those than slides do.
        let block_after = |labels: usize| arrangements(&counts[labels..]);
        let cost = |&labels: &usize| {
            labelling.arrangements() / block_after(labels) + block_after(labels) * if slides { 2 } else { 16 }
        };
        let fitting = (1..=counts.len()).filter(|&labels| block_after(labels) <= u16::MAX.into());
        let outer_labels = fitting.min_by_key(cost).unwrap_or(counts.len());
        let block = block_after(outer_labels);

        let describe = |number: u32| {
            let first = unrank(counts, u64::from(number) * block);
            let inner_cells =
                (0..cells).map(|cell| u16::from(usize::from(nibble(first, cell)) >= outer_labels) << cell).sum();
            let blank = (0..cells).find(|&cell| slides && nibble(first, cell) == 0).unwrap_or(0);
            Block { first, inner_cells, blank: blank as u8 }
        };
        let count = (labelling.arrangements() / block) as u32;
        let describe_task = |first: u32| Vec::from_iter((first..count).take(BLOCKS_IN_A_TASK).map(describe));
        let blocks = parallel::map((0..count).step_by(BLOCKS_IN_A_TASK), describe_task).concat();
        let degree = move_generator.most_choices;
        let ranker = MultisetRanker::new(counts, UNCHANGED, UNCHANGED);
        let mut targets = vec![0; blocks.len() * degree];
        let tasks = targets.chunks_mut(BLOCKS_IN_A_TASK * degree).zip(blocks.chunks(BLOCKS_IN_A_TASK));
        parallel::for_each(tasks, |(targets, blocks)| {
            let mut boards = Vec::new();
            for (targets, from) in targets.chunks_mut(degree).zip(blocks) {
                let rotations = &move_generator.rotations[move_generator.from(from.blank)];
                boards.clear();
                boards.extend(rotations.iter().map(|rotation| rotation.apply(from.first)));
                kernel.rank_multisets(&ranker, &boards, &mut targets[..boards.len()]);
                targets.iter_mut().for_each(|place| *place /= block as u32);
            }
        });
        let (shuffles_by_set, permutations) = find_permutations(move_generator, &blocks);
        let inner: Vec<_> = (0..block).map(|place| unrank(&counts[outer_labels..], place)).collect();
        let tabulate = |sources: &[u8; 16]| {
            let mut places = vec![0; inner.len()];
            kernel.rank_multisets(
                &MultisetRanker::new(&counts[outer_labels..], *sources, UNCHANGED),
                &inner,
                &mut places,
            );
            places.into_iter().map(|place| place as u16).collect()
        };
        let shuffles = parallel::map(permutations.iter(), tabulate);
        let outer_labels = outer_labels as u8;
        let block = block as usize;
        Graph { move_generator, labelling, outer_labels, block, blocks, targets, degree, shuffles_by_set, shuffles }
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    #[inline(always)]
    pub fn edges(&self, block: usize) -> impl Iterator<Item = Edge<'_>> {
        let Block { inner_cells, blank, .. } = self.blocks[block];
        let shuffles = &self.shuffles_by_set[usize::from(inner_cells)][self.move_generator.from(blank)];
        let rotations = &self.move_generator.rotations[self.move_generator.from(blank)];
        shuffles.iter().zip(&self.targets[block * self.degree..]).zip(rotations).map(|((&pair, &target), rotation)| {
            Edge {
                is_vertical: rotation.is_vertical(),
                target: target as usize,
                shuffles: (pair[0] != 0).then(|| pair.map(|number| &self.shuffles[number as usize][..])),
            }
        })
    }

    /// The places in a block of the arrangements that meet the goal.
    pub fn goals(&self, block: usize) -> impl Iterator<Item = usize> {
        let Labelling { counts, wanted, .. } = self.labelling;
        // Labels from `alike` on are not told apart.
        let fits = move |board: Nibbles, alike: u8| {
            (0..)
                .zip(wanted)
                .all(|(cell, label)| label.is_none_or(|label| label.min(alike) == nibble(board, cell).min(alike)))
        };
        let candidates = if fits(self.blocks[block].first, self.outer_labels) { self.block } else { 0 };
        (0..candidates).filter(move |place| fits(unrank(counts, (block * self.block + place) as u64), u8::MAX))
    }
}

/// For each set of inner cells and each rotation, the numbers of its permutation and of the inverse; and the
/// permutations.
fn find_permutations(move_generator: &RotationMoves, blocks: &[Block]) -> (Vec<Vec<[u32; 2]>>, Vec<[u8; 16]>) {
    const OUTER: u8 = 15;
    let cells = move_generator.class_goal.cells();
    let mut by_set = vec![Vec::new(); 1 << cells];
    let mut permutations = vec![UNCHANGED];
    let mut numbers = HashMap::from([(UNCHANGED, 0)]);
    let mut number_of = |permutation: [u8; 16]| {
        *numbers.entry(permutation).or_insert_with(|| {
            permutations.push(permutation);
            permutations.len() as u32 - 1
        })
    };
    const UNKNOWN: [u32; 2] = [u32::MAX; 2];
    for &Block { inner_cells, blank, .. } in blocks {
        let pairs = &mut by_set[usize::from(inner_cells)];
        let rotations = move_generator.from(blank);
        pairs.resize(move_generator.rotations.len(), UNKNOWN);
        if rotations.is_empty() || pairs[rotations.start] != UNKNOWN {
            continue;
        }
        let tag = |cell: usize| {
            if inner_cells >> cell & 1 == 1 { (inner_cells & ((1 << cell) - 1)).count_ones() as u8 } else { OUTER }
        };
        let tagged = pack((0..cells).map(tag));
        for rotation in rotations {
            let after = move_generator.rotations[rotation].apply(tagged);
            let mut there = UNCHANGED;
            let mut back = UNCHANGED;
            for (place, tag) in (0..cells).map(|cell| nibble(after, cell)).filter(|&tag| tag != OUTER).enumerate() {
                there[place] = tag;
                back[usize::from(tag)] = place as u8;
            }
            pairs[rotation] = [there, back].map(&mut number_of);
        }
    }
    (by_set, permutations)
}
