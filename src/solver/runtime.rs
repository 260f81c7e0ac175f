//! What a query runs on, and how far it may go.

use std::{sync::Arc, time::Duration};

use crate::{
    engine::{halt::Halt, route::detours, search::iteration::Machine, slide::alignment::TABLE_CELLS},
    error::{Error, Result},
    notation::reply::extract::Extraction,
    platform::{clock::Deadline, control::Control},
    puzzle::{
        board::Board,
        detour::Shortening,
        metric::Metric,
        moves::Move,
        outcome::{Effort, MaxDistance},
        size::Size,
    },
    store::tables::TableStore,
};

/// With [`MaxDistance::Auto`], the search of a board of over 16 cells stops at this many moves.
const AUTO_MOVES: u32 = 60;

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
}

/// How far the search for one board may go.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub moves: u32,
    pub nodes: Option<u64>,
}

impl Limits {
    pub const NONE: Limits = Limits { moves: u32::MAX, nodes: None };
}

impl Runtime {
    /// Fails once the call has been cancelled, or its time is up.
    pub fn go_on(&self, deadline: &Deadline) -> Result<(), Halt> {
        if self.control.is_cancelled() {
            Err(Halt::Cancelled)
        } else if deadline.has_passed() {
            Err(Halt::Timeout)
        } else {
            Ok(())
        }
    }

    /// `None` if the time runs out.
    pub fn run_until<T>(
        &self,
        deadline: &Deadline,
        work: impl FnOnce(Machine) -> Result<T, Halt>,
    ) -> Result<Option<T>> {
        let go_on = &|| self.go_on(deadline);
        match work(Machine { kernel: self.store.kernel, cores: &self.store.cores, go_on }) {
            Ok(done) => Ok(Some(done)),
            Err(Halt::Timeout) => Ok(None),
            Err(_) => Err(Error::Cancelled),
        }
    }

    /// For work that has no time limit, and so can only be cancelled.
    pub fn run_to_the_end<T>(&self, work: impl FnOnce(Machine) -> Result<T, Halt>) -> Result<T> {
        Ok(self.run_until(&Deadline::new(None), work)?.expect("it has no time limit"))
    }

    /// The steps must be legal.
    pub fn shorten(&self, board: &Board, steps: &[Move], metric: Metric) -> Result<Shortening> {
        let found = self.run_to_the_end(|machine| detours::find(machine, board, steps, metric, self.effort))?;
        Ok(Shortening::new(steps, metric, found))
    }

    /// `nodes` is the work that a search gets by default, unless its size is always solved.
    pub fn limits(&self, size: Size, nodes: Option<u64>) -> Limits {
        match self.max_distance {
            MaxDistance::Auto => {
                Limits { moves: if size.cells() > TABLE_CELLS { AUTO_MOVES } else { u32::MAX }, nodes }
            }
            MaxDistance::Moves(moves) => Limits { moves, nodes: None },
            MaxDistance::Unlimited => Limits::NONE,
        }
    }
}
