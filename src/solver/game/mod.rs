//! A game in play.

#[cfg(any(feature = "python", javascript))]
mod snapshot;
pub(crate) mod state;
