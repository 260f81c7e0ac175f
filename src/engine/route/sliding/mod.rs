//! Routes from one numbered sliding board to another.

mod attempt;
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
