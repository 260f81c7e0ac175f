//! Why an engine stops before it has an answer.
use crate::table::fault::Damage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Damaged(Damage),
    /// It has done all the work that it was allowed.
    Exhausted,
    Timeout,
    Cancelled,
}

impl From<Damage> for Halt {
    fn from(damage: Damage) -> Halt {
        Halt::Damaged(damage)
    }
}
