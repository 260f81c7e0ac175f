//! `tilebase check`

use std::{ffi::OsString, fmt::Write};

use super::{
    exit::Exit,
    options::{Machine, Solving},
    question::{Question, join, print_record},
    terminal,
    terminal::{counted, print},
};
use crate::{
    error::Result,
    notation::{
        reply::ReplyReader,
        spelling::{Notation, Style},
    },
    puzzle::outcome::{Answer, Status},
    records::record::{Encoding, Field, Record, RecordWriter},
    solver::review::{Review, Verdict},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase check 243156780 luuldrdr
  tilebase check --json '2 4 3/1 5 6/7 8 0' 'left, up, up'
  tilebase check 123456870 unsolvable")]
pub(super) struct Arguments {
    /// The board as one argument, so in quotes if it has spaces, or - for standard input
    board: OsString,
    /// Letters, words, run lengths, tile numbers, or the word `unsolvable`
    #[arg(required = true, allow_negative_numbers = true)]
    moves: Vec<OsString>,
    /// Print one JSON object instead of a report
    #[arg(long)]
    json: bool,
    /// The fields to print [default: status,distance,moves,verdict,excess,illegal_step,mistake_step]
    #[arg(long, value_delimiter = ',')]
    fields: Vec<Field>,
    #[command(flatten)]
    solving: Solving,
}

/// What to say of answers that are right under the opposite convention.
pub(super) fn suggest_opposite(style: Style) -> &'static str {
    if style.notation == Notation::Tile {
        "if the moves name where the blank goes: try --notation blank"
    } else {
        "if the moves name where the tile goes: try --notation tile"
    }
}

impl Arguments {
    pub fn run(self, machine: &Machine) -> Result<Exit> {
        let (solver, syntax, style) = self.solving.prepare(machine)?;
        let fields = Field::choose(&self.fields, true)?;
        let (wants, encoding) = (Field::wants(&fields), if self.json { Encoding::Json } else { Encoding::Text });
        let writer = (self.json || !self.fields.is_empty()).then_some(RecordWriter { fields, style, encoding });
        let question = Question::read(&[self.board], &solver, &syntax, writer.as_ref())?;
        let (written, query) = (&question.written, solver.query(&question.target));
        let answer = query.answer(&written.board, wants)?;
        let review = query.review(
            &written.board,
            answer.status,
            ReplyReader::default().read(&join(&self.moves, b' '), written, style.notation),
        )?;

        let hint = match answer.status {
            _ if review.solves_if_opposite => Some(format!("the answer solves the board {}", suggest_opposite(style))),
            Status::Unsolvable if !review.verdict.is_right() => {
                question.other_goals().map(|others| format!("the board is unsolvable for this goal; {others}"))
            }
            _ => None,
        };
        if let Some(writer) = &writer {
            print_record(writer, &Record { review: Some(review), ..question.record(&answer) })?;
            hint.inspect(|hint| terminal::say(hint));
        } else {
            let mut report = format!("{}: {}\n", review.verdict, explain(&review, &answer));
            let lines = [
                ("hint", hint),
                (
                    "mistake",
                    review
                        .mistake_step
                        .filter(|_| answer.status != Status::Unsolvable)
                        .map(|step| format!("move {step} is the first on no shortest solution")),
                ),
                ("remaining", review.remaining.filter(|&left| left > 0).map(|left| counted(left, "move"))),
                ("shortest", (!answer.moves.is_empty()).then(|| style.path_text(written, &answer.moves))),
            ];
            for (label, line) in lines {
                line.inspect(|line| _ = writeln!(report, "{label:10}{line}"));
            }
            print(report + &question.footer(&solver.goal, style))?;
        }
        Ok(if review.verdict.is_right() { Exit::Done } else { Exit::No })
    }
}

fn explain(review: &Review, answer: &Answer) -> String {
    let shortest = answer.status.distance().map(|distance| counted(distance, "move"));
    match (review.verdict, shortest) {
        (Verdict::Optimal, Some(shortest)) => format!("it solves the board in {shortest}"),
        (Verdict::Optimal, None) => "the board is unsolvable".into(),
        (Verdict::Longer, shortest) => format!(
            "it solves the board, but {} would do: {} too many",
            shortest.unwrap_or_default(),
            review.excess.unwrap_or(0)
        ),
        (Verdict::Solves, _) => "it solves the board; the fewest moves are not known".into(),
        (Verdict::Incomplete, _) if answer.status == Status::Unsolvable => {
            "the moves are legal, but the board is unsolvable".into()
        }
        (Verdict::Incomplete, _) => "the moves are legal, but do not end at the goal".into(),
        (Verdict::Illegal, _) => format!("move {} cannot be made", review.illegal_step.unwrap_or(0)),
        (Verdict::Wrong, _) => "the board is solvable".into(),
        (Verdict::Unreadable, _) => {
            "write directions (lur, `left up`, L2U), tile numbers, shifts (L1 D3), or `unsolvable`".into()
        }
    }
}
