//! Walks an iteration *best first*, for a search that any shortest solution will do for.
//!
//! Most of a search's nodes are in its last iteration, which in move order runs about half-way before it meets a solution.
//! But the iteration before it has seen where the promising paths are. Its *frontier* is the nodes that had a child cut
//! off by its bound, and every new path goes through one of those. So the next iteration starts from them, and not from
//! the root, and takes first those that have the fewest moves left:
//!
//! ```text
//! bound 50:   ... 38 moves in, estimate 12: a child is cut off, so the node is kept
//!             ...  9 moves in, estimate 41: likewise
//! bound 52:   the node with 14 moves left comes first, and its few descendants; the one with 43 comes late, or never
//! ```
//!
//! The stack is always sorted by depth, so this is the usual walk on a stack that starts with the frontier. No node is
//! made twice. This is the fringe search of Y. Björnsson and others (2005), with no table of duplicates.

use super::tree::{Head, Heuristic, Pruning};

/// A frontier that outgrows this is dropped, and later iterations start from the root.
const MOST_BYTES: usize = 6 << 20;

pub(super) struct Frontier<H: Heuristic> {
    nodes: Vec<H::Node>,
    pub most_nodes: usize,
    /// That of the iteration which left these nodes. Their states mean nothing under another.
    pub pruning: Pruning,
}

impl<H: Heuristic> Frontier<H> {
    /// The most nodes that one holds.
    pub const CAPACITY: usize = MOST_BYTES / size_of::<H::Node>();

    pub fn new(pruning: Pruning, most_nodes: usize) -> Frontier<H> {
        Frontier { nodes: Vec::new(), most_nodes, pruning }
    }

    /// Takes a batch that has just been expanded, and says whether there was room.
    #[inline(always)]
    pub fn keep(&mut self, expanded: &[H::Node]) -> bool {
        let has_room = self.nodes.len() + expanded.len() <= self.most_nodes;
        if has_room {
            // Whether a node has children left is unpredictable, so each is written down and then kept or not.
            for node in expanded {
                let length = self.nodes.len();
                self.nodes.push(node.clone());
                self.nodes.truncate(length + usize::from(H::head(node).given != Head::ALL_GIVEN));
            }
        }
        has_room
    }

    /// Moves its nodes to the stack, the deepest on top, by a counting sort.
    pub fn drain_into(&mut self, stack: &mut Vec<H::Node>) {
        let depths: Vec<u16> = self.nodes.iter().map(|node| H::head(node).depth).collect();
        let mut places = vec![0; depths.iter().max().map_or(0, |&deepest| usize::from(deepest) + 2)];
        depths.iter().for_each(|&depth| places[usize::from(depth) + 1] += 1);
        (1..places.len()).for_each(|depth| places[depth] += places[depth - 1]);
        let mut order = vec![0; depths.len()];
        for (number, &depth) in (0u32..).zip(&depths) {
            order[places[usize::from(depth)]] = number;
            places[usize::from(depth)] += 1;
        }
        stack.extend(order.into_iter().map(|number| self.nodes[number as usize].clone()));
        self.nodes.clear();
    }
}
