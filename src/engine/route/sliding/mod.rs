//! Routes from one `numbered` sliding board to another.
//!
//! Up to 7×7, the beam's ranking is a small neural `network`. A larger board is first cut down a line at a time by the
//! `last_row` ranking. Where a beam stalls, `placing` brings one tile home as a person would, so this always ends.
//!
//! The rankings know one goal, with the blank in a corner. There are several `orientation`s in which a board is that
//! problem. Each gets an `attempt`, which extends a `partial_route`, and an exact search may shorten its end.

mod attempt;
mod last_row;
pub(crate) mod network;
pub(super) mod numbered;
mod orientation;
mod packed_rows;
mod partial_route;
mod placing;
pub(crate) mod shortcut;
pub(crate) mod surroundings;
#[cfg(test)]
mod tests;
