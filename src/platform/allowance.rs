//! An amount of memory that threads take shares of, so that more cores do not mean more memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::clock;

const TOTAL_BYTES: usize = 700 << 20;

#[derive(Debug, Default)]
pub(crate) struct Allowance {
    taken: AtomicUsize,
}

/// Part of an allowance, until this is dropped.
pub(crate) struct Share<'a> {
    allowance: &'a Allowance,
    bytes: usize,
}

impl Allowance {
    /// Waits until this much is left, or the whole if that is less, for as long as `go_on` allows.
    pub fn take<E>(&self, bytes: usize, go_on: impl Fn() -> Result<(), E>) -> Result<Share<'_>, E> {
        let bytes = bytes.min(TOTAL_BYTES);
        while self
            .taken
            .fetch_update(Relaxed, Relaxed, |taken| Some(taken + bytes).filter(|&all| all <= TOTAL_BYTES))
            .is_err()
        {
            go_on()?;
            clock::pause();
        }
        Ok(Share { allowance: self, bytes })
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.allowance.taken.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_waits_until_enough_is_given_back() {
        let allowance = Allowance::default();
        let never = || Err("it had to wait");
        let large = allowance.take(TOTAL_BYTES - 3, never).unwrap();
        let _small = allowance.take(3, never).unwrap();
        assert!(allowance.take(1, never).is_err());
        drop(large);
        assert!(allowance.take(TOTAL_BYTES - 2, never).is_err() && allowance.take(TOTAL_BYTES - 3, never).is_ok());
    }
}
