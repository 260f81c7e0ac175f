//! The learned ranking: a small network that estimates the moves left, built as chess engines' NNUE is.
//!
//! Each tile in each cell has a row of weights, and a board is the sum of its rows, so a move changes two of them. A
//! network is for one square size. It takes a smaller board to be that size with the outer lines solved.

use std::{array::from_fn, sync::OnceLock};

use super::{
    packed_rows,
    surroundings::{CELLS, SURROUNDINGS, Surroundings},
};
use crate::{
    engine::route::{
        beam::FINISHED,
        slides::{Ranking, TileMove},
    },
    kernel::{
        Kernel,
        network::layers::{HIDDEN, Layers, Row, Weights},
    },
    puzzle::size::Size,
};

/// The side of each network.
const SIDES: [usize; 3] = [5, 6, 7];

/// Their weights, as `train` makes them. A hosted build keeps only the lengths.
const WEIGHTS: [&[u8]; 3] =
    [include_bytes!("weights-5.bin"), include_bytes!("weights-6.bin"), include_bytes!("weights-7.bin")];

/// The network for the side with this number in [`SIDES`].
#[cfg(not(feature = "hosted"))]
fn load(number: usize) -> Option<Network> {
    Some(Network::from_bytes(SIDES[number], WEIGHTS[number]))
}

/// The network for the side with this number in [`SIDES`], from the host. `None` if the download fails.
#[cfg(feature = "hosted")]
fn load(number: usize) -> Option<Network> {
    let side = SIDES[number];
    let length = const { [WEIGHTS[0].len(), WEIGHTS[1].len(), WEIGHTS[2].len()] }[number];
    Some(Network::from_bytes(side, &(crate::platform::host::Host::get().load_weights)(side, length)?))
}

/// The network's estimate for a board that is one move from the goal.
pub const MOVE: i32 = 256;

/// The weights for one square size. A tile's number is its home cell, and the blank's home is cell 0. Row and cost
/// `cells * tile + cell` are for that tile in that cell, and zero at its home. Row and cost 0 are for the solved board,
/// and the last [`SURROUNDINGS`] are for the tiles around the blank.
pub struct Network {
    pub side: usize,
    pub rows: Vec<Row>,
    /// For each row, a cost that is added straight to the estimate, without going through the layers.
    pub costs: Vec<i16>,
    pub layers: Layers,
}

impl Network {
    /// Whether any network takes this size. Asking loads no weights.
    pub fn takes(size: Size) -> bool {
        size.width().max(size.height()) <= SIDES[SIDES.len() - 1]
    }

    /// The smallest network that takes this size, if any does and its weights can be had. Routes are longer without it.
    pub fn for_size(size: Size) -> Option<&'static Network> {
        static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; _];
        let number = SIDES.iter().position(|&side| side >= size.width().max(size.height()))?;
        NETWORKS[number].get().or_else(|| load(number).map(|loaded| NETWORKS[number].get_or_init(|| loaded)))
    }

    /// Reads every weight in the order of the fields, little-endian. The rows are packed.
    pub fn from_bytes(side: usize, mut bytes: &[u8]) -> Network {
        let count = side.pow(4) + SURROUNDINGS;
        let rows = (0..count).map(|_| packed_rows::take(&mut bytes)).collect();
        let (costs, bytes) = bytes.split_at(count * size_of::<i16>());
        let (weights, bytes) = bytes.split_at(size_of::<Weights>());
        let weights = weights.as_chunks::<4>().0;
        let numbers = bytes.as_chunks().0;
        let layers = Layers::new(
            from_fn(|four| from_fn(|unit| weights[four * HIDDEN + unit].map(u8::cast_signed))),
            from_fn(|unit| i32::from_le_bytes(numbers[unit])),
            from_fn(|unit| i32::from_le_bytes(numbers[HIDDEN + unit])),
        );
        let costs = costs.as_chunks().0.iter().map(|&cost| i16::from_le_bytes(cost));
        Network { side, rows, costs: costs.collect(), layers }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Network { rows, costs, layers, .. } = self;
        let rows = rows.iter().flat_map(packed_rows::pack);
        let short = costs.iter().flat_map(|number| number.to_le_bytes());
        let weights = layers.weights.as_flattened().as_flattened().iter().map(|&weight| weight as u8);
        let long = layers.biases.iter().chain(&layers.outputs).flat_map(|number| number.to_le_bytes());
        rows.chain(short).chain(weights).chain(long).collect()
    }
}

/// A network, as it ranks boards of one width.
pub struct Learned<'a> {
    network: &'a Network,
    kernel: Kernel,
    /// The network's number for each of the board's cells.
    cells: [u8; CELLS],
    surroundings: Surroundings,
}

#[derive(Clone, Copy)]
pub struct Node {
    sums: Row,
    tiles: [u8; CELLS],
    cost: i32,
    misplaced: u8,
}

impl<'a> Learned<'a> {
    pub fn new(network: &'a Network, size: Size, kernel: Kernel) -> Learned<'a> {
        let cells = from_fn(|cell| (cell / size.width() * network.side + cell % size.width()) as u8);
        Learned { network, kernel, cells, surroundings: Surroundings::new(size) }
    }

    #[inline(always)]
    fn number(&self, tile: u8, cell: u8) -> usize {
        let own = |cell: u8| usize::from(self.cells[usize::from(cell) % CELLS]);
        own(tile) * self.network.side * self.network.side + own(cell)
    }

    /// The rows that a step adds and removes, and the cost and the misplaced tiles after it.
    #[inline(always)]
    fn after(&self, node: &Node, TileMove { tile, from, to }: TileMove) -> (&Row, &Row, i32, u8) {
        let Network { rows, costs, .. } = self.network;
        let added = self.number(tile, to);
        let removed = self.number(tile, from);
        let cost = node.cost + i32::from(costs[added]) - i32::from(costs[removed]);
        (&rows[added], &rows[removed], cost, node.misplaced + u8::from(tile == from) - u8::from(tile == to))
    }
}

impl Ranking for Learned<'_> {
    type Node = Node;

    fn root(&self, cells: &[u8]) -> (Node, i32) {
        let Network { rows, costs, .. } = self.network;
        let mut node = Node { sums: rows[0], tiles: [0; _], cost: costs[0].into(), misplaced: 0 };
        for (cell, &tile) in (0..).zip(cells).filter(|&(cell, &tile)| tile != 0 && tile != cell) {
            let number = self.number(tile, cell);
            node.sums.0.iter_mut().zip(&rows[number].0).for_each(|(sum, &added)| *sum = sum.wrapping_add(added));
            node.cost += i32::from(costs[number]);
            node.misplaced += 1;
        }
        node.tiles[..cells.len()].copy_from_slice(cells);
        (node, 0)
    }

    #[inline(always)]
    fn tile(node: &Node, cell: u8) -> u8 {
        node.tiles[usize::from(cell) % CELLS]
    }

    #[inline(always)]
    fn score(&self, node: &Node, _: i32, step: TileMove) -> i32 {
        let (added, removed, cost, misplaced) = self.after(node, step);
        let Network { rows, costs, layers, .. } = self.network;
        let around = rows.len() - SURROUNDINGS + self.surroundings.after(&node.tiles, step);
        let estimate =
            cost + i32::from(costs[around]) + self.kernel.evaluate(layers, [&node.sums, added, &rows[around]], removed);
        if misplaced == 0 { FINISHED } else { estimate.max(0) }
    }

    #[inline(always)]
    fn play(&self, node: &mut Node, step: TileMove) {
        let (added, removed, cost, misplaced) = self.after(node, step);
        node.sums.0 = from_fn(|at| node.sums.0[at].wrapping_add(added.0[at]).wrapping_sub(removed.0[at]));
        node.cost = cost;
        node.misplaced = misplaced;
        node.tiles[usize::from(step.to) % CELLS] = step.tile;
    }
}
