//! What a host does for a library that has no clock and no files, as in the JavaScript package. With the feature
//! `hosted`, the router's weights are left out too.

use std::sync::OnceLock;

/// The host's functions.
pub struct Host {
    /// Milliseconds from some start.
    pub now: fn() -> f64,
    /// The router's network for this side, which has this many bytes. The host warns if it cannot be had.
    pub load_weights: fn(side: usize, length: usize) -> Option<Vec<u8>>,
    /// Hands over the payload of a table that has been made.
    pub keep_table: fn(name: &str, payload: &[u8]),
    /// A payload that was handed over before, perhaps by another instance of the library.
    pub take_table: fn(name: &str) -> Option<Vec<u8>>,
}

static HOST: OnceLock<Host> = OnceLock::new();

impl Host {
    /// It must come before any other call.
    pub fn install(self) {
        HOST.get_or_init(|| self);
    }

    pub(crate) fn get() -> &'static Host {
        HOST.get().expect("the host installs itself first")
    }
}
