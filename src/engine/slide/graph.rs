//! The graph that a table's entries hang on. Take some of the tiles and ignore the rest. A *node* is the set of cells
//! that those tiles occupy, with the region of free cells that the blank is in. Each node has a *block* of entries, one
//! for each order in which the tiles can stand in those cells. A complete table is the case that ignores no tile.
use crate::puzzle::{moves::Direction, size::Size};

/// A set of cells, a bit for each.
pub(super) type CellSet = u16;

pub(super) fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// How many of the set come before this cell.
#[inline(always)]
pub(super) fn position(set: CellSet, cell: usize) -> usize {
    (u32::from(set) & ((1 << cell) - 1)).count_ones() as usize
}

/// A board's cells as bits.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    width: usize,
    all: u32,
    first_column: u32,
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        Grid { width: size.width(), all: (1 << size.cells()) - 1, first_column }
    }

    /// The cells next to any of `set`.
    pub fn around(self, set: CellSet) -> CellSet {
        let set = u32::from(set);
        let sideways = (set & !self.first_column) >> 1 | set << 1 & !self.first_column;
        ((sideways | set << self.width | set >> self.width) & self.all) as CellSet
    }

    /// The cells that the blank can reach from `cell` without moving a tile in `occupied`.
    pub fn region(self, occupied: CellSet, cell: usize) -> CellSet {
        let mut region = 1 << cell;
        while let more = self.around(region) & !occupied & !region
            && more != 0
        {
            region |= more;
        }
        region
    }

    /// Every node for this many tiles as (occupied, region): by ascending set of free cells, then by lowest cell.
    pub fn nodes(self, tiles: usize) -> impl Iterator<Item = (CellSet, CellSet)> {
        // The next larger number with as many bits.
        let next = move |&free: &u32| {
            let carried = free + (1 << free.trailing_zeros());
            Some(carried | (free ^ carried) >> (free.trailing_zeros() + 2)).filter(|&free| free <= self.all)
        };
        std::iter::successors(Some(self.all >> tiles), next).flat_map(move |free| {
            let (occupied, mut left) = ((self.all ^ free) as CellSet, free as CellSet);
            std::iter::from_fn(move || {
                let region = self.region(occupied, members(left).next()?);
                left ^= region;
                Some((occupied, region))
            })
        })
    }
}

/// Finds a node's number. For each occupied set it holds the first node's number in the top 16 bits, and below that
/// three bits a cell for which of the set's regions the cell is in. Sets of different sizes can share a directory.
pub(super) struct Directory(Box<[u64; 1 << 16]>);

impl Directory {
    pub fn new() -> Directory {
        Directory(vec![0; 1 << 16].try_into().expect("the length is right"))
    }

    /// Adds the nodes for this many tiles, and counts them.
    pub fn add(&mut self, size: Size, tiles: usize) -> usize {
        let (mut current, mut first, mut count) = (None, 0, 0);
        for (occupied, region) in Grid::new(size).nodes(tiles) {
            let entry = &mut self.0[usize::from(occupied)];
            if current.replace(occupied) != Some(occupied) {
                (first, *entry) = (count, count << 48);
            } else {
                *entry |= members(region).map(|cell| (count - first) << (3 * cell)).sum::<u64>();
            }
            count += 1;
        }
        assert!(count <= 1 << 16);
        count as usize
    }

    #[inline(always)]
    pub fn node(&self, occupied: CellSet, blank: usize) -> usize {
        let entry = self.0[usize::from(occupied)];
        ((entry >> 48) + (entry >> (3 * blank) & 7)) as usize
    }
}

/// A move out of a node. In the reading order of the tiles, it takes the one at `from` to `to`.
pub(super) struct Edge {
    pub node: usize,
    pub from: usize,
    pub to: usize,
    /// The blank's.
    pub direction: Direction,
}

pub(super) struct Node {
    /// The sum of the occupied cells' rows and columns. Every move changes it by one.
    pub level: usize,
    /// In a complete table, whether the orders that can be solved are the odd ones.
    pub odd: bool,
    pub edges: Vec<Edge>,
}

pub(super) struct Graph {
    pub tiles: usize,
    /// Whether blocks hold only the orders that can be solved, which is half of them in a complete table.
    pub halved: bool,
    pub nodes: Vec<Node>,
    /// The goal is the first entry of this node's block.
    pub goal: usize,
}

impl Graph {
    /// For the tiles whose goal cells are `homes`.
    pub fn new(size: Size, homes: CellSet, goal_blank: usize) -> Graph {
        let tiles = homes.count_ones() as usize;
        let halved = tiles + 1 == size.cells();
        let mut directory = Directory::new();
        directory.add(size, tiles);
        let node = |(occupied, region): (CellSet, CellSet)| {
            let edge = |(blank, direction): (usize, Direction)| {
                let tile = size.neighbour(blank, direction).filter(|tile| occupied >> tile & 1 == 1)?;
                let after = occupied ^ 1 << tile ^ 1 << blank;
                Some(Edge {
                    node: directory.node(after, tile),
                    from: position(occupied, tile),
                    to: position(after, blank),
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
            nodes: Grid::new(size).nodes(tiles).map(node).collect(),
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
    let (width, goal_row) = (size.width(), size.place(goal_blank).0);
    let rows = (0..size.height()).filter(|row| width % 2 == 0 && (row ^ goal_row) & 1 == 1);
    rows.map(|row| ((1 << width) - 1) << (row * width)).sum()
}

pub(super) fn blank_of(cells: &[u8]) -> usize {
    cells.iter().position(|&tile| tile == 0).unwrap_or(0)
}

pub(super) const fn factorial(n: usize) -> usize {
    if n < 2 { 1 } else { n * factorial(n - 1) }
}
