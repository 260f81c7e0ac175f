//! `tilebase_solver`, and the boards that it draws.

use std::ffi::{CString, c_char};

use super::boundary::{Code, Failure, Out, Text, Texts, as_option, guard, make, note, pointer_to, required, to_c};
use crate::{
    Tables,
    error::{Result, bad_request},
    escape::quote,
    platform::{control::Cancel, room},
    session::{
        door::{Question, Session},
        settings::{SETTINGS, Settings, SettingsBuilder, read_distances},
    },
    solver::{handle, sample::request::Sample},
};

#[derive(Clone)]
pub(super) struct Solver {
    pub session: Session,
    /// The same solver without its token, for games.
    pub uncancelled: handle::Solver,
}

impl Solver {
    pub fn read(&self, board: Text) -> Result<Question, Failure> {
        let (question, warnings) = self.session.read(&board.read("the board")?)?;
        note(warnings);
        Ok(question)
    }
}

fn read_options(words: &[String]) -> Result<Settings> {
    let (pairs, rest) = words.as_chunks();
    if let [name] = rest {
        return Err(bad_request!("the option {} has no value", quote(name)));
    }
    let mut builder = SettingsBuilder::default();
    for [name, text] in pairs {
        let setting = SETTINGS.iter().find(|setting| setting.name == name);
        setting.ok_or_else(|| bad_request!("there is no option {}", quote(name)))?.set_from_text(
            &mut builder,
            name,
            text,
        )?;
    }
    builder.finish()
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_solver_new(options: Texts, solver: Out<Option<Box<Solver>>>) -> Code {
    make(solver, || {
        let mut settings = read_options(&options.read())?;
        // A game may have no folder of its own, and should write to none unasked.
        if !matches!(settings.options.tables, Tables::Folder(_)) {
            settings.options.tables = Tables::InMemory;
        }
        let session = Session::new(settings, as_option, handle::Solver::new);
        Ok(Solver { uncancelled: session.solver.clone(), session })
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_solver_with_cancel(
    solver: Option<&Solver>,
    cancel: Option<&Cancel>,
    cancellable: Out<Option<Box<Solver>>>,
) -> Code {
    make(cancellable, || {
        let mut own = required(solver, "the solver")?.clone();
        own.session.solver = own.session.solver.with_cancel(required(cancel, "the token")?);
        Ok(own)
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_solver_free(_: Option<Box<Solver>>) {}

/// The flags of `tilebase_sample`.
const UNSOLVABLE: u32 = 1;
const EACH: u32 = 2;
const REPEATS: u32 = 4;

struct Boards(Vec<CString>);

#[unsafe(no_mangle)]
extern "C" fn tilebase_sample(
    solver: Option<&Solver>,
    count: usize,
    distance: Text,
    flags: u32,
    seed: u64,
    boards: Out<Option<Box<Boards>>>,
) -> Code {
    make(boards, || {
        let Session { solver, syntax, .. } = &required(solver, "the solver")?.session;
        if flags & !(UNSOLVABLE | EACH | REPEATS) != 0 {
            return Err(bad_request!("there is no flag {}", flags & !(UNSOLVABLE | EACH | REPEATS)).into());
        }
        let sample = Sample {
            size: syntax.size,
            has_symbols: false,
            distance: distance.optional().as_deref().map(read_distances).transpose()?,
            unsolvable: flags & UNSOLVABLE != 0,
            each: flags & EACH != 0,
            repeats: flags & REPEATS != 0,
            count: Some(count as u64),
            seed,
        };
        let mut drawn = Vec::new();
        solver.draw(&sample, &mut |board| {
            drawn.try_reserve(1).map_err(|error| room::no_memory("hold the boards".into(), error))?;
            drawn.push(to_c(board.to_string()));
            Ok(())
        })?;
        Ok(Boards(drawn))
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_boards_get(boards: Option<&Boards>, place: usize, board: Out<*const c_char>) -> Code {
    guard(|| {
        let text = pointer_to(required(boards, "the list of boards")?.0.get(place));
        required(board, "the board's place")?.write(text);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_boards_free(_: Option<Box<Boards>>) {}
