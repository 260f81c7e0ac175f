//! Reads text that is nothing but an answer: letters, words, arrows, run lengths or tile numbers, bare or in a list;
//! moves that have `named` what moves; `loopover`'s moves; a sequence of `boards`; or a way to say that there is
//! `no_solution`. Scrambles and a game's moves are read in the same way.
//!
//! The `reader` takes an `object` to its moves, erases `markup`, and has the `lexer` cut up the rest. Every character
//! must be part of a move, a separator or a wrapper. Anything else makes the answer unreadable.

pub(crate) mod boards;
mod lexer;
mod loopover;
pub(crate) mod markup;
pub(crate) mod named;
pub(crate) mod no_solution;
pub(crate) mod object;
mod pushes;
pub(crate) mod reader;
pub(crate) mod refusal;
pub(crate) mod vocabulary;
