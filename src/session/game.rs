//! A game as the other languages play it: its moves are text, in the user's notation.

use super::{
    advice::on_unsolvable,
    door::{Question, Session},
};
use crate::{
    error::{Result, bad_request},
    escape::quote,
    notation::{
        answer::{
            reader::ReplyReader,
            refusal::{after_a_colon, why_refused},
        },
        spelling::Style,
        syntax::ParsedBoard,
    },
    puzzle::{
        metric::Metric,
        moves::{Direction, Move, Order, Run},
        replay::{Replay, Reply},
        slide::TileKind,
        symbols::Symbol,
    },
    solver::{game::state::Game, handle::Solver},
};

#[derive(Clone)]
pub struct WrittenGame {
    pub game: Game,
    /// The board that it started from.
    pub(crate) start: ParsedBoard,
    pub(crate) style: Style,
}

/// All that is shown of a game. The last four are `None` if there is no solution, and so is a solved board's hint.
pub struct Standing {
    pub board: String,
    pub moves: String,
    pub is_solved: bool,
    pub lower: Option<u32>,
    pub upper: Option<u32>,
    pub route: Option<String>,
    pub hint: Option<String>,
}

/// What is in one cell of a game's board.
pub enum Cell {
    Blank,
    Number(u32),
    Text(String),
}

/// A move that one push makes on a game's board, and the tiles that it moves.
pub struct Push {
    pub moves: String,
    /// The way that the tiles go, by one cell each.
    pub direction: Direction,
    /// Where the tiles are, from the one in front to the one behind.
    pub cells: Vec<usize>,
}

impl Question {
    /// Its goal, as a board or in words.
    pub fn goal(&self) -> String {
        self.plan.target.to_string()
    }
}

impl Session {
    /// Why a game's board has no solution, if there is anything to say.
    pub fn advice_on_game(&self, question: &Question, written: &WrittenGame) -> Option<String> {
        let is_unsolvable = written.game.route().is_none();
        is_unsolvable.then(|| on_unsolvable(&question.written, &question.plan.target, self.spell))
    }

    pub fn start_game(&self, question: &Question) -> Result<WrittenGame> {
        let game = Game::new(&self.solver, question.written.board.clone())?;
        Ok(WrittenGame { game, start: question.written.clone(), style: self.style })
    }

    /// The question must be the one that the game started from.
    pub fn resume_game(&self, question: &Question, snapshot: &[u32]) -> Result<WrittenGame> {
        let game = Game::from_snapshot(&self.solver, question.written.board.clone(), snapshot)?;
        Ok(WrittenGame { game, start: question.written.clone(), style: self.style })
    }
}

impl WrittenGame {
    /// All that [`Session::resume_game`] needs. What a search has yet to do is only for the same release.
    pub fn snapshot(&self, with_thought: bool) -> Vec<u32> {
        self.game.snapshot(with_thought)
    }

    /// From now on it uses this solver's listener and cancellation. Its goal must be the game's.
    pub fn set_solver(&mut self, solver: &Solver) {
        self.game.set_solver(solver);
    }

    /// The present board's, with tiles in the writer's own numbers.
    pub fn cells(&self) -> Vec<Cell> {
        let parsed = self.present();
        let board = &parsed.board;
        let kind = board.slide().map(|board| board.kind());
        let cell = |(cell, word): (usize, &str)| match (word.parse::<u32>(), kind, board.cells()) {
            (Ok(0), Some(_), _) => Cell::Blank,
            (Ok(_), Some(TileKind::Numbered), Some(tiles)) => Cell::Number(parsed.number_of(tiles[cell])),
            (Ok(number), ..) if u64::from(number) < Symbol::NUMBERS => Cell::Number(number),
            (_, Some(_), _) if word == "_" => Cell::Blank,
            _ => Cell::Text(word.into()),
        };
        board.to_string().split([' ', '/']).enumerate().map(cell).collect()
    }

    /// Every legal slide of one tile or several, or every legal step of a shift line. The metric makes no difference.
    pub fn pushes(&self) -> Vec<Push> {
        let present = &self.present();
        let board = &present.board;
        let move_set = board.move_set(Metric::Multi);
        let slides = board.slide().is_some();
        let runs: Vec<Run> = if slides {
            board.moves(Metric::Multi, Order::default())
        } else {
            // `MoveSet::moves` has only one of the two ways to turn a line of two cells.
            let lines = 1..=board.size().width().max(board.size().height()) as u8;
            lines.flat_map(|line| Direction::ALL.map(|way| Move::of_line(way, line))).flatten().map(Run::from).collect()
        };
        let push = |run: Run| {
            let segment = move_set.cycle(board.blank(), run)?.segment;
            let way = run.step.direction();
            Some(Push {
                moves: self.style.path_text(present, &run.steps().collect::<Vec<_>>()),
                direction: if slides { way.opposite() } else { way },
                // A slide's segment starts with the blank.
                cells: (usize::from(slides)..segment.length).map(|place| segment.cell(place)).collect(),
            })
        };
        runs.into_iter().filter_map(push).collect()
    }

    pub(crate) fn present(&self) -> ParsedBoard {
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
        if !replay.is_cut_short {
            return self.game.play(steps);
        }
        let cause = after_a_colon(why_refused(Reply::Steps(written), present, self.style.metric));
        match replay.legal_moves {
            0 => Err(bad_request!("{} cannot be played on this board{cause}", quote(text))),
            legal => Err(bad_request!("move {} of {} cannot be played{cause}", legal + 1, quote(text))),
        }
    }
}
