//! Short routes for boards of any size, under any rules, by *beam search*.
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
//! The work grows only with the width and the route's length. The price is that the shortest route may be dropped. A
//! level is one move of the metric, from `slides` or `shifts`.
//!
//! The ranking that suits every puzzle and goal is `disorder`. A `disorder_beam` makes a `draft`: a
//! route that may leave a few tiles wrong. So does `annealing`, for a shift board that is only lightly shuffled, from
//! the `gains` of one shift. An `insertion` mends three tiles of a draft at a time. Numbered `sliding` boards have
//! better rankings of their own, which can also finish a draft. Among walls or several blanks, sorting the `blocks`
//! does that. The `router` tries those that apply, and keeps the shortest route.
//!
//! Short beams between the boards of someone's own moves, each across one `window`, find their `detours`.

mod annealing;
pub(crate) mod beam;
mod blocks;
pub(crate) mod detours;
mod disorder;
mod disorder_beam;
mod draft;
mod gains;
mod insertion;
mod mechanics;
pub(crate) mod router;
mod shifts;
pub(crate) mod slides;
pub(crate) mod sliding;
#[cfg(test)]
mod tests;
mod window;
