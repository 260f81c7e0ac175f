//! Takes a reply's final answer out of its prose, by its form alone and in linear time.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memmem, memrchr_iter};

use super::{
    latex, markup, object,
    reader::{ANY_BOARDS, ReplyReader},
};
use crate::{
    notation::{
        notations::Notation,
        plain::{leading, plain_copy},
        syntax::ParsedBoard,
        words::LONGEST_RECORD,
    },
    puzzle::replay::{Reply, Step},
};

const THINKING_TAGS: [&str; 2] = ["think", "thinking"];
const ANSWER_TAGS: [&str; 2] = ["answer", "final_answer"];
/// Labels that count only at the start of a line, and only if nothing is called the answer.
const LESSER_LABELS: [&str; 4] = ["final solution", "solution", "final moves", "moves"];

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
        match self.marked_answer(&visible) {
            Some(answer) => self.read(&answer, parsed, notation),
            // An empty reply is no moves, but one that is all thinking has no answer.
            None if visible.len() < text.len() && visible.trim_ascii().is_empty() => Reply::Unreadable,
            None if self.read(&visible, parsed, notation) != Reply::Unreadable => self.read(&visible, parsed, notation),
            None => match self.last_line_of_moves(&visible) {
                Some(lines) => self.read(lines, parsed, notation),
                None => Reply::Unreadable,
            },
        }
    }

    #[cfg(front_end)]
    pub fn has_final_answer(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation) -> bool {
        self.read_reply(text, parsed, notation, true) != Reply::Unreadable
    }

    /// The last of the first kind present. One kind may be wrapped in another, as a box is in tags.
    fn marked_answer<'t>(&mut self, text: &'t [u8]) -> Option<Cow<'t, [u8]>> {
        let mut found = last_in_tags(text);
        if let Some(inside) = latex::last_box(found.unwrap_or(text)) {
            return Some(latex::to_plain(&found.unwrap_or(text)[inside]).into());
        }
        found = self.last_fenced(found.unwrap_or(text)).or(found);
        found = self.last_labelled(found.unwrap_or(text)).or(found);
        found.map(
            |answer| if answer.trim_ascii().starts_with(b"$") { latex::to_plain(answer).into() } else { answer.into() },
        )
    }

    fn last_fenced<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        let (fences, mut rest, mut last) = (memmem::Finder::new("```"), text, None);
        while let Some(start) = fences.find(rest) {
            let inside = &rest[start + leading(&rest[start..], |byte| byte == b'`')..];
            let Some(length) = fences.find(inside) else { break };
            (last, rest) =
                (Some(&inside[..length]), &inside[length + leading(&inside[length..], |byte| byte == b'`')..]);
        }
        let (first_line, others) = last?.split_at(memchr(b'\n', last?).unwrap_or(0));
        let names_language = first_line.trim_ascii().iter().all(u8::is_ascii_alphanumeric)
            && !others.trim_ascii().is_empty()
            && self.form(first_line).is_none();
        if names_language { Some(others) } else { last }
    }

    /// What follows the label: its paragraph if that is all moves, and otherwise its line.
    fn last_labelled<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        let after = &text[last_label(text)?..];
        // The emphasis that the label is in may close here, or after the answer.
        let closing = leading(after, |byte| byte == b'*' || byte == b'_');
        let closes_here = after.get(closing).is_none_or(u8::is_ascii_whitespace);
        let after = if closes_here { after[closing..].trim_ascii_start() } else { after };
        let lines = after.split_inclusive(|&byte| byte == b'\n').take_while(|line| !line.trim_ascii().is_empty());
        let (line, paragraph) = (lines.clone().next().unwrap_or_default(), &after[..lines.map(<[u8]>::len).sum()]);
        let answer = if self.form(paragraph).is_some() { paragraph } else { line }.trim_ascii();
        let unclosed = answer.strip_suffix(b"**").filter(|inside| memmem::find(inside, b"**").is_none());
        Some(unclosed.unwrap_or(answer)).filter(|answer| !answer.is_empty())
    }

    /// Or the last list, if each of its lines has a marker or just one move.
    fn last_line_of_moves<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        let (mut plain, mut end, mut lines) = (Vec::new(), text.len(), Vec::new());
        for start in memrchr_iter(b'\n', text).map(|at| at + 1).chain([0]) {
            plain_copy(&text[start..end], &mut plain);
            lines.push((start..end, if markup::is_item(&plain) { Some(Form::Item) } else { self.form(&plain) }));
            end = start.saturating_sub(1);
        }
        for run in lines.chunk_by(|below, above| below.1 == above.1) {
            let (last, whole) = (&text[run[0].0.clone()], &text[run[run.len() - 1].0.start..run[0].0.end]);
            match run[0].1 {
                Some(Form::Item) if self.form(whole).is_some() => return Some(whole),
                // Several lines of numbers are the rows of a board.
                Some(Form::Numbers) if run.len() > 1 => {}
                Some(Form::Numbers | Form::Words) => return Some(last),
                Some(Form::Item) | None => {}
            }
        }
        None
    }

    /// `None` unless the text is an answer to some board, and not an empty one.
    fn form(&mut self, text: &[u8]) -> Option<Form> {
        let readings = [(0, Notation::Blank), (1, Notation::Blank), (1, Notation::Lines)];
        readings.into_iter().find_map(|(board, notation)| match self.read(text, &ANY_BOARDS[board], notation) {
            Reply::Unreadable | Reply::ActionCodes | Reply::Steps([]) => None,
            Reply::Steps([_]) => Some(Form::Item),
            Reply::Steps([Step::Tile(_) | Step::Impossible, ..]) => Some(Form::Numbers),
            Reply::Steps(_) | Reply::Unsolvable => Some(Form::Words),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// One move, or a line of a list.
    Item,
    Numbers,
    Words,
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
    let (mut parts, mut start) = (Vec::new(), Some(0));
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
    let (mut start, mut last) = (None, None);
    for tag in tags(text, ANSWER_TAGS) {
        if tag.closes {
            last = start.take().map(|start| &text[start..tag.start]).or(last);
        } else {
            start = Some(tag.end);
        }
    }
    last
}

/// Where the last `Answer:` or `answer is` ends, or failing that the last of a lesser label.
fn last_label(text: &[u8]) -> Option<usize> {
    const LONGEST_MARKUP: usize = 8;
    // The text without the few characters of markup at its end.
    let bare = |end: usize| {
        let markup = text[..end].iter().rev().take(LONGEST_MARKUP).take_while(|byte| b" \t*_#->".contains(byte));
        &text[..end - markup.count()]
    };
    let word_start = |colon: usize, word: &str| {
        let before = bare(colon);
        before.len().checked_sub(word.len()).filter(|&start| before[start..].eq_ignore_ascii_case(word.as_bytes()))
    };
    let colons = || memrchr_iter(b':', text);
    let with_colon =
        colons().find(|&colon| ["answer", "answer is"].iter().any(|word| word_start(colon, word).is_some()));
    let in_words = memmem::rfind(text, b"nswer is ").map(|at| at + "nswer is".len() - 1);
    let starts_line = |colon: usize, label: &str| {
        word_start(colon, label).is_some_and(|start| bare(start).last().is_none_or(|&byte| byte == b'\n'))
    };
    let lesser = || LESSER_LABELS.iter().find_map(|label| colons().find(|&colon| starts_line(colon, label)));
    Some(with_colon.max(in_words).or_else(lesser)? + 1)
}
