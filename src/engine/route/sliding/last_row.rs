//! The ranking for a board that is too large for any network. It is finished when the last row is solved.
//!
//! Every tile counts by the square of its distance from home, so the blank first roams the board and brings far tiles
//! nearer, which wastes few moves. Once all are near, what is added for the row's next tile takes over. The row is
//! filled from its start, because a gap between two solved tiles is dear to fill.

use crate::{
    engine::route::{
        beam::{FINISHED, NO_MOVE},
        slides::{Ranking, TileMove},
    },
    puzzle::size::{MOST_CELLS, Size},
};

/// A board is turned so that its rows are no longer than its columns.
const LONGEST_ROW: usize = MOST_CELLS.isqrt();
/// What a score counts for each unit of squared distance; for each step from the blank to the next tile, and from that
/// to its home; and for each tile from there to the row's end. These did best on random 10×10 boards.
const SQUARE_COST: i32 = 2;
const STEP_COST: i32 = 3;
const TILE_COST: i32 = 22;
const MOST_STEP_COST: i32 = 200;

pub(super) struct LastRow {
    /// The row's first cell, and so its first tile.
    first: u8,
    width: u8,
    /// Each cell's row and column.
    places: [(u8, u8); MOST_CELLS],
    /// The number of tiles, from the row's start, that are at home and may not move.
    pub locked: usize,
    step_cost: i32,
    tile_cost: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    tiles: [u8; MOST_CELLS],
    /// The cell of each of the row's tiles, and a bit for each that is not at home.
    cells: [u8; LONGEST_ROW],
    misplaced: u32,
    squares: i32,
}

impl LastRow {
    pub fn new(size: Size) -> LastRow {
        let places = std::array::from_fn(|cell| (size.place(cell).0 as u8, size.place(cell).1 as u8));
        LastRow {
            first: (size.cells() - size.width()) as u8,
            width: size.width() as u8,
            places,
            locked: 0,
            step_cost: STEP_COST,
            tile_cost: TILE_COST,
        }
    }

    /// Makes the row count for more against the other tiles, unless it counts for enough already. Placing a tile is
    /// then a gain however far away the next one is.
    pub fn hurry(&mut self) -> bool {
        let (rows, columns) = self.offset(0, self.first + (self.width - 1));
        let can_rise = self.step_cost < MOST_STEP_COST;
        if can_rise {
            self.step_cost *= 2;
            self.tile_cost = 2 * (rows + columns) * self.step_cost;
        }
        can_rise
    }

    #[inline(always)]
    fn offset(&self, from: u8, to: u8) -> (i32, i32) {
        let (from, to) = (self.places[usize::from(from)], self.places[usize::from(to)]);
        (i32::from(to.0) - i32::from(from.0), i32::from(to.1) - i32::from(from.1))
    }

    #[inline(always)]
    fn steps(&self, from: u8, to: u8) -> i32 {
        let (down, across) = self.offset(from, to);
        down.abs() + across.abs()
    }

    /// A tile of the row gains nothing by coming home out of turn.
    #[inline(always)]
    fn square(&self, tile: u8, cell: u8) -> i32 {
        let (down, across) = self.offset(cell, tile);
        (down * down + across * across).max((tile >= self.first).into())
    }

    /// The squares and the misplaced tiles after a step.
    #[inline(always)]
    fn after(&self, node: &Node, TileMove { tile, from, to }: TileMove) -> (i32, u32) {
        let bit = 1u32.unbounded_shl(u32::from(tile).wrapping_sub(self.first.into()));
        let misplaced = if tile == to { node.misplaced & !bit } else { node.misplaced | bit };
        (node.squares + self.square(tile, to) - self.square(tile, from), misplaced)
    }

    /// The steps from the blank to the tile that is next, and from that to where it must go. The last two go in
    /// together: one to the other's home, and the other above that.
    #[inline(always)]
    fn steps_to_place(&self, next: u8, blank: u8, cell_of: impl Fn(u8) -> u8) -> i32 {
        let home = self.first + next;
        let cell = cell_of(next);
        if next + 2 < self.width {
            return self.steps(blank, cell) + self.steps(cell, home);
        }
        let last_home = home + 1;
        let last_cell = cell_of(next + 1);
        let over_own_home = self.steps(last_cell, home) + self.steps(cell, home - self.width);
        let over_last_home = self.steps(cell, last_home) + self.steps(last_cell, last_home - self.width);
        (self.steps(blank, cell) + self.steps(blank, last_cell)) / 2 + over_own_home.min(over_last_home)
    }
}

impl Ranking for LastRow {
    type Node = Node;

    fn root(&self, cells: &[u8]) -> (Node, i32) {
        let mut node = Node { tiles: [0; _], cells: [0; _], misplaced: 0, squares: 0 };
        for (cell, &tile) in (0..=u8::MAX).zip(cells).filter(|&(_, &tile)| tile != 0) {
            node.tiles[usize::from(cell)] = tile;
            node.squares += self.square(tile, cell);
            if let Some(column) = tile.checked_sub(self.first) {
                node.cells[usize::from(column)] = cell;
                node.misplaced |= u32::from(tile != cell) << column;
            }
        }
        (node, 0)
    }

    #[inline(always)]
    fn tile(node: &Node, cell: u8) -> u8 {
        node.tiles[usize::from(cell)]
    }

    #[inline(always)]
    fn score(&self, node: &Node, _: i32, step: TileMove) -> i32 {
        if usize::from(step.tile).wrapping_sub(self.first.into()) < self.locked {
            return NO_MOVE;
        }
        let (squares, misplaced) = self.after(node, step);
        if misplaced == 0 {
            return FINISHED + squares;
        }
        let cell_of = |column: u8| match self.first + column == step.tile {
            true => step.to,
            false => node.cells[usize::from(column) % LONGEST_ROW],
        };
        let next = (misplaced.trailing_zeros() as u8).min(self.width - 2);
        let steps_to_place = self.steps_to_place(next, step.from, cell_of);
        let tiles_left = i32::from(self.width - next);
        SQUARE_COST * squares + self.step_cost * steps_to_place + self.tile_cost * tiles_left
    }

    #[inline(always)]
    fn play(&self, node: &mut Node, step: TileMove) {
        (node.squares, node.misplaced) = self.after(node, step);
        node.tiles[usize::from(step.to)] = step.tile;
        if let Some(column) = step.tile.checked_sub(self.first) {
            node.cells[usize::from(column) % LONGEST_ROW] = step.to;
        }
    }
}
