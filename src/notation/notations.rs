//! What a written move names, and the boards for which that works.

use super::flaw::TextFlaw;
use crate::puzzle::{
    board::Board,
    invalid::InvalidBoard,
    moves::Direction,
    slide::{SlideBoard, TileKind},
};

/// What a move names. Under all but the last two, a shift is written as its direction and line: `L1 D3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Where the blank goes: `llu`
    #[default]
    Blank,
    /// Where the tile goes: `rrd`
    Tile,
    /// Which tile goes: `8 7 4`. It is not for boards on which tiles repeat.
    Numbers,
    /// A row and its steps left, or a column and its steps up: `R21 C13`. It is for shift boards of up to nine lines.
    Lines,
    /// As the Loopover game writes a shift: the steps right or down, and the row or column from 0: `2R0 -1C3`.
    Loopover,
}

impl Notation {
    /// The notation's name, as the option spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
            Notation::Lines => "lines",
            Notation::Loopover => "loopover",
        }
    }

    /// The other notations under which the same text may be other moves on this board.
    pub(crate) fn rivals(self, board: &Board) -> impl Iterator<Item = Notation> {
        use Notation::{Blank, Lines, Loopover, Numbers, Tile};
        let (own, all): (_, &[_]) = match board.slide().map(SlideBoard::kind) {
            // A tile's letter may also be a direction's.
            Some(TileKind::Lettered) => (self, &[Blank, Tile, Numbers]),
            Some(_) => (if self == Tile { Tile } else { Blank }, &[Blank, Tile]),
            None => (if matches!(self, Lines | Loopover) { self } else { Blank }, &[Blank, Lines, Loopover]),
        };
        all.iter().copied().filter(move |&other| other != own && other.suits(board).is_ok())
    }

    /// The end of a sentence about moves that would be right in this notation.
    pub(crate) fn suggestion(self, spell: crate::puzzle::invalid::OptionSpelling) -> String {
        let condition = match self {
            Notation::Lines => "are a line and its steps left or up",
            Notation::Loopover => "are the Loopover game's",
            Notation::Blank => "are in the default notation",
            Notation::Tile => "name where the tile goes",
            Notation::Numbers => "name which tile goes",
        };
        format!("if the moves {condition}: try {}", spell("notation", Some(self.name())))
    }

    /// Converts a direction of the blank to this notation's, or back.
    pub(crate) fn convert(self, direction: Direction) -> Direction {
        if self == Notation::Tile { direction.opposite() } else { direction }
    }

    #[inline]
    pub(crate) fn suits(self, board: &Board) -> Result<(), InvalidBoard> {
        match self {
            Notation::Numbers if board.slide().is_some_and(SlideBoard::has_twins) => {
                Err(TextFlaw::TwinsForNumbers.into())
            }
            Notation::Lines if board.slide().is_some() || board.size().width().max(board.size().height()) > 9 => {
                Err(TextFlaw::NotForLines.into())
            }
            Notation::Loopover if board.slide().is_some() => Err(TextFlaw::NotForLoopover.into()),
            _ => Ok(()),
        }
    }
}
