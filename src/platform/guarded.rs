//! A value that is made once, by whichever call needs it first, under a lock of its own.

use std::sync::{Mutex, OnceLock, TryLockError};

use super::{clock, control::Control};
use crate::error::Result;

/// Unlike a bare [`OnceLock`], making the value may fail, and a call that waits for another's can be cancelled.
pub(crate) struct Guarded<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Default for Guarded<T> {
    fn default() -> Self {
        Guarded { value: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Guarded<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    #[inline]
    pub fn get_or_make(&self, control: &Control, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let _one_at_a_time = loop {
            if let Some(made) = self.get() {
                return Ok(made);
            }
            control.may_wait()?;
            match self.making.try_lock() {
                Ok(guard) => break guard,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => control.go_on().map(|()| clock::pause())?,
            }
        };
        if let Some(made) = self.get() {
            return Ok(made);
        }
        let made = make()?;
        Ok(self.value.get_or_init(|| made))
    }
}
