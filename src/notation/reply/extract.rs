//! Takes a reply's final answer out of its prose, by its form alone and in linear time.

use super::{
    candidate,
    form::{Answer, Form, Forms},
    marks::outside_thinking,
    object,
    reader::ReplyReader,
};
use crate::{
    notation::{notations::Notation, plain::plain_copy, syntax::ParsedBoard, words::LONGEST_RECORD},
    puzzle::replay::Reply,
};

impl ReplyReader {
    /// As [`ReplyReader::read`], for the reply's final answer if `extracts`. Of a chat, only the last reply counts.
    #[inline]
    pub fn read_reply(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation, extracts: bool) -> Reply<'_> {
        match Some(text).filter(|text| text.len() <= LONGEST_RECORD).and_then(object::last_said) {
            None => self.read_message(text, parsed, notation, extracts),
            Some(Some(said)) => self.read_message(&said, parsed, notation, extracts),
            Some(None) => Reply::Unreadable,
        }
    }

    #[inline]
    fn read_message(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation, extracts: bool) -> Reply<'_> {
        // An empty reply is no moves, but one that is all thinking has no answer.
        if !extracts || text.len() > LONGEST_RECORD || text.trim_ascii().is_empty() {
            return self.read(text, parsed, notation);
        }
        let mut plain = Vec::new();
        plain_copy(&outside_thinking(text), &mut plain);
        let answer = Forms { reader: self, parsed, notation }.final_answer(&String::from_utf8_lossy(&plain));
        answer.map_or(Reply::Unreadable, |answer| self.read(answer.text.as_bytes(), parsed, notation))
    }
}

impl Forms<'_> {
    /// The text is plain.
    pub fn final_answer(&mut self, text: &str) -> Option<Answer> {
        let text = text.trim();
        // The reader would run several lines together, though they may be a count and moves, or a draft and an answer.
        let is_one_piece =
            |answer: &Answer| !text.contains('\n') || text.starts_with(['[', '{']) || answer.form == Form::Boards;
        let whole = if text.contains("```") { None } else { self.read(text).filter(is_one_piece) };
        whole.or_else(|| candidate::final_answer(self.candidates(text)))
    }
}
