//! `tilebase_solver`, and the boards that it draws.

use std::ffi::{CString, c_char};

use super::boundary::{Code, Failure, Out, Text, Texts, as_option, guard, make, note, pointer_to, required, to_c};
use crate::{
    Tables,
    error::{Result, bad_request},
    escape::quote,
    notation::{
        framing::single::Single,
        spelling::Style,
        syntax::{ParsedBoard, Syntax},
    },
    platform::{control::Cancel, room},
    session::settings::{Draft, SETTINGS, Settings, read_distances},
    solver::{handle, sample::request::Sample},
};

#[derive(Clone)]
pub(super) struct Solver {
    pub solver: handle::Solver,
    /// The same solver without its token, for games.
    pub uncancelled: handle::Solver,
    pub style: Style,
    syntax: Syntax,
}

impl Solver {
    /// As the command reads one board from standard input.
    pub fn read(&self, board: Text) -> Result<ParsedBoard, Failure> {
        let (parsed, warnings) = Single::read_with_warnings(&board.read("the board")?, &self.syntax, as_option)?;
        note(warnings);
        Ok(parsed)
    }
}

fn read_options(words: &[String]) -> Result<Settings> {
    let (pairs, rest) = words.as_chunks();
    if let [name] = rest {
        return Err(bad_request!("the option {} has no value", quote(name)));
    }
    let mut draft = Draft::default();
    for [name, text] in pairs {
        let setting = SETTINGS.iter().find(|setting| setting.name == name);
        setting
            .ok_or_else(|| bad_request!("there is no option {}", quote(name)))?
            .set_from_text(&mut draft, name, text)?;
    }
    draft.finish()
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_solver_new(options: Texts, solver: Out<Option<Box<Solver>>>) -> Code {
    make(solver, || {
        let Settings { mut options, syntax, style, .. } = read_options(&options.read())?;
        // A game may have no folder of its own, and should write to none unasked.
        if !matches!(options.tables, Tables::Folder(_)) {
            options.tables = Tables::InMemory;
        }
        let solver = handle::Solver::new(options);
        Ok(Solver { uncancelled: solver.clone(), solver, style, syntax })
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_solver_with_cancel(
    solver: Option<&Solver>,
    cancel: Option<&Cancel>,
    cancellable: Out<Option<Box<Solver>>>,
) -> Code {
    make(cancellable, || {
        let own = required(solver, "the solver")?;
        Ok(Solver { solver: own.solver.with_cancel(required(cancel, "the token")?), ..own.clone() })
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
        let Solver { solver, syntax, .. } = required(solver, "the solver")?;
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
