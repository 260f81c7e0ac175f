//! A game as a list of numbers. Python pickles a game so. JavaScript stops a call by ending its worker, so its games must
//! live outside that.
//!
//! The moves, the route, the lower bound and the turns come first. Users store those in pickles, so their layout stays as
//! it is. The *thought* may follow: where the search and the router stand, which means something only to the same build.

use std::time::Duration;

use super::state::{Game, Turn};
use crate::{
    engine::search::progress::Progress,
    error::Result,
    puzzle::{
        board::Board,
        outcome::{Effort, Outcome},
        words::{WordReader, WordWriter},
    },
    solver::{
        driver::{Knowledge, Stage},
        handle::Solver,
    },
};

const STAGES: [Stage; 3] = [Stage::NoTable, Stage::Table, Stage::Library];
const EFFORTS: [Option<Effort>; 4] = [None, Some(Effort::Quick), Some(Effort::Normal), Some(Effort::Thorough)];

fn effort_word(effort: Option<Effort>) -> u32 {
    effort.map_or(0, |effort| 1 + effort as u32)
}

impl Game {
    pub(crate) fn snapshot(&self, with_thought: bool) -> Vec<u32> {
        let mut words = WordWriter::default();
        words.moves(Some(&self.moves));
        words.moves(self.route());
        words.number(self.lower().unwrap_or(0));
        words.number(self.turns.len() as u32);
        for Turn { steps, lower, route } in &self.turns {
            words.number(*steps as u32);
            words.number(*lower);
            words.moves(route.as_deref());
        }
        if with_thought {
            words.number(self.known.stage as u32);
            words.number(effort_word(self.known.routed_with));
            self.known.progress.write(&mut words);
            words.number(effort_word(self.routed_in_vain.map(|(effort, _)| effort)));
            words.long(self.routed_in_vain.map_or(0, |(_, time)| time.as_micros() as u64));
        }
        words.0
    }

    /// The solver's options and the board must be those that the game started with.
    pub(crate) fn from_snapshot(solver: &Solver, start: Board, words: &[u32]) -> Result<Game> {
        let mut reader = WordReader::new(words);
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
        let has_thought = !reader.is_at_end();
        if has_thought {
            game.known.stage = STAGES[reader.number() as usize];
            game.known.routed_with = EFFORTS[reader.number() as usize];
            game.known.progress = Progress::read(&mut reader);
            game.routed_in_vain = EFFORTS[reader.number() as usize].zip(Some(Duration::from_micros(reader.long())));
        }
        Ok(game)
    }
}
