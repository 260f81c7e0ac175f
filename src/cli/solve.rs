//! `tilebase solve`

use std::{ffi::OsString, path::PathBuf};

use super::{
    exit::Exit,
    options,
    options::Setup,
    question::{Question, print_record},
    terminal,
    terminal::{counted, print},
};
use crate::{
    error::{Error, Result},
    fields::Field,
    notation::{
        picture,
        picture::{svg::svg, terminal::side_by_side},
    },
    platform::output_file::OutputFile,
    puzzle::outcome::{Distance, Wants},
    records::writer::{Encoding, RecordWriter},
    settings::Topic,
    solver::query::why_unanswered,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase solve 2 3 4 1 5 x 7 6 8
  tilebase solve --goal snail --steps 134/802/765
  tilebase solve --json 'OOOO0 RRRR1 OOOO0 / OOOO0 OOOO0 OOOO0 / OOOO0 RRRR0 OOOO0'")]
#[command(args = options::arguments(Topic::Moves))]
pub(super) struct Arguments {
    /// The board, in any usual form [default: standard input]
    board: Vec<OsString>,
    /// Print one JSON object instead of a report
    #[arg(long)]
    json: bool,
    /// The fields to print, joined by commas [default: status,distance,moves]
    #[arg(long, value_delimiter = ',')]
    fields: Vec<Field>,
    /// Print every shortest solution, one a line, in move order
    #[arg(long, conflicts_with_all = ["json", "fields", "steps"])]
    all: bool,
    /// Draw the board after each move
    #[arg(long, conflicts_with_all = ["json", "fields"])]
    steps: bool,
    /// Write the same as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, Setup { solver, syntax, style }: Setup) -> Result<Exit> {
        let fields = Field::choose(&self.fields, false)?;
        let wants = Wants { moves: self.svg.is_some() || fields.contains(&Field::Moves), ..Field::wants(&fields) };
        let encoding = if self.json { Encoding::Json } else { Encoding::Text };
        let writer = (self.json || !self.fields.is_empty()).then_some(RecordWriter { fields, style, encoding });
        let question = Question::read(&self.board, &solver, &syntax, writer.as_ref())?;
        let (written, query) = (&question.written, solver.query(&question.plan));
        // Find out before the search whether the picture can be written.
        let create = |path| OutputFile::create(path).map(|file| (file, path)).map_err(Error::file("write", path));
        let picture_file = self.svg.as_deref().map(create).transpose()?;
        let outcome = query.answer(&written.board, wants)?;

        if let Some(writer) = &writer {
            print_record(writer, &question.record(&outcome))?;
        }
        let is_report = writer.is_none() && !self.all;
        why_unanswered(&outcome, &written.board).map_or(Ok(()), Err)?;
        let Some(distance) = outcome.distance().map(Distance::moves) else {
            let verdict = question
                .other_goals()
                .map_or("unsolvable".into(), |others| format!("unsolvable for this goal; {others}"));
            if is_report {
                print(format!("{verdict}\n{}", question.footer(&solver, style)))?;
            } else if self.all || question.other_goals().is_some() {
                terminal::say(&verdict);
            }
            return Ok(Exit::No);
        };
        let moves = outcome.moves().unwrap_or_default();
        let frames = || picture::frames(written, moves, style);
        if let Some((mut file, path)) = picture_file {
            file.write_all(svg(&frames()).as_bytes())
                .and_then(|()| file.commit())
                .map_err(Error::file("write", path))?;
        }
        if is_report {
            let solution =
                if distance == 0 { " (it is solved)".into() } else { format!(": {}", style.path_text(written, moves)) };
            let steps = if self.steps { side_by_side(&frames(), terminal::has_colour()) } else { String::new() };
            print(format!(
                "solvable in {}{solution}\n{}{steps}",
                counted(distance, "move"),
                question.footer(&solver, style)
            ))?;
        }
        if self.all {
            query.solutions(&written.board, &mut Vec::new(), &mut |moves| {
                print(style.path_text(written, moves) + "\n")
            })?;
        }
        Ok(Exit::Done)
    }
}
