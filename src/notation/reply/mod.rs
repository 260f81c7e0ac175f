//! Reads someone's answer: letters, words, arrows, run lengths or tile numbers, bare or in a list; moves that have
//! `named` what moves; `loopover`'s moves; a sequence of `boards`; or a way to say that there is `no_solution`.
//!
//! The `reader` takes an `object` to its moves, erases `markup`, and has the `lexer` cut up the rest. Every character
//! must be part of a move, a separator or a wrapper. Anything else makes the answer unreadable, unless the user has
//! asked to `extract` it from prose.
//!
//! That finds every `candidate`, which is any stretch that has the `form` of an answer, and ranks it by how it is
//! marked. The reply is cut at its `marks`, such as tags and fences, and into `lines`. Lines of moves are joined as
//! `steps`, and the `prose` between them is searched for `labels` and for mentions of moves, by its `vocabulary`. One
//! rule then picks the final answer among the candidates, or refuses to.

mod boards;
mod candidate;
pub(crate) mod extract;
mod form;
mod labels;
mod latex;
pub(crate) mod lexer;
mod lines;
mod loopover;
mod marks;
mod markup;
mod named;
mod no_solution;
mod object;
mod prose;
pub(crate) mod reader;
mod steps;
mod vocabulary;
