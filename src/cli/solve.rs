//! `tilebase solve`

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use super::{
    by_hand::list_moves,
    exit::Exit,
    options,
    question::{footer, print_record, read_question},
    terminal::{self, counted, print},
};
use crate::{
    batch::{
        output::writer::{Encoding, RecordWriter},
        request::as_flag,
    },
    error::{Error, Result, bad_request},
    notation::{
        picture,
        picture::{svg::Strip, terminal::side_by_side},
    },
    platform::output_file::OutputFile,
    puzzle::{
        outcome::{Distance, Outcome, Wants},
        size::Size,
    },
    session::{advice::on_far_board, door::Session, fields::Field, settings::Topic},
    solver::query::why_unanswered,
};

/// A picture of this many takes about 250 MB.
const MOST_CELLS_DRAWN: u64 = 2_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase solve 2 3 4 1 5 x 7 6 8
  tilebase solve --goal snail --steps 134/802/765
  tilebase solve --goal home '1 2 3/4 5 6/8 0 9'
  tilebase solve --puzzle shift BCA/DEF/GHI
  tilebase solve --json 'OOOO0 RRRR1 OOOO0 / OOOO0 OOOO0 OOOO0 / OOOO0 RRRR0 OOOO0'")]
#[command(args = options::arguments(Topic::Moves), arg = options::checkpoint())]
pub(super) struct Arguments {
    /// The board, in any usual form [default: standard input]
    board: Vec<OsString>,
    /// Print one JSON object instead of a report
    #[arg(long)]
    json: bool,
    /// The fields to print, joined by commas [default: status,distance,moves]
    #[arg(long, value_delimiter = ',', value_parser = options::fields_without_reply())]
    fields: Vec<Field>,
    /// Print every shortest solution, one a line, in move order
    #[arg(long, conflicts_with_all = ["json", "fields", "steps"])]
    all: bool,
    /// Draw the board after each move
    #[arg(long, conflicts_with_all = ["json", "fields"])]
    steps: bool,
    /// Draw the board after each move in an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    input: options::InputOptions,
}

impl Arguments {
    pub fn run(self, session: Session) -> Result<Exit> {
        let Session { style, expects_far_boards, .. } = session;
        let fields = Field::choose(&self.fields, false)?;
        let mut wants = Field::wants(&fields);
        let expects_far_boards = (expects_far_boards || wants.route) && !self.all;
        let encoding = if self.json { Encoding::Json } else { Encoding::Text };
        let writer = (self.json || !self.fields.is_empty()).then_some(RecordWriter { fields, style, encoding });
        let is_report = writer.is_none() && !self.all;
        if is_report || self.svg.is_some() {
            wants = wants | Wants::ROUTE | Wants::LOWER;
        }
        let question = read_question(&self.board, self.input.encoding, &session, writer.as_ref())?;
        let written = &question.written;
        // Find out before the search whether the picture can be written.
        let create = |path| OutputFile::create(path).map(|file| (file, path)).map_err(Error::file("write", path));
        let picture_file = self.svg.as_deref().map(create).transpose()?;
        let answered = session.solve(&question, wants)?;
        let outcome = &answered.outcome;
        if self.svg.is_some() {
            ensure_fit_to_draw(outcome, written.board.size())?;
        }

        if let Some(writer) = &writer {
            print_record(writer, &question.record(&answered))?;
        }
        if *outcome == Outcome::Unsolvable {
            let advice = session.advice(&question, &answered);
            let verdict = advice.as_deref().unwrap_or("unsolvable");
            if is_report {
                print(format!("{verdict}\n{}", footer(&session, &question)))?;
            } else if self.all || advice.is_some() {
                terminal::say(verdict);
            }
            return Ok(Exit::No);
        }
        if let Some(route) = outcome.route() {
            let frames = || picture::frames(written, route, style);
            let caveat = caveat(outcome);
            if let Some((file, path)) = picture_file {
                write_svg(file, &Strip { frames: &frames(), heading: caveat.as_deref() })
                    .map_err(Error::file("write", path))?;
            }
            if is_report {
                let length = counted(outcome.upper().unwrap_or(0), "move");
                let moves = style.path_text(written, route);
                let opening = match caveat {
                    Some(caveat) => format!("{caveat}\nroute     {moves}"),
                    None if route.is_empty() => format!("solvable in {length} (it is solved)"),
                    None => format!("solvable in {length}: {moves}"),
                };
                let steps = if self.steps { side_by_side(&frames(), terminal::has_colour()) } else { String::new() };
                let by_hand = list_moves(written, route, style);
                print(format!("{opening}\n{by_hand}{}{steps}", footer(&session, &question)))?;
            }
        }
        let has_said_nothing = is_report && outcome.route().is_none();
        if let Some(why) = why_unanswered(outcome, &written.board).filter(|_| !expects_far_boards || has_said_nothing) {
            terminal::say(&match (is_report && outcome.route().is_some(), &why) {
                (false, _) => on_far_board(&why, as_flag),
                _ if outcome.lower().map(Distance::moves) == outcome.upper() => why.explain(as_flag),
                (true, Error::Timeout) => "the time limit ran out, so the route is not proven shortest".into(),
                (true, _) => "the board is too far to search, so the route is not proven shortest".into(),
            });
            return Ok(Exit::BadInput);
        }
        if self.all {
            session.solver.query(&question.plan).solutions(&written.board, &mut Vec::new(), &mut |moves| {
                print(style.path_text(written, moves) + "\n")
            })?;
        }
        Ok(Exit::Done)
    }
}

/// What is known of a board that has a route, but not the first shortest one.
fn caveat(outcome: &Outcome) -> Option<String> {
    let lower = outcome.lower().filter(|_| outcome.moves().is_none())?.moves();
    let upper = outcome.upper()?;
    Some(if lower == upper {
        format!("solvable in {}; the route is a shortest one, though perhaps not the first", counted(upper, "move"))
    } else {
        format!("solvable in {lower} to {upper} moves; the route takes {upper}, and is not proven shortest")
    })
}

fn ensure_fit_to_draw(outcome: &Outcome, size: Size) -> Result<()> {
    let boards = u64::from(outcome.upper().unwrap_or(0)) + 1;
    if boards * size.cells() as u64 > MOST_CELLS_DRAWN {
        return Err(bad_request!(
            "the picture would have {boards} boards of {} cells, and the limit is 2,000,000 cells in all",
            size.cells()
        ));
    }
    Ok(())
}

/// A long route on a large board makes a picture of many megabytes, so it is not put together in memory.
fn write_svg(mut file: OutputFile, strip: &Strip) -> io::Result<()> {
    let mut buffer = BufWriter::new(&mut file);
    write!(buffer, "{strip}")?;
    buffer.into_inner()?;
    file.commit()
}
