//! What the search needs of a puzzle: its moves, and a lower bound on the distance.
//!
//! A *choice* is a move's place in the move order, among the moves of one board.

use std::ops::RangeInclusive;

use crate::{puzzle::moves::Run, table::fault::Damage};

/// No board has more choices.
pub(super) const MOST_CHOICES: usize = 1024;

/// What every node has, whatever its heuristic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Head {
    /// The first choices, from the top, so that prefixes sort as their paths do.
    pub prefix: u64,
    pub depth: u16,
    /// A lower bound on the moves left, which is 0 only if the board is solved. At a root it is the best that there is,
    /// and a whole number of [`MoveGenerator::stride`]s from the distance.
    pub estimate: u16,
    /// What the moves so far allow next.
    pub state: u16,
    pub blank: u8,
    /// Which of its children have been made, in the move generator's own terms. It is 0 until the node is expanded.
    pub given: u8,
}

impl Head {
    /// The value of `given` for a node that has no more children at any bound.
    pub const ALL_GIVEN: u8 = u8::MAX;
}

/// The bits that each choice takes in a prefix.
#[derive(Clone, Copy)]
pub(crate) struct ChoiceBits(pub u32);

impl ChoiceBits {
    /// No board has more.
    pub(super) fn choices(self) -> usize {
        1 << self.0
    }

    pub(super) fn moves_in_prefix(self) -> u16 {
        (u64::BITS / self.0) as u16
    }

    pub(super) fn choice_at(self, prefix: u64, depth: u16) -> usize {
        let without_earlier = prefix << (self.0 * u32::from(depth));
        (without_earlier >> (u64::BITS - self.0)) as usize
    }

    /// The greatest prefix of any path through this node.
    pub(super) fn last_prefix_below(self, head: &Head) -> u64 {
        head.prefix | u64::MAX.unbounded_shr(self.0 * u32::from(head.depth))
    }

    /// Once the prefix is full, the choice is shifted out of it, so it stays as it is.
    #[inline(always)]
    pub fn prefix_after(self, head: &Head, choice: usize) -> u64 {
        let at_top = (choice as u64) << (u64::BITS - self.0);
        head.prefix | at_top.unbounded_shr(self.0 * u32::from(head.depth))
    }
}

/// Which sequences of moves to leave out, among those that have an earlier equivalent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pruning {
    /// Only those that undo or redo a move. This alone leaves every shortest solution.
    Undoing,
    /// Those that take no time to find.
    Short,
    /// Those that take a millisecond or two.
    Long,
}

pub(crate) trait MoveGenerator: Sync {
    type Board: Clone;
    /// What gives a heuristic the moves that are worth trying.
    type Successors<'a>: Copy + Sync
    where
        Self: 'a;

    fn successors(&self, pruning: Pruning) -> Self::Successors<'_>;

    fn choice_bits(&self) -> ChoiceBits;

    /// 2 if all of a board's solutions have one parity, and otherwise 1.
    fn stride(&self) -> u16;

    /// Makes the move, if the board has that choice.
    fn play(&self, board: &mut Self::Board, choice: usize) -> Option<Run>;

    fn choice_of(&self, board: &Self::Board, run: Run) -> Option<usize> {
        (0..self.choice_bits().choices()).find(|&choice| self.play(&mut board.clone(), choice) == Some(run))
    }
}

pub(crate) type BoardOf<H> = <<H as Heuristic>::Moves as MoveGenerator>::Board;

/// A lower bound on the distance that is kept up to date move by move.
pub(crate) trait Heuristic: Sync + Sized {
    type Moves: MoveGenerator;
    type Node: Clone + Send + Sync;
    /// Room for [`Heuristic::expand`] to work in, which a thread keeps from one call to the next.
    type Scratch: Default;
    /// Nodes expanded at once. Those beyond the first solution are wasted, so a small iteration takes few.
    const BATCH: RangeInclusive<usize>;

    fn root(&self, board: &BoardOf<Self>) -> Result<Self::Node, Damage>;

    /// For the way back, if it can lead that too: the heuristic whose goal is this board, and its own goal.
    fn reversed(&self, _board: &BoardOf<Self>) -> Option<(Self, BoardOf<Self>)> {
        None
    }

    /// `false` if what a node keeps is cut to fit the bound that it was made under, so that it would prune badly under a
    /// higher one.
    fn serves_higher_bounds(&self) -> bool {
        true
    }

    fn head(node: &Self::Node) -> &Head;

    /// Appends the children of a batch of nodes that could be on a solution of `bound` moves; at that depth, those that
    /// are solved. Children keep their parents' order, with the first in move order last.
    ///
    /// Each parent's head notes what it has given. Expanded again under a higher bound, it gives only its other children.
    fn expand(
        &self,
        successors: <Self::Moves as MoveGenerator>::Successors<'_>,
        parents: &mut [Self::Node],
        children: &mut Vec<Self::Node>,
        bound: u16,
        scratch: &mut Self::Scratch,
    ) -> Result<(), Damage>;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_keeps_the_first_choices_and_drops_the_rest() {
        for bits in [2, 5, 9].map(ChoiceBits) {
            let choice = |depth: u16| (7 * usize::from(depth) + 1) % bits.choices();
            let mut head = Head::default();
            for depth in 0..80 {
                head = Head { prefix: bits.prefix_after(&head, choice(depth)), depth: depth + 1, ..head };
            }
            assert!((0..bits.moves_in_prefix()).all(|depth| bits.choice_at(head.prefix, depth) == choice(depth)));
        }
    }
}
