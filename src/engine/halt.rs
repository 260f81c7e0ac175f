//! Why an engine stops before it has an answer. `solver/task.rs` turns each of these into what the user sees.

use crate::table::fault::Damage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// An iteration went over its node budget, so a stronger heuristic should take over.
    HandOver,
    /// The board is farther than the search may go.
    TooFar,
    /// The search has expanded all the nodes that it may.
    OutOfNodes,
    Timeout,
    Cancelled,
    Damaged(Damage),
}

impl From<Damage> for Halt {
    fn from(damage: Damage) -> Halt {
        Halt::Damaged(damage)
    }
}
