//! The clock. Only time limits and fresh seeds read it.

use std::{sync::OnceLock, time::Duration};

/// A time limit that starts to run when it is first consulted, so that building a table beforehand does not count.
pub(crate) struct Deadline {
    limit: Option<Duration>,
    started: OnceLock<Duration>,
}

impl Deadline {
    pub fn new(limit: Option<Duration>) -> Deadline {
        Deadline { limit, started: OnceLock::new() }
    }

    pub fn has_passed(&self) -> bool {
        self.limit.is_some_and(|limit| {
            let started = *self.started.get_or_init(now);
            now().saturating_sub(started) >= limit
        })
    }
}

/// The time since some start.
fn now() -> Duration {
    #[cfg(javascript)]
    return Duration::from_secs_f64(super::host::now() / 1000.0);
    #[cfg(not(javascript))]
    {
        static START: OnceLock<std::time::Instant> = OnceLock::new();
        START.get_or_init(std::time::Instant::now).elapsed()
    }
}

/// A different seed each time, short enough to type.
#[cfg(feature = "cli")]
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now()) >> 24
}
