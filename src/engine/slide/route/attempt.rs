//! Solves one view of a board, with beams of one width.

use super::{
    beam::{Beam, Ranking},
    last_row::LastRow,
    network::{Learned, Network},
    placing::{place_next_tile, solve_two_by_two},
    progress::Progress,
    retracing::Retracing,
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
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
    pub fn retrace(&self, mut progress: Progress) -> Result<Progress, Halt> {
        if !progress.is_solved_from(0) {
            self.follow(&Retracing::new(progress.board().size()), &mut progress)?;
        }
        Ok(progress)
    }

    /// Each time round, either a network finishes the board or it loses a line.
    pub fn solve(&self, mut progress: Progress) -> Result<Vec<Direction>, Halt> {
        while !progress.is_solved_from(0) {
            let size = progress.board().size();
            if let Some(network) = Network::for_size(size)
                && self.follow(&Learned::new(network, size, self.machine.kernel), &mut progress)?
            {
                break;
            }
            if Some(size) == Size::new(2, 2) {
                solve_two_by_two(&mut progress);
            } else {
                self.remove_a_line(&mut progress)?;
            }
        }
        Ok(progress.moves)
    }

    fn remove_a_line(&self, progress: &mut Progress) -> Result<(), Halt> {
        if progress.board().size().width() > progress.board().size().height() {
            progress.transpose();
        }
        let size = progress.board().size();
        let mut ranking = LastRow::new(size);
        while !progress.is_solved_from(size.cells() - size.width()) && !self.follow(&ranking, progress)? {
            if !ranking.hurry() {
                ranking.locked = place_next_tile(progress);
            }
        }
        progress.drop_last_row();
        Ok(())
    }

    /// Plays up to the best board that a beam finds, and says whether the ranking is finished with that.
    fn follow(&self, ranking: &impl Ranking, progress: &mut Progress) -> Result<bool, Halt> {
        let beam = Beam { machine: self.machine, ranking, width: self.width, stall_levels: STALL_LEVELS };
        let descent = beam.descend(progress.board())?;
        progress.play(&descent.moves);
        Ok(descent.is_finished)
    }
}
