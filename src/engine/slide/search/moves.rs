//! The blank's steps that are worth trying from each node.

use super::pruning::Automaton;
use crate::{
    engine::search::tree::{ChoiceBits, Head, MoveGenerator, Pruning},
    puzzle::{
        moves::{Move, Order, Run},
        size::{MOST_CELLS, Size},
        slide::SlideBoard,
    },
};

const CHOICE_BITS: ChoiceBits = ChoiceBits(2);

impl Head {
    /// Notes that the child along this branch has been made, if it has.
    #[inline(always)]
    pub(super) fn give(&mut self, branch: Branch, is_made: bool) {
        self.given |= u8::from(is_made) << branch.choice();
    }

    pub(super) fn root(blank: usize, estimate: u16) -> Head {
        Head { prefix: 0, depth: 0, estimate, state: Automaton::START, blank: blank as u8, given: 0 }
    }
}

/// A move out of one of a batch's nodes. From the bottom: a byte for where the blank goes, two bits for the choice, and
/// a byte for the node's number in the batch. The other bits are the heuristic's.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch(pub u32);

impl Branch {
    const CHOICE: u32 = 8;
    const PARENT: u32 = 10;
    pub const BITS: u32 = 18;

    #[inline(always)]
    pub fn cell(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn choice(self) -> usize {
        (self.0 >> Branch::CHOICE & 3) as usize
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from((self.0 >> Branch::PARENT) as u8)
    }
}

pub(crate) struct SlideMoves {
    /// For each cell of the blank, a bit for each choice that stays on the board.
    legal: [u8; MOST_CELLS],
    /// For each set of choices, the last first: what makes its branch when it is added to the blank's cell.
    steps: [[u32; 4]; 16],
    order: Order,
}

impl SlideMoves {
    pub fn new(size: Size, order: Order) -> SlideMoves {
        let mut moves = SlideMoves { legal: [0; _], steps: [[0; _]; _], order };
        for (cell, legal) in moves.legal[..size.cells()].iter_mut().enumerate() {
            let is_legal = order.directions.map(|direction| size.neighbour(cell, direction).is_some());
            *legal = (0..4).map(|choice| u8::from(is_legal[choice]) << choice).sum();
        }
        for (set, steps) in moves.steps.iter_mut().enumerate() {
            for (step, choice) in steps.iter_mut().zip((0..4).rev().filter(|choice| set >> choice & 1 == 1)) {
                let offset = size.offsets()[order.directions[choice] as usize];
                *step = ((choice as u32) << Branch::CHOICE).wrapping_add_signed(offset as i32);
            }
        }
        moves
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
    /// Adds the moves that are worth trying from one node after the first `count` branches, the last in move order
    /// first, and gives the new count. Each has the bits of `common` too. How many there are is unpredictable, so four
    /// are written down, with no branch.
    ///
    /// The head's `given` has a bit for each choice that is not to be tried again.
    #[inline(always)]
    pub(super) fn branch(
        &self,
        head: &mut Head,
        number: usize,
        common: u32,
        branches: &mut [u32],
        count: usize,
    ) -> usize {
        let SlideMoves { legal, steps, .. } = self.move_generator;
        let choices = legal[usize::from(head.blank)] & self.automaton.allowed(head.state) & !head.given;
        head.given = !choices;
        self.automaton.prefetch(head.state);
        let common = common | (number as u32) << Branch::PARENT | u32::from(head.blank);
        let four = branches[count..].first_chunk_mut().expect("there is room");
        *four = steps[usize::from(choices % 16)].map(|step| step.wrapping_add(common));
        count + choices.count_ones() as usize
    }

    #[inline(always)]
    pub(super) fn child(&self, parent: &Head, branch: Branch, estimate: u16) -> Head {
        Head {
            prefix: CHOICE_BITS.prefix_after(parent, branch.choice()),
            depth: parent.depth + 1,
            estimate,
            state: self.automaton.after(parent.state, branch.choice()),
            blank: branch.cell(),
            given: 0,
        }
    }
}
