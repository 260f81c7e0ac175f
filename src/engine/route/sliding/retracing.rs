//! The ranking for a large board that has been shuffled only a little: the Manhattan distance, which leads the blank
//! back the way that it came. Tiles count for more the farther their homes are from the blank's, so that it leaves
//! none behind.

use crate::{
    engine::route::{
        beam::FINISHED,
        slides::{Ranking, TileMove},
    },
    puzzle::size::{MOST_CELLS, Size},
};

pub(super) struct Retracing {
    /// Each cell's row and column.
    places: [(u8, u8); MOST_CELLS],
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    tiles: [u8; MOST_CELLS],
    cost: i32,
}

impl Retracing {
    pub fn new(size: Size) -> Retracing {
        Retracing { places: std::array::from_fn(|cell| (size.place(cell).0 as u8, size.place(cell).1 as u8)) }
    }

    #[inline(always)]
    fn cost(&self, tile: u8, cell: u8) -> i32 {
        let home = self.places[usize::from(tile)];
        let at = self.places[usize::from(cell)];
        let steps = i32::from(home.0.abs_diff(at.0)) + i32::from(home.1.abs_diff(at.1));
        steps * (1 + i32::from(home.0) + i32::from(home.1))
    }

    #[inline(always)]
    fn after(&self, node: &Node, TileMove { tile, from, to }: TileMove) -> i32 {
        node.cost + self.cost(tile, to) - self.cost(tile, from)
    }
}

impl Ranking for Retracing {
    type Node = Node;

    fn root(&self, cells: &[u8]) -> Node {
        let mut tiles = [0; _];
        tiles[..cells.len()].copy_from_slice(cells);
        let costs = (0..=u8::MAX).zip(cells).filter(|&(_, &tile)| tile != 0).map(|(cell, &tile)| self.cost(tile, cell));
        Node { tiles, cost: costs.sum() }
    }

    #[inline(always)]
    fn tile(node: &Node, cell: u8) -> u8 {
        node.tiles[usize::from(cell)]
    }

    #[inline(always)]
    fn score(&self, node: &Node, step: TileMove) -> i32 {
        let cost = self.after(node, step);
        if cost == 0 { FINISHED } else { cost }
    }

    #[inline(always)]
    fn play(&self, node: &mut Node, step: TileMove) {
        node.cost = self.after(node, step);
        node.tiles[usize::from(step.to)] = step.tile;
    }
}
