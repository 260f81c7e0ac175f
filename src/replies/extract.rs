//! Takes a reply's final answer out of its prose, by its form alone and in linear time.

use super::{
    candidate,
    form::{Answer, Form, Forms},
    marks::outside_thinking,
};
use crate::{
    notation::{
        answer::{object, reader::ReplyReader},
        notations::Notation,
        plain::plain_copy,
        syntax::ParsedBoard,
        words::LONGEST_RECORD,
    },
    puzzle::replay::Reply,
};

/// Where a reply has its answer.
#[derive(Clone, Debug)]
pub(crate) enum Extraction {
    /// The reply is nothing else.
    Whole,
    /// Among prose, from which the rule picks it.
    Prose,
    #[cfg(feature = "cli")]
    Pattern(AnswerPattern),
}

/// A benchmark's own marker: the answer is the last match's first group, or that whole match if there is no group.
#[cfg(feature = "cli")]
#[derive(Clone, Debug)]
pub(crate) struct AnswerPattern(std::sync::Arc<regex::bytes::Regex>);

#[cfg(feature = "cli")]
impl AnswerPattern {
    pub fn new(pattern: &str) -> crate::error::Result<AnswerPattern> {
        let regex = regex::bytes::Regex::new(pattern).map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
            crate::error::bad_request!("{} is no regular expression: {cause}", crate::escape::quote(pattern))
        })?;
        Ok(AnswerPattern(regex.into()))
    }

    fn find<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        // A pattern such as `[udlr]*` also matches nothing, at the very end.
        let last = self.0.find_iter(text).filter(|found| !found.is_empty()).last()?;
        let group = usize::from(self.0.captures_len() > 1);
        Some(self.0.captures_at(text, last.start())?.get(group)?.as_bytes())
    }
}

impl ReplyReader {
    /// As [`ReplyReader::read`], for the answer within a reply. Of a chat, only the last reply counts.
    #[inline]
    pub fn read_reply(
        &mut self,
        text: &[u8],
        parsed: &ParsedBoard,
        notation: Notation,
        extraction: &Extraction,
    ) -> Reply<'_> {
        if text.len() > LONGEST_RECORD {
            return Reply::Unreadable;
        }
        let said = object::last_said(text);
        let text = match &said {
            None => text,
            Some(Some(said)) => said,
            Some(None) => return Reply::Unreadable,
        };
        match extraction {
            Extraction::Whole => self.read(text, parsed, notation),
            Extraction::Prose => self.read_prose(text, parsed, notation),
            #[cfg(feature = "cli")]
            Extraction::Pattern(pattern) => {
                pattern.find(text).map_or(Reply::Unreadable, |answer| self.read(answer, parsed, notation))
            }
        }
    }

    fn read_prose(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation) -> Reply<'_> {
        // An empty reply is no moves, but one that is all thinking has no answer.
        if text.trim_ascii().is_empty() {
            return self.read(text, parsed, notation);
        }
        let mut plain = Vec::new();
        plain_copy(&outside_thinking(text), &mut plain);
        let mut plain = String::from_utf8_lossy(&plain);
        if !plain.is_ascii() {
            plain = plain.replace('。', ". ").into();
        }
        let answer = Forms { reader: self, parsed, notation }.final_answer(&plain);
        answer.map_or(Reply::Unreadable, |answer| self.read(answer.text.as_bytes(), parsed, notation))
    }
}

impl Forms<'_> {
    /// The final answer of a reply in plain text, if it has one.
    pub fn final_answer(&mut self, text: &str) -> Option<Answer> {
        let text = text.trim();
        // The reader would run several lines together, though they may be a count and moves, or a draft and an answer.
        let is_one_piece =
            |answer: &Answer| !text.contains('\n') || text.starts_with(['[', '{']) || answer.form == Form::Boards;
        let whole = self.read(text).filter(|answer| is_one_piece(answer) && !text.contains("```"));
        whole.or_else(|| candidate::final_answer(self.candidates(text)))
    }
}
