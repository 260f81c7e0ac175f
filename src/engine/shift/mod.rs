//! The 3×3 shift puzzle. A board of colours has no one goal to search back from: it is solved in whichever arrangements
//! connect its colours.
//!
//! But which arrangements of nine tiles lie how many moves from the start depends only on which lines are free to move,
//! having no fixed tile. So one breadth-first search lists them in `layers`, whatever is on the tiles:
//!
//! ```text
//! layer 0     012/345/678
//! layer 1     120/345/678   201/345/678   612/045/378   …
//! ```
//!
//! A query puts its own tiles into each arrangement in turn, and the first to pass the `goal_test` is the answer. There
//! are at most 181,440, and the test takes 32 at a time. The layers come from a `live` search, or are `stored` in a
//! table.

pub(crate) mod goal_test;
pub(crate) mod layers;
pub(crate) mod live;
pub(crate) mod search;
pub(crate) mod stored;
