//! Puts Ctrl-C and SIGTERM off for a moment, so that a long search can say what it has found before the process ends.
#![allow(unsafe_code)]

use std::sync::{
    Arc, LazyLock, Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

/// No handler is installed until this is first used.
static INTERRUPTS: LazyLock<Interrupts> = LazyLock::new(Interrupts::install);

struct Interrupts {
    /// Those who have promised to ask [`is_pending`] often.
    holders: Mutex<usize>,
    /// Whether there are none, so that the signal ends the process at once.
    is_fatal: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

impl Interrupts {
    /// If that fails, a signal works as it always does.
    fn install() -> Interrupts {
        let interrupts = Interrupts { holders: 0.into(), is_fatal: Arc::new(true.into()), pending: Arc::default() };
        for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
            let _ = flag::register_conditional_default(signal, interrupts.is_fatal.clone())
                .and_then(|_| flag::register_usize(signal, interrupts.pending.clone(), signal as usize));
        }
        interrupts
    }

    fn count_holders(&self, change: isize) {
        let mut holders = self.holders.lock().expect("nothing panics while it is held");
        *holders = holders.saturating_add_signed(change);
        self.is_fatal.store(*holders == 0, SeqCst);
    }
}

/// A shell starts its background jobs so, and a handler would undo that.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. Given no new action, the call only writes the current one into it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Until [`release`], either signal only makes [`is_pending`] true.
pub(crate) fn hold() {
    INTERRUPTS.count_holders(1);
}

pub(crate) fn release() {
    INTERRUPTS.count_holders(-1);
    if is_pending() {
        end_process();
    }
}

pub(crate) fn is_pending() -> bool {
    INTERRUPTS.pending.load(SeqCst) != 0
}

/// By the signal, so that a script that runs the command stops too.
pub(crate) fn end_process() {
    let _ = low_level::emulate_default_handler(INTERRUPTS.pending.load(SeqCst) as i32);
}
