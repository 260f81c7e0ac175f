//! The graph that a table's entries hang on. Take some of the tiles and ignore the rest. A *node* is the set of cells
//! that those tiles occupy, with the region of free cells that the blank is in. Each node has a *block* of entries, one
//! for each order in which the tiles can stand in those cells. A complete table is the case that ignores no tile.

use super::{
    cell_set::{BitGrid, CellSet, members, position},
    directory::Directory,
};
use crate::{
    platform::parallel,
    puzzle::{moves::Direction, size::Size},
};

/// A move out of a node. In the reading order of the tiles, it takes the one at `from` to `to`.
pub(crate) struct Edge {
    node: u32,
    from: u8,
    to: u8,
    /// The direction in which the blank moves.
    pub direction: Direction,
}

impl Edge {
    pub fn node(&self) -> usize {
        self.node as usize
    }

    pub fn from(&self) -> usize {
        self.from.into()
    }

    pub fn to(&self) -> usize {
        self.to.into()
    }
}

pub(crate) struct Node {
    /// The sum of the occupied cells' rows and columns. Every move changes it by one.
    pub level: usize,
    /// In a complete table, whether the orders that can be solved are the odd ones.
    pub odd: bool,
    pub edges: Box<[Edge]>,
}

pub(crate) struct Graph {
    pub tiles: usize,
    /// Whether blocks hold only the orders that can be solved, which is half of them in a complete table.
    pub halved: bool,
    pub nodes: Vec<Node>,
    /// The goal is the first entry of this node's block.
    pub goal: usize,
}

impl Graph {
    /// The graph for the tiles whose goal cells are `homes`.
    pub fn new(size: Size, homes: CellSet, goal_blank: usize) -> Graph {
        let tiles = homes.count_ones() as usize;
        let halved = tiles + 1 == size.cells();
        let directory = Directory::get(size, tiles);
        let node = |(occupied, region): (CellSet, CellSet)| {
            let edge = |(blank, direction): (usize, Direction)| {
                let tile = size.neighbour(blank, direction).filter(|tile| occupied >> tile & 1 == 1)?;
                let after = occupied ^ 1 << tile ^ 1 << blank;
                Some(Edge {
                    node: directory.node(after, tile) as u32,
                    from: position(occupied, tile) as u8,
                    to: position(after, blank) as u8,
                    direction,
                })
            };
            Node {
                level: level(size, occupied),
                odd: halved && odd_blanks(size, goal_blank) & region != 0,
                edges: members(region)
                    .flat_map(|blank| Direction::ALL.map(|way| (blank, way)))
                    .filter_map(edge)
                    .collect(),
            }
        };
        Graph {
            tiles,
            halved,
            nodes: parallel::map(BitGrid::new(size).nodes(tiles), node),
            goal: directory.node(homes, goal_blank),
        }
    }

    /// The entries that the orders of the last `tiles` tiles take up.
    pub fn entries(&self, tiles: usize) -> usize {
        (factorial(tiles) >> u8::from(self.halved)).max(1)
    }

    pub fn block(&self) -> usize {
        self.entries(self.tiles)
    }

    pub fn len(&self) -> usize {
        self.nodes.len() * self.block()
    }
}

pub(super) fn level(size: Size, occupied: CellSet) -> usize {
    members(occupied).map(|cell| size.steps(0, cell)).sum()
}

/// The blank's cells at which a solvable board's tiles are an odd permutation. A vertical move takes a tile past
/// `width − 1` others, so on an even width each row flips the parity.
pub(super) fn odd_blanks(size: Size, goal_blank: usize) -> CellSet {
    let width = size.width();
    let goal_row = size.place(goal_blank).0;
    let rows = (0..size.height()).filter(|row| width.is_multiple_of(2) && (row ^ goal_row) & 1 == 1);
    rows.map(|row| ((1 << width) - 1) << (row * width)).sum()
}

pub(super) fn blank_of(cells: &[u8]) -> usize {
    cells.iter().position(|&tile| tile == 0).unwrap_or(0)
}

pub(super) const fn factorial(n: usize) -> usize {
    if n < 2 { 1 } else { n * factorial(n - 1) }
}
