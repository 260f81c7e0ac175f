//! Tells by its form whether a piece of a reply is an answer. That depends on which tiles the board has, but never on
//! where they are, so it cannot favour an answer that is right.

use super::{
    boards::{Drawing, drawing_of},
    markup,
    reader::ReplyReader,
};
use crate::{
    notation::{notations::Notation, syntax::ParsedBoard},
    puzzle::replay::{Reply, Step},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// This many moves, where a run such as `L2` is one.
    Moves(usize),
    /// This many numbers of tiles.
    Tiles(usize),
    /// One small number: a tile's, or else a count of moves.
    Number(usize),
    NoSolution,
    /// The board after each move.
    Boards,
}

impl Form {
    pub fn is_one_step(self) -> bool {
        matches!(self, Form::Moves(1) | Form::Number(_))
    }

    pub fn has_tile_numbers(self) -> bool {
        matches!(self, Form::Tiles(_) | Form::Number(_))
    }

    pub fn steps(self) -> usize {
        match self {
            Form::Moves(count) | Form::Tiles(count) => count,
            Form::Number(_) => 1,
            Form::NoSolution | Form::Boards => 0,
        }
    }
}

pub(super) struct Forms<'a> {
    pub reader: &'a mut ReplyReader,
    pub parsed: &'a ParsedBoard,
    pub notation: Notation,
}

impl Forms<'_> {
    /// `None` unless the text is an answer, and not an empty one. A picture of a board is none.
    pub fn of(&mut self, text: &str) -> Option<Form> {
        match drawing_of(text.as_bytes(), self.parsed) {
            Some(Drawing::Pictures) => return None,
            Some(Drawing::Sequence) => return Some(Form::Boards),
            None => {}
        }
        let bare = markup::without_ending(text.as_bytes()).trim_ascii();
        if matches!(bare, [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']) {
            return str::from_utf8(bare).ok()?.parse().ok().map(Form::Number);
        }
        let has_letters = bare.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        match self.reader.read(text.as_bytes(), self.parsed, self.notation) {
            Reply::Steps([]) => None,
            Reply::Steps(steps @ [Step::Tile(_) | Step::Impossible, ..]) if !has_letters => {
                Some(Form::Tiles(steps.len()))
            }
            Reply::Steps(steps) => Some(Form::Moves(steps.len())),
            Reply::Unsolvable => Some(Form::NoSolution),
            // They are meant as the answer, though they cannot be read.
            Reply::ActionCodes => Some(Form::Tiles(2)),
            Reply::Unreadable => None,
        }
    }
}
