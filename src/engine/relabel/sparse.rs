//! The complete table of a goal that names few tiles, on a board of any size.
//!
//! Nearly all the tiles of such a board are of one class, so a position is only the cells of the others, which are
//! *listed*. Bringing one tile home on 5×5 has 25 × 24 positions: a cell for that tile, and one for the blank. On a board of
//! a few pieces among many blanks, it is the blanks that are not listed.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use arrayvec::ArrayVec;

use super::moves::{Position, RotationMoves};
use crate::{
    engine::bits::without_lowest_bit,
    error::Result,
    platform::parallel,
    puzzle::{
        class_goal::ClassGoal,
        moves::{MoveList, Run},
        outcome::{Solution, Wants},
        outline::{CellSet, Outline},
        size::MOST_CELLS,
    },
};

/// The most tiles that are listed. A goal with more would have too many positions.
const MOST_LISTED: usize = 16;
const UNREACHED: u16 = u16::MAX;
/// Threads share the positions in pieces of this many.
const PIECE: usize = 4096;
/// Once the positions that are left are at most this many times a level's, a *bottom-up* step is quicker: each of them
/// looks for a neighbour in the level, in place of the level claiming its neighbours.
const BOTTOM_UP_RATIO: usize = 4;

/// The cells of the listed tiles, class by class. On a sliding board, any blanks among them come first.
type Cells = ArrayVec<u8, MOST_LISTED>;

/// Numbers the positions. Each class has a digit: the place of its cells among all such sets of those that the classes
/// before it leave free, in the *combinatorial number system*.
pub(crate) struct SparseIndex {
    classes: Vec<ListedClass>,
    /// For each number of tiles and of cells, the ways to choose as many from them.
    binomials: Vec<[u32; MOST_CELLS + 1]>,
}

#[derive(Clone, Copy)]
struct ListedClass {
    class: u8,
    tiles: usize,
    /// How many values the class's digit has.
    radix: u32,
}

impl SparseIndex {
    /// `None` if there would be over `most` positions, which is under 2³².
    pub fn new(goal: &ClassGoal, most: u64) -> Option<SparseIndex> {
        let unlisted = goal.classes().max_by_key(|&class| goal.count(class))?;
        let mut free = goal.cells();
        if free - goal.count(unlisted) > MOST_LISTED || goal.count(unlisted) == 1 {
            return None;
        }
        let mut binomials = vec![[1; _]];
        for tiles in 1..=MOST_LISTED {
            let mut row = [0u32; _];
            (1..row.len())
                .for_each(|cells| row[cells] = row[cells - 1].saturating_add(binomials[tiles - 1][cells - 1]));
            binomials.push(row);
        }
        let digit = |class: u8| {
            let radix = binomials[goal.count(class)][free];
            free -= goal.count(class);
            ListedClass { class, tiles: goal.count(class), radix }
        };
        let classes = goal.classes().filter(|&class| class != unlisted).map(digit).collect();
        Some(SparseIndex { classes, binomials }).filter(|index| index.positions() <= most)
    }

    pub fn positions(&self) -> u64 {
        self.classes.iter().fold(1, |all, listed| all.saturating_mul(listed.radix.into()))
    }

    fn cells_of(&self, position: &Position) -> Cells {
        let holding = |class: u8| (0..=u8::MAX).zip(&position.classes).filter(move |&(_, &other)| other == class);
        self.classes.iter().flat_map(|listed| holding(listed.class).map(|(cell, _)| cell)).collect()
    }

    #[inline]
    fn number(&self, cells: &[u8]) -> usize {
        let mut number = 0;
        let mut first = 0;
        for &ListedClass { tiles, radix, .. } in &self.classes {
            let (earlier, own) = (&cells[..first], &cells[first..first + tiles]);
            number *= radix;
            // A set of bits puts them in order with no comparisons.
            let mut set = [0u64; MOST_CELLS / 64];
            own.iter().for_each(|&cell| set[usize::from(cell / 64)] |= 1 << (cell % 64));
            let mut rows = self.binomials[1..].iter();
            for (place, mut word) in set.into_iter().enumerate() {
                while word != 0 {
                    let cell = (64 * place) as u8 + word.trailing_zeros() as u8;
                    let taken = earlier.iter().filter(|&&other| other < cell).count();
                    number += rows.next().expect("there is one for each tile")[usize::from(cell) - taken];
                    word = without_lowest_bit(word);
                }
            }
            first += tiles;
        }
        number as usize
    }

    fn cells_numbered(&self, number: usize) -> Cells {
        let mut number = number as u32;
        let mut digits = ArrayVec::<u32, MOST_LISTED>::new();
        for &ListedClass { radix, .. } in self.classes.iter().rev() {
            digits.push(number % radix);
            number /= radix;
        }
        let mut cells = Cells::new();
        for (&ListedClass { tiles, .. }, mut digit) in self.classes.iter().zip(digits.into_iter().rev()) {
            let mut taken = cells.clone();
            taken.sort_unstable();
            for row in self.binomials[1..=tiles].iter().rev() {
                let among_free = row.partition_point(|&ways| ways <= digit) - 1;
                digit -= row[among_free];
                cells.push(taken.iter().fold(among_free as u8, |cell, &other| cell + u8::from(other <= cell)));
            }
        }
        cells
    }
}

/// A goal's positions, and the moves between them.
pub(crate) struct SparseGraph<'a> {
    pub move_generator: &'a RotationMoves,
    pub index: &'a SparseIndex,
}

/// The distance of each position, by its number.
pub(crate) struct SparseTable {
    distances: Box<[AtomicU16]>,
    /// For each rotation, where it takes the tile in each cell.
    destinations: Vec<[u8; MOST_CELLS]>,
}

/// A level from its pieces, unless one of those was stopped.
fn joined<T: Clone>(pieces: Vec<Result<Vec<T>>>) -> Result<Vec<T>> {
    Ok(pieces.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

impl SparseGraph<'_> {
    /// A breadth-first search from every position that meets the goal.
    pub fn generate(&self, progress: &(dyn Fn(f64) -> Result<()> + Sync)) -> Result<SparseTable> {
        let destinations = self.move_generator.rotations.iter().map(|rotation| {
            let mut destinations = std::array::from_fn(|cell| cell as u8);
            rotation.changes().for_each(|(cell, source)| destinations[source] = cell as u8);
            destinations
        });
        let positions = self.index.positions() as usize;
        let distances = (0..positions).map(|_| AtomicU16::new(UNREACHED)).collect();
        let table = SparseTable { distances, destinations: destinations.collect() };

        let mut level = self.claim_where(&table, 0, &|| progress(0.0), self.goal_test())?;
        let mut left = positions - level.len();
        let mut distance = 0;
        while left > 0 && !level.is_empty() {
            let go_on = &|| progress(1.0 - left as f64 / positions as f64);
            level = if BOTTOM_UP_RATIO * level.len() >= left {
                self.claim_where(&table, distance + 1, go_on, |cells| {
                    self.closer(&table, cells, distance + 1).next().is_some()
                })?
            } else {
                self.claim_around(&table, distance + 1, go_on, &level)?
            };
            left -= level.len();
            distance += 1;
        }
        Ok(table)
    }

    fn goal_test(&self) -> impl Fn(&Cells) -> bool {
        let wanted = &self.move_generator.class_goal.wanted;
        let listed: Vec<_> = self.index.classes.iter().flat_map(|listed| vec![listed.class; listed.tiles]).collect();
        let homes = wanted.iter().flatten().filter(|class| listed.contains(class)).count();
        move |cells| {
            let places = || cells.iter().zip(&listed).map(|(&cell, &class)| (wanted[usize::from(cell)], class));
            places().all(|(wanted, class)| wanted.is_none_or(|wanted| wanted == class))
                && places().filter(|(wanted, _)| wanted.is_some()).count() == homes
        }
    }

    /// Gives this distance to each position that has none and passes the test, and lists them.
    fn claim_where(
        &self,
        table: &SparseTable,
        distance: u16,
        go_on: &(dyn Fn() -> Result<()> + Sync),
        passes: impl Fn(&Cells) -> bool + Sync,
    ) -> Result<Vec<u32>> {
        let in_piece = |(piece, entries): (usize, &[AtomicU16])| {
            let mut claimed = Vec::new();
            for (number, entry) in (piece * PIECE..).zip(entries) {
                if entry.load(Relaxed) == UNREACHED && passes(&self.index.cells_numbered(number)) {
                    entry.store(distance, Relaxed);
                    claimed.push(number as u32);
                }
            }
            go_on().map(|()| claimed)
        };
        joined(parallel::map(table.distances.chunks(PIECE).enumerate(), in_piece))
    }

    /// Gives this distance to each position that has none and is a move from the level, and lists them.
    fn claim_around(
        &self,
        table: &SparseTable,
        distance: u16,
        go_on: &(dyn Fn() -> Result<()> + Sync),
        level: &[u32],
    ) -> Result<Vec<u32>> {
        let in_piece = |numbers: &[u32]| {
            let mut claimed = Vec::new();
            for &number in numbers {
                for (_, next) in self.moves(table, &self.index.cells_numbered(number as usize)) {
                    let number = self.index.number(&next);
                    let entry = &table.distances[number];
                    if entry.load(Relaxed) == UNREACHED && entry.swap(distance, Relaxed) == UNREACHED {
                        claimed.push(number as u32);
                    }
                }
            }
            go_on().map(|()| claimed)
        };
        joined(parallel::map(level.chunks(PIECE), in_piece))
    }

    /// Each move that changes the position, in move order, with where it leads.
    #[inline]
    fn moves<'a>(&'a self, table: &'a SparseTable, cells: &'a Cells) -> impl Iterator<Item = (Run, Cells)> {
        let Outline { blanks, .. } = self.move_generator.outline;
        let are_blanks_listed = self.index.classes[0].class == 0;
        let marked_count = match blanks {
            0 | 1 => 0,
            _ if are_blanks_listed => blanks.into(),
            _ => cells.len(),
        };
        let marked = CellSet::from_iter(cells[..marked_count].iter().map(|&cell| cell.into()));
        let is_blank = move |cell| marked.has(cell) == are_blanks_listed;
        let is_legal =
            move |&rotation: &usize| blanks <= 1 || self.move_generator.rotations[rotation].is_legal(is_blank);
        self.move_generator.from(if blanks == 1 { cells[0] } else { 0 }).filter(is_legal).filter_map(|rotation| {
            let destination = |&cell: &u8| table.destinations[rotation][usize::from(cell)];
            let changes = cells.iter().any(|cell| destination(cell) != *cell);
            changes.then(|| (self.move_generator.rotations[rotation].run, cells.iter().map(destination).collect()))
        })
    }

    /// The moves that lead closer from a position that is this far, each with where it leads.
    #[inline]
    fn closer<'a>(
        &'a self,
        table: &'a SparseTable,
        cells: &'a Cells,
        distance: u16,
    ) -> impl Iterator<Item = (Run, Cells)> {
        self.moves(table, cells).filter(move |(_, next)| self.distance(table, next) == distance.wrapping_sub(1))
    }

    #[inline]
    fn distance(&self, table: &SparseTable, cells: &Cells) -> u16 {
        table.distances[self.index.number(cells)].load(Relaxed)
    }

    /// `None` if the position has no solution.
    pub fn solve(&self, table: &SparseTable, position: &Position, wants: Wants) -> Option<Solution> {
        let start = self.index.cells_of(position);
        let distance = Some(self.distance(table, &start)).filter(|&distance| distance != UNREACHED)?;
        let first_solution = || {
            let mut moves = MoveList::new();
            let mut cells = start.clone();
            for left in (1..=distance).rev() {
                let (run, next) = self.closer(table, &cells, left).next().expect("some move leads closer");
                run.append_to(&mut moves);
                cells = next;
            }
            moves
        };
        Some(Solution {
            moves: wants.moves.then(first_solution),
            next: wants.next.then(|| self.closer(table, &start, distance).map(|(run, _)| run).collect()),
            count: wants.count.then(|| self.count(table, &start, distance)).flatten(),
            ..Solution::at(distance)
        })
    }

    /// Adds up the paths to each position that is on a shortest solution, a level at a time. `None` if they are too
    /// many for 64 bits.
    fn count(&self, table: &SparseTable, start: &Cells, distance: u16) -> Option<u64> {
        let mut level = HashMap::from([(self.index.number(start), 1u64)]);
        for left in (1..=distance).rev() {
            for (number, paths) in std::mem::take(&mut level) {
                for (_, next) in self.closer(table, &self.index.cells_numbered(number), left) {
                    let sum = level.entry(self.index.number(&next)).or_default();
                    *sum = sum.checked_add(paths)?;
                }
            }
        }
        level.into_values().try_fold(0, u64::checked_add)
    }
}
