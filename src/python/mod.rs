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
    advice::on_misreading,
    error::{Error, Result},
    fields::{Field, Record},
    notation::{reader::scan::BoardReader, reply::reader::ReplyReader, syntax::ParsedBoard},
    platform::{clock::fresh_seed, room},
    puzzle::{
        outcome::{Bounds, Outcome, Wants},
        replay::Play,
        symbols::Symbol,
    },
    settings::read_distances,
    solver::{
        plan::Plan,
        query::{Cost, Query, why_unanswered},
        review::Checked,
        sample::request::Sample,
    },
};

/// The fields that `Answer` and `Review` are made from, in the order that they take them.
const BASICS: [Field; 5] = [Field::Status, Field::Distance, Field::Moves, Field::Board, Field::Lower];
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

/// Reads a board and runs `work` on it: at once if that is only a look-up, which is quicker than leaving the GIL.
fn on_board<T: Send>(
    call: &mut Call,
    board: &Bound<PyAny>,
    wants: Wants,
    work: impl FnOnce(&Query, &ParsedBoard) -> Result<T> + Send,
) -> PyResult<(ParsedBoard, T)> {
    let (parsed, plan) = read_board(call, board)?;
    call.warn_of(board.py(), parsed.guess)?;
    let is_quick = call.solver.query(&plan).cost(&parsed.board, wants) != Cost::Search;
    let result = call.run(board.py(), is_quick, |call| work(&call.solver.query(&plan), &parsed))?;
    Ok((parsed, result))
}

#[pyfunction]
fn solve<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let (parsed, outcome) =
        on_board(&mut call, board, Wants::MOVES, |query, parsed| query.answer(&parsed.board, Wants::MOVES))?;
    to_tuple(board.py(), &BASICS, &Record::of(&parsed, &outcome), call.style)
}

/// The fields `next` and `count`, which can cost more than the solution does.
#[pyfunction]
fn choices<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let fields = [Field::Next, Field::Count];
    let wants = Field::wants(&fields);
    let (parsed, outcome) = on_board(&mut call, board, wants, |query, parsed| query.answer(&parsed.board, wants))?;
    why_unanswered(&outcome, &parsed.board).map_or(Ok(()), Err)?;
    to_tuple(board.py(), &fields, &Record::of(&parsed, &outcome), call.style)
}

/// The fields `route`, `upper` and `lower`, for a board that the exact search left with this lower bound.
#[pyfunction]
fn bounds<'py>(board: &Bound<'py, PyAny>, options: &Bound<PyDict>, proved: u16) -> PyResult<Bound<'py, PyTuple>> {
    let mut call = Call::new(options)?;
    let fields = [Field::Route, Field::Upper, Field::Lower];
    let wants = Field::wants(&fields);
    let mut outcome = Outcome::Unsupported(Bounds::at_least(proved));
    let (parsed, ()) =
        on_board(&mut call, board, wants, |query, parsed| query.add_bounds(&parsed.board, wants, &mut outcome))?;
    to_tuple(board.py(), &fields, &Record::of(&parsed, &outcome), call.style)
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
        play.shortening = Some(call.run(board.py(), false, |call| call.solver.shorten(&parsed.board, &play.played))?);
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
    let (parsed, plan) = read_board(&call, board)?;
    call.warn_of(py, parsed.guess)?;
    let reply = moves.map(str::as_bytes);
    // The board on which the reply ends is solved too, and may be far harder.
    let end = moves.and_then(|moves| call.solver.play_parsed(&parsed, moves, style.notation)).map(|play| play.end);
    let mut boards = end.iter().chain([&parsed.board]);
    let is_quick = boards.all(|board| call.solver.query(&plan).cost(board, Wants::MOVES) != Cost::Search);
    let Checked { outcome, review, play, misreading } =
        call.run(py, is_quick, |call| call.solver.query(&plan).check(&parsed, reply, style.notation, Wants::MOVES))?;
    let record = Record { review: Some(&review), play: play.as_ref(), ..Record::of(&parsed, &outcome) };
    if let Some(misreading) = misreading {
        warn(py, on_misreading(misreading, as_keyword))?;
    }
    Ok((to_tuple(py, &BASICS, &record, style)?, to_tuple(py, &JUDGEMENT, &record, style)?, review.solves_if_opposite))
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
    call.run(options.py(), false, |call| {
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
    Call::new(options)?
        .run(options.py(), false, |call| call.solver.stats(call.solver.size_or_default(call.syntax.size)))
}

#[pyfunction]
fn build(name: &str, force: bool, options: &Bound<PyDict>) -> PyResult<()> {
    Call::new(options)?.run(options.py(), false, |Call { solver, .. }| {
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
