//! Takes a reply's final answer out of its prose, by its form alone and in linear time.

use std::borrow::Cow;

use memchr::{memchr_iter, memmem};

use super::{
    form::{Form, Forms},
    latex, object,
    reader::ReplyReader,
};
use crate::{
    notation::{notations::Notation, plain::plain_copy, syntax::ParsedBoard, words::LONGEST_RECORD},
    puzzle::replay::Reply,
};

const THINKING_TAGS: [&str; 2] = ["think", "thinking"];
const ANSWER_TAGS: [&str; 2] = ["answer", "final_answer"];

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
        if !extracts || text.len() > LONGEST_RECORD {
            return self.read(text, parsed, notation);
        }
        let visible = outside_thinking(text);
        // An empty reply is no moves, but one that is all thinking has no answer.
        if visible.len() < text.len() && visible.trim_ascii().is_empty() {
            return Reply::Unreadable;
        }
        // One kind of mark may be wrapped in another, as a box is in tags.
        let in_tags = last_in_tags(&visible);
        let text = in_tags.unwrap_or(&visible);
        let answer = match latex::last_box(text) {
            Some(inside) => Some(latex::to_plain(&text[inside]).into()),
            None => self.among_prose(text, parsed, notation),
        };
        answer.map_or(Reply::Unreadable, |answer| self.read(&answer, parsed, notation))
    }

    fn among_prose<'t>(&mut self, text: &'t [u8], parsed: &ParsedBoard, notation: Notation) -> Option<Cow<'t, [u8]>> {
        let mut plain = Vec::new();
        plain_copy(text, &mut plain);
        let plain = String::from_utf8_lossy(&plain);
        let mut forms = Forms { reader: self, parsed, notation };
        // To the reader, backticks are only quotes, and a count above some tiles' numbers is one more.
        let has_fence = memmem::find(text, b"```").is_some();
        let has_count = plain.trim_start().split_once('\n').is_some_and(|(first, rest)| {
            matches!(forms.of(first), Some(Form::Number(count @ 2..)) if !rest.trim().contains('\n') && forms.of(rest) == Some(Form::Tiles(count)))
        });
        if !has_fence && !has_count && forms.reader.read(text, parsed, notation) != Reply::Unreadable {
            return Some(text.into());
        }
        forms.final_answer(&plain).map(|answer| answer.into_bytes().into())
    }
}

struct Tag {
    start: usize,
    end: usize,
    closes: bool,
}

/// The tags with these names, in any case.
fn tags(text: &[u8], names: [&str; 2]) -> impl Iterator<Item = Tag> {
    memchr_iter(b'<', text).filter_map(move |start| {
        let closes = text.get(start + 1) == Some(&b'/');
        let rest = &text[start + 1 + usize::from(closes)..];
        let is_next = |name: &&str| {
            rest.get(name.len()) == Some(&b'>') && rest[..name.len()].eq_ignore_ascii_case(name.as_bytes())
        };
        let name = names.into_iter().find(is_next)?;
        Some(Tag { start, end: text.len() - rest.len() + name.len() + 1, closes })
    })
}

/// Thinking that is never closed runs to the end. If it is never opened, the prompt opened it.
fn outside_thinking(text: &[u8]) -> Cow<'_, [u8]> {
    let mut parts = Vec::new();
    let mut start = Some(0);
    for tag in tags(text, THINKING_TAGS) {
        match (start, tag.closes) {
            (Some(start), false) => parts.push(&text[start..tag.start]),
            (Some(_), true) => parts.clear(),
            (None, _) => {}
        }
        start = tag.closes.then_some(tag.end);
    }
    parts.extend(start.map(|start| &text[start..]));
    parts.retain(|part| !part.is_empty());
    if let [only] = parts[..] { only.into() } else { parts.join(&b'\n').into() }
}

fn last_in_tags(text: &[u8]) -> Option<&[u8]> {
    let mut start = None;
    let mut last = None;
    for tag in tags(text, ANSWER_TAGS) {
        if tag.closes {
            last = start.take().map(|start| &text[start..tag.start]).or(last);
        } else {
            start = Some(tag.end);
        }
    }
    last
}
