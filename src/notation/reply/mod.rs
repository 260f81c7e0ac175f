//! Reads someone's answer: letters, words, arrows, run lengths or tile numbers, bare or in a list.
//!
//! Every character must be part of a move, a separator or a wrapper. Anything else makes the answer unreadable.

pub(crate) mod lexer;
pub(crate) mod reader;
