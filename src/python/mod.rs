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

use crate::{
    error::Error,
    notation::{answer::reader::ReplyReader, reader::scan::BoardReader, spelling::Style, syntax::ParsedBoard},
    platform::{clock::fresh_seed, room},
    puzzle::{
        outcome::{Bounds, Outcome, Wants},
        replay::Play,
        symbols::Symbol,
    },
    session::{
        door::{Question, Session},
        fields::{Field, Record},
        settings::read_distances,
    },
    solver::sample::request::Sample,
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
    let written = BoardReader::new(&call.session.syntax).read(describe(board)?.as_bytes());
    Ok(written.and_then(|written| call.session.question(written)).map_err(Error::from)?)
}

fn read(call: &Call, board: &Bound<PyAny>) -> PyResult<Question> {
    let question = read_again(call, board)?;
    call.warn_of(board.py(), question.written.guess)?;
    Ok(question)
}

/// The route is there only if it is not the moves.
fn to_basics<'py>(py: Python<'py>, record: &Record, style: Style) -> PyResult<Bound<'py, PyTuple>> {
    let has_other_route = record.outcome.is_some_and(|outcome| outcome.moves().is_none() && outcome.route().is_some());
    to_tuple(py, &BASICS[..BASICS.len() - if has_other_route { 0 } else { 2 }], record, style)
}

#[pyfunction]
fn solve<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let question = read(&call, board)?;
    let answered = call.try_at_once(board.py(), |session| session.solve(&question, Wants::MOVES))?;
    to_basics(board.py(), &question.record(&answered), call.session.style)
}

/// The fields `next` and `count`, which can cost more than the solution does.
#[pyfunction]
fn choices<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let fields = [Field::Next, Field::Count];
    // It may be the search for a lower bound that found the distance.
    let wants = Field::wants(&fields) | Wants::LOWER;
    let question = read(&call, board)?;
    let answered = call.try_at_once(board.py(), |session| session.solve(&question, wants))?;
    to_tuple(board.py(), &fields, &question.record(&answered), call.session.style)
}

/// The basic fields again, with a route, for a board that the exact search left with this lower bound.
#[pyfunction]
fn bounds<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, proved: u16) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let Question { written: parsed, plan, .. } = read_again(&call, board)?;
    let wants = Wants::ROUTE | Wants::LOWER;
    let outcome =
        call.run(board.py(), |session| session.solver.query(&plan).add_bounds(&parsed.board, wants, proved))?;
    to_basics(board.py(), &Record::of(&parsed, &outcome), call.session.style)
}

/// The fields `manhattan` and `misplaced`, and `steps` and `scramble` for a route in the options' notation.
#[pyfunction]
fn details<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, route: &str) -> PyResult<Bound<'py, PyTuple>> {
    let call = Call::new(options)?;
    let Question { written: parsed, plan, .. } = read_again(&call, board)?;
    let play = read_own_moves(&call, &parsed, route);
    let outcome = Outcome::Unsupported(Bounds { route: play.map(|play| play.played), ..Bounds::at_least(0u16) });
    let record = Record { target: Some(&plan.target), ..Record::of(&parsed, &outcome) };
    to_tuple(
        board.py(),
        &[Field::Manhattan, Field::Misplaced, Field::Steps, Field::Scramble],
        &record,
        call.session.style,
    )
}

/// The fields `detours` and `shortened`, for legal moves that are written in the options' notation.
#[pyfunction]
fn shorten<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, moves: &str) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let parsed = read_again(&call, board)?.written;
    let mut play = read_own_moves(&call, &parsed, moves);
    if let Some(play) = &mut play {
        play.shortening = Some(call.run(board.py(), |session| session.solver.shorten(&parsed.board, &play.played))?);
    }
    let record = Record { play: play.as_ref(), ..Record::of(&parsed, &Outcome::Unsolvable) };
    to_tuple(board.py(), &[Field::Detours, Field::Shortened], &record, call.session.style)
}

/// Moves that an earlier call with the same options wrote.
fn read_own_moves(call: &Call, parsed: &ParsedBoard, moves: &str) -> Option<Play> {
    let mut reader = ReplyReader::default();
    Play::of(
        &parsed.board,
        reader.read(moves.as_bytes(), parsed, call.session.style.notation),
        call.session.style.metric,
    )
}

#[pyfunction]
fn check<'py>(
    board: &Bound<'py, PyAny>,
    moves: Option<&str>,
    options: &Bound<PyDict>,
) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyTuple>, bool)> {
    let mut call = Call::new(options)?;
    let py = board.py();
    let style = call.session.style;
    let reply = moves.map(str::as_bytes);
    let question = read(&call, board)?;
    let answered = call.try_at_once(py, |session| session.check(&question, reply, Wants::MOVES))?;
    // A warning cannot be ignored as a note can, so an unsolvable board gets none.
    if let Some(advice) = answered.misreading.and_then(|_| call.session.advice(&question, &answered)) {
        warn(py, advice)?;
    }
    let record = question.record(&answered);
    let solves_if_opposite = record.review.is_some_and(|review| review.solves_if_opposite);
    Ok((to_basics(py, &record, style)?, to_tuple(py, &JUDGEMENT, &record, style)?, solves_if_opposite))
}

type Drawn<'py> = (Bound<'py, PyArray1<u16>>, usize, usize, Vec<String>);

/// The boards' cells end to end, their height, their width, and the symbols that are not numbers. A cell that has one
/// of those is `FIRST_CHARACTER` and its place among them.
#[pyfunction]
fn sample<'py>(
    count: Option<u64>,
    distance: Option<&str>,
    unsolvable: bool,
    each: bool,
    repeats: bool,
    seed: Option<u64>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Drawn<'py>> {
    let mut call = Call::new(options)?;
    let size = call.session.solver.size_or_default(call.session.syntax.size);
    let distance = distance.map(read_distances).transpose()?;
    let sample = Sample {
        size: Some(size),
        has_symbols: true,
        distance,
        unsolvable,
        each,
        repeats,
        count,
        seed: seed.unwrap_or_else(fresh_seed),
    };
    let mut cells = Vec::new();
    let mut others = Vec::new();
    let mut code = |symbol: Symbol| {
        if symbol.0 < Symbol::NUMBERS {
            return symbol.0 as u16;
        }
        let place = others.iter().position(|&other| other == symbol).unwrap_or_else(|| {
            others.push(symbol);
            others.len() - 1
        });
        Symbol::NUMBERS as u16 + place as u16
    };
    call.run(options.py(), |session| {
        session.solver.draw(&sample, &mut |board| {
            cells.try_reserve(size.cells()).map_err(|error| room::no_memory("hold the boards".into(), error))?;
            cells.extend(board.symbols().into_iter().map(&mut code));
            Ok(())
        })
    })?;
    Ok((cells.into_pyarray(options.py()), size.height(), size.width(), others.iter().map(Symbol::to_string).collect()))
}

#[pyfunction]
fn stats(options: &Bound<PyDict>) -> PyResult<Vec<u64>> {
    Call::new(options)?
        .run(options.py(), |session| session.solver.stats(session.solver.size_or_default(session.syntax.size)))
}

#[pyfunction]
fn build(name: &str, force: bool, options: &Bound<PyDict>) -> PyResult<()> {
    Call::new(options)?.run(options.py(), |Session { solver, .. }| {
        solver.tables_named(name)?.iter().try_for_each(|table| table.build(force).map(drop))
    })?;
    call::close_tables();
    Ok(())
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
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
        run_command, sample, shorten, solve, stats,
    };

    #[pymodule_export]
    const FIRST_CHARACTER: u64 = crate::puzzle::symbols::Symbol::NUMBERS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
