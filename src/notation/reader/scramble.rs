//! A board that is written as the moves that shuffle its goal.

use crate::{
    escape::quote,
    notation::{
        flaw::TextFlaw,
        notations::Notation,
        reply::reader::{ANY_BOARDS, ReplyReader},
        syntax::{ParsedBoard, Scramble, Syntax},
    },
    puzzle::{
        board::PuzzleName,
        invalid::InvalidBoard,
        replay::{Replay, Reply, Step},
    },
};

impl Scramble {
    pub fn read(&self, text: &[u8], syntax: &Syntax) -> Result<ParsedBoard, InvalidBoard> {
        let size = syntax.size.or(self.goal.size()).ok_or(TextFlaw::ScrambleWithoutSize)?;
        let puzzle = syntax.puzzle.unwrap_or(PuzzleName::Slide);
        let solved = ParsedBoard::from(self.goal.solved(puzzle, size)?);
        syntax.notation.suits(&solved.board)?;
        let mut reader = ReplyReader::default();
        let Reply::Steps(steps) = reader.read(text, &solved, syntax.notation) else {
            return Err(TextFlaw::NoScramble { text: quote(text.trim_ascii()) }.into());
        };
        let replay = Replay::new(&solved.board, steps.iter().copied(), self.metric, drop);
        if replay.is_cut_short {
            return Err(TextFlaw::IllegalScramble { step: replay.legal_moves + 1 }.into());
        }
        Ok(replay.end.into())
    }
}

/// The number of moves in the text, if it is directions for either puzzle. Numbers alone are too much like other
/// values.
pub(super) fn count_directions(text: &[u8]) -> Option<usize> {
    let mut reader = ReplyReader::default();
    let readings = [(0, Notation::Blank), (1, Notation::Lines), (1, Notation::Loopover)];
    readings.into_iter().find_map(|(board, notation)| match reader.read(text, &ANY_BOARDS[board], notation) {
        Reply::Steps(steps @ [Step::Run(..), ..]) => Some(steps.len()),
        _ => None,
    })
}
