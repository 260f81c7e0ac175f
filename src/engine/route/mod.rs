//! Near-shortest routes for boards of any size, by *beam search*.
//!
//! A breadth-first search keeps every board at each depth, and soon runs out of memory. A `beam` keeps only the best
//! few, by some *ranking* of how near they look to the goal. With a width of two:
//!
//! ```text
//! level 0          A
//! level 1     B:9  C:7  D:8          keep C and D
//! level 2     E:8  F:6  G:7  H:9     keep F and G, and so on until one is solved
//! ```
//!
//! The work grows only with the width and the route's length. The price is that the shortest route may be dropped.
//!
//! Up to 7×7, the ranking is a small neural `network`. A larger board is first cut down a line at a time by the
//! `last_row` ranking, and a light shuffle may be undone by `retracing`. Where a beam stalls, `placing` brings one tile
//! home as a person would, so the router always ends.
//!
//! The rankings know one goal, with the blank in a corner. The `router` tries several of the `orientation`s in which a
//! board is that problem. Each gets an `attempt`, which extends a `partial_route`, and an exact search may `shorten`
//! its end.

pub(crate) mod beam;
pub(crate) mod slides;
pub(crate) mod sliding;
