//! A game in play: its `state`, and the `study` that keeps its bounds and its route up to date.

#[cfg(javascript)]
mod snapshot;
pub(crate) mod state;
mod study;
