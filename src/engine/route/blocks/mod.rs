//! A way to any reachable board among walls or several blanks. It is long, but it cannot fail, so it closes a draft.
//!
//! `sorting` takes each [block](crate::puzzle::blocks) in turn. It builds the block up from a shortest cycle, its *core*,
//! by `ears`: paths that leave what has been built and come back to it. The ears are then filled from the last, each by
//! pushing its tiles in at one end. A core of four cells is left in order. A longer one is sorted by `triples`.
//!
//! ```text
//! c c 1        The core is `c`. The first ear has the cells `1`, and the second those of `2`.
//! c c 1
//! 2 = 2
//! 2 2 2
//! ```
//!
//! All of them make their moves through a `mover`.

mod ears;
mod mover;
pub(super) mod sorting;
mod triples;
