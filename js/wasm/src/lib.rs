//! The WebAssembly module behind the JavaScript package. It converts values and errors; `js/src` has the interface, and
//! runs this in a worker.

#![cfg(target_arch = "wasm32")]

mod call;
mod convert;
mod game;
mod host;

use convert::{Failure, read_fields, to_object};
use js_sys::Object;
use wasm_bindgen::prelude::wasm_bindgen;

use tilebase::{
    Error,
    internal::{Answered, Field, Question, Sample, Session, read_distances},
};

#[wasm_bindgen(start)]
fn start() {
    host::install();
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// `options` are names, each followed by its value as text.
#[wasm_bindgen]
pub fn solve(board: &str, fields: Vec<String>, options: Vec<String>) -> Result<Object, Failure> {
    let session = call::open(&options)?;
    let fields = read_fields(&fields, false)?;
    let question = call::read(&session, board)?;
    let answered = session.solve(&question, Field::wants(&fields))?;
    Ok(report(&session, &question, &answered, &fields))
}

/// As `solve`, with a reply to judge. A missing reply is unreadable.
#[wasm_bindgen]
pub fn check(board: &str, reply: Option<String>, fields: Vec<String>, options: Vec<String>) -> Result<Object, Failure> {
    let session = call::open(&options)?;
    let fields = read_fields(&fields, true)?;
    let question = call::read(&session, board)?;
    let answered = session.check(&question, reply.as_deref().map(str::as_bytes), Field::wants(&fields))?;
    Ok(report(&session, &question, &answered, &fields))
}

fn report(session: &Session, question: &Question, answered: &Answered, fields: &[Field]) -> Object {
    call::advise(session.advice(question, answered));
    to_object(session, question, answered, fields)
}

/// The boards as the command prints them. With no `count`, it lists them all.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "each is an option of the call")]
pub fn sample(
    count: Option<u32>,
    distance: Option<String>,
    unsolvable: bool,
    each: bool,
    repeats: bool,
    at_most: bool,
    seed: &str,
    options: Vec<String>,
) -> Result<String, Failure> {
    let session = call::open(&options)?;
    let sample = Sample {
        distance: distance.as_deref().map(read_distances).transpose()?,
        unsolvable,
        each,
        repeats,
        at_most,
        count: count.map(u64::from),
        seed: seed
            .parse()
            .map_err(|_| Error::BadRequest(format!("a seed is a whole number from 0 to {}", u64::MAX)))?,
        ..Sample::default()
    };
    Ok(session.draw_lines(sample)?)
}
