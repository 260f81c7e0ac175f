//! One board from the arguments or standard input, as `solve` and `check` take it, and the parts of their reports
//! that are the same.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    path::Path,
};

use encoding_rs::Encoding;

use super::terminal;
use crate::{
    batch::{
        input::{single::read_single, source::Source},
        output::writer::RecordWriter,
    },
    error::{Error, Result},
    notation::{
        framing::flaw::FramingFlaw,
        notations::Notation,
        parse::NAMED_GOALS,
        reader::scan::BoardReader,
        syntax::{ParsedBoard, Syntax},
    },
    puzzle::{
        invalid::{Flaw, InvalidBoard},
        metric::Metric,
    },
    session::{
        door::{Question, Session},
        fields::Record,
    },
};

/// An invalid board is an error, which `writer` first prints as a record.
pub(super) fn read_question(
    words: &[OsString],
    encoding: &'static Encoding,
    session: &Session,
    writer: Option<&RecordWriter>,
) -> Result<Question> {
    let (written, line) = if words.is_empty() || words == ["-"] {
        read_input(encoding, &session.syntax)?
    } else {
        (read_words(words, &session.syntax), None)
    };
    match written.and_then(|written| session.question(written)) {
        Ok(question) => {
            session.guess(&question).inspect(|note| terminal::say(note));
            Ok(Question { line, ..question })
        }
        Err(error) => {
            if let Some(writer) = writer {
                let file = line.map(|_| "-");
                let record =
                    Record { board: Err(&error), outcome: None, target: None, review: None, play: None, file, line };
                print_record(writer, &record)?;
            }
            let place = line.map_or("invalid board".into(), |line| format!("<stdin>:{line}"));
            Err(Error::InvalidBoard(error.at(place)))
        }
    }
}

/// The report's last lines: what was understood.
pub(super) fn footer(Session { solver, style, .. }: &Session, question: &Question) -> String {
    let name = NAMED_GOALS
        .iter()
        .find(|(_, named)| named == solver.goal() && question.written.board.slide().is_some())
        .map_or(String::new(), |(name, _)| format!(" ({name})"));
    let notation = match style.notation {
        Notation::Lines => "lines (a row and its steps left, or a column and its steps up)",
        Notation::Loopover => "loopover (the steps right or down, and the row or column from 0)",
        _ if question.written.board.slide().is_none() => "a direction, then the row or column from 1",
        _ if question.written.has_pushes() => "a tile, then the way that it goes",
        Notation::Blank => "blank (where the blank goes)",
        Notation::Tile => "tile (where the tile goes)",
        Notation::Numbers => "numbers (which tile goes)",
    };
    let metric = if style.metric == Metric::Multi { "metric    multi (a run of steps is one move)\n" } else { "" };
    format!(
        "board     {}\ngoal      {}{name}\nnotation  {notation}\n{metric}",
        question.written.board, question.plan.target
    )
}

pub(super) fn print_record(writer: &RecordWriter, record: &Record) -> Result<()> {
    let mut line = Vec::new();
    writer.write_line(&mut line, record);
    terminal::print(line)
}

pub(super) fn join(words: &[OsString], separator: u8) -> Vec<u8> {
    words.iter().map(|word| word.as_encoded_bytes()).collect::<Vec<_>>().join(&separator)
}

fn read_words(words: &[OsString], syntax: &Syntax) -> Result<ParsedBoard, InvalidBoard> {
    // Arguments that each hold several cells are rows.
    let are_rows = words.iter().all(|word| word.as_encoded_bytes().trim_ascii().contains(&b' '));
    let mut reader = BoardReader::new(syntax);
    reader.read(&join(words, if are_rows { b'\n' } else { b' ' })).map_err(|error| match words {
        [path] if Path::new(path).is_file() => FileName.into(),
        [_, _, ..] if words.iter().all(|word| reader.read(word.as_encoded_bytes()).is_ok()) => {
            FramingFlaw::Several { has_goal: syntax.has_goal }.into()
        }
        _ => error,
    })
}

fn read_input(
    encoding: &'static Encoding,
    syntax: &Syntax,
) -> Result<(Result<ParsedBoard, InvalidBoard>, Option<u64>)> {
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        terminal::say("type a board, such as 2 3 4 1 5 x 7 6 8");
    }
    let (single, notes) = read_single(Source::open(Path::new("-"), encoding)?, syntax, is_typed)?;
    notes.iter().for_each(|note| terminal::say_as_is(note));
    Ok((single.board, Some(single.line)))
}

#[derive(Debug, thiserror::Error)]
#[error("that is a file: give it to `tilebase batch`, or as standard input")]
struct FileName;

impl Flaw for FileName {}
