//! Pattern databases for one goal's single slides, on any outline. They are made in memory, in a fraction of a second.
//!
//! A *pattern* is a few of the tiles. Its database has the fewest moves of those tiles that bring them home, from each
//! placement, while the other tiles move for free. Each move is one pattern's, so their values add up.
//!
//! The only blank can go anywhere for free within its *region*: the cells that the pattern's tiles and the walls leave it.
//! So a value depends on the blank's cell, and changes only when one of the pattern's own tiles moves. Several blanks are
//! taken to be wherever the pattern's tiles are not.

use super::moves::RotationMoves;
use crate::{engine::slide::sweep::Progress, error::Result, platform::parallel};

/// With more open cells, too few tiles fit in a pattern for it to be worth much.
pub(super) const MOST_CELLS: usize = 45;
/// No database has more entries, of one byte each.
const MOST_ENTRIES: u64 = 1 << 22;
const UNREACHED: u8 = u8::MAX;
/// About the time that a database takes to make, for each placement of its tiles.
const NANOS_FOR_A_PLACEMENT: u64 = 80;

/// A set of open cells.
type Cells = u64;

/// Which tiles each pattern has, and where its entries are.
pub(crate) struct Partition {
    /// For each pattern, the class of each of its tiles. The first has none, and stands for all the tiles that are in
    /// no other.
    pub(super) patterns: Vec<Vec<u8>>,
    cells: usize,
    /// The entries for one placement of a pattern: one for each cell of the only blank, or just one.
    blank_cells: usize,
}

impl Partition {
    /// `None` if the board is too large.
    pub fn choose(moves: &RotationMoves) -> Option<Partition> {
        let cells = Some(moves.class_goal.cells()).filter(|&cells| cells <= MOST_CELLS)?;
        let blank_cells = if moves.outline.has_several_blanks() { 1 } else { cells };
        let most_tiles = (MOST_ENTRIES / blank_cells as u64).ilog(cells as u64) as usize;
        let groups = compact_groups(moves, most_tiles);
        let classes = |homes: Vec<usize>| homes.into_iter().filter_map(|home| moves.class_goal.wanted[home]).collect();
        Some(Partition {
            patterns: [Vec::new()].into_iter().chain(groups.into_iter().map(classes)).collect(),
            cells,
            blank_cells,
        })
    }

    /// What one more for the cell of a pattern's tile adds to the number of its entry. The blank's cell adds itself.
    pub(super) fn weight(&self, tile: usize) -> usize {
        self.blank_cells * self.cells.pow(tile as u32)
    }

    /// Where each pattern's entries start, and then where the last one's end.
    pub(super) fn starts(&self) -> Vec<usize> {
        let mut starts = vec![0];
        self.patterns.iter().for_each(|tiles| starts.push(starts[starts.len() - 1] + self.weight(tiles.len())));
        starts
    }

    pub fn making_nanos(&self) -> u64 {
        let placements = |tiles: &Vec<u8>| (0..tiles.len()).map(|tile| (self.cells - tile) as u64).product::<u64>();
        self.patterns.iter().map(placements).sum::<u64>() * NANOS_FOR_A_PLACEMENT
    }

    /// The entries of all its patterns. Runs on the caller's pool.
    pub fn generate(&self, moves: &RotationMoves, progress: Progress) -> Result<Box<[u8]>> {
        let mut neighbours = vec![0; self.cells];
        for [cell, next] in moves.rotations.iter().map(|rotation| rotation.swapped_cells()) {
            neighbours[cell] |= 1 << next;
        }
        let mut entries = vec![UNREACHED; self.starts()[self.patterns.len()]];
        let mut rest = &mut entries[..];
        let mut generators = Vec::new();
        for classes in &self.patterns {
            let entries = rest.split_off_mut(..self.weight(classes.len())).expect("each has its place");
            let weights = (0..classes.len()).map(|tile| self.weight(tile)).collect();
            generators.push(Generator { partition: self, neighbours: &neighbours, classes, weights, entries });
        }
        let endings = parallel::map(generators.iter_mut(), |generator| generator.run(moves, &|| progress(0.0)));
        endings.into_iter().collect::<Result<()>>()?;
        Ok(entries.into())
    }
}

/// Groups of the cells that want a named tile, as even as they can be. Tiles that are close together get in each other's
/// way most, which is what a pattern can know. Each group starts from the cell that is farthest from the blank's.
fn compact_groups(moves: &RotationMoves, most_tiles: usize) -> Vec<Vec<usize>> {
    let RotationMoves { class_goal: goal, outline, places, .. } = moves;
    let steps_from =
        |cells: &[usize]| outline.steps_from(&Vec::from_iter(cells.iter().map(|&cell| places[cell])), |_| true);
    let is_named = |&cell: &usize| goal.wanted[cell].is_some_and(|class| class != 0 && Some(class) != goal.unnamed);
    let mut left: Vec<_> = (0..goal.cells()).filter(is_named).collect();
    let from_blank = steps_from(&goal.homes(0));
    let mut groups = Vec::new();
    while !left.is_empty() {
        let tiles = left.len().div_ceil(left.len().div_ceil(most_tiles));
        let mut group = Vec::new();
        let mut from_group = vec![0; goal.cells()];
        while group.len() < tiles {
            let rank = |&at: &usize| (from_group[left[at]], std::cmp::Reverse(from_blank[places[left[at]]]));
            let cell = left.remove((0..left.len()).min_by_key(rank).expect("the group is not full"));
            let steps = steps_from(&[cell]);
            from_group.iter_mut().zip(places).for_each(|(sum, &place)| *sum += usize::from(steps[place]));
            group.push(cell);
        }
        groups.push(group);
    }
    groups
}

/// A placement of a pattern's tiles, and the region of the blank.
#[derive(Clone, Copy)]
struct State {
    /// Each tile's cell.
    tiles: [u8; State::MOST_TILES],
    region: Cells,
}

impl State {
    const MOST_TILES: usize = 16;
}

/// A breadth-first search back from the goal, for one pattern.
struct Generator<'a> {
    partition: &'a Partition,
    neighbours: &'a [Cells],
    classes: &'a [u8],
    weights: Vec<usize>,
    entries: &'a mut [u8],
}

impl Generator<'_> {
    fn run(&mut self, moves: &RotationMoves, go_on: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
        let mut level = self.solved_states(moves);
        let mut value = 0;
        while !level.is_empty() {
            go_on()?;
            // A value that is too large for a byte stays a lower bound.
            value = (value + 1).min(UNREACHED - 1);
            for state in std::mem::take(&mut level) {
                let (number, free) = self.describe(&state.tiles);
                for (tile, &from) in state.tiles[..self.classes.len()].iter().enumerate() {
                    let from = usize::from(from);
                    for to in each_cell(self.neighbours[from] & state.region) {
                        let number = number - from * self.weights[tile] + to * self.weights[tile];
                        if let Some(region) = self.claim(number, free ^ (1 << from | 1 << to), from, value) {
                            let mut tiles = state.tiles;
                            tiles[tile] = to as u8;
                            level.push(State { tiles, region });
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Claims the states in which each tile is in a home of its own, and the blank can reach one of its.
    fn solved_states(&mut self, moves: &RotationMoves) -> Vec<State> {
        let goal = &moves.class_goal;
        let mut placements = vec![[0; State::MOST_TILES]];
        for (tile, &class) in self.classes.iter().enumerate() {
            let homes = goal.homes(class);
            for mut tiles in std::mem::take(&mut placements) {
                for &home in &homes {
                    tiles[tile] = home as u8;
                    placements.extend((!tiles[..tile].contains(&tiles[tile])).then_some(tiles));
                }
            }
        }
        let blank_homes = goal.homes(0);
        let mut states = Vec::new();
        for tiles in placements {
            let (number, free) = self.describe(&tiles);
            for &blank in blank_homes.iter().filter(|&&blank| free >> blank & 1 == 1) {
                states.extend(self.claim(number, free, blank, 0).map(|region| State { tiles, region }));
            }
        }
        states
    }

    /// The number of a placement's first entry, and the cells that it leaves free.
    #[inline(always)]
    fn describe(&self, tiles: &[u8]) -> (usize, Cells) {
        let all = Cells::MAX >> (Cells::BITS as usize - self.partition.cells);
        let placed = tiles.iter().zip(&self.weights);
        placed.fold((0, all), |(number, free), (&cell, weight)| (number + usize::from(cell) * weight, free ^ 1 << cell))
    }

    /// Gives this value to the blank's region of a placement, and returns the region, unless it has a value already.
    #[inline(always)]
    fn claim(&mut self, number: usize, free: Cells, blank: usize, value: u8) -> Option<Cells> {
        if self.partition.blank_cells == 1 {
            let entry = Some(&mut self.entries[number]).filter(|entry| **entry == UNREACHED)?;
            *entry = value;
            return Some(free);
        }
        if self.entries[number + blank] != UNREACHED {
            return None;
        }
        let mut region: Cells = 0;
        let mut unvisited: Cells = 1 << blank;
        while unvisited != 0 {
            let cell = unvisited.trailing_zeros() as usize;
            self.entries[number + cell] = value;
            region |= 1 << cell;
            unvisited = (unvisited | self.neighbours[cell] & free) & !region;
        }
        Some(region)
    }
}

#[inline(always)]
fn each_cell(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells = crate::engine::bits::without_lowest_bit(cells);
        Some(cell)
    })
}
