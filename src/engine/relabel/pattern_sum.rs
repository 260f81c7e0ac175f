//! The heuristic from a goal's own [`patterns`](super::patterns): the sum of their values. A move changes just one.

use std::ops::RangeInclusive;

use super::{
    moves::{Position, RotationMoves, Successors},
    patterns::{MOST_CELLS, Partition},
    sleep_sets::{Slides, Waking},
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
/// The words in a set of the largest board's slides. Each cell has up to four slides.
const MOST_WORDS: usize = (4 * MOST_CELLS).div_ceil(64);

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
            (..=16, ..=5) => search.run(&OnCells::<16, 5, 1>::new(self), self.move_generator, position),
            _ => {
                search.run(&OnCells::<MOST_CELLS, MOST_PATTERNS, MOST_WORDS>::new(self), self.move_generator, position)
            }
        }
    }
}

struct OnCells<'a, const CELLS: usize, const PATTERNS: usize, const WORDS: usize> {
    sum: &'a PatternSum<'a>,
    /// For each rotation.
    wakings: Vec<Waking<WORDS>>,
}

impl<'a, const CELLS: usize, const PATTERNS: usize, const WORDS: usize> OnCells<'a, CELLS, PATTERNS, WORDS> {
    fn new(sum: &'a PatternSum<'a>) -> Self {
        let rotations = &sum.move_generator.rotations;
        OnCells { sum, wakings: (0..rotations.len()).map(|number| Waking::of(rotations, number)).collect() }
    }
}

#[derive(Clone, Copy)]
struct Node<const CELLS: usize, const PATTERNS: usize, const WORDS: usize> {
    head: Head,
    awake: Slides<WORDS>,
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
    slide: u16,
    pattern: u8,
    placement: u32,
    estimates: RangeInclusive<u16>,
}

impl<const CELLS: usize, const PATTERNS: usize, const WORDS: usize> Heuristic for OnCells<'_, CELLS, PATTERNS, WORDS> {
    type Moves = RotationMoves;
    type Node = Node<CELLS, PATTERNS, WORDS>;
    type Scratch = Vec<Child>;
    const BATCH: RangeInclusive<usize> = 4..=64;

    fn root(&self, position: &Position) -> Result<Self::Node, Damage> {
        let PatternSum { move_generator, entries, starts, tiles: all_tiles } = self.sum;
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
        let awake = Slides::legal(&move_generator.rotations, &tiles);
        Ok(Node { head: move_generator.root(position, sum), awake, tiles, placements, values, sum })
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
        let PatternSum { move_generator, entries, tiles, .. } = self.sum;
        children.clear();
        for (number, parent) in (0..).zip(&mut *parents) {
            let estimates = parent.head.give_up_to(bound);
            let mut untried = parent.awake;
            while let Some(slide) = untried.pop() {
                let rotation = &successors.rotations[slide];
                let [to, from] = rotation.swapped_cells();
                let Tile { pattern, weight, .. } = tiles[usize::from(parent.tiles[from])];
                let placement = parent.placements[usize::from(pattern)] - from as u32 * weight + to as u32 * weight;
                prefetch(entries, placement as usize + usize::from(rotation.blank));
                children.push(Child {
                    parent: number,
                    slide: slide as u16,
                    pattern,
                    placement,
                    estimates: estimates.clone(),
                });
            }
        }
        for &Child { parent, slide, pattern, placement, ref estimates } in &*children {
            let parent = &parents[usize::from(parent)];
            let rotation = &successors.rotations[usize::from(slide)];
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
                node.awake = self.wakings[usize::from(slide)].after(parent.awake, &node.tiles, successors);
                nodes.push(node);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::{
        Goal, Metric, Options, Order, Solver, Wants,
        engine::{relabel::displacement::Displacement, search::iteration::Machine},
        kernel::Kernel,
        platform::{rng::Rng, threads::Cores},
    };

    #[test]
    fn patterns_and_sleep_sets_give_the_answers_of_a_search_with_neither() {
        let cores = Cores::new(NonZeroUsize::new(1));
        let machine = Machine { kernel: Kernel::detect(), cores: &cores, go_on: &|| Ok(()) };
        let rng = &mut Rng::new(1, 0);
        let goals = [
            ("1 2 3 4/5 = 6 7/8 9 10 0", 200),
            ("1 2 3/4 5 6/7 0 0", 60),
            ("0 1 2 3/4 = 5 0/6 0 7 8", 30),
            ("1 2 0 3 4 5/6 7 = 8 9 10/0 11 12 13 0 14/15 16 17 = 18 19", 16),
        ];
        for ((text, steps), order) in goals.into_iter().zip(["udlr", "rdlu"].into_iter().cycle()) {
            let (goal, order): (Goal, Order) = (text.parse().unwrap(), order.parse().unwrap());
            let solved = Solver::new(Options { goal: goal.clone(), ..Options::default() }).read(text).unwrap();
            let class_goal = goal.target(&solved).unwrap().class_goal().unwrap();
            let moves = RotationMoves::new(class_goal, Metric::Single, order);
            let partition = Partition::choose(&moves).unwrap();
            let entries = partition.generate(&moves, &|_| Ok(())).unwrap();
            for _ in 0..15 {
                let mut board = solved.clone();
                (0..steps).for_each(|_| _ = board.play(rng.pick(&board.moves(Metric::Single, order)).step));
                let position = moves.position(&board);
                let search = || Search::new(machine, Wants::MOVES | Wants::NEXT | Wants::COUNT);
                let found = PatternSum::new(&moves, &partition, &entries).search(&mut search(), &position);
                assert_eq!(found, Displacement::new(&moves).search(&mut search(), &position), "{board}");
            }
        }
    }
}
