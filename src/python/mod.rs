//! The extension module behind the Python package. It converts values and errors; `python/tilebase` has the interface.

mod arrays;
mod arrow;
mod call;
mod capsule;
mod convert;
mod game;
mod label;

use std::{ffi::OsString, sync::Arc};

use call::{Call, warn};
use convert::{as_keyword, describe, to_tuple};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{
    error::{Error, Result},
    notation::{reader::scan::BoardReader, reply::reader::ReplyReader, spelling::Style, syntax::ParsedBoard},
    platform::{clock::fresh_seed, room},
    puzzle::{
        outcome::{Bounds, Outcome, Wants},
        replay::Play,
        symbols::Symbol,
    },
    session::{
        advice::on_misreading,
        fields::{Field, Record},
        settings::read_distances,
    },
    solver::{plan::Plan, query::Query, review::Checked, sample::request::Sample},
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

fn parse_board(call: &Call, board: &Bound<PyAny>) -> PyResult<ParsedBoard> {
    Ok(BoardReader::new(&call.syntax).read(describe(board)?.as_bytes()).map_err(Error::from)?)
}

fn read_board(call: &Call, board: &Bound<PyAny>) -> PyResult<(ParsedBoard, Arc<Plan>)> {
    let parsed = parse_board(call, board)?;
    let plan = call.solver.plan(&parsed.board).map_err(Error::from)?;
    Ok((parsed, plan))
}

/// Reads a board and runs `work` on it.
fn on_board<T: Send>(
    call: &mut Call,
    board: &Bound<PyAny>,
    work: impl Fn(&Query, &ParsedBoard) -> Result<T> + Send + Sync,
) -> PyResult<(ParsedBoard, T)> {
    let (parsed, plan) = read_board(call, board)?;
    call.warn_of(board.py(), parsed.guess)?;
    let result = call.try_at_once(board.py(), |call| work(&call.solver.query(&plan), &parsed))?;
    Ok((parsed, result))
}

/// The route is there only if it is not the moves.
fn to_basics<'py>(py: Python<'py>, record: &Record, style: Style) -> PyResult<Bound<'py, PyTuple>> {
    let has_other_route = record.outcome.is_some_and(|outcome| outcome.moves().is_none() && outcome.route().is_some());
    to_tuple(py, &BASICS[..BASICS.len() - if has_other_route { 0 } else { 2 }], record, style)
}

#[pyfunction]
fn solve<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let (parsed, outcome) = on_board(&mut call, board, |query, parsed| query.answer(&parsed.board, Wants::MOVES))?;
    to_basics(board.py(), &Record::of(&parsed, &outcome), call.style)
}

/// The fields `next` and `count`, which can cost more than the solution does.
#[pyfunction]
fn choices<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let fields = [Field::Next, Field::Count];
    // It may be the search for a lower bound that found the distance.
    let wants = Field::wants(&fields) | Wants::LOWER;
    let (parsed, outcome) = on_board(&mut call, board, |query, parsed| query.answer(&parsed.board, wants))?;
    to_tuple(board.py(), &fields, &Record::of(&parsed, &outcome), call.style)
}

/// The basic fields again, with a route, for a board that the exact search left with this lower bound.
#[pyfunction]
fn bounds<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, proved: u16) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let (parsed, plan) = read_board(&call, board)?;
    let wants = Wants::ROUTE | Wants::LOWER;
    let outcome = call.run(board.py(), |call| call.solver.query(&plan).add_bounds(&parsed.board, wants, proved))?;
    to_basics(board.py(), &Record::of(&parsed, &outcome), call.style)
}

/// The fields `manhattan` and `misplaced`, and `steps` and `scramble` for a route in the options' notation.
#[pyfunction]
fn details<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, route: &str) -> PyResult<Bound<'py, PyTuple>> {
    let call = Call::new(options)?;
    let (parsed, plan) = read_board(&call, board)?;
    let play = read_own_moves(&call, &parsed, route);
    let outcome = Outcome::Unsupported(Bounds { route: play.map(|play| play.played), ..Bounds::at_least(0u16) });
    let record = Record { target: Some(&plan.target), ..Record::of(&parsed, &outcome) };
    to_tuple(board.py(), &[Field::Manhattan, Field::Misplaced, Field::Steps, Field::Scramble], &record, call.style)
}

/// The fields `detours` and `shortened`, for legal moves that are written in the options' notation.
#[pyfunction]
fn shorten<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, moves: &str) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let (parsed, _) = read_board(&call, board)?;
    let mut play = read_own_moves(&call, &parsed, moves);
    if let Some(play) = &mut play {
        play.shortening = Some(call.run(board.py(), |call| call.solver.shorten(&parsed.board, &play.played))?);
    }
    let record = Record { play: play.as_ref(), ..Record::of(&parsed, &Outcome::Unsolvable) };
    to_tuple(board.py(), &[Field::Detours, Field::Shortened], &record, call.style)
}

/// Moves that an earlier call with the same options wrote.
fn read_own_moves(call: &Call, parsed: &ParsedBoard, moves: &str) -> Option<Play> {
    let mut reader = ReplyReader::default();
    Play::of(&parsed.board, reader.read(moves.as_bytes(), parsed, call.style.notation), call.style.metric)
}

#[pyfunction]
fn check<'py>(
    board: &Bound<'py, PyAny>,
    moves: Option<&str>,
    options: &Bound<PyDict>,
) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyTuple>, bool)> {
    let mut call = Call::new(options)?;
    let py = board.py();
    let style = call.style;
    let reply = moves.map(str::as_bytes);
    let (parsed, Checked { outcome, review, play, misreading }) =
        on_board(&mut call, board, |query, parsed| query.check(parsed, reply, style.notation, Wants::MOVES))?;
    let record = Record { review: Some(&review), play: play.as_ref(), ..Record::of(&parsed, &outcome) };
    if let Some(misreading) = misreading {
        warn(py, on_misreading(misreading, as_keyword))?;
    }
    Ok((to_basics(py, &record, style)?, to_tuple(py, &JUDGEMENT, &record, style)?, review.solves_if_opposite))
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
    let size = call.solver.size_or_default(call.syntax.size);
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
    call.run(options.py(), |call| {
        call.solver.draw(&sample, &mut |board| {
            cells.try_reserve(size.cells()).map_err(|error| room::no_memory("hold the boards".into(), error))?;
            cells.extend(board.symbols().into_iter().map(&mut code));
            Ok(())
        })
    })?;
    Ok((cells.into_pyarray(options.py()), size.height(), size.width(), others.iter().map(Symbol::to_string).collect()))
}

#[pyfunction]
fn stats(options: &Bound<PyDict>) -> PyResult<Vec<u64>> {
    Call::new(options)?.run(options.py(), |call| call.solver.stats(call.solver.size_or_default(call.syntax.size)))
}

#[pyfunction]
fn build(name: &str, force: bool, options: &Bound<PyDict>) -> PyResult<()> {
    Call::new(options)?.run(options.py(), |Call { solver, .. }| {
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
