//! A board that is written as the moves that shuffle its goal.

use crate::{
    escape::quote,
    notation::{
        answer::{
            reader::{ANY_BOARDS, ReplyReader},
            refusal::after_a_colon,
        },
        flaw::TextFlaw,
        notations::Notation,
        syntax::{ParsedBoard, Scramble, Syntax},
    },
    puzzle::{
        board::Puzzle,
        invalid::InvalidBoard,
        outline::Outline,
        replay::{Replay, Reply, Step},
    },
};

impl Scramble {
    pub fn read(&self, text: &[u8], syntax: &Syntax) -> Result<ParsedBoard, InvalidBoard> {
        let size = syntax.size.or(self.goal.size()).ok_or(TextFlaw::ScrambleWithoutSize)?;
        let puzzle = syntax.puzzle.unwrap_or(Puzzle::Slide);
        let solved = ParsedBoard::from(self.goal.solved(Outline::plain(puzzle, size).with_blanks(syntax.blanks))?);
        solved.board.outline().suits(self.metric)?;
        syntax.notation.suits(&solved.board)?;
        let mut reader = ReplyReader::default();
        let mut replay_in = |notation| match reader.read(text, &solved, notation) {
            Reply::Steps(steps) => Some(Replay::new(&solved.board, steps.iter().copied(), self.metric, drop)),
            _ => None,
        };
        let legal_moves = match replay_in(syntax.notation) {
            Some(replay) if !replay.is_cut_short => return Ok(replay.end.into()),
            failed => failed.map(|replay| replay.legal_moves),
        };
        let is_legal_in = |&other: &Notation| replay_in(other).is_some_and(|replay| !replay.is_cut_short);
        let legal_in = syntax.notation.rivals(&solved.board).find(is_legal_in).map(Notation::name);
        Err(match legal_moves {
            Some(moves) => {
                let cause = after_a_colon(reader.why_refused(text, &solved, syntax.notation, self.metric));
                TextFlaw::IllegalScramble { step: moves + 1, cause, legal_in }
            }
            None => TextFlaw::NoScramble { text: quote(text.trim_ascii()), legal_in },
        }
        .into())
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
