//! `tilebase_game`

use std::ffi::{CString, c_char};

use crate::{
    boundary::{Code, Failure, Out, Text, guard, make, pointer_to, required, to_c},
    solver::Solver,
};
use tilebase::{
    Cancel, Error,
    internal::{Standing, WrittenGame, read_seconds},
};

struct Game {
    written: WrittenGame,
    /// The game's solver between calls, which no token stops.
    solver: tilebase::Solver,
    standing: CStanding,
    /// What the standing's pointers lead to.
    _texts: [Option<CString>; 4],
}

/// `tilebase_standing`
#[repr(C)]
#[derive(Clone, Copy)]
struct CStanding {
    /// The board, the moves, the hint and the route.
    texts: [*const c_char; 4],
    lower: i32,
    upper: i32,
    solved: i32,
}

/// With the texts that it borrows.
fn standing_of(written: &WrittenGame) -> (CStanding, [Option<CString>; 4]) {
    let Standing { board, moves, is_solved, lower, upper, route, hint } = written.standing();
    let texts = [Some(board), Some(moves), hint, route].map(|text| text.map(to_c));
    let [lower, upper] = [lower, upper].map(|bound| bound.map_or(-1, |moves| moves as i32));
    let pointers = texts.each_ref().map(|text| pointer_to(text.as_ref()));
    (CStanding { texts: pointers, lower, upper, solved: is_solved.into() }, texts)
}

impl Game {
    fn change(game: Option<&mut Game>, change: impl FnOnce(&mut Game) -> Result<(), Failure>) -> Code {
        guard(|| {
            let game = required(game, "the game")?;
            change(game)?;
            (game.standing, game._texts) = standing_of(&game.written);
            Ok(())
        })
    }
}

/// A move that is refused is the player's fault, where other bad requests are the program's.
fn as_illegal_move(failure: Failure) -> Failure {
    if matches!(failure.code, Code::BadRequest) { Failure { code: Code::IllegalMove, ..failure } } else { failure }
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_new(solver: Option<&Solver>, board: Text, game: Out<Option<Box<Game>>>) -> Code {
    make(game, || {
        let own = required(solver, "the solver")?;
        let mut written = own.session.start_game(&own.read(board)?)?;
        written.set_solver(&own.uncancelled);
        let (standing, _texts) = standing_of(&written);
        Ok(Game { written, solver: own.uncancelled.clone(), standing, _texts })
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_standing(game: Option<&Game>, standing: Out<CStanding>) -> Code {
    guard(|| {
        let game = required(game, "the game")?;
        required(standing, "the standing's place")?.write(game.standing);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_move(game: Option<&mut Game>, moves: Text) -> Code {
    // The text may be the game's own hint, so it is copied before anything changes.
    let moves = moves.read("the move");
    Game::change(game, |game| game.written.play(&moves?).map_err(|error| as_illegal_move(error.into())))
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_undo(game: Option<&mut Game>) -> Code {
    Game::change(game, |game| match game.written.game.undo()? {
        true => Ok(()),
        false => Err(Failure { code: Code::IllegalMove, message: "there is no move to take back".into() }),
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_think(game: Option<&mut Game>, seconds: f64) -> Code {
    tilebase_game_think_until(game, seconds, Some(&Cancel::new()))
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_think_until(game: Option<&mut Game>, seconds: f64, cancel: Option<&Cancel>) -> Code {
    Game::change(game, |Game { written, solver, .. }| {
        let time = read_seconds(&seconds.to_string())?;
        written.set_solver(&solver.with_cancel(required(cancel, "the token")?));
        let thought = written.game.think(time);
        written.set_solver(solver);
        if matches!(thought, Err(Error::Cancelled)) { Ok(()) } else { Ok(thought?) }
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_game_free(_: Option<Box<Game>>) {}
