//! The caller's hold on work in progress: cancelling it, and hearing how it goes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use super::{
    clock,
    event::{Event, SearchStep, Searched},
};
use crate::error::{Error, Result};

/// Stops calls from another thread. Clones share one flag. See [`Solver::with_cancel`](crate::Solver::with_cancel).
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not cancelled yet.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Ends the searches and builds that use this token, now and later, with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

type Listener = dyn Fn(Event) + Send + Sync;

/// What long work is given, to ask whether to go on and to report.
#[derive(Clone, Default)]
pub(crate) struct Control {
    pub cancel: Option<Cancel>,
    pub listener: Option<Arc<Listener>>,
    /// Whether the listener also hears each table that is opened and each step of a search.
    pub is_watched: bool,
    /// Whether the listener wants each rise of a long search's lower bound.
    pub follows_bounds: bool,
    /// If the caller cannot wait, the time on the clock at which its work is cancelled. No table is loaded for it.
    patient_until: Option<Duration>,
}

impl Control {
    pub fn is_cancelled(&self) -> bool {
        let has_lost_patience = self.patient_until.is_some_and(|end| clock::now() >= end);
        has_lost_patience || self.cancel.as_ref().is_some_and(|cancel| cancel.0.load(Relaxed))
    }

    /// From now on the caller can wait only this long, or with `None` for ever.
    pub fn set_patience(&mut self, patience: Option<Duration>) {
        self.patient_until = patience.map(|patience| clock::now() + patience);
    }

    /// Fails if the caller cannot wait for work that has no looks at the clock in it.
    pub fn may_wait(&self) -> Result<()> {
        if self.patient_until.is_some() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn go_on(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn tell(&self, event: Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub fn tell_of_table(&self, table: &str, file: Option<&std::path::Path>) {
        if self.is_watched {
            self.tell(Event::Opened { table, file });
        }
    }

    #[inline]
    pub fn tell_of_search(&self, board: Searched, step: SearchStep) {
        if let SearchStep::LongIteration { bound } = step {
            self.tell(Event::Searching { lower: bound.into() });
        }
        if self.is_watched {
            self.tell(Event::Search { board, step });
        }
    }

    /// Runs `work`, which makes a table, and passes on the shares of it that are done.
    pub fn building<T>(
        &self,
        table: &str,
        work: impl FnOnce(&(dyn Fn(f64) -> Result<()> + Sync)) -> Result<T>,
    ) -> Result<T> {
        let progress = |share| {
            self.tell(Event::Building { table, share });
            self.go_on()
        };
        progress(0.0)?;
        let made = work(&progress)?;
        progress(1.0).map(|()| made)
    }

    pub fn warn(&self, warning: &str) {
        self.tell(Event::Warning(warning));
    }
}
