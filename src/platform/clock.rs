//! The clock. Only time limits, checkpoints and fresh seeds read it.

use std::{
    sync::{Mutex, MutexGuard},
    time::Duration,
};

/// A time limit whose clock runs only during the stages of a search, so that building a table between them does not
/// count.
pub(crate) struct Deadline {
    limit: Option<Duration>,
    stopwatch: Mutex<Stopwatch>,
}

#[derive(Default)]
struct Stopwatch {
    /// Up to its last stop.
    spent: Duration,
    running_since: Option<Duration>,
}

impl Deadline {
    pub fn new(limit: Option<Duration>) -> Deadline {
        Deadline { limit, stopwatch: Mutex::default() }
    }

    /// One whose clock runs from now, and never stops.
    pub fn from_now(limit: Duration) -> Deadline {
        let stopwatch = Stopwatch { spent: Duration::ZERO, running_since: Some(now()) };
        Deadline { limit: Some(limit), stopwatch: Mutex::new(stopwatch) }
    }

    /// `None` if there is no limit, so that the clock is never read.
    fn stopwatch(&self) -> Option<MutexGuard<'_, Stopwatch>> {
        self.limit.map(|_| self.stopwatch.lock().expect("nothing panics while it is held"))
    }

    /// Counts the time that `work` takes.
    pub fn counting<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(mut stopwatch) = self.stopwatch().filter(|stopwatch| stopwatch.running_since.is_none()) else {
            return work();
        };
        stopwatch.running_since = Some(now());
        drop(stopwatch);
        let result = work();
        if let Some(mut stopwatch) = self.stopwatch() {
            *stopwatch = Stopwatch { spent: stopwatch.elapsed(), running_since: None };
        }
        result
    }

    pub fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    pub fn has_passed(&self) -> bool {
        self.stopwatch().zip(self.limit).is_some_and(|(stopwatch, limit)| stopwatch.elapsed() >= limit)
    }
}

impl Stopwatch {
    fn elapsed(&self) -> Duration {
        self.spent + self.running_since.map_or(Duration::ZERO, |since| now().saturating_sub(since))
    }
}

/// The time since some start.
pub(crate) fn now() -> Duration {
    #[cfg(feature = "hosted")]
    return Duration::from_secs_f64((crate::platform::host::Host::get().now)() / 1000.0);
    #[cfg(not(feature = "hosted"))]
    {
        static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
        START.get_or_init(std::time::Instant::now).elapsed()
    }
}

/// Lets other threads work for a few milliseconds.
pub(crate) fn pause() {
    std::thread::sleep(Duration::from_millis(2));
}

/// A different seed each time, short enough to type.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now()) >> 24
}
