//! Additive pattern databases (R. E. Korf and A. Felner, 2002), at one bit an entry.
//!
//! A 4×4 board has ten million million positions, too many for a table. But a *pattern*, some seven or eight of the
//! tiles, has at most 519 million placements. Its *database* holds, for each, the fewest moves *of those tiles* that
//! bring them home, with the other tiles moving for free. A *partition* divides all the tiles into patterns:
//!
//! ```text
//! . a a a
//! a a a a      If the a tiles need 22 moves of their own, and the b tiles 25, the board needs at least 47,
//! b b b b      because each move moves just one tile.
//! b b b b
//! ```
//!
//! Entries also know which *region* the blank is in, among those that the pattern's tiles wall off. That raises the
//! estimate, and it makes every move change one entry by exactly one (R. Clausecker and A. Reinefeld, 2019). So a
//! search that knows the old value needs only to learn which way it went. From 22 it goes to 21 or 23, which are
//! `10101` and `10111`: bit 1 tells them apart, and it is all that is stored. The value at the start of a search is
//! found by following the bits down to the goal and counting the steps.
//!
//! # The library
//!
//! A database does not depend on the partition that it was stored with. Flipped or transposed, it serves up to eight
//! patterns, in any goal whose blank ends in the right region. So the databases of all the open tables form one
//! `library`, and every partition that can be put together from it is a *view* of the board. On 5×5, 25 databases
//! give 75 views.
//!
//! `choice` lists the patterns of each table, `layout` places them in its payload, and `generate` fills them. `views`
//! finds a goal's partitions, `lookups` reads their entries, many at a time, and `descent` finds the values that a
//! search starts with.

pub(crate) mod choice;
pub(super) mod descent;
mod generate;
pub(crate) mod layout;
pub(crate) mod library;
pub(super) mod lookups;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod views;
