//! Makes boards on every core. Each *try* has a random stream of its own, and they are accepted in order, so the threads
//! change nothing.

use super::request::{Emit, Sample, Seen};
use crate::{
    error::{Result, bad_request},
    platform::rng::Rng,
    puzzle::{board::Board, moves::Order, outcome::MaxDistance},
    solver::handle::Solver,
};

const TRIES_AT_ONCE: u64 = 256;

impl Solver {
    /// A seed must give the same boards whatever the options, so this solver has the usual order and no bound.
    pub(super) fn for_drawing(&self) -> Solver {
        let mut solver = self.with_order(Order::default());
        solver.runtime.max_distance = MaxDistance::Unlimited;
        solver
    }

    /// It gives up after `patience` tries in a row that give no new board.
    pub(super) fn draw_by_tries(
        &self,
        sample: &Sample,
        patience: u64,
        attempt: &(dyn Fn(&Solver, &mut Rng) -> Result<Option<Board>> + Sync),
        emit: Emit,
    ) -> Result<()> {
        let count = sample.count.ok_or_else(|| bad_request!("boards of colours cannot all be listed"))?;
        let solver = self.for_drawing();
        let mut seen = Seen::new(count, sample.repeats);
        let mut found = 0;
        let mut tries = 0;
        let mut in_vain = 0;
        while found < count {
            let mut boards = vec![None; (count - found).min(TRIES_AT_ONCE) as usize];
            self.runtime.store.cores.for_each(boards.iter_mut().enumerate(), |(number, board)| {
                attempt(&solver, &mut Rng::new(sample.seed, tries + number as u64)).map(|made| *board = made)
            })?;
            tries += boards.len() as u64;
            for board in boards {
                in_vain += 1;
                if let Some(board) = board
                    && seen.admits(&board)?
                {
                    emit(&board)?;
                    found += 1;
                    in_vain = 0;
                } else if in_vain == patience {
                    return Err(bad_request!(
                        "found {found} such boards, then no other in {patience} tries: more are out of reach"
                    ));
                }
            }
        }
        Ok(())
    }
}
