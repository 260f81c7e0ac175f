//! The engine for every other rule: multi-tile moves, loose goals, walls, several blanks, and shift boards of any size.
//! Under all of them, a move rotates the tiles along part of a row or a column (`moves`), and a goal wants some class of
//! tile in some cells.
//!
//! # Relabelling
//!
//! A 4×4 board has too many positions to tabulate. So we paint its tiles with a few *labels*, and treat tiles of one
//! label as the same. Papers on search call this a *domain abstraction*.
//!
//! ```text
//!  1  2  3  4        a a b b
//!  5  6  7  8   =>   a a b b      16! positions become 16! / (4! 4! 4! 4!), or 63 million *arrangements*
//!  9 10 11 12        c c d d
//! 13 14 15 16        c c d d
//! ```
//!
//! Any real solution also solves the painted board, so the painted board's distance is never more than the real one.
//! That is the `heuristic`. Turning the board over gives another *view* of the same table, and the largest distance in
//! any view counts.
//!
//! A `labelling` chooses the paint. The `generator` searches its `graph` of arrangements backwards from the goal, and
//! `parts` stores each distance modulo 3, which is enough because a move changes it by one at most.
//!
//! A small board, or a goal that already treats many tiles alike, needs no paint. Its table is *complete*, so a
//! `descent` through it is the answer, and it has a `census`. Over 16 cells, only a `sparse` goal has a
//! table, which is complete too. Single slides among walls or several blanks have `patterns` of their own, whose
//! `pattern_sum` is a far better heuristic than any paint, and is searched with `sleep_sets`. Where there is no table at
//! all, `displacement` is the heuristic.

pub(crate) mod census;
pub(crate) mod descent;
pub(crate) mod displacement;
mod expansion;
mod generator;
mod graph;
pub(crate) mod heuristic;
pub(crate) mod labelling;
mod masks;
pub(crate) mod moves;
pub(crate) mod parts;
pub(crate) mod pattern_sum;
pub(crate) mod patterns;
pub(crate) mod sequences;
mod sleep_sets;
pub(crate) mod sparse;
