//! Judges the replies of a batch.

use super::{hints::Hints, request::Request};
use crate::{
    error::Result,
    fields::Field,
    notation::{reply::reader::ReplyReader, spelling::Style, syntax::ParsedBoard},
    puzzle::{
        outcome::{Outcome, Wants},
        replay::{Play, Reply},
        verdict::{Review, Verdict},
    },
    solver::{handle::Solver, query::Query},
};

pub(super) struct Grader {
    reader: ReplyReader,
    style: Style,
    extracts: bool,
    wants: Wants,
    wants_play: bool,
    /// That of the reply that was graded last, if some field shows it.
    pub play: Option<Play>,
}

impl Grader {
    /// `None` if the batch has no replies.
    pub fn new(solver: &Solver, request: &Request) -> Option<Grader> {
        request.answers.is_some().then(|| Grader {
            reader: ReplyReader::default(),
            style: request.style,
            extracts: solver.extracts(),
            wants: Field::wants(&request.fields),
            wants_play: request.fields.iter().any(|field| matches!(field, Field::Played | Field::End)),
            play: None,
        })
    }

    /// `outcome` is the board's own. A reply that is missing is unreadable.
    #[inline(always)]
    pub fn grade(
        &mut self,
        query: &Query,
        board: &ParsedBoard,
        outcome: &Outcome,
        text: Option<&[u8]>,
        hints: &mut Hints,
    ) -> Result<Review> {
        let notation = self.style.notation;
        let reply = match text {
            Some(text) => self.reader.read_reply(text, board, notation, self.extracts),
            None => Reply::Unreadable,
        };
        let review = query.review(&board.board, outcome, reply)?;
        if self.wants_play || self.wants.detours {
            self.play = query.play(&board.board, reply, &review, self.wants)?;
        }
        hints.count_review(&review);
        if review.verdict == Verdict::Unreadable && !self.extracts && !hints.has_final_answers {
            hints.has_final_answers = text.is_some_and(|text| self.reader.has_final_answer(text, board, notation));
        }
        Ok(review)
    }
}
