//! What a query runs on, and the options that it runs under.

use std::{sync::Arc, time::Duration};

use super::{checkpoint::file::CheckpointFile, plan::Plan, sample::near::LastList};
use crate::{
    engine::{halt::Halt, route::detours, search::iteration::Machine},
    error::{Error, Result},
    platform::control::Control,
    puzzle::{
        board::Board,
        detour::Shortening,
        metric::Metric,
        moves::Move,
        outcome::{Effort, MaxDistance, Outcome, Wants},
    },
    replies::extract::Extraction,
    store::{slot::Slot, tables::TableStore},
};

#[derive(Clone)]
pub(super) struct Runtime {
    pub store: Arc<TableStore>,
    pub control: Control,
    pub time_limit: Option<Duration>,
    pub max_distance: MaxDistance,
    pub effort: Effort,
    pub extraction: Extraction,
    pub each: bool,
    pub repeats: bool,
    pub at_most: bool,
    pub checkpoint: Option<Arc<CheckpointFile>>,
    pub last_list: Arc<LastList>,
}

impl Runtime {
    /// The most moves that a solved board may have.
    #[inline]
    pub fn farthest(&self) -> u32 {
        if let MaxDistance::Moves(moves) = self.max_distance { moves } else { u32::MAX }
    }

    /// Fails once the call has been cancelled, or its time is up.
    pub fn go_on(&self, is_time_up: bool) -> Result<(), Halt> {
        if self.control.is_cancelled() {
            Err(Halt::Cancelled)
        } else if is_time_up {
            Err(Halt::Timeout)
        } else {
            Ok(())
        }
    }

    /// `None` if the time is up before the work ends.
    pub fn run_until<T>(
        &self,
        is_time_up: &(dyn Fn() -> bool + Sync),
        work: impl FnOnce(Machine) -> Result<T, Halt>,
    ) -> Result<Option<T>> {
        let go_on = &|| self.go_on(is_time_up());
        match work(Machine { kernel: self.store.kernel, cores: &self.store.cores, go_on }) {
            Ok(done) => Ok(Some(done)),
            Err(Halt::Timeout) => Ok(None),
            Err(_) => Err(Error::Cancelled),
        }
    }

    /// Answers a group of boards from the plan's slot, whose table is complete.
    #[inline]
    pub fn look_up(
        &self,
        plan: &Plan,
        slot: &Slot,
        boards: &[&Board],
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        if wants.count {
            // Counting may visit much of the table.
            self.control.may_wait()?;
        }
        self.store.with(slot, &self.control, |table| plan.backend.look_up(&self.store, table, boards, wants, outcomes))
    }

    /// The steps must be legal.
    pub fn shorten(&self, board: &Board, steps: &[Move], metric: Metric) -> Result<Shortening> {
        let found = self.run_until(&|| false, |machine| detours::find(machine, board, steps, metric, self.effort))?;
        Ok(Shortening::new(steps, metric, found.expect("it has no time limit")))
    }
}
