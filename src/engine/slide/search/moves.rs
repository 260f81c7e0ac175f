//! The blank's steps that are worth trying from each node.

use super::pruning::Automaton;
use crate::{
    engine::search::tree::{ChoiceBits, Head, MoveGenerator, Pruning},
    kernel::unrolled,
    puzzle::{
        moves::{Move, Order, Run},
        size::{MOST_CELLS, Size},
        slide::SlideBoard,
    },
};

const CHOICE_BITS: ChoiceBits = ChoiceBits(2);

impl Head {
    pub(super) fn root(blank: usize, estimate: u16) -> Head {
        Head { prefix: 0, depth: 0, estimate, state: Automaton::START, blank: blank as u8 }
    }

    #[inline(always)]
    pub(super) fn after(&self, step: Branch, estimate: u16) -> Head {
        let prefix = CHOICE_BITS.prefix_after(self, step.choice());
        Head { prefix, depth: self.depth + 1, estimate, state: step.state, blank: step.cell }
    }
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
pub(crate) struct SlideMoves {
    cells: [[u8; 4]; MOST_CELLS],
    order: Order,
}

impl SlideMoves {
    pub fn new(size: Size, order: Order) -> SlideMoves {
        SlideMoves { cells: size.neighbours(order.directions), order }
    }
}

impl MoveGenerator for SlideMoves {
    type Board = SlideBoard;
    type Successors<'a> = Successors<'a>;

    fn successors(&self, pruning: Pruning) -> Successors<'_> {
        Successors { move_generator: self, automaton: Automaton::get(self.order, pruning) }
    }

    fn choice_bits(&self) -> ChoiceBits {
        CHOICE_BITS
    }

    /// Every move changes the Manhattan distance by one.
    fn stride(&self) -> u16 {
        2
    }

    fn play(&self, board: &mut SlideBoard, choice: usize) -> Option<Run> {
        let direction = self.order.directions[choice];
        board.slide(direction).map(|_| Move::from(direction).into())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Successors<'a> {
    move_generator: &'a SlideMoves,
    automaton: &'a Automaton,
}

impl Successors<'_> {
    /// Lists the moves that are worth trying from these nodes, the last in move order first, and counts them. Which
    /// those are is unpredictable, so each move is written down and then kept or not, with no branch.
    #[inline(always)]
    pub(super) fn branches<'h, const MOST: usize>(
        &self,
        heads: impl Iterator<Item = &'h Head>,
        branches: &mut [Branch; MOST],
    ) -> usize {
        let mut count = 0;
        for (number, head) in (0u8..).zip(heads) {
            let cells = self.move_generator.cells[usize::from(head.blank)];
            let states = self.automaton.after(head.state);
            unrolled!(for choice in [3 2 1 0] {
                let cell = cells[choice];
                let state = states[choice];
                branches[count % MOST] = Branch { state, cell, origin: number << 2 | choice as u8 };
                count += usize::from((cell != head.blank) & (state != Automaton::FORBIDDEN));
            });
        }
        count
    }
}
