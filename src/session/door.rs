//! The one door through which every front end solves a board, or checks a reply to it.

use std::{sync::Arc, time::Duration};

use super::{
    advice::{on_misreading, on_unsolvable},
    fields::{Field, Plain, Record},
    settings::Settings,
};
use crate::{
    engine::search::share::Share,
    error::Result,
    escape::quote,
    notation::{
        framing::single::Single,
        reader::scan::BoardReader,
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
        checkpoint::file::CheckpointLock,
        driver::ShareResult,
        handle::{Options, Solver},
        plan::Plan,
        review::{Checked, Misreading},
    },
};

/// A solver, with the user's ways of writing boards, moves and options.
#[derive(Clone)]
pub struct Session {
    pub solver: Solver,
    pub(crate) syntax: Syntax,
    pub(crate) style: Style,
    /// How messages name an option in this front end.
    pub(crate) spell: OptionSpelling,
    /// Whether an option shows that a board with no exact answer is no failure.
    pub(crate) expects_far_boards: bool,
}

/// A board that has been read, and goes with the session's goal.
pub struct Question {
    pub(crate) written: ParsedBoard,
    pub(crate) plan: Arc<Plan>,
    /// Where the board starts in standard input, if that is where it came from.
    pub(crate) line: Option<u64>,
}

/// All that has been found out about a question. The last four are only for one that has a reply.
pub struct Answered {
    pub(crate) outcome: Outcome,
    pub(crate) review: Option<Review>,
    pub(crate) play: Option<Play>,
    pub(crate) misreading: Option<Misreading>,
    pub(crate) refusal: Option<String>,
}

impl Session {
    /// The front end makes the solver, since each keeps its tables between calls in a way of its own.
    pub fn new(settings: Settings, spell: OptionSpelling, solver: impl FnOnce(Options) -> Solver) -> Session {
        let Settings { options, syntax, style, expects_far_boards } = settings;
        Session { solver: solver(options), syntax, style, spell, expects_far_boards }
    }

    /// A session on the tables and threads of an earlier one's solver.
    pub fn sharing(solver: &Solver, settings: Settings, spell: OptionSpelling) -> Session {
        Session::new(settings, spell, |options| solver.with_options(&options))
    }

    /// Unless `patience` is `None`, calls fail as if cancelled once they take that long, or need a table to be loaded.
    pub fn set_patience(&mut self, patience: Option<Duration>) {
        self.solver.set_patience(patience);
    }

    /// While the lock is held, what is found is kept in this file, and searches go on from what is there.
    pub fn open_checkpoint(&mut self, path: &std::path::Path) -> Result<CheckpointLock> {
        self.solver.open_checkpoint(path)
    }

    /// Reads one board as the command reads standard input, with a warning for each thing that was skipped or guessed.
    pub fn read(&self, text: &str) -> Result<(Question, Vec<String>)> {
        let text = text.as_bytes();
        let (written, titles) = match BoardReader::new(&self.syntax).read(text) {
            Ok(written) => (written, Vec::new()),
            Err(_) => {
                let Single { board, titles, .. } = Single::read(text, &self.syntax);
                (board?, titles)
            }
        };
        let question = self.question(written)?;
        let titles = titles.into_iter().map(|title| quote(text[title].trim_ascii()));
        let skipped = titles.map(|title| format!("skipped {title} as a title or a count"));
        let warnings = skipped.chain(self.guess(&question)).collect();
        Ok((question, warnings))
    }

    pub(crate) fn question(&self, written: ParsedBoard) -> Result<Question, InvalidBoard> {
        Ok(Question { plan: self.solver.plan(&written.board)?, written, line: None })
    }

    /// The warning for a board whose blank had to be guessed.
    pub(crate) fn guess(&self, question: &Question) -> Option<String> {
        question.written.guess?.note(&self.syntax, self.spell)
    }

    pub fn solve(&self, question: &Question, wants: Wants) -> Result<Answered> {
        self.solver.query(&question.plan).answer(&question.written.board, wants).map(Answered::without_reply)
    }

    /// One part of the search for a board that is known to be solvable.
    pub fn search_share(&self, question: &Question, share: Share) -> Result<ShareResult> {
        self.solver.query(&question.plan).search_share(&question.written.board, share)
    }

    /// The length of the route that is worth finding for such a board, after shares of this many nodes in all.
    pub fn shortcut(&self, question: &Question, nodes: u64) -> Result<u32> {
        self.solver.query(&question.plan).shortcut(&question.written.board, nodes)
    }

    /// A missing reply is unreadable.
    pub fn check(&self, question: &Question, reply: Option<&[u8]>, wants: Wants) -> Result<Answered> {
        let Checked { outcome, review, play, misreading, refusal } =
            self.solver.query(&question.plan).check(&question.written, reply, self.style.notation, wants)?;
        Ok(Answered { outcome, review: Some(review), play, misreading, refusal })
    }

    /// What to say beside a result that may surprise: why a board is unsolvable or a move illegal, or how a reply may
    /// have been misread.
    pub fn advice(&self, question: &Question, answered: &Answered) -> Option<String> {
        if let Some(misreading) = answered.misreading {
            return Some(on_misreading(misreading, self.spell));
        }
        if let Some((cause, step)) =
            answered.refusal.as_ref().zip(answered.review().and_then(|review| review.illegal_step))
        {
            return Some(format!("move {step} cannot be made: {cause}"));
        }
        if answered.outcome != Outcome::Unsolvable {
            return None;
        }
        let why = on_unsolvable(&question.written, &question.plan.target, self.spell);
        match &answered.review {
            None => Some(why),
            Some(review) if review.verdict.is_right() => None,
            Some(_) => Some(format!("the board is {why}")),
        }
    }

    /// `None` if the field has no value.
    #[inline]
    pub fn value(&self, question: &Question, answered: &Answered, field: Field) -> Option<Plain> {
        Some(field.value(&question.record(answered))?.plain(self.style, self.spell))
    }

    /// A field as the command writes it.
    pub fn text(&self, question: &Question, answered: &Answered, field: Field) -> Option<String> {
        Some(field.value(&question.record(answered))?.text(self.style, self.spell))
    }
}

impl Answered {
    pub(super) fn without_reply(outcome: Outcome) -> Answered {
        Answered { outcome, review: None, play: None, misreading: None, refusal: None }
    }

    /// Whether the reply would be better if it were read in another way, which the advice then names.
    pub fn may_be_misread(&self) -> bool {
        self.misreading.is_some()
    }

    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// Whether it has a route that is not the first shortest solution.
    pub fn has_other_route(&self) -> bool {
        self.outcome.moves().is_none() && self.outcome.route().is_some()
    }
}

impl Question {
    pub(crate) fn record<'a>(&'a self, answered: &'a Answered) -> Record<'a> {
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
