//! Which tables exist, and where they come from: the folder, first-use builds, and the repair of damage.

pub(crate) mod catalogue;
pub(crate) mod folder;
pub(crate) mod kinds;
pub(crate) mod open;
pub(crate) mod rules;
pub(crate) mod tables;
