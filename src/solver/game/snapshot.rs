//! A game as a list of numbers. Python pickles a game so. JavaScript stops a call by ending its worker, so its games must
//! live outside that.
//!
//! The moves, the route, the lower bound and the turns come first. Users store those in pickles, so their layout stays as
//! it is. The *thought* may follow: where the search and the router stand, which means something only to the same build.

use std::time::Duration;

use super::state::{Game, Turn};
use crate::{
    engine::search::state::{Bookmark, Progress},
    error::Result,
    puzzle::{
        board::Board,
        moves::{Direction, Move},
        outcome::{Effort, Outcome},
    },
    solver::{
        driver::{Knowledge, Stage},
        handle::Solver,
    },
};

const STAGES: [Stage; 3] = [Stage::NoTable, Stage::Table, Stage::Library];
const EFFORTS: [Option<Effort>; 4] = [None, Some(Effort::Quick), Some(Effort::Normal), Some(Effort::Thorough)];

/// One more than the number of moves, or 0 for no list, and then each one's line and direction.
fn write_moves(words: &mut Vec<u32>, moves: Option<&[Move]>) {
    words.push(moves.map_or(0, |moves| 1 + moves.len() as u32));
    let word = |step: &Move| 4 * u32::from(step.line().unwrap_or(0)) + step.direction() as u32;
    words.extend(moves.unwrap_or_default().iter().map(word));
}

/// Its low word, and then its high one.
fn write_long(words: &mut Vec<u32>, long: u64) {
    words.extend([long as u32, (long >> 32) as u32]);
}

fn effort_word(effort: Option<Effort>) -> u32 {
    effort.map_or(0, |effort| 1 + effort as u32)
}

fn write_progress(words: &mut Vec<u32>, Progress { proved, last_iteration_nodes, bookmark }: Progress) {
    words.extend([proved.into(), u32::from(bookmark.is_some())]);
    write_long(words, last_iteration_nodes);
    if let Some(Bookmark { is_from_goal, prefix, nodes }) = bookmark {
        words.push(is_from_goal.into());
        write_long(words, prefix);
        write_long(words, nodes);
    }
}

struct Reader<'a>(std::slice::Iter<'a, u32>);

impl Reader<'_> {
    fn number(&mut self) -> u32 {
        *self.0.next().expect("a snapshot is whole")
    }

    fn long(&mut self) -> u64 {
        u64::from(self.number()) | u64::from(self.number()) << 32
    }

    fn effort(&mut self) -> Option<Effort> {
        EFFORTS[self.number() as usize]
    }

    fn progress(&mut self) -> Progress {
        let (proved, has_bookmark, last_iteration_nodes) = (self.number() as u16, self.number() == 1, self.long());
        let bookmark = || Bookmark { is_from_goal: self.number() == 1, prefix: self.long(), nodes: self.long() };
        Progress { proved, last_iteration_nodes, bookmark: has_bookmark.then(bookmark) }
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
    pub(crate) fn snapshot(&self, with_thought: bool) -> Vec<u32> {
        let mut words = Vec::new();
        write_moves(&mut words, Some(&self.moves));
        write_moves(&mut words, self.route());
        words.extend([self.lower().unwrap_or(0), self.turns.len() as u32]);
        for Turn { steps, lower, route } in &self.turns {
            words.extend([*steps as u32, *lower]);
            write_moves(&mut words, route.as_deref());
        }
        if with_thought {
            let Knowledge { stage, progress, routed_with, .. } = self.known;
            words.extend([stage as u32, effort_word(routed_with)]);
            write_progress(&mut words, progress);
            words.push(effort_word(self.routed_in_vain.map(|(effort, _)| effort)));
            write_long(&mut words, self.routed_in_vain.map_or(0, |(_, time)| time.as_micros() as u64));
        }
        words
    }

    /// The solver's options and the board must be those that the game started with.
    pub(crate) fn from_snapshot(solver: &Solver, start: Board, words: &[u32]) -> Result<Game> {
        let mut reader = Reader(words.iter());
        let mut game = Game::unstudied(solver, start)?;
        game.replay(reader.moves().unwrap_or_default())?;
        let route = reader.moves();
        game.known = Knowledge::at_least(reader.number() as u16);
        match route {
            Some(route) => game.known.outcome.offer_route(route, solver.metric()),
            None => game.known.outcome = Outcome::Unsolvable,
        }
        game.known.outcome.settle(u32::MAX);
        for _ in 0..reader.number() {
            game.turns.push(Turn { steps: reader.number() as usize, lower: reader.number(), route: reader.moves() });
        }
        let has_thought = reader.0.len() > 0;
        if has_thought {
            game.known.stage = STAGES[reader.number() as usize];
            game.known.routed_with = reader.effort();
            game.known.progress = reader.progress();
            game.routed_in_vain = reader.effort().zip(Some(Duration::from_micros(reader.long())));
        }
        Ok(game)
    }
}
