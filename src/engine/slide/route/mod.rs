//! Near-shortest routes for boards of any size.
//!
//! The `router` tries several `orientation`s of a board, and may `shorten` the ends of their routes. An `attempt` at an orientation
//! makes `partial` by `beam` searches: a line at a time by the `last_row` ranking, until the rest is small enough for a
//! `network`. A light shuffle may first be undone by `retracing`. Where a search stalls, `placing` takes over for a tile.

mod attempt;
pub(crate) mod beam;
mod last_row;
pub(crate) mod network;
mod orientation;
mod partial_route;
mod placing;
mod retracing;
pub(crate) mod router;
pub(crate) mod shortcut;
mod shorten;
pub(crate) mod surroundings;
#[cfg(test)]
mod tests;
