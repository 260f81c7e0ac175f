//! All of a board that no move changes: its size, its walls, and its number of blanks.

use std::{collections::VecDeque, num::NonZeroU8};

use super::{
    board::Puzzle,
    invalid::{Flaw, InvalidBoard, OptionSpelling},
    metric::Metric,
    moves::{Direction, Move},
    size::{MOST_CELLS, Size},
};

/// A set of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet([u64; MOST_CELLS / 64]);

impl CellSet {
    pub const EMPTY: CellSet = CellSet([0; _]);

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell % MOST_CELLS / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        *self == CellSet::EMPTY
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Adds the cell, or takes it out if it is there.
    #[inline(always)]
    pub fn toggle(&mut self, cell: usize) {
        self.0[cell % MOST_CELLS / 64] ^= 1 << (cell % 64);
    }
}

impl FromIterator<usize> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        cells.into_iter().for_each(|cell| set.0[cell % MOST_CELLS / 64] |= 1 << (cell % 64));
        set
    }
}

/// A cell that is no wall is *open*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outline {
    pub size: Size,
    pub walls: CellSet,
    /// A shift board has none.
    pub blanks: u8,
}

impl Outline {
    /// The steps to a cell that cannot be reached.
    pub const UNREACHABLE: u8 = u8::MAX;

    pub fn plain(puzzle: Puzzle, size: Size) -> Outline {
        Outline { size, walls: CellSet::EMPTY, blanks: (puzzle == Puzzle::Slide).into() }
    }

    /// A sliding outline gets this many blanks, if a number is given.
    pub fn with_blanks(self, blanks: Option<NonZeroU8>) -> Outline {
        Outline { blanks: blanks.filter(|_| self.slides()).map_or(self.blanks, NonZeroU8::get), ..self }
    }

    /// Fails if its boards have no moves in this metric.
    pub fn suits(&self, metric: Metric) -> Result<(), InvalidBoard> {
        if self.has_several_blanks() && metric == Metric::Multi { Err(RunsAmongBlanks.into()) } else { Ok(()) }
    }

    /// Whether it has no walls, and no second blank.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.walls.is_empty() && !self.has_several_blanks()
    }

    #[inline(always)]
    pub fn slides(&self) -> bool {
        self.blanks > 0
    }

    #[inline(always)]
    pub fn has_several_blanks(&self) -> bool {
        self.blanks > 1
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let walls = self.walls;
        (0..self.size.cells()).filter(move |&cell| !walls.has(cell))
    }

    pub fn open_count(&self) -> usize {
        self.size.cells() - self.walls.len()
    }

    pub fn tiles(&self) -> usize {
        self.open_count() - usize::from(self.blanks)
    }

    /// `None` at the border, and if either cell is a wall.
    #[inline]
    pub fn neighbour(&self, cell: usize, way: Direction) -> Option<usize> {
        self.size.neighbour(cell, way).filter(|&next| !self.walls.has(cell) && !self.walls.has(next))
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        Direction::ALL.into_iter().filter_map(move |way| self.neighbour(cell, way))
    }

    /// For each cell and direction, the neighbour, or the same cell if it has none.
    pub fn neighbour_table(&self) -> [[u8; 4]; MOST_CELLS] {
        let mut table = [[0; 4]; _];
        for (cell, next) in table[..self.size.cells()].iter_mut().enumerate() {
            *next = Direction::ALL.map(|way| self.neighbour(cell, way).unwrap_or(cell) as u8);
        }
        table
    }

    /// The move that takes the blank in this cell one step, to an open cell.
    pub fn slide(&self, blank: usize, way: Direction) -> Move {
        if !self.has_several_blanks() {
            return way.into();
        }
        let next = blank.wrapping_add_signed(self.size.offsets()[way as usize]);
        Move::across_edge(blank.min(next) as u8, way)
    }

    /// The move that takes a blank between these two neighbours.
    pub fn slide_between(&self, blank: usize, next: usize) -> Move {
        let way = Direction::ALL.into_iter().find(|&way| self.neighbour(blank, way) == Some(next));
        self.slide(blank, way.expect("the cells are neighbours"))
    }

    /// The fewest steps round the walls to each cell, from any of these. A step that does not `count` is free.
    pub fn steps_from(&self, starts: &[usize], counts: impl Fn(Direction) -> bool) -> [u8; MOST_CELLS] {
        let mut steps = [Outline::UNREACHABLE; _];
        starts.iter().for_each(|&start| steps[start] = 0);
        let mut queue = VecDeque::from_iter(starts.iter().copied());
        while let Some(cell) = queue.pop_front() {
            for way in Direction::ALL {
                let through_here = steps[cell] + u8::from(counts(way));
                if let Some(next) = self.neighbour(cell, way).filter(|&next| through_here < steps[next]) {
                    steps[next] = through_here;
                    if counts(way) { queue.push_back(next) } else { queue.push_front(next) }
                }
            }
        }
        steps
    }

    /// The cells of a shortest path to any end, from `start` itself on. It takes only the steps that `may_step` allows.
    pub fn path(
        &self,
        start: usize,
        is_end: impl Fn(usize) -> bool,
        may_step: impl Fn(usize, usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut before = [None; MOST_CELLS];
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            if is_end(cell) {
                let mut path = Vec::from_iter(std::iter::successors(Some(cell), |&cell| before[cell].map(usize::from)));
                path.reverse();
                return Some(path);
            }
            for next in self.neighbours(cell) {
                if next != start && before[next].is_none() && may_step(cell, next) {
                    before[next] = Some(cell as u8);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// The same, between two cells and by any steps.
    pub fn path_between(&self, start: usize, end: usize) -> Option<Vec<usize>> {
        self.path(start, |cell| cell == end, |_, _| true)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("with several blanks a move is one step of one tile, so there are no multi-tile moves")]
struct RunsAmongBlanks;

impl Flaw for RunsAmongBlanks {
    fn advice(&self, spell: OptionSpelling) -> Option<String> {
        Some(format!("; leave out {}", spell("metric", Some("multi"))))
    }
}

/// Takes the blank from the first cell of a path to the last.
pub(crate) fn walk_blank<T>(cells: &mut [T], path: &[usize]) {
    path.windows(2).for_each(|step| cells.swap(step[0], step[1]));
}
