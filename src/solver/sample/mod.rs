//! Draws boards. A seed must give the same boards in every release, so nothing here may depend on the tables at hand, the
//! threads or the clock, and the order of the draws is fixed; tests pin it.
//!
//! The method for a `request` depends on the rules and the distance alone. `draw` numbers the boards of a complete table,
//! and draws numbers. Without one, `far` does the same with a list of the `near` boards. Farther ones come by `rejection`,
//! which is exactly uniform too, and the few beyond that are `biased`. Those last two make many `tries` side by side.

mod biased;
pub(crate) mod draw;
mod far;
pub(crate) mod near;
pub(super) mod orbit;
mod rejection;
pub(crate) mod request;
#[cfg(test)]
mod tests;
mod tries;
