//! A game in play.

mod snapshot;
pub(crate) mod state;
