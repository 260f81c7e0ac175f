//! Counts a class goal's boards by distance, and picks the n-th of those in a range of distances.

use std::ops::RangeInclusive;

use super::{
    generator::{self, Detail, TASK_BLOCKS, for_each_bit},
    graph::Graph,
    labelling::Labelling,
    moves::RotationMoves,
};
use crate::{
    engine::slide::sweep::Progress,
    error::Result,
    kernel::{
        Kernel,
        multiset::ranker::{nibble, unrank},
    },
    puzzle::{board::Board, class_goal::ClassGoal},
};

pub(crate) struct Census {
    /// The number of boards at each distance from 0.
    pub counts: Vec<u64>,
    class_goal: ClassGoal,
    labelling: Labelling,
    block: usize,
    /// Each block's set of the arrangements in the range, and how many there are up to the end of each block.
    selected: Vec<u64>,
    running: Vec<u64>,
}

impl Census {
    /// Counts the boards, and selects those whose distance is in `range`. `labelling` is the complete one. Runs on the
    /// caller's pool.
    pub fn take(
        move_generator: &RotationMoves,
        labelling: Labelling,
        range: Option<&RangeInclusive<u32>>,
        kernel: Kernel,
        progress: Progress,
    ) -> Result<Census> {
        let graph = Graph::new(move_generator, &labelling, kernel);
        let class_goal = move_generator.class_goal.clone();
        let words = graph.block.div_ceil(64);
        let mut selected = vec![0; graph.blocks() * words];
        let mut outputs: Vec<_> = selected.chunks_mut(TASK_BLOCKS * words).collect();
        let arrangements =
            generator::search(&graph, Detail::Distance, (kernel, progress), &mut outputs, |selected, found| {
                if range.is_some_and(|range| range.contains(&(found.distance as u32))) {
                    selected[found.block * words..]
                        .iter_mut()
                        .zip(found.bits)
                        .for_each(|(selected, bits)| *selected |= bits);
                }
            })?;
        let counts = arrangements.into_iter().map(|count| count * class_goal.boards_alike()).collect();
        let mut running: Vec<_> = selected.chunks(words).map(|set| u64::from(generator::count(set))).collect();
        (1..running.len()).for_each(|block| running[block] += running[block - 1]);
        let block = graph.block;
        Ok(Census { counts, class_goal, labelling, block, selected, running })
    }

    /// A key that sorts arrangements as a census numbers them: by each class's set of cells in turn.
    pub fn order(classes: &[u8]) -> [u16; 16] {
        let mut cells_of_classes = [0; 16];
        for (cell, &class) in classes.iter().enumerate() {
            cells_of_classes[usize::from(class)] |= 1 << cell;
        }
        cells_of_classes
    }

    /// The number of boards in the range of distances.
    pub fn len(&self) -> u64 {
        self.running[self.running.len() - 1] * self.class_goal.boards_alike()
    }

    /// The selected board that has this number, which is under [`Census::len`].
    pub fn get(&self, number: u64) -> Board {
        let variant = number % self.class_goal.boards_alike();
        let number = number / self.class_goal.boards_alike();
        let block = self.running.partition_point(|&count| count <= number);
        let words = self.block.div_ceil(64);
        let before = block.checked_sub(1).map_or(0, |before| self.running[before]);
        let mut places = Vec::new();
        for_each_bit(self.selected[block * words..][..words].iter().copied(), |place| places.push(place));
        let labels = unrank(&self.labelling.counts, (block * self.block + places[(number - before) as usize]) as u64);
        self.class_goal
            .board(&(0..self.class_goal.cells()).map(|cell| nibble(labels, cell)).collect::<Vec<_>>(), variant)
    }
}
