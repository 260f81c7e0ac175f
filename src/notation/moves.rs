//! The library's calls that parse and print moves.

use std::str::FromStr;

use super::{
    answer::{
        reader::{ANY_BOARDS, ReplyReader},
        refusal::{after_a_colon, why_refused},
    },
    notations::Notation,
    spelling::{Spell, Style},
};
use crate::{
    error::{Error, bad_request},
    escape::quote,
    puzzle::{
        board::Board,
        metric::Metric,
        moves::Move,
        replay::{Replay, Reply, Step},
    },
};

/// A direction as a letter, a word or an arrow, with a line after it for a shift on a 3×3 board. [`Board::parse_moves`]
/// reads those of any board.
///
/// ```
/// use tilebase::{Direction, Move};
/// assert_eq!("left".parse::<Move>()?, Direction::Left.into());
/// assert_eq!("D3".parse::<Move>()?.to_string(), "D3");
/// # Ok::<(), tilebase::Error>(())
/// ```
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        // The reader goes by the board only for its puzzle.
        let board = &ANY_BOARDS[usize::from(text.contains(|c: char| c.is_ascii_digit()))];
        match ReplyReader::default().read(text.as_bytes(), board, Notation::Blank) {
            Reply::Steps(&[Step::Run(step, 1)]) if step.line() <= Some(3) => Ok(step),
            _ => Err(bad_request!(
                "{} is no move: write a direction such as l or left, or a shift such as L1",
                quote(text)
            )),
        }
    }
}

impl Board {
    /// The board after these steps, or which of them cannot be made.
    pub(crate) fn after_all(&self, steps: &[Move]) -> Result<Board, Error> {
        let mut end = self.clone();
        match steps.iter().position(|&step| !end.play(step)) {
            Some(place) => Err(bad_request!("step {}, {}, cannot be made", place + 1, steps[place])),
            None => Ok(end),
        }
    }

    /// The moves that this text makes from this board, in any form that [`Solver::check`](crate::Solver::check) reads.
    /// It is an error if the text is unreadable, or a move is illegal.
    ///
    /// ```
    /// use tilebase::{Board, Direction, Notation};
    /// let board: Board = "123456078".parse()?;
    /// assert_eq!(board.parse_moves("7 8", Notation::Numbers)?, [Direction::Right.into(); 2]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn parse_moves(&self, text: &str, notation: Notation) -> Result<Vec<Move>, Error> {
        let mut reader = ReplyReader::default();
        let mut moves = Vec::new();
        let parsed = &self.clone().into();
        let Reply::Steps(steps) = reader.read(text.as_bytes(), parsed, notation) else {
            return Err(bad_request!("{} is not moves in any notation", quote(text)));
        };
        if Replay::new(self, steps.iter().copied(), Metric::Single, |step| moves.push(step)).is_cut_short {
            let cause = after_a_colon(why_refused(Reply::Steps(steps), parsed, Metric::Single));
            return Err(bad_request!("move {} of {} cannot be made{cause}", moves.len() + 1, quote(text)));
        }
        Ok(moves)
    }

    /// These moves from this board, as the command writes them. `None` if one is illegal, or the notation is not for
    /// this board.
    ///
    /// ```
    /// use tilebase::{Board, Direction, Notation, Spell};
    /// let board: Board = "123456078".parse()?;
    /// assert_eq!(board.format_moves(&[Direction::Right.into(); 2], Notation::Tile, Spell::Runs).unwrap(), "L2");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn format_moves(&self, moves: &[Move], notation: Notation, spell: Spell) -> Option<String> {
        let mut board = self.clone();
        let are_legal = moves.iter().all(|&step| board.play(step)) && notation.suits(self).is_ok();
        are_legal.then(|| Style { notation, spell, ..Style::default() }.path_text(&self.clone().into(), moves))
    }
}
