//! Why an engine stops before it has an answer. `solver/driver.rs` turns each of these into what the user sees.

use crate::table::fault::Damage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The search has spent the nodes that this heuristic gets, so a stronger one should take over.
    HandOver,
    /// The board is farther than the search may go.
    TooFar {
        at_least: u16,
    },
    /// The search has expanded all the nodes that it may.
    OutOfNodes,
    /// An iteration has stopped for its progress to be saved, and goes on at once.
    Paused,
    Timeout,
    Cancelled,
    Damaged(Damage),
}

impl From<Damage> for Halt {
    fn from(damage: Damage) -> Halt {
        Halt::Damaged(damage)
    }
}
