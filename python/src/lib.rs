//! The extension module behind the Python package. It converts values and errors; `python/tilebase` has the interface.

mod arrays;
mod arrow;
mod call;
mod capsule;
mod convert;
mod game;
mod label;

use std::ffi::OsString;

use call::{Call, warn};
use convert::{describe, to_tuple};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use convert::raise;
use tilebase::{
    Wants,
    internal::{
        Answered, DrawnCells, Field, Question, SETTINGS, Sample, Session, Setter, Share, ShareResult, fresh_seed,
        read_distances,
    },
};

/// The fields that `Answer` and `Review` are made from, in the order that they take them.
const BASICS: [Field; 7] =
    [Field::Status, Field::Distance, Field::Moves, Field::Board, Field::Lower, Field::Route, Field::Upper];
const JUDGEMENT: [Field; 8] = [
    Field::Verdict,
    Field::Excess,
    Field::IllegalStep,
    Field::MistakeStep,
    Field::Remaining,
    Field::Wasted,
    Field::Played,
    Field::End,
];

/// Reads a board that an earlier call has read too, and so gives no second warning of a guess.
fn read_again(call: &Call, board: &Bound<PyAny>) -> PyResult<Question> {
    Ok(call.session.read(&describe(board)?).map_err(raise)?.0)
}

fn read(call: &Call, board: &Bound<PyAny>) -> PyResult<Question> {
    let (question, warnings) = call.session.read(&describe(board)?).map_err(raise)?;
    warnings.into_iter().try_for_each(|warning| warn(board.py(), warning))?;
    Ok(question)
}

/// The route and its length are there only if the route is not the moves.
fn basics(answered: &Answered) -> &'static [Field] {
    &BASICS[..BASICS.len() - if answered.has_other_route() { 0 } else { 2 }]
}

#[pyfunction]
fn solve<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::resumable(options)?;
    let question = read(&call, board)?;
    let answered = call.try_at_once(board.py(), |session| session.solve(&question, Wants::MOVES))?;
    to_tuple(board.py(), &call.session, &question, &answered, basics(&answered))
}

/// The fields `next` and `count`, which can cost more than the solution does.
#[pyfunction]
fn choices<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::resumable(options)?;
    let fields = [Field::Next, Field::Count];
    // It may be the search for a lower bound that found the distance.
    let wants = Field::wants(&fields) | Wants::LOWER;
    let question = read(&call, board)?;
    let answered = call.try_at_once(board.py(), |session| session.solve(&question, wants))?;
    to_tuple(board.py(), &call.session, &question, &answered, &fields)
}

/// The basic fields again, with a route, for a board that the exact search left with this lower bound.
#[pyfunction]
fn bounds<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, proved: u16) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::resumable(options)?;
    let question = read_again(&call, board)?;
    let answered = call.run(board.py(), |session| session.add_bounds(&question, proved))?;
    to_tuple(board.py(), &call.session, &question, &answered, basics(&answered))
}

/// The members of a [`ShareResult`], for those of a [`Share`].
#[pyfunction]
fn search_share(
    board: &Bound<PyAny>,
    options: &Bound<PyDict>,
    share: (u32, u32, u16, bool),
) -> PyResult<(bool, u32, u64)> {
    let mut call = Call::new(options)?;
    let question = read_again(&call, board)?;
    let (number, count, bound, is_from_goal) = share;
    let share = Share { number, count, bound, is_from_goal };
    let ShareResult { is_solved, moves, nodes } =
        call.run(board.py(), |session| session.search_share(&question, share))?;
    Ok((is_solved, moves, nodes))
}

#[pyfunction]
fn shortcut(board: &Bound<PyAny>, options: &Bound<PyDict>, nodes: u64) -> PyResult<u32> {
    let mut call = Call::new(options)?;
    let question = read_again(&call, board)?;
    call.run(board.py(), |session| session.shortcut(&question, nodes))
}

/// The fields `manhattan` and `misplaced`, and `steps` and `scramble` for a route in the options' notation.
#[pyfunction]
fn details<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, route: &str) -> PyResult<Bound<'py, PyTuple>> {
    let call = Call::resumable(options)?;
    let question = read_again(&call, board)?;
    let fields = [Field::Manhattan, Field::Misplaced, Field::Steps, Field::Scramble];
    to_tuple(board.py(), &call.session, &question, &call.session.with_route(&question, route), &fields)
}

#[pyfunction]
fn svg<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let call = Call::resumable(options)?;
    let question = read_again(&call, board)?;
    to_tuple(board.py(), &call.session, &question, &call.session.with_route(&question, ""), &[Field::Svg])
}

/// The fields `detours` and `shortened`, for legal moves that are written in the options' notation.
#[pyfunction]
fn shorten<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, moves: &str) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::resumable(options)?;
    let question = read_again(&call, board)?;
    let answered = call.run(board.py(), |session| session.find_detours(&question, moves))?;
    to_tuple(board.py(), &call.session, &question, &answered, &[Field::Detours, Field::Shortened])
}

#[pyfunction]
fn check<'py>(
    board: &Bound<'py, PyAny>,
    moves: Option<&str>,
    options: &Bound<PyDict>,
) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyTuple>, bool)> {
    let mut call = Call::resumable(options)?;
    let py = board.py();
    let reply = moves.map(str::as_bytes);
    let question = read(&call, board)?;
    let answered = call.try_at_once(py, |session| session.check(&question, reply, Wants::MOVES))?;
    // A warning cannot be ignored as a note can, so an unsolvable board gets none.
    if answered.may_be_misread()
        && let Some(advice) = call.session.advice(&question, &answered)
    {
        warn(py, advice)?;
    }
    let solves_if_opposite = answered.review().is_some_and(|review| review.solves_if_opposite);
    let tuple = |fields| to_tuple(py, &call.session, &question, &answered, fields);
    Ok((tuple(basics(&answered))?, tuple(&JUDGEMENT)?, solves_if_opposite))
}

/// The members of [`DrawnCells`], with the size as a height and a width.
type Drawn<'py> = (Bound<'py, PyArray1<u16>>, usize, usize, Vec<String>);

#[pyfunction]
fn sample<'py>(
    count: Option<u64>,
    distance: Option<&str>,
    flags: [bool; 4],
    seed: Option<u64>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Drawn<'py>> {
    let mut call = Call::new(options)?;
    let [unsolvable, each, repeats, at_most] = flags;
    let distance = distance.map(read_distances).transpose().map_err(raise)?;
    let seed = seed.unwrap_or_else(fresh_seed);
    let sample = Sample { distance, unsolvable, each, repeats, at_most, count, seed, ..Sample::default() };
    let DrawnCells { size, cells, characters } = call.run(options.py(), |session| session.draw_cells(sample))?;
    Ok((cells.into_pyarray(options.py()), size.height(), size.width(), characters))
}

#[pyfunction]
fn stats(options: &Bound<PyDict>) -> PyResult<Vec<u64>> {
    Call::new(options)?.run(options.py(), Session::stats)
}

#[pyfunction]
fn build(name: &str, force: bool, options: &Bound<PyDict>) -> PyResult<()> {
    Call::new(options)?.run(options.py(), |session| session.build(name, force))?;
    call::close_tables();
    Ok(())
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tilebase::__run_command(arguments))
}

/// Each option's name, and its choices if it has some.
#[pyfunction]
fn settings() -> Vec<(&'static str, Vec<&'static str>)> {
    let choices = |setter| match setter {
        Setter::Choice(choices, _) => choices.iter().map(|&(choice, _)| choice).collect(),
        _ => Vec::new(),
    };
    SETTINGS.iter().map(|setting| (setting.name, choices(setting.setter))).collect()
}

#[pymodule(gil_used = true)]
mod _tilebase {
    #[pymodule_export]
    use super::{
        arrays::{distances, next_moves},
        bounds, build, check, choices,
        convert::InvalidBoard,
        details,
        game::Game,
        label::label,
        run_command, sample, search_share, settings, shortcut, shorten, solve, stats, svg,
    };

    #[pymodule_export]
    const FIRST_CHARACTER: u16 = tilebase::internal::FIRST_CHARACTER;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
