//! The caller's hold on work in progress: cancelling it, and hearing how it goes.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::watch::watcher::{Trace, Watcher};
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

/// What a solver has to say while it works. See [`Solver::with_events`](crate::Solver::with_events).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that a person would want to know, such as that a damaged table was rebuilt. The call goes on.
    Warning(&'a str),
    /// A table is being generated.
    #[non_exhaustive]
    Building {
        /// Which one, in words.
        table: &'a str,
        /// About how much of the work is done, from 0 at the start to 1 at the end.
        share: f64,
    },
    /// A long search has got further.
    #[non_exhaustive]
    Searching {
        /// It has proved that no solution is shorter.
        lower: u32,
    },
}

type Listener = dyn Fn(Event) + Send + Sync;

/// What long work is given, to ask whether to go on and to report.
#[derive(Clone, Default)]
pub(crate) struct Control {
    pub cancel: Option<Cancel>,
    pub listener: Option<Arc<Listener>>,
    pub watcher: Option<Arc<dyn Watcher>>,
}

impl Control {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel.0.load(Relaxed))
    }

    pub fn go_on(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn tell(&self, event: Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub fn is_verbose(&self) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| watcher.is_verbose())
    }

    /// Tells the watcher, if it wants each step.
    pub fn trace(&self, trace: Trace) {
        if let Some(watcher) = self.watcher.as_ref().filter(|watcher| watcher.is_verbose()) {
            watcher.trace(trace);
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
