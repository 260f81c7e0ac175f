//! The fast path of every format: 3×3 boards in records that all look alike. Looking such a board up takes a few
//! nanoseconds, so reading and writing are nearly all of the work.
//!
//! It is compiled from one record that the general reader has read. The *template* has the bytes that must be the same,
//! the nine that are `cells`, and `gaps` for values of any length:
//!
//! ```text
//! record      {"id":17,"board":[2,4,3,1,5,6,7,8,0]}
//! template    {"id":~~,"board":[c,c,c,c,c,c,c,c,c]}
//! ```
//!
//! It finds the cells by swapping characters and asking the general reader what changed, so it has no syntax of its
//! own. Likewise it writes by filling the moves into `frames`, which are records that the general writer has written,
//! one for each distance. Vector code takes records for as long as they fit and are valid, and leaves any other to the
//! general reader. So it changes the speed and nothing else.

mod cells;
mod frames;
mod gaps;
pub(super) mod path;
