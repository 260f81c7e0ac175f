//! Writes moves in the user's notation and spelling. Shift moves are always written as `L1 D3`.

use std::io::Write;

use super::syntax::ParsedBoard;
use crate::puzzle::moves::{Direction, Move};

/// What a sliding move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Where the blank goes: `llu`
    #[default]
    Blank,
    /// Where the tile goes: `rrd`
    Tile,
    /// Which tile goes: `8 7 4`
    Numbers,
}

impl Notation {
    /// From the blank's direction to this notation's, or back.
    pub(crate) fn convert(self, direction: Direction) -> Direction {
        if self == Notation::Tile { direction.opposite() } else { direction }
    }
}

/// How directions are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spell {
    /// `llu`
    #[default]
    Lower,
    /// `LLU`
    Upper,
    /// `left left up`
    Words,
    /// `L2U`
    Runs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub notation: Notation,
    pub spell: Spell,
}

impl Style {
    /// The letter for each of the blank's directions, if every move is just that.
    pub fn letters(self) -> Option<[u8; 4]> {
        let is_plain = self.notation != Notation::Numbers && matches!(self.spell, Spell::Lower | Spell::Upper);
        is_plain.then(|| Direction::ALL.map(|direction| self.letter(direction)))
    }

    fn letter(self, direction: Direction) -> u8 {
        let letter = self.notation.convert(direction).letter();
        if self.spell == Spell::Lower { letter } else { letter.to_ascii_uppercase() }
    }

    /// Writes moves that follow one another from this board.
    pub fn write_path(self, out: &mut Vec<u8>, from: &ParsedBoard, moves: &[Move]) {
        self.write(out, from, moves, true);
    }

    /// Writes moves that each start from this board.
    #[cfg(feature = "cli")]
    pub fn write_choices(self, out: &mut Vec<u8>, from: &ParsedBoard, runs: &[crate::puzzle::moves::Run]) {
        self.write(out, from, &runs.iter().map(|run| run.step).collect::<Vec<_>>(), false);
    }

    /// The end of a sentence about an answer that is right under the opposite notation.
    #[cfg(feature = "cli")]
    pub fn suggest_opposite(self, spell: crate::puzzle::invalid::OptionSpelling) -> String {
        let other = if self.notation == Notation::Tile { "blank" } else { "tile" };
        format!("if the moves name where the {other} goes: try {}", spell("notation", Some(other)))
    }

    pub fn path_text(self, from: &ParsedBoard, moves: &[Move]) -> String {
        let mut text = Vec::with_capacity(moves.len());
        self.write_path(&mut text, from, moves);
        String::from_utf8(text).expect("moves are ASCII")
    }

    fn write(self, out: &mut Vec<u8>, from: &ParsedBoard, moves: &[Move], is_path: bool) {
        if let (Some(letters), Some(_)) = (self.letters(), from.board.slide()) {
            // Comparing, unlike indexing, compiles to vector code.
            let letter =
                |step: &Move| (0..4).map(|way| letters[way] * u8::from(step.direction() as usize == way)).sum::<u8>();
            return out.extend(moves.iter().map(letter));
        }
        let mut board = from.board.slide().cloned();
        let has_runs = self.spell == Spell::Runs && self.notation != Notation::Numbers && board.is_some();
        for (number, run) in moves.chunk_by(|a, b| has_runs && a == b).enumerate() {
            let (gap, direction) = (if number == 0 { "" } else { " " }, run[0].direction());
            let written = match &mut board {
                None => write!(out, "{gap}{}", run[0]),
                Some(board) if self.notation == Notation::Numbers => {
                    let tile = if is_path { board.slide(direction) } else { board.tile_towards(direction) };
                    write!(out, "{gap}{}", from.numbering.number(tile.unwrap_or(1)))
                }
                Some(_) if !has_runs => write!(out, "{gap}{}", self.notation.convert(direction).word()),
                Some(_) if run.len() == 1 => out.write_all(&[self.letter(direction)]),
                Some(_) => write!(out, "{}{}", char::from(self.letter(direction)), run.len()),
            };
            written.expect("a Vec takes every write");
        }
    }
}
