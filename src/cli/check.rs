//! `tilebase check`

use std::{ffi::OsString, fmt::Write, slice};

use super::{
    detours::describe_detours,
    exit::Exit,
    options,
    question::{footer, join, print_record, read_question},
    quotes,
    terminal::{self, counted, print},
};
use crate::{
    batch::{
        output::writer::{Encoding, RecordWriter},
        request::as_flag,
    },
    error::{Error, Result, bad_request},
    puzzle::{
        metric::Metric,
        moves::Move,
        outcome::{Outcome, Status, Wants},
        verdict::{Review, Verdict},
    },
    session::{
        door::{Answered, Question, Session},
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
        let mut wants = Field::wants(&fields);
        let encoding = if self.json { Encoding::Json } else { Encoding::Text };
        let writer = (self.json || !self.fields.is_empty()).then_some(RecordWriter { fields, style, encoding });
        if writer.is_none() {
            wants = wants | Wants::ROUTE | Wants::LOWER;
        }
        let question = read_question(slice::from_ref(&self.board), self.input.encoding, &session, writer.as_ref())
            .map_err(|error| self.with_hint_on_quotes(error))?;
        let reply = join(&self.moves, b' ');
        let answered = session.check(&question, Some(&reply), wants)?;
        if let Some(writer) = &writer {
            print_record(writer, &question.record(&answered))?;
            session.advice(&question, &answered).inspect(|hint| terminal::say(hint));
        } else {
            print(report(&session, &question, &answered)?)?;
        }
        let is_right = answered.review().is_some_and(|review| review.verdict.is_right());
        Ok(if is_right { Exit::Done } else { Exit::No })
    }

    fn with_hint_on_quotes(&self, error: Error) -> Error {
        let is_unquoted = self.board != "-" && quotes::is_cut_short(&self.board, &self.moves);
        if is_unquoted && matches!(error, Error::InvalidBoard(_)) {
            return bad_request!("{}; {}", error.explain(as_flag), quotes::ON_BOARD);
        }
        error
    }
}

fn report(session: &Session, question: &Question, answered: &Answered) -> Result<String> {
    let Session { style, solver, .. } = session;
    let Answered { outcome, play, .. } = answered;
    let written = &question.written;
    let review = answered.review().expect("there is a reply");
    // The player's moves, if they solve the board and may not be the fewest.
    let solve = play.as_ref().filter(|_| matches!(review.verdict, Verdict::Longer | Verdict::Solves));
    let solve = solve.map(|play| &play.played[..]);
    let shortening = solve.map(|steps| solver.shorten(&written.board, steps)).transpose()?;
    let fewest = Fewest::of(outcome, shortening.as_ref().map(|found| &found.shortened[..]), style.metric);

    let headline = match (&fewest, solve) {
        (Some(fewest), Some(steps)) => fewest.compare(style.metric.count(steps)),
        _ => explain(review, outcome, written.has_pushes()),
    };
    let mistake = review.mistake_step.filter(|_| outcome.status() != Status::Unsolvable);
    let shortest = outcome.route().filter(|route| outcome.distance().is_some() && !route.is_empty());
    let is_news = |fewest: &&Fewest| solve.is_none_or(|steps| fewest.upper < style.metric.count(steps));
    let lines = [
        ("hint", session.advice(question, answered)),
        ("mistake", mistake.map(|step| format!("move {step} is the first that does not lead closer to the goal"))),
        ("remaining", review.remaining.filter(|&left| left > 0).map(|left| counted(left, "move"))),
        ("shortest", shortest.map(|route| style.path_text(written, route))),
        ("fewest", fewest.as_ref().filter(|_| solve.is_none()).map(Fewest::in_words)),
        ("route", fewest.as_ref().filter(is_news).map(|fewest| style.path_text(written, fewest.route))),
    ];
    let mut report = format!("{}: {headline}\n", review.verdict);
    for (label, line) in lines {
        line.inspect(|line| _ = writeln!(report, "{label:10}{line}"));
    }
    if let Some((steps, shortening)) = solve.zip(shortening.as_ref()) {
        report += &describe_detours(written, steps, shortening, *style);
    }
    Ok(report + &footer(session, question))
}

/// Bounds on the fewest moves that solve a board which has no exact answer.
struct Fewest<'a> {
    lower: u32,
    /// The moves in `route`.
    upper: u32,
    /// The shortest solution that is known.
    route: &'a [Move],
}

impl<'a> Fewest<'a> {
    /// `shortened` is the player's solve without its detours, which may beat the solver's own route. `None` for a board
    /// that is solved exactly, or unsolvable.
    fn of(outcome: &'a Outcome, shortened: Option<&'a [Move]>, metric: Metric) -> Option<Fewest<'a>> {
        let lower = outcome.bounds()?.lower.moves();
        let route = outcome.route().into_iter().chain(shortened).min_by_key(|route| metric.count(route))?;
        Some(Fewest { lower, upper: metric.count(route), route })
    }

    /// "80 to 82 moves".
    fn in_words(&self) -> String {
        let upper = counted(self.upper, "move");
        if self.lower == self.upper { upper } else { format!("{} to {upper}", self.lower) }
    }

    /// The headline for a solve of this many moves.
    fn compare(&self, played: u32) -> String {
        let Fewest { lower, upper, .. } = *self;
        let comparison = match (played - upper, played - lower) {
            (0, 0) => "no fewer would do".into(),
            (0, _) => format!("the fewest are {lower} to {upper}, and no shorter way was found"),
            (least, most) if least == most => format!("the fewest are {upper}: {least} too many"),
            (least, most) => format!("the fewest are {lower} to {upper}: {least} to {most} too many"),
        };
        format!("it solves the board in {}; {comparison}", counted(played, "move"))
    }
}

fn explain(review: &Review, outcome: &Outcome, has_pushes: bool) -> String {
    let shortest = outcome.distance().map(|distance| counted(distance.moves(), "move"));
    match (review.verdict, shortest) {
        (Verdict::Optimal, Some(shortest)) => format!("it solves the board in {shortest}"),
        (Verdict::Optimal, None) => "the board is unsolvable".into(),
        (Verdict::Longer, shortest) => format!(
            "it solves the board, but {} would do: {} too many",
            shortest.unwrap_or_default(),
            review.excess.unwrap_or(0)
        ),
        (Verdict::Solves, _) => "it solves the board".into(),
        (Verdict::Incomplete, _) if outcome.status() == Status::Unsolvable => {
            "the moves are legal, but the board is unsolvable".into()
        }
        (Verdict::Incomplete, _) => "the moves are legal, but do not end at the goal".into(),
        (Verdict::Illegal, _) => format!("move {} cannot be made", review.illegal_step.unwrap_or(0)),
        (Verdict::Wrong, _) => "the board is solvable".into(),
        (Verdict::Unreadable, _) if has_pushes => {
            "with several blanks, write each tile and the way that it goes (7l 4u, `7 left`), or `unsolvable`".into()
        }
        (Verdict::Unreadable, _) => {
            "write directions (lur, `left up`, L2U), tile numbers, shifts (L1 D3), or `unsolvable`".into()
        }
    }
}
