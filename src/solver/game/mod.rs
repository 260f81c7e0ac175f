//! A game in play.

#[cfg(javascript)]
mod snapshot;
pub(crate) mod state;
