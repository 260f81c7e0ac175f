//! The WebAssembly module behind the JavaScript package. It converts values and errors; `js/src` has the interface, and
//! runs this in a worker.

mod call;
mod convert;
mod game;

use call::Call;
use convert::{Failure, as_option, read_fields, to_object};
use js_sys::Object;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    error::{Result, bad_request},
    platform::room,
    session::{
        fields::Field,
        question::{Answered, Question},
        settings::read_distances,
    },
    solver::sample::request::Sample,
};

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// `options` are names, each followed by its value as text.
#[wasm_bindgen]
pub fn solve(board: &str, fields: Vec<String>, options: Vec<String>) -> Result<Object, Failure> {
    let call = Call::new(&options)?;
    let fields = read_fields(&fields, false)?;
    answer(&call, board, &fields, |question| question.solve())
}

#[wasm_bindgen]
pub fn check(board: &str, reply: Option<String>, fields: Vec<String>, options: Vec<String>) -> Result<Object, Failure> {
    let call = Call::new(&options)?;
    let fields = read_fields(&fields, true)?;
    answer(&call, board, &fields, |question| question.check(reply.as_deref().map(str::as_bytes)))
}

fn answer(
    call: &Call,
    board: &str,
    fields: &[Field],
    ask: impl FnOnce(Question) -> Result<Answered>,
) -> Result<Object, Failure> {
    let (board, plan) = &call.read(board)?;
    let mut answered =
        ask(Question { solver: &call.solver, plan, board, fields, style: call.style, spell: as_option })?;
    call::advise(answered.advice.take());
    Ok(to_object(fields, &answered.record(), call.style))
}

/// The boards as the command prints them. With no `count`, it lists them all.
#[wasm_bindgen]
pub fn sample(
    count: Option<u32>,
    distance: Option<String>,
    unsolvable: bool,
    each: bool,
    repeats: bool,
    seed: &str,
    options: Vec<String>,
) -> Result<String, Failure> {
    let call = Call::new(&options)?;
    let sample = Sample {
        size: call.syntax.size,
        has_symbols: false,
        distance: distance.as_deref().map(read_distances).transpose()?,
        unsolvable,
        each,
        repeats,
        count: count.map(u64::from),
        seed: seed.parse().map_err(|_| bad_request!("a seed is a whole number from 0 to {}", u64::MAX))?,
    };
    let mut lines = String::new();
    call.solver.draw(&sample, &mut |board| {
        let line = format!("{board}\n");
        lines.try_reserve(line.len()).map_err(|error| room::no_memory("hold the boards".into(), error))?;
        lines.push_str(&line);
        Ok(())
    })?;
    Ok(lines)
}
