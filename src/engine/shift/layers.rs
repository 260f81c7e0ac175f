//! The arrangements of the tiles, in layers by their distance from the start.

use super::goal_test::GoalTest;
use crate::table::fault::Damage;

/// No arrangement is farther than this, whichever lines are free.
pub(super) const FARTHEST: u8 = 11;

/// Moves as places in [`MOVES`], four bits each, the last move lowest.
pub(super) type Trail = u64;

pub(super) trait Layers {
    /// The trail to the first arrangement in layer `depth` that passes the test.
    fn find(&mut self, depth: u8, test: &GoalTest) -> Result<Option<Trail>, Damage>;
}
