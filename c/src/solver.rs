//! `tilebase_solver`, and the boards that it draws.

use std::ffi::c_char;

use crate::boundary::{Code, Failure, Out, Text, Texts, as_option, guard, make, note, required};
use tilebase::{
    Cancel, Error, Tables,
    internal::{Question, SETTINGS, Sample, Session, Settings, SettingsBuilder, quote, read_distances},
};

#[derive(Clone)]
pub(crate) struct Solver {
    pub session: Session,
    /// The same solver without its token, for games.
    pub uncancelled: tilebase::Solver,
}

impl Solver {
    pub fn read(&self, board: Text) -> Result<Question, Failure> {
        let (question, warnings) = self.session.read(&board.read("the board")?)?;
        note(warnings);
        Ok(question)
    }
}

fn read_options(words: &[String]) -> Result<Settings, Error> {
    let (pairs, rest) = words.as_chunks();
    if let [name] = rest {
        return Err(Error::BadRequest(format!("the option {} has no value", quote(name))));
    }
    let mut builder = SettingsBuilder::default();
    for [name, text] in pairs {
        let setting = SETTINGS.iter().find(|setting| setting.name == name);
        setting.ok_or_else(|| Error::BadRequest(format!("there is no option {}", quote(name))))?.set_from_text(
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
        let session = Session::new(settings, as_option, tilebase::Solver::new);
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
const AT_MOST: u32 = 8;

/// `tilebase_boards`
struct Boards {
    /// Each board, and then a zero byte.
    texts: Vec<u8>,
    starts: Vec<usize>,
}

impl Boards {
    fn new(lines: String) -> Boards {
        let mut texts = lines.into_bytes();
        let mut starts = Vec::new();
        let mut start = 0;
        for line in texts.split_inclusive_mut(|&byte| byte == b'\n') {
            line[line.len() - 1] = 0;
            starts.push(start);
            start += line.len();
        }
        Boards { texts, starts }
    }
}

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
        let session = &required(solver, "the solver")?.session;
        if flags & !(UNSOLVABLE | EACH | REPEATS | AT_MOST) != 0 {
            return Err(Error::BadRequest(format!(
                "there is no flag {}",
                flags & !(UNSOLVABLE | EACH | REPEATS | AT_MOST)
            ))
            .into());
        }
        let sample = Sample {
            distance: distance.optional().as_deref().map(read_distances).transpose()?,
            unsolvable: flags & UNSOLVABLE != 0,
            each: flags & EACH != 0,
            repeats: flags & REPEATS != 0,
            at_most: flags & AT_MOST != 0,
            count: Some(count as u64),
            seed,
            ..Sample::default()
        };
        let lines = session.draw_lines(sample)?;
        Ok(Boards::new(lines))
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_boards_get(boards: Option<&Boards>, place: usize, board: Out<*const c_char>) -> Code {
    guard(|| {
        let Boards { texts, starts } = required(boards, "the list of boards")?;
        let text = starts.get(place).map_or(std::ptr::null(), |&start| texts[start..].as_ptr().cast());
        required(board, "the board's place")?.write(text);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn tilebase_boards_free(_: Option<Box<Boards>>) {}
