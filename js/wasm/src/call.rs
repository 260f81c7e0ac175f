//! What every call from JavaScript goes through: its options, the solver kept between calls, and what is said
//! meanwhile.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{Failure, as_option, read_options};
use tilebase::{
    Error, Event, Solver,
    internal::{Question, Session},
};

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn building(table: &str, share: f64);
    fn searching(lower: u32);
    /// A warning is about something that was guessed, and is heard even if nobody asks.
    fn note(text: &str, is_warning: bool);
}

thread_local! {
    /// The last call's. It has the tables, and the plans too if the goal is still the same.
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::default().with_events(|event| match event {
        Event::Warning(warning) => note(warning, true),
        Event::Building { table, share, .. } => building(table, share),
        Event::Searching { lower, .. } => searching(lower),
        _ => {}
    }));
}

pub(crate) fn open(options: &[String]) -> Result<Session, Failure> {
    let settings = read_options(options)?;
    let session = SOLVER.with_borrow(|last| Session::sharing(last, settings, as_option));
    SOLVER.set(session.solver.clone());
    Ok(session)
}

pub(crate) fn read(session: &Session, text: &str) -> Result<Question, Error> {
    let (question, warnings) = session.read(text)?;
    warnings.iter().for_each(|warning| note(warning, true));
    Ok(question)
}

pub(crate) fn advise(advice: Option<String>) {
    if let Some(advice) = advice {
        note(&advice, false);
    }
}
