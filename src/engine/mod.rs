//! The ways of answering a board, each with the generator of its tables.
//!
//! | folder | boards | method |
//! |---|---|---|
//! | `slide` | Sliding boards, in single steps to one goal | A complete table up to 12 cells, and else a search |
//! | `shift` | 3×3 shift boards | Every arrangement of the tiles is tested, nearest first |
//! | `relabel` | Any other rules | A complete table if one fits, and else a search |
//! | `search` | | The one IDA* that `slide` and `relabel` share |
//! | `route` | Those that are too far to search | A beam search, for a short solution that may not be the shortest |
//!
//! A board's *distance* is the fewest moves that solve it. A *complete table* has every board's. Where there are too
//! many boards for that, a search finds it, led by a *heuristic*: an estimate of the distance that is never too high.
//! The best heuristics are complete tables of a simpler puzzle.
//!
//! The inner loops have two habits. They work on a *batch* of boards at a time, so that the waits for memory overlap.
//! And they filter without a branch: each item is written to the output, and the output's length then grows by one or
//! by none.

pub(crate) mod relabel;
pub(crate) mod route;
pub(crate) mod search;
pub(crate) mod shift;
pub(crate) mod slide;

mod bits;
pub(crate) mod halt;
pub(crate) mod neighbourhood;
