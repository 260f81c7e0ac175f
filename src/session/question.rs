//! One board's `solve` or `check`, for the languages that ask for fields by name: JavaScript and C.

use super::{
    advice::{on_check, on_unsolvable},
    fields::{Field, Record},
};
use crate::{
    error::Result,
    notation::{spelling::Style, syntax::ParsedBoard},
    puzzle::{invalid::OptionSpelling, outcome::Outcome, replay::Play, verdict::Review},
    solver::{handle::Solver, plan::Plan, review::Checked},
};

pub(crate) struct Question<'a> {
    pub solver: &'a Solver,
    pub plan: &'a Plan,
    pub board: &'a ParsedBoard,
    pub fields: &'a [Field],
    pub style: Style,
    pub spell: OptionSpelling,
}

pub(crate) struct Answered<'a> {
    question: Question<'a>,
    outcome: Outcome,
    review: Option<Review>,
    play: Option<Play>,
    /// What to say beside the result, if anything.
    pub advice: Option<String>,
}

impl<'a> Question<'a> {
    pub fn solve(self) -> Result<Answered<'a>> {
        let Question { solver, plan, board, fields, spell, .. } = self;
        let outcome = solver.query(plan).answer(&board.board, Field::wants(fields))?;
        let advice = if outcome == Outcome::Unsolvable { on_unsolvable(board, &plan.target, spell) } else { None };
        Ok(Answered { question: self, outcome, review: None, play: None, advice })
    }

    /// A missing reply is unreadable.
    pub fn check(self, reply: Option<&[u8]>) -> Result<Answered<'a>> {
        let Question { solver, plan, board, fields, style, spell } = self;
        let checked = solver.query(plan).check(board, reply, style.notation, Field::wants(fields))?;
        let advice = on_check(&checked, board, &plan.target, spell);
        let Checked { outcome, review, play, .. } = checked;
        Ok(Answered { question: self, outcome, review: Some(review), play, advice })
    }
}

impl Answered<'_> {
    pub fn record(&self) -> Record<'_> {
        Record {
            target: Some(&self.question.plan.target),
            review: self.review.as_ref(),
            play: self.play.as_ref(),
            ..Record::of(self.question.board, &self.outcome)
        }
    }
}
