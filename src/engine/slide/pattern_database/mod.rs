//! Additive pattern databases. A *partition* divides the tiles into patterns; an entry is the fewest moves *of one pattern's
//! tiles* that bring them home, so the entries of a partition's patterns add up to a lower bound on the distance.
//!
//! Entries know which region the blank is in. That raises the bound, and it makes every move change one entry by
//! exactly one, so it is enough to store bit 1 of each: a search that knows the old value can tell which way it went.

pub(crate) mod generate;
pub(crate) mod open;
pub(crate) mod partition;
pub(crate) mod placement;
