//! A game as the other languages play it: its moves are text, in the user's notation.

use super::door::{Question, Session};
use crate::{
    error::{Result, bad_request},
    escape::quote,
    notation::{answer::reader::ReplyReader, spelling::Style, syntax::ParsedBoard},
    puzzle::replay::{Replay, Reply},
    solver::game::state::Game,
};

#[derive(Clone)]
pub(crate) struct WrittenGame {
    pub game: Game,
    /// The board that it started from.
    pub start: ParsedBoard,
    pub style: Style,
}

/// All that is shown of a game. The last four are `None` if there is no solution, and so is a solved board's hint.
pub(crate) struct Standing {
    pub board: String,
    pub moves: String,
    pub is_solved: bool,
    pub lower: Option<u32>,
    pub upper: Option<u32>,
    pub route: Option<String>,
    pub hint: Option<String>,
}

impl Session {
    pub fn start_game(&self, question: &Question) -> Result<WrittenGame> {
        let game = Game::new(&self.solver, question.written.board.clone())?;
        Ok(WrittenGame { game, start: question.written.clone(), style: self.style })
    }

    /// The question must be the one that the game started from.
    #[cfg(any(feature = "python", javascript))]
    pub fn resume_game(&self, question: &Question, snapshot: &[u32]) -> Result<WrittenGame> {
        let game = Game::from_snapshot(&self.solver, question.written.board.clone(), snapshot)?;
        Ok(WrittenGame { game, start: question.written.clone(), style: self.style })
    }
}

impl WrittenGame {
    pub fn present(&self) -> ParsedBoard {
        ParsedBoard { board: self.game.board().clone(), ..self.start.clone() }
    }

    pub fn standing(&self) -> Standing {
        let WrittenGame { game, start, style } = self;
        let present = &self.present();
        let spelt = |hint| {
            let mut text = Vec::new();
            style.write_choices(&mut text, present, &[hint]);
            String::from_utf8(text).expect("moves are ASCII")
        };
        Standing {
            board: game.board().to_string(),
            moves: style.path_text(start, game.moves()),
            is_solved: game.is_solved(),
            lower: game.lower(),
            upper: game.upper(),
            route: game.route().map(|route| style.path_text(present, route)),
            hint: game.hint().map(spelt),
        }
    }

    /// Makes one turn, of moves in any form that `check` reads.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let present = &self.present();
        let mut reader = ReplyReader::default();
        let Reply::Steps(written @ [_, ..]) = reader.read(text.as_bytes(), present, self.style.notation) else {
            return Err(bad_request!("{} is no move in this notation", quote(text)));
        };
        let mut steps = Vec::new();
        let replay = Replay::new(&present.board, written.iter().copied(), self.style.metric, |step| steps.push(step));
        match replay.legal_moves {
            _ if !replay.is_cut_short => self.game.play(steps),
            0 => Err(bad_request!("{} cannot be played on this board", quote(text))),
            legal => Err(bad_request!("move {} of {} cannot be played", legal + 1, quote(text))),
        }
    }
}
