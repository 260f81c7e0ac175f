//! The game behind Python's `Game`, which keeps what it shows, and lets one call at a time change a copy.

use pyo3::{prelude::*, types::PyDict};

use crate::{
    call::Call,
    convert::{describe, raise},
    read, read_again,
};
use tilebase::{
    Error,
    internal::{Standing, WrittenGame, read_seconds},
};

#[pyclass(module = "tilebase._tilebase")]
pub(crate) struct Game {
    written: WrittenGame,
    /// The first board, as the user wrote it.
    start: String,
    /// Each call starts from these afresh, so that the game goes on in a forked process.
    options: Py<PyDict>,
}

type StandingTuple = (String, String, bool, Option<u32>, Option<u32>, Option<String>, Option<String>);

impl Game {
    fn run<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut WrittenGame) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.run_until(py, &|| Ok(false), work)
    }

    fn run_until<T: Send>(
        &mut self,
        py: Python,
        is_unwanted: &dyn Fn() -> PyResult<bool>,
        work: impl FnOnce(&mut WrittenGame) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let written = &mut self.written;
        Call::new(self.options.bind(py))?.run_until(py, is_unwanted, |session| {
            written.set_solver(&session.solver);
            work(written)
        })
    }
}

#[pymethods]
impl Game {
    /// A game that goes on from a snapshot needs no study of its board, and no second warning of a guess at its blank.
    #[new]
    fn new(board: &Bound<PyAny>, options: Bound<PyDict>, snapshot: Option<Vec<u32>>) -> PyResult<Game> {
        let mut call = Call::new(&options)?;
        let written = match snapshot {
            Some(words) => call.session.resume_game(&read_again(&call, board)?, &words).map_err(raise)?,
            None => {
                let question = read(&call, board)?;
                call.run(board.py(), |session| session.start_game(&question))?
            }
        };
        Ok(Game { written, start: describe(board)?, options: options.unbind() })
    }

    /// The arguments that make this game again, in any later release.
    fn arguments(&self, py: Python) -> (&str, Py<PyDict>, Vec<u32>) {
        (&self.start, self.options.clone_ref(py), self.written.snapshot(false))
    }

    fn copy(&self, py: Python) -> Game {
        Game { written: self.written.clone(), start: self.start.clone(), options: self.options.clone_ref(py) }
    }

    fn standing(&self) -> StandingTuple {
        let Standing { board, moves, is_solved, lower, upper, route, hint } = self.written.standing();
        (board, moves, is_solved, lower, upper, route, hint)
    }

    fn play(&mut self, py: Python, moves: &str) -> PyResult<()> {
        self.run(py, |written| written.play(moves))
    }

    fn undo(&mut self, py: Python) -> PyResult<bool> {
        self.run(py, |written| written.game.undo())
    }

    /// It ends early, and keeps what it has proved, once `waiting_moves` is not empty.
    fn think(&mut self, py: Python, seconds: f64, waiting_moves: &Bound<PyAny>) -> PyResult<()> {
        let time = read_seconds(&seconds.to_string()).map_err(raise)?;
        self.run_until(py, &|| waiting_moves.is_truthy(), |written| match written.game.think(time) {
            Err(Error::Cancelled) => Ok(()),
            thought => thought,
        })
    }
}
