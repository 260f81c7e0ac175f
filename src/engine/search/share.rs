//! Cuts one iteration into *shares*, for searches that have no memory in common, as on a cluster.
//!
//! A path belongs to a share by its first few moves alone. So the shares are the same whatever tables each machine has,
//! and each goes on with the pruning that its first moves left. Past those moves, no two of them expand the same node.

use super::{
    searcher::{End, Purpose, Searcher},
    tree::{ChoiceBits, Heuristic, MoveGenerator},
};
use crate::{engine::halt::Halt, puzzle::outcome::Solution};

/// The tree is cut where it has about 2 to this power nodes.
const CUT_BITS: u32 = 12;

/// One of the parts of an iteration. All but `number` must be the same for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Share {
    /// It is under `count`.
    pub number: u32,
    pub count: u32,
    /// No solution is shorter.
    pub bound: u16,
    pub is_from_goal: bool,
}

impl Share {
    /// The moves that decide a path's share. No solution is so short.
    pub(super) fn depth(self, choice_bits: ChoiceBits) -> u16 {
        // About half of a node's choices are pruned.
        let depth = CUT_BITS / choice_bits.0.saturating_sub(1).max(1);
        (depth as u16).min(self.bound.saturating_sub(1))
    }

    /// `prefix` is that of a node at the share's depth. Neighbouring subtrees are alike in size, so a hash scatters them.
    pub(super) fn has(self, prefix: u64) -> bool {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash = (prefix.swap_bytes().wrapping_mul(ODD) >> u32::BITS) as u32;
        hash % self.count == self.number
    }
}

impl<H: Heuristic> Searcher<'_, '_, H> {
    /// Solves the board if this share has a solution. Otherwise it halts with the lower bound that holds if no other
    /// share has one either.
    pub(super) fn search_share(&mut self, board: &End<H>, share: Share) -> Result<Solution, Halt> {
        let Share { bound, is_from_goal, .. } = share;
        let stride = self.move_generator.stride();
        let at_least = board.estimate() + bound.saturating_sub(board.estimate()).next_multiple_of(stride);
        if at_least > bound {
            return Err(Halt::TooFar { at_least });
        }
        let reversed = is_from_goal.then(|| board.heuristic.reversed(&board.board)).flatten();
        let findings = match &reversed {
            Some((heuristic, goal)) => {
                let goal = End { is_goal: true, ..End::new(heuristic, goal.clone())? };
                self.iterate(&goal, bound, Purpose::Share(share))?
            }
            // These tables cannot lead from the goal, though another machine's did. Only the whole tree holds that share.
            None if is_from_goal => {
                self.iterate(board, bound, Purpose::Share(Share { number: 0, count: 1, ..share }))?
            }
            None => self.iterate(board, bound, Purpose::Share(share))?,
        };
        if findings.solutions > 0 { Ok(Solution::at(bound)) } else { Err(Halt::TooFar { at_least: bound + stride }) }
    }
}
