//! Which tables exist, and where they come from: the folder, first-use builds, and the repair of damage.
//!
//! A plan asks `tables` for the *best* table of its boards in the `catalogue`. If that is large and has not been built,
//! a *small* one stands in for it, which is made on first use and kept in the `folder`. Each of the `kinds` knows how
//! it is named, generated and proved. Each table has a `slot`, with a lock of its own, which also says when it is worth
//! making.

pub(crate) mod catalogue;
pub(crate) mod folder;
pub(crate) mod kinds;
pub(crate) mod open;
pub(crate) mod rules;
pub(crate) mod slot;
pub(crate) mod tables;
