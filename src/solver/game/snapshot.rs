//! A game as a list of numbers. JavaScript stops a call by ending its worker, so a game must live outside that.

use super::{
    state::{Game, Turn},
    study::Prospect,
};
use crate::{
    error::Result,
    puzzle::{
        board::Board,
        moves::{Direction, Move},
        outcome::Effort,
    },
    solver::handle::Solver,
};

const EFFORTS: [Option<Effort>; 4] = [None, Some(Effort::Quick), Some(Effort::Normal), Some(Effort::Thorough)];

/// One more than the number of moves, or 0 for no list, and then each one's line and direction.
fn write_moves(words: &mut Vec<u32>, moves: Option<&[Move]>) {
    words.push(moves.map_or(0, |moves| 1 + moves.len() as u32));
    let word = |step: &Move| 4 * u32::from(step.line().unwrap_or(0)) + step.direction() as u32;
    words.extend(moves.unwrap_or_default().iter().map(word));
}

struct Reader<'a>(std::slice::Iter<'a, u32>);

impl Reader<'_> {
    fn number(&mut self) -> u32 {
        *self.0.next().expect("a snapshot is whole")
    }

    fn moves(&mut self) -> Option<Vec<Move>> {
        let step = |word: u32| {
            let direction = Direction::from_bits(word as u8);
            Move::of_line(direction, (word / 4) as u8).unwrap_or(direction.into())
        };
        Some((0..self.number().checked_sub(1)?).map(|_| step(self.number())).collect())
    }
}

impl Game {
    pub(crate) fn snapshot(&self) -> Vec<u32> {
        let mut words = Vec::new();
        write_moves(&mut words, Some(&self.moves));
        write_moves(&mut words, self.route());
        if let Some(Prospect { lower, effort, .. }) = self.prospect {
            words.extend([lower, EFFORTS.iter().take_while(|&&other| other != effort).count() as u32]);
        }
        for Turn { steps, lower, route } in &self.turns {
            words.extend([*steps as u32, *lower]);
            write_moves(&mut words, route.as_deref());
        }
        words
    }

    /// The solver's options and the board must be those that the game started with.
    pub(crate) fn from_snapshot(solver: &Solver, start: Board, words: &[u32]) -> Result<Game> {
        let mut reader = Reader(words.iter());
        let mut game = Game::unstudied(solver, start)?;
        game.replay(reader.moves().unwrap_or_default())?;
        game.prospect = reader.moves().map(|route| Prospect {
            route,
            lower: reader.number(),
            effort: EFFORTS[reader.number() as usize],
        });
        while reader.0.len() > 0 {
            game.turns.push(Turn { steps: reader.number() as usize, lower: reader.number(), route: reader.moves() });
        }
        Ok(game)
    }
}
