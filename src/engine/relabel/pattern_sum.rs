//! The heuristic from a goal's own [`patterns`](super::patterns): the sum of their values. A move changes just one.

use std::ops::RangeInclusive;

use super::{
    moves::{Position, RotationMoves, Successors},
    patterns::{MOST_CELLS, Partition},
};
use crate::{
    engine::{
        halt::Halt,
        search::{
            state::Search,
            tree::{Head, Heuristic},
        },
    },
    kernel::prefetch,
    puzzle::outcome::Solution,
    table::fault::Damage,
};

/// The largest board has patterns of three tiles, and the empty one.
const MOST_PATTERNS: usize = MOST_CELLS.div_ceil(3) + 1;

/// One tile of a board. Twins are told apart, by their cells at the root.
#[derive(Clone, Copy, Default)]
struct Tile {
    class: u8,
    pattern: u8,
    weight: u32,
}

pub(crate) struct PatternSum<'a> {
    move_generator: &'a RotationMoves,
    entries: &'a [u8],
    starts: Vec<usize>,
    /// The blank, the patterns' tiles, and then one for each class, which stands for its other tiles.
    tiles: Vec<Tile>,
}

impl<'a> PatternSum<'a> {
    pub fn new(move_generator: &'a RotationMoves, partition: &Partition, entries: &'a [u8]) -> PatternSum<'a> {
        let mut tiles = vec![Tile::default()];
        for (pattern, classes) in (0..).zip(&partition.patterns) {
            let tile = |(place, &class)| Tile { class, pattern, weight: partition.weight(place) as u32 };
            tiles.extend(classes.iter().enumerate().map(tile));
        }
        tiles.extend(move_generator.class_goal.classes().map(|class| Tile { class, ..Tile::default() }));
        let mut starts = partition.starts();
        starts.pop();
        PatternSum { move_generator, entries, starts, tiles }
    }

    /// Runs the search on nodes that are no larger than this board needs.
    pub fn search(&self, search: &mut Search, position: &Position) -> Result<Solution, Halt> {
        match (position.classes.len(), self.starts.len()) {
            (..=16, ..=5) => search.run(&OnCells::<16, 5>(self), self.move_generator, position),
            _ => search.run(&OnCells::<MOST_CELLS, MOST_PATTERNS>(self), self.move_generator, position),
        }
    }
}

struct OnCells<'a, const CELLS: usize, const PATTERNS: usize>(&'a PatternSum<'a>);

#[derive(Clone, Copy)]
struct Node<const CELLS: usize, const PATTERNS: usize> {
    head: Head,
    /// The number of each cell's [`Tile`].
    tiles: [u8; CELLS],
    /// For each pattern, its placement's first entry, and its value.
    placements: [u32; PATTERNS],
    values: [u8; PATTERNS],
    sum: u16,
}

/// A child whose entry has started to load.
struct Child {
    parent: u16,
    rotation: u16,
    pattern: u8,
    placement: u32,
    estimates: RangeInclusive<u16>,
}

impl<const CELLS: usize, const PATTERNS: usize> Heuristic for OnCells<'_, CELLS, PATTERNS> {
    type Moves = RotationMoves;
    type Node = Node<CELLS, PATTERNS>;
    type Scratch = Vec<Child>;
    const BATCH: RangeInclusive<usize> = 4..=64;

    fn root(&self, position: &Position) -> Result<Self::Node, Damage> {
        let PatternSum { move_generator, entries, starts, tiles: all_tiles } = self.0;
        let mut tiles = [0; CELLS];
        let mut placements = [0; PATTERNS];
        placements.iter_mut().zip(starts).for_each(|(placement, &start)| *placement = start as u32);
        for (cell, &class) in position.classes.iter().enumerate().filter(|&(_, &class)| class != 0) {
            let is_free = |number: usize| all_tiles[number].weight == 0 || !tiles.contains(&(number as u8));
            let number = (0..all_tiles.len()).find(|&number| all_tiles[number].class == class && is_free(number));
            let number = number.expect("each class has a tile for its others");
            tiles[cell] = number as u8;
            placements[usize::from(all_tiles[number].pattern)] += cell as u32 * all_tiles[number].weight;
        }
        // A place that no pattern takes has the empty pattern's entry, which is 0.
        let values = placements.map(|placement| entries[placement as usize + usize::from(position.blank)]);
        let sum = values.into_iter().map(u16::from).sum();
        Ok(Node { head: move_generator.root(position, sum), tiles, placements, values, sum })
    }

    #[inline(always)]
    fn head(node: &Self::Node) -> &Head {
        &node.head
    }

    #[inline(always)]
    fn expand(
        &self,
        successors: Successors,
        parents: &mut [Self::Node],
        nodes: &mut Vec<Self::Node>,
        bound: u16,
        children: &mut Vec<Child>,
    ) -> Result<(), Damage> {
        let PatternSum { move_generator, entries, tiles, .. } = self.0;
        children.clear();
        for (number, parent) in (0..).zip(&mut *parents) {
            let estimates = parent.head.give_up_to(bound);
            for (rotation_number, rotation) in successors.legal_backwards(parent.head.state, &parent.tiles) {
                let [to, from] = rotation.swapped_cells();
                let Tile { pattern, weight, .. } = tiles[usize::from(parent.tiles[from])];
                let placement = parent.placements[usize::from(pattern)] - from as u32 * weight + to as u32 * weight;
                prefetch(entries, placement as usize + usize::from(rotation.blank));
                children.push(Child {
                    parent: number,
                    rotation: rotation_number,
                    pattern,
                    placement,
                    estimates: estimates.clone(),
                });
            }
        }
        for &Child { parent, rotation, pattern, placement, ref estimates } in &*children {
            let parent = &parents[usize::from(parent)];
            let rotation = &successors.rotations[usize::from(rotation)];
            let pattern = usize::from(pattern);
            let value = entries[placement as usize + usize::from(rotation.blank)];
            let sum = parent.sum - u16::from(parent.values[pattern]) + u16::from(value);
            if sum > *estimates.end() {
                continue;
            }
            let mut node = Node { sum, ..*parent };
            let [to, from] = rotation.swapped_cells();
            node.tiles.swap(to, from);
            node.placements[pattern] = placement;
            node.values[pattern] = value;
            let is_solved =
                sum == 0 && move_generator.class_goal.is_met_by(&node.tiles.map(|tile| tiles[usize::from(tile)].class));
            let estimate = sum.max(u16::from(!is_solved));
            if estimates.contains(&estimate) {
                node.head = successors.child(&parent.head, rotation, estimate);
                nodes.push(node);
            }
        }
        Ok(())
    }
}
