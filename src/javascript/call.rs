//! What every call from JavaScript goes through: its options, the solver kept between calls, and what is said
//! meanwhile.

use std::{cell::RefCell, sync::Arc};

use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::{Failure, as_option, read_options};
use crate::{
    error::Result,
    notation::{
        framing::single::Single,
        spelling::Style,
        syntax::{ParsedBoard, Syntax},
    },
    platform::event::Event,
    session::settings::Settings,
    solver::{handle::Solver, plan::Plan},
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
        Event::Building { table, share } => building(table, share),
        Event::Searching { lower } => searching(lower),
        _ => {}
    }));
}

pub(super) struct Call {
    pub solver: Solver,
    pub syntax: Syntax,
    pub style: Style,
}

impl Call {
    pub fn new(options: &[String]) -> Result<Call, Failure> {
        let Settings { options, syntax, style, .. } = read_options(options)?;
        let solver = SOLVER.with_borrow(|last| last.with_options(&options));
        SOLVER.set(solver.clone());
        Ok(Call { solver, syntax, style })
    }

    /// As the command reads one board from standard input.
    pub fn read(&self, text: &str) -> Result<(ParsedBoard, Arc<Plan>)> {
        let (parsed, warnings) = Single::read_with_warnings(text, &self.syntax, as_option)?;
        let plan = self.solver.plan(&parsed.board)?;
        warnings.iter().for_each(|warning| note(warning, true));
        Ok((parsed, plan))
    }
}

pub(super) fn advise(advice: Option<String>) {
    if let Some(advice) = advice {
        note(&advice, false);
    }
}
