//! Fields that are asked for after a board has been answered, as Python's lazy attributes are. Each call is given what
//! an earlier one with the same options gave, and does not repeat the exact search.

use super::door::{Answered, Question, Session};
use crate::{
    error::Result,
    notation::answer::reader::ReplyReader,
    puzzle::{
        outcome::{Bounds, Outcome, Wants},
        replay::Play,
    },
};

impl Session {
    /// Finds a route and raises the lower bound, for a board that the exact search left with the bound `proved`.
    pub fn add_bounds(&self, question: &Question, proved: u16) -> Result<Answered> {
        let wants = Wants::ROUTE | Wants::LOWER;
        self.solver
            .query(&question.plan)
            .add_bounds(&question.written.board, wants, proved)
            .map(Answered::without_reply)
    }

    /// For the fields that need only the board and a route: the estimates, `steps` and `scramble`.
    pub fn with_route(&self, question: &Question, route: &str) -> Answered {
        let route = self.play_own_moves(question, route).map(|play| play.played);
        Answered::without_reply(Outcome::Unsupported(Bounds { route, ..Bounds::at_least(0u16) }))
    }

    /// For `detours` and `shortened`, of moves that are legal.
    pub fn find_detours(&self, question: &Question, moves: &str) -> Result<Answered> {
        let mut play = self.play_own_moves(question, moves);
        if let Some(play) = &mut play {
            play.shortening = Some(self.solver.shorten(&question.written.board, &play.played)?);
        }
        Ok(Answered { play, ..Answered::without_reply(Outcome::Unsupported(Bounds::at_least(0u16))) })
    }

    fn play_own_moves(&self, Question { written, .. }: &Question, moves: &str) -> Option<Play> {
        let mut reader = ReplyReader::default();
        Play::of(&written.board, reader.read(moves.as_bytes(), written, self.style.notation), self.style.metric)
    }
}
