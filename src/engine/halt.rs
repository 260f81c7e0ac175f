//! Why an engine stops before it has an answer.
use crate::table::fault::Damage;

/// Why a look-up or a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Damaged(Damage),
    /// The time limit ran out, or the caller asked to stop.
    Timeout,
}

impl From<Damage> for Halt {
    fn from(damage: Damage) -> Halt {
        Halt::Damaged(damage)
    }
}
