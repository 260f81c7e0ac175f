//! The heuristic that needs no table: each tile's Manhattan distance from its home, plus linear conflicts.
//!
//! Of the tiles that are in their home row, all but a longest increasing run must leave it and come back, which is two
//! more moves each; and so for columns (O. Hansson, A. Mayer and M. Yung, 1992).

use std::{borrow::Cow, ops::RangeInclusive};

use super::{
    moves::{Branch, SlideMoves, Successors},
    perimeter::{BoardHash, Perimeter},
};
use crate::{
    engine::{
        bits::{bits_from, lowest_bit},
        halt::Halt,
        search::{
            state::Search,
            tree::{Head, Heuristic},
        },
    },
    puzzle::{
        manhattan::Homes,
        moves::{Direction, Order},
        outcome::Solution,
        size::MOST_CELLS,
        slide::SlideBoard,
    },
    table::fault::Damage,
};

/// Conflicts are counted in this many lines, the longer kind first, and among tiles whose homes are this far along one.
/// Only very long boards have more, and leaving those out only weakens the bound.
const MOST_LINES: usize = 32;
const LONGEST_LINE: usize = 32;
const BATCH: usize = 64;
const CHILDREN: usize = 4 * BATCH;

/// A row or a column.
#[derive(Clone)]
struct Line {
    first: usize,
    step: usize,
    length: usize,
    /// For each tile whose home is in this line, a bit for its place along it.
    places: [u32; MOST_CELLS],
}

impl Line {
    fn new(goal: &SlideBoard, first: usize, step: usize, length: usize) -> Line {
        let mut places = [0; _];
        for place in 0..length.min(LONGEST_LINE) {
            places[usize::from(goal.cells()[first + place * step])] = 1 << place;
        }
        places[0] = 0;
        Line { first, step, length, places }
    }

    /// How many tiles must leave the line.
    #[inline(always)]
    fn conflicts<const CELLS: usize>(&self, tiles: &[u8; CELLS]) -> u8 {
        // *Patience sorting*, on bits. `ends` has, for each length, the least place that an increasing run so long ends
        // on. A new place replaces the first higher end, or else makes a longer run.
        let mut present = 0;
        let mut ends = 0;
        for along in 0..self.length {
            let place = self.places[usize::from(tiles[(self.first + along * self.step) % CELLS])];
            let replaced = lowest_bit(bits_from(ends, place));
            ends ^= place | replaced;
            present |= place;
        }
        (present.count_ones() - ends.count_ones()) as u8
    }
}

/// The board as it looks to a tile that one choice moves.
#[derive(Clone)]
struct Heading {
    /// How far each cell, and each tile's home, lies in the way that the tile goes.
    of_cell: [u8; MOST_CELLS],
    of_home: [u8; MOST_CELLS],
    /// Each tile's home line, of the kind that it crosses. If that is not counted, another, whose recount does no harm.
    home_line: [u8; MOST_CELLS],
}

impl Heading {
    /// The steps this way that would take a tile from this cell to its home line.
    #[inline(always)]
    fn to_go(&self, tile: u8, cell: u8) -> i32 {
        i32::from(self.of_home[usize::from(tile)]) - i32::from(self.of_cell[usize::from(cell)])
    }
}

/// The bound for one goal.
#[derive(Clone)]
pub(crate) struct Manhattan {
    lines: Vec<Line>,
    headings: [Heading; 4],
    homes: Homes,
    goal: SlideBoard,
    order: Order,
}

impl Manhattan {
    pub fn new(goal: &SlideBoard, order: Order) -> Manhattan {
        let size = goal.size();
        let (width, height) = (goal.size().width(), goal.size().height());
        let (first_row, first_column) = if width >= height { (0, height) } else { (width, 0) };
        let line = |number: usize| match number.checked_sub(first_row).filter(|&row| row < height) {
            Some(row) => Line::new(goal, row * width, 1, width),
            None => Line::new(goal, number - first_column, width, height),
        };
        let heading = |blank_goes: Direction| {
            let mut heading = Heading { of_cell: [0; _], of_home: [0; _], home_line: [0; _] };
            for (cell, tile) in goal.cells().iter().map(|&tile| usize::from(tile)).enumerate() {
                let (row, column) = size.place(cell);
                let (progress, line) = match blank_goes {
                    Direction::Up => (row, first_row + row),
                    Direction::Down => (height - 1 - row, first_row + row),
                    Direction::Left => (column, first_column + column),
                    Direction::Right => (width - 1 - column, first_column + column),
                };
                heading.of_cell[cell] = progress as u8;
                heading.of_home[tile] = progress as u8;
                heading.home_line[tile] = if line < MOST_LINES { line as u8 } else { 0 };
            }
            heading
        };
        let lines = (0..MOST_LINES.min(width + height)).map(line).collect();
        Manhattan { lines, headings: order.directions.map(heading), homes: Homes::of(goal), goal: goal.clone(), order }
    }

    /// The sum of the tiles' distances, without conflicts.
    pub fn distance(&self, board: &SlideBoard) -> u16 {
        self.homes.estimates(board).manhattan as u16
    }

    /// Runs the search on nodes that are no larger than this board needs. The perimeter is its goal's.
    pub fn search(
        &self,
        search: &mut Search,
        moves: &SlideMoves,
        board: &SlideBoard,
        perimeter: &Perimeter,
    ) -> Result<Solution, Halt> {
        match self.goal.size().cells() {
            ..=16 => search.run(&OnCells::<16>(Cow::Borrowed(self), perimeter), moves, board),
            17..=64 => search.run(&OnCells::<64>(Cow::Borrowed(self), perimeter), moves, board),
            _ => search.run(&OnCells::<MOST_CELLS>(Cow::Borrowed(self), perimeter), moves, board),
        }
    }
}

struct OnCells<'a, const CELLS: usize>(Cow<'a, Manhattan>, &'a Perimeter);

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Position<const CELLS: usize> {
    head: Head,
    conflicts: [u8; MOST_LINES],
    tiles: [u8; CELLS],
    hash: BoardHash,
}

impl<const CELLS: usize> Position<CELLS> {
    /// Sets the blank's cell and one next to it.
    #[inline(always)]
    fn put(&mut self, blank: u8, at_blank: u8, next: u8, at_next: u8) {
        self.tiles[usize::from(blank) % CELLS] = at_blank;
        self.tiles[usize::from(next) % CELLS] = at_next;
    }
}

/// A move that may be worth making.
#[derive(Clone, Copy, Default)]
struct Child {
    branch: Branch,
    tile: u8,
    /// The tile's home line, and its conflicts after the move.
    line: u8,
    conflicts: u8,
    estimate: u16,
}

struct Children {
    branches: [u32; CHILDREN],
    children: [Child; CHILDREN],
    /// The numbers of the children whose conflicts may differ from their parent's.
    recounts: [u8; CHILDREN],
}

impl Default for Children {
    fn default() -> Self {
        Children { branches: [0; _], children: [Child::default(); _], recounts: [0; _] }
    }
}

impl<const CELLS: usize> Heuristic for OnCells<'_, CELLS> {
    type Moves = SlideMoves;
    type Node = Position<CELLS>;
    type Scratch = Children;
    const BATCH: RangeInclusive<usize> = 2..=BATCH;

    fn root(&self, board: &SlideBoard) -> Result<Position<CELLS>, Damage> {
        let mut tiles = [0; CELLS];
        let mut conflicts = [0; MOST_LINES];
        let mut estimate = self.0.distance(board);
        tiles[..board.cells().len()].copy_from_slice(board.cells());
        for (line, count) in self.0.lines.iter().zip(&mut conflicts) {
            *count = line.conflicts(&tiles);
            estimate += 2 * u16::from(*count);
        }
        Ok(Position { head: Head::root(board.blank(), estimate), conflicts, tiles, hash: BoardHash::of(board) })
    }

    fn reversed(&self, board: &SlideBoard) -> Option<(Self, SlideBoard)> {
        Some((OnCells(Cow::Owned(Manhattan::new(board, self.0.order)), Perimeter::NONE), self.0.goal.clone()))
    }

    #[inline(always)]
    fn head(node: &Position<CELLS>) -> &Head {
        &node.head
    }

    /// A loop each to weigh the moves, recount conflicts and make the nodes. None has a branch that depends on the
    /// board.
    #[inline(always)]
    fn expand(
        &self,
        successors: Successors,
        parents: &mut [Position<CELLS>],
        nodes: &mut Vec<Position<CELLS>>,
        bound: u16,
        Children { branches, children, recounts }: &mut Self::Scratch,
    ) -> Result<(), Damage> {
        let Manhattan { lines, headings, .. } = &*self.0;
        let mut allowed = 0;
        for (number, parent) in parents.iter_mut().enumerate() {
            allowed = successors.branch(&mut parent.head, number, 0, branches, allowed);
        }
        let mut count = 0;
        let mut recounted = 0;
        for branch in branches[..allowed].iter().copied().map(Branch) {
            let parent = &parents[branch.parent()];
            let heading = &headings[branch.choice()];
            let tile = parent.tiles[usize::from(branch.cell()) % CELLS];
            let to_go = heading.to_go(tile, branch.cell());
            let line = heading.home_line[usize::from(tile)];
            let conflicts = parent.conflicts[usize::from(line) % MOST_LINES];
            let may_change = (to_go == 1) | (to_go == 0) & (conflicts > 0);
            let estimate = (parent.head.estimate + 1).wrapping_sub(2 * u16::from(to_go > 0));
            children[count % CHILDREN] = Child { branch, tile, line, conflicts, estimate };
            recounts[recounted % CHILDREN] = count as u8;
            recounted += usize::from(may_change);
            count += usize::from(may_change | (parent.head.depth + estimate < bound));
        }
        for &number in &recounts[..recounted] {
            let child = &mut children[usize::from(number) % CHILDREN];
            let parent = &mut parents[child.branch.parent()];
            parent.put(parent.head.blank, child.tile, child.branch.cell(), 0);
            let conflicts = lines[usize::from(child.line)].conflicts(&parent.tiles);
            parent.put(parent.head.blank, 0, child.branch.cell(), child.tile);
            child.estimate = child.estimate + 2 * u16::from(conflicts) - 2 * u16::from(child.conflicts);
            child.conflicts = conflicts;
        }
        for child in &children[..count] {
            let parent = &mut parents[child.branch.parent()];
            let length = nodes.len();
            nodes.extend_from_slice(std::slice::from_ref(parent));
            let node = &mut nodes[length];
            node.put(parent.head.blank, child.tile, child.branch.cell(), 0);
            node.conflicts[usize::from(child.line) % MOST_LINES] = child.conflicts;
            node.head = successors.child(&parent.head, child.branch, child.estimate);
            node.hash = parent.hash.after(child.tile, child.branch.cell(), parent.head.blank);
            let at_least = child.estimate.max(self.1.at_least(node.hash));
            let has_chance = at_least < bound - parent.head.depth;
            parent.head.give(child.branch, has_chance);
            nodes.truncate(length + usize::from(has_chance));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::size::Size;

    #[test]
    fn all_but_a_longest_increasing_run_must_leave_a_line() {
        let first_row = Line::new(&SlideBoard::in_order(Size::new(5, 2).unwrap(), 9), 0, 1, 5);
        for (tiles, conflicts) in [
            ([1, 2, 3, 4, 5], 0),
            ([5, 4, 3, 2, 1], 4),
            ([5, 1, 2, 3, 4], 1),
            ([2, 7, 1, 0, 3], 1),
            ([3, 4, 5, 1, 2], 2),
        ] {
            assert_eq!(first_row.conflicts(&tiles), conflicts, "{tiles:?}");
        }
    }
}
