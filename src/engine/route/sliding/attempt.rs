//! Solves one orientation of a board, with beams of one width.

use super::{
    last_row::LastRow,
    network::{Learned, Network},
    partial_route::PartialRoute,
    placing::{place_next_tile, solve_two_by_two},
    retracing::Retracing,
};
use crate::{
    engine::{
        halt::Halt,
        route::beam::{Beam, Ranking},
        search::iteration::Machine,
    },
    puzzle::{moves::Direction, size::Size},
};

/// A beam stalls after this many levels that bring no better board.
const STALL_LEVELS: usize = 40;

pub(super) struct Attempt<'a> {
    pub machine: Machine<'a>,
    pub width: usize,
}

impl Attempt<'_> {
    /// Undoes as much of a light shuffle as is plain to see.
    pub fn retrace(&self, mut partial: PartialRoute) -> Result<PartialRoute, Halt> {
        if !partial.is_solved_from(0) {
            self.follow(&Retracing::new(partial.board().size()), &mut partial)?;
        }
        Ok(partial)
    }

    /// Each time round, either a network finishes the board or it loses a line.
    pub fn solve(&self, mut partial: PartialRoute) -> Result<Vec<Direction>, Halt> {
        while !partial.is_solved_from(0) {
            let size = partial.board().size();
            if let Some(network) = Network::for_size(size)
                && self.follow(&Learned::new(network, size, self.machine.kernel), &mut partial)?
            {
                break;
            }
            if Some(size) == Size::new(2, 2) {
                solve_two_by_two(&mut partial);
            } else {
                self.remove_a_line(&mut partial)?;
            }
        }
        Ok(partial.moves)
    }

    fn remove_a_line(&self, partial: &mut PartialRoute) -> Result<(), Halt> {
        if partial.board().size().width() > partial.board().size().height() {
            partial.transpose();
        }
        let size = partial.board().size();
        let mut ranking = LastRow::new(size);
        while !partial.is_solved_from(size.cells() - size.width()) && !self.follow(&ranking, partial)? {
            if !ranking.hurry() {
                ranking.locked = place_next_tile(partial);
            }
        }
        partial.drop_last_row();
        Ok(())
    }

    /// Plays up to the best board that a beam finds, and says whether the ranking is finished with that.
    fn follow(&self, ranking: &impl Ranking, partial: &mut PartialRoute) -> Result<bool, Halt> {
        let beam = Beam { machine: self.machine, ranking, width: self.width, stall_levels: STALL_LEVELS };
        let descent = beam.descend(partial.board())?;
        partial.play(&descent.moves);
        Ok(descent.is_finished)
    }
}
