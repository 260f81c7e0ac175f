//! Finds what a reply has put between two signs: thinking, tags, boxes, JSON objects and code fences.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr_iter, memchr2_iter, memchr3, memmem};

use super::labels::LABEL_WORDS;
use crate::notation::answer::object;

const THINKING_TAGS: [&str; 2] = ["think", "thinking"];
/// Objects within more braces than this are not looked at, so that deep nesting takes linear time.
const DEEPEST_OBJECT: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MarkKind {
    /// A pair of tags, with their name.
    Tags(&'static str),
    Box,
    /// A JSON object, with the key of its moves.
    Object(&'static str),
    Fence,
}

pub(super) struct Mark {
    pub kind: MarkKind,
    /// Where the mark is, including its opening and closing signs.
    pub span: Range<usize>,
    pub content: Range<usize>,
}

/// The marks that are closed and within no other, in order.
pub(super) fn marks(text: &str) -> Vec<Mark> {
    if memchr3(b'<', b'{', b'`', text.as_bytes()).is_none() {
        return Vec::new();
    }
    let mut marks: Vec<_> = in_tags(text).chain(in_braces(text)).chain(in_fences(text)).collect();
    marks.sort_by_cached_key(|mark| mark.span.start);
    marks.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    marks
}

fn in_tags(text: &str) -> impl Iterator<Item = Mark> {
    let mut open: Vec<Tag> = Vec::new();
    tags(text.as_bytes(), LABEL_WORDS.into_iter().chain(["final_answer"])).filter_map(move |tag| {
        let opening = open.iter().position(|other| other.name == tag.name).map(|place| open.swap_remove(place));
        if !tag.closes {
            open.push(tag);
            return None;
        }
        let opening = opening?.span;
        Some(Mark {
            kind: MarkKind::Tags(tag.name),
            span: opening.start..tag.span.end,
            content: opening.end..tag.span.start,
        })
    })
}

fn in_braces(text: &str) -> impl Iterator<Item = Mark> {
    let mut open = Vec::new();
    memchr2_iter(b'{', b'}', text.as_bytes()).filter_map(move |at| {
        if text.as_bytes()[at] == b'{' {
            open.push(at);
            return None;
        }
        let start = open.pop()?;
        if let Some(before) = text[..start].trim_ascii_end().strip_suffix("\\boxed") {
            return Some(Mark { kind: MarkKind::Box, span: before.len()..at + 1, content: start + 1..at });
        }
        let key = (open.len() < DEEPEST_OBJECT).then(|| object::key_of_moves(&text.as_bytes()[start..=at]))??;
        Some(Mark { kind: MarkKind::Object(key), span: start..at + 1, content: start..at + 1 })
    })
}

fn in_fences(text: &str) -> impl Iterator<Item = Mark> {
    let mut at = 0;
    let mut next_backticks = move || {
        let start = at + memmem::find(&text.as_bytes()[at..], b"```")?;
        at = text.len() - text[start..].trim_start_matches('`').len();
        Some(start..at)
    };
    std::iter::from_fn(move || {
        let (opening, closing) = (next_backticks()?, next_backticks()?);
        Some(Mark { kind: MarkKind::Fence, span: opening.start..closing.end, content: opening.end..closing.start })
    })
}

struct Tag {
    name: &'static str,
    span: Range<usize>,
    closes: bool,
}

/// The tags with these names, in any case.
fn tags(text: &[u8], names: impl Iterator<Item = &'static str> + Clone) -> impl Iterator<Item = Tag> {
    memchr_iter(b'<', text).filter_map(move |start| {
        let closes = text.get(start + 1) == Some(&b'/');
        let rest = &text[start + 1 + usize::from(closes)..];
        let is_next = |name: &&str| {
            rest.get(name.len()) == Some(&b'>') && rest[..name.len()].eq_ignore_ascii_case(name.as_bytes())
        };
        let name = names.clone().find(is_next)?;
        Some(Tag { name, span: start..text.len() - rest.len() + name.len() + 1, closes })
    })
}

/// The text outside `<think>` tags. Thinking that is never closed runs to the end. If it is never opened, the prompt
/// opened it.
pub(super) fn outside_thinking(text: &[u8]) -> Cow<'_, [u8]> {
    let mut parts = Vec::new();
    let mut start = Some(0);
    for tag in tags(text, THINKING_TAGS.into_iter()) {
        match (start, tag.closes) {
            (Some(start), false) => parts.push(&text[start..tag.span.start]),
            (Some(_), true) => parts.clear(),
            (None, _) => {}
        }
        start = tag.closes.then_some(tag.span.end);
    }
    parts.extend(start.map(|start| &text[start..]));
    parts.retain(|part| !part.is_empty());
    if let [only] = parts[..] { only.into() } else { parts.join(&b'\n').into() }
}
