//! Boards and answers as people write them, and moves as they want them written. `docs/input.md` lists the forms.
//!
//! The `reader` takes text to one board, and `framing` first finds where each board is among many lines. `answer` takes
//! an answer to its moves. On the way out, `spelling` writes moves, `display` boards, and `picture` strips of them.

pub(crate) mod answer;
pub(crate) mod framing;
pub(crate) mod picture;
pub(crate) mod reader;
pub(crate) mod spelling;
pub(crate) mod words;

mod c_comments;
pub(crate) mod decoration;
pub(crate) mod display;
pub(crate) mod flaw;
pub(crate) mod hash_blank;
pub(crate) mod letters;
pub(crate) mod moves;
pub(crate) mod notations;
pub(crate) mod parse;
pub(crate) mod syntax;

pub(crate) mod plain;
