//! Reads someone's answer: letters, words, arrows, run lengths or tile numbers, bare or in a list; a sequence of
//! `boards`; or a way to say that there is `no_solution`.
//!
//! The `reader` takes an `object` to its moves, erases `markup`, and has the `lexer` cut up the rest. Every character must
//! be part of a move, a separator or a wrapper. Anything else makes the answer unreadable, unless the user has asked to
//! `extract` it from prose.

mod boards;
pub(crate) mod extract;
mod latex;
pub(crate) mod lexer;
mod loopover;
mod markup;
mod named;
mod no_solution;
mod object;
pub(crate) mod reader;
