//! Reads someone's answer: letters, words, arrows, run lengths or tile numbers, bare or in a list; moves that have
//! `named` what moves; `loopover`'s moves; a sequence of `boards`; or a way to say that there is `no_solution`.
//!
//! The `reader` takes an `object` to its moves, erases `markup`, and has the `lexer` cut up the rest. Every character
//! must be part of a move, a separator or a wrapper. Anything else makes the answer unreadable, unless the user has
//! asked to `extract` it from prose. Then each of its `lines` is told apart, with any of the `labels` on it and the
//! moves at the start of a `sentence`, and the lines are gathered into `answers`, of which one is the final one.

mod answers;
mod boards;
pub(crate) mod extract;
mod form;
mod labels;
mod latex;
pub(crate) mod lexer;
mod lines;
mod loopover;
mod markup;
mod named;
mod no_solution;
mod object;
pub(crate) mod reader;
mod sentence;
