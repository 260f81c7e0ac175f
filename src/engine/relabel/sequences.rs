//! Counts the sequences of moves that could be a board's first shortest solution, and picks the n-th of them.
//!
//! Those are the sequences that the search's pruning allows, and that leave the blank where the goal may have it. What
//! may come next depends only on the move generator's state, so counting them for each state and length is enough.

use std::ops::RangeInclusive;

use super::moves::{RotationMoves, Successors};
use crate::{
    engine::search::tree::{MoveGenerator, Pruning},
    puzzle::moves::Run,
};

pub(crate) struct Sequences<'a> {
    successors: Successors<'a>,
    /// For each number of moves and each state, the ways to go on with so many.
    ways: Vec<Vec<u128>>,
    /// For each length of the range and each first cell of the blank, those two and the sequences up to the last of theirs.
    starts: Vec<(u32, u8, u128)>,
}

impl<'a> Sequences<'a> {
    /// `None` if they are too many for 128 bits.
    pub fn new(moves: &'a RotationMoves, lengths: &RangeInclusive<u32>) -> Option<Sequences<'a>> {
        let goal = &moves.class_goal;
        let successors = moves.successors(Pruning::Long);
        let ends = if goal.slides() { goal.homes(0) } else { vec![0] };
        let may_end = |state: u16| u128::from(ends.contains(&moves.blank_in(state).into()));
        let mut ways = vec![Vec::from_iter(moves.states().map(may_end))];
        let mut starts = Vec::new();
        let mut total = 0u128;
        for length in 0..=*lengths.end() {
            let shorter = &ways[length as usize];
            for blank in moves.blanks().filter(|_| lengths.contains(&length)) {
                total = total.checked_add(shorter[usize::from(RotationMoves::first_state(blank))])?;
                starts.push((length, blank, total));
            }
            let after = |rotation: &u16| shorter[usize::from(successors.rotations[usize::from(*rotation)].state)];
            let longer =
                moves.states().map(|state| successors.after(state).iter().map(after).try_fold(0, u128::checked_add));
            ways.push(longer.collect::<Option<_>>()?);
        }
        Some(Sequences { successors, ways, starts })
    }

    pub fn count(&self) -> u128 {
        self.starts.last().map_or(0, |&(.., total)| total)
    }

    /// The moves of the one with this number, and the blank's cell after them.
    pub fn get(&self, number: u128) -> (Vec<Run>, u8) {
        let place = self.starts.partition_point(|&(.., total)| total <= number);
        let (length, mut blank, _) = self.starts[place];
        let mut number = number - place.checked_sub(1).map_or(0, |before| self.starts[before].2);
        let mut state = RotationMoves::first_state(blank);
        let mut runs = Vec::with_capacity(length as usize);
        for ways in self.ways[..length as usize].iter().rev() {
            for &rotation in self.successors.after(state) {
                let rotation = &self.successors.rotations[usize::from(rotation)];
                if let Some(beyond) = number.checked_sub(ways[usize::from(rotation.state)]) {
                    number = beyond;
                    continue;
                }
                runs.push(rotation.run);
                state = rotation.state;
                blank = rotation.blank;
                break;
            }
        }
        (runs, blank)
    }
}
