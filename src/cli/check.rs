//! `tilebase check`

use std::{ffi::OsString, fmt::Write};

use super::{
    exit::Exit,
    options,
    question::{footer, join, print_record, read_question},
    terminal::{self, counted, print},
};
use crate::{
    batch::output::writer::{Encoding, RecordWriter},
    error::Result,
    notation::{spelling::Style, syntax::ParsedBoard},
    puzzle::{
        detour::Shortening,
        moves::Move,
        outcome::{Outcome, Status},
        verdict::{Review, Verdict},
    },
    session::{
        door::{Answered, Session},
        fields::Field,
        settings::Topic,
    },
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase check 243156780 luuldrdr
  tilebase check --json '2 4 3/1 5 6/7 8 0' 'left, up, up'
  tilebase check 123456870 unsolvable")]
#[command(args = options::arguments(Topic::Replies))]
pub(super) struct Arguments {
    /// The board as one argument, so in quotes if it has spaces, or - for standard input
    board: OsString,
    /// Letters, words, run lengths, tile numbers, or the word `unsolvable`
    #[arg(required = true)]
    moves: Vec<OsString>,
    /// Print one JSON object instead of a report
    #[arg(long)]
    json: bool,
    /// The fields to print [default: status,distance,moves,verdict,excess,illegal_step,mistake_step]
    #[arg(long, value_delimiter = ',')]
    fields: Vec<Field>,
    #[command(flatten)]
    input: options::InputOptions,
}

impl Arguments {
    pub fn run(self, session: Session) -> Result<Exit> {
        let style = session.style;
        let fields = Field::choose(&self.fields, true)?;
        let wants = Field::wants(&fields);
        let encoding = if self.json { Encoding::Json } else { Encoding::Text };
        let writer = (self.json || !self.fields.is_empty()).then_some(RecordWriter { fields, style, encoding });
        let question = read_question(&[self.board], self.input.encoding, &session, writer.as_ref())?;
        let written = &question.written;
        let reply = join(&self.moves, b' ');
        let answered = session.check(&question, Some(&reply), wants)?;
        let hint = session.advice(&question, &answered);
        let Answered { outcome, play, .. } = &answered;
        let review = answered.review.as_ref().expect("there is a reply");
        if let Some(writer) = &writer {
            print_record(writer, &question.record(&answered))?;
            hint.inspect(|hint| terminal::say(hint));
        } else {
            let mut report = format!("{}: {}\n", review.verdict, explain(review, outcome));
            let lines = [
                ("hint", hint),
                (
                    "mistake",
                    review
                        .mistake_step
                        .filter(|_| outcome.status() != Status::Unsolvable)
                        .map(|step| format!("move {step} is the first that does not lead closer to the goal")),
                ),
                ("remaining", review.remaining.filter(|&left| left > 0).map(|left| counted(left, "move"))),
                (
                    "shortest",
                    outcome.moves().filter(|moves| !moves.is_empty()).map(|moves| style.path_text(written, moves)),
                ),
            ];
            for (label, line) in lines {
                line.inspect(|line| _ = writeln!(report, "{label:10}{line}"));
            }
            if let (Verdict::Longer | Verdict::Solves, Some(play)) = (review.verdict, play) {
                let shortening = session.solver.shorten(&written.board, &play.played)?;
                report += &describe_detours(written, &play.played, &shortening, style);
            }
            print(report + &footer(&session, &question))?;
        }
        Ok(if review.verdict.is_right() { Exit::Done } else { Exit::No })
    }
}

/// A line for each, and one for what they save together.
fn describe_detours(from: &ParsedBoard, steps: &[Move], found: &Shortening, style: Style) -> String {
    let count = |steps| style.metric.count(steps);
    let mut lines = String::new();
    for ((first, last, text), detour) in style.detours(from, steps, &found.detours).zip(&found.detours) {
        let stretch = if first == last { format!("move {first}") } else { format!("moves {first} to {last}") };
        _ = match count(&detour.moves) {
            0 => writeln!(lines, "detour    {stretch} could be left out"),
            1 => writeln!(lines, "detour    {stretch} could be this one: {text}"),
            fewer => writeln!(lines, "detour    {stretch} could be these {fewer}: {text}"),
        };
    }
    if !lines.is_empty() {
        _ = writeln!(lines, "shortened {} in place of {}", counted(count(&found.shortened), "move"), count(steps));
    }
    lines
}

fn explain(review: &Review, outcome: &Outcome) -> String {
    let shortest = outcome.distance().map(|distance| counted(distance.moves(), "move"));
    match (review.verdict, shortest) {
        (Verdict::Optimal, Some(shortest)) => format!("it solves the board in {shortest}"),
        (Verdict::Optimal, None) => "the board is unsolvable".into(),
        (Verdict::Longer, shortest) => format!(
            "it solves the board, but {} would do: {} too many",
            shortest.unwrap_or_default(),
            review.excess.unwrap_or(0)
        ),
        (Verdict::Solves, _) => "it solves the board; the fewest moves are not known".into(),
        (Verdict::Incomplete, _) if outcome.status() == Status::Unsolvable => {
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
