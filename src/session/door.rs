//! The one door through which every front end solves a board, or checks a reply to it.

use std::sync::Arc;

use super::{
    advice::{on_misreading, on_unsolvable},
    fields::Record,
    settings::Settings,
};
use crate::{
    error::Result,
    notation::{
        spelling::Style,
        syntax::{ParsedBoard, Syntax},
    },
    puzzle::{
        invalid::{InvalidBoard, OptionSpelling},
        outcome::{Outcome, Wants},
        replay::Play,
        verdict::Review,
    },
    solver::{
        handle::{Options, Solver},
        plan::Plan,
        review::{Checked, Misreading},
    },
};

/// A solver, with the user's ways of writing boards, moves and options.
#[derive(Clone)]
pub(crate) struct Session {
    pub solver: Solver,
    pub syntax: Syntax,
    pub style: Style,
    /// How messages name an option in this front end.
    pub spell: OptionSpelling,
    /// Whether an option shows that a board with no exact answer is no failure.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command has exit codes"))]
    pub expects_far_boards: bool,
}

/// A board that has been read, and goes with the session's goal.
pub(crate) struct Question {
    pub written: ParsedBoard,
    pub plan: Arc<Plan>,
    /// Where the board starts in standard input, if that is where it came from.
    pub line: Option<u64>,
}

/// All that has been found out about a question. The last three are only for one that has a reply.
pub(crate) struct Answered {
    pub outcome: Outcome,
    pub review: Option<Review>,
    pub play: Option<Play>,
    pub misreading: Option<Misreading>,
}

impl Session {
    /// The front end makes the solver, since each keeps its tables between calls in a way of its own.
    pub fn new(settings: Settings, spell: OptionSpelling, solver: impl FnOnce(Options) -> Solver) -> Session {
        let Settings { options, syntax, style, expects_far_boards } = settings;
        Session { solver: solver(options), syntax, style, spell, expects_far_boards }
    }

    /// Reads one board as the command reads standard input, with a warning for each thing that was skipped or guessed.
    #[cfg(any(feature = "c", javascript))]
    pub fn read(&self, text: &str) -> Result<(Question, Vec<String>), InvalidBoard> {
        use crate::{escape::quote, notation::framing::single::Single};

        let Single { board, titles, .. } = Single::read(text.as_bytes(), &self.syntax);
        let question = self.question(board?)?;
        let titles = titles.into_iter().map(|title| quote(text.as_bytes()[title].trim_ascii()));
        let skipped = titles.map(|title| format!("skipped {title} as a title or a count"));
        let warnings = skipped.chain(self.guess(&question)).collect();
        Ok((question, warnings))
    }

    pub fn question(&self, written: ParsedBoard) -> Result<Question, InvalidBoard> {
        Ok(Question { plan: self.solver.plan(&written.board)?, written, line: None })
    }

    /// The warning for a board whose blank had to be guessed.
    pub fn guess(&self, question: &Question) -> Option<String> {
        question.written.guess?.note(&self.syntax, self.spell)
    }

    pub fn solve(&self, question: &Question, wants: Wants) -> Result<Answered> {
        let outcome = self.solver.query(&question.plan).answer(&question.written.board, wants)?;
        Ok(Answered { outcome, review: None, play: None, misreading: None })
    }

    /// A missing reply is unreadable.
    pub fn check(&self, question: &Question, reply: Option<&[u8]>, wants: Wants) -> Result<Answered> {
        let Checked { outcome, review, play, misreading } =
            self.solver.query(&question.plan).check(&question.written, reply, self.style.notation, wants)?;
        Ok(Answered { outcome, review: Some(review), play, misreading })
    }

    /// What to say beside a result that may surprise: why a board is unsolvable, or how a reply may have been misread.
    pub fn advice(&self, question: &Question, answered: &Answered) -> Option<String> {
        if let Some(misreading) = answered.misreading {
            return Some(on_misreading(misreading, self.spell));
        }
        if answered.outcome != Outcome::Unsolvable {
            return None;
        }
        let why = on_unsolvable(&question.written, &question.plan.target, self.spell)?;
        match &answered.review {
            None => Some(why),
            Some(review) if review.verdict.is_right() => None,
            Some(_) => Some(format!("the board is {why}")),
        }
    }
}

impl Question {
    pub fn record<'a>(&'a self, answered: &'a Answered) -> Record<'a> {
        Record {
            target: Some(&self.plan.target),
            review: answered.review.as_ref(),
            play: answered.play.as_ref(),
            file: self.line.map(|_| "-"),
            line: self.line,
            ..Record::of(&self.written, &answered.outcome)
        }
    }
}
