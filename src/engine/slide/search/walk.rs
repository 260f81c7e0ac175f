//! The search's nodes, the moves worth trying from each, and what it needs of a lower bound.
use super::pruning::{Automaton, Pruning};
use crate::{
    kernel::unrolled,
    puzzle::{
        moves::Order,
        size::{MOST_CELLS, Size},
        slide::SlideBoard,
    },
    table::fault::Damage,
};

/// The moves that fit in a lead.
pub(super) const LEAD_MOVES: u16 = 32;

/// What every node has, whatever its lower bound.
#[derive(Clone, Copy, Default)]
pub(crate) struct Head {
    /// The first choices, two bits each from the top, so that leads sort as their paths do.
    pub(super) lead: u64,
    pub(super) depth: u16,
    /// A lower bound on the moves left. At a root it is the best that there is, and has their parity.
    pub(super) estimate: u16,
    /// The automaton's.
    state: u16,
    pub(super) blank: u8,
}

impl Head {
    pub(super) fn root(blank: usize, estimate: u16) -> Head {
        Head { lead: 0, depth: 0, estimate, state: Automaton::START, blank: blank as u8 }
    }

    #[inline(always)]
    pub(super) fn after(&self, step: Branch, estimate: u16) -> Head {
        let lead = self.lead | ((step.choice() as u64) << 62).unbounded_shr(2 * u32::from(self.depth));
        Head { lead, depth: self.depth + 1, estimate, state: step.state, blank: step.cell }
    }
}

pub(super) fn choice_at(lead: u64, step: u16) -> usize {
    (lead >> (62 - 2 * step) & 3) as usize
}

/// A move out of one of a batch's nodes.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Branch {
    state: u16,
    /// Where the blank goes.
    pub cell: u8,
    /// The node's number in the batch, then two bits for the move's place in the move order.
    origin: u8,
}

impl Branch {
    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from(self.origin >> 2)
    }

    #[inline(always)]
    pub fn choice(self) -> usize {
        usize::from(self.origin & 3)
    }
}

/// For each cell of the blank and each choice, the cell that it leads to, or the same cell at the border.
pub(crate) struct Neighbours {
    cells: [[u8; 4]; MOST_CELLS],
    pub(super) order: Order,
}

impl Neighbours {
    pub fn new(size: Size, order: Order) -> Neighbours {
        Neighbours { cells: size.neighbours(order.0), order }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    neighbours: &'a Neighbours,
    automaton: &'a Automaton,
}

impl<'a> Walk<'a> {
    pub(super) fn new(neighbours: &'a Neighbours, pruning: Pruning) -> Walk<'a> {
        Walk { neighbours, automaton: Automaton::get(neighbours.order, pruning) }
    }

    /// Lists the moves that are worth trying from these nodes, the last in move order first, and counts them. Which
    /// those are follows no pattern, so each move is written down and then kept or not, with no branch.
    #[inline(always)]
    pub(super) fn branches<'h, const MOST: usize>(
        &self,
        heads: impl Iterator<Item = &'h Head>,
        branches: &mut [Branch; MOST],
    ) -> usize {
        let mut count = 0;
        for (number, head) in (0u8..).zip(heads) {
            let (cells, states) = (self.neighbours.cells[usize::from(head.blank)], self.automaton.after(head.state));
            unrolled!(for choice in [3 2 1 0] {
                let (cell, state) = (cells[choice], states[choice]);
                branches[count % MOST] = Branch { state, cell, origin: number << 2 | choice as u8 };
                count += usize::from((cell != head.blank) & (state != Automaton::FORBIDDEN));
            });
        }
        count
    }
}

/// A lower bound on the distance that is kept up to date move by move.
pub(crate) trait LowerBound: Sync {
    type Node: Copy + Send + Sync;
    /// Room for [`LowerBound::expand`] to work in, which a thread keeps from one call to the next.
    type Scratch: Default;
    /// Nodes expanded at once.
    const BATCH: usize;

    fn root(&self, board: &SlideBoard) -> Result<Self::Node, Damage>;

    fn head(node: &Self::Node) -> &Head;

    /// Replaces the nodes from `first` on, a batch at most, by their children that could be on a solution of `bound`
    /// moves. Children keep their parents' order, with the first in move order last.
    fn expand(
        &self,
        walk: Walk,
        nodes: &mut Vec<Self::Node>,
        first: usize,
        bound: u16,
        scratch: &mut Self::Scratch,
    ) -> Result<(), Damage>;
}
