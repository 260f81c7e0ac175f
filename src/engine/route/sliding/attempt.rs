//! Solves one orientation of a board, with beams of one width.

use super::{
    last_row::LastRow,
    network::{Learned, Network},
    partial_route::PartialRoute,
    placing::{place_next_tile, solve_two_by_two},
};
use crate::{
    engine::{
        halt::Halt,
        route::{
            beam::Beam,
            slides::{Ranking, Slides},
        },
        search::iteration::Machine,
    },
    puzzle::{metric::Metric, moves::Direction, size::Size},
};

/// A beam stalls after this many levels that bring no better board.
const STALL_LEVELS: usize = 40;

pub(super) struct Attempt<'a> {
    pub machine: Machine<'a>,
    pub metric: Metric,
    pub width: usize,
    /// A beam gives up after this many levels.
    pub most_levels: usize,
}

impl Attempt<'_> {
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
        let Attempt { machine, metric, width, most_levels } = *self;
        let beam = Beam { machine, width, stall_levels: STALL_LEVELS, most_levels };
        let descent =
            beam.descend(&Slides::new(ranking, partial.board().outline(), metric, partial.board().cells()))?;
        partial.play(descent.moves.iter().flat_map(|run| run.steps()).map(|step| step.direction()));
        Ok(descent.is_finished())
    }
}
