//! The clock. Only time limits and fresh seeds read it.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

/// A time limit that starts to run when it is first consulted, so that building a table beforehand does not count.
pub(crate) struct Deadline {
    limit: Option<Duration>,
    started: OnceLock<Instant>,
}

impl Deadline {
    pub fn new(limit: Option<Duration>) -> Deadline {
        Deadline { limit, started: OnceLock::new() }
    }

    pub fn has_passed(&self) -> bool {
        self.limit.is_some_and(|limit| self.started.get_or_init(Instant::now).elapsed() >= limit)
    }
}

/// A different seed each time, short enough to type.
#[cfg(feature = "cli")]
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now()) >> 24
}
