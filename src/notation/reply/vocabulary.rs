//! The words and sentences of prose, and which words may be moves.

use std::ops::Range;

use super::named::{direction_of, is_verb};

/// Words that start another piece of the same answer.
const CONTINUATIONS: [&str; 8] = ["then", "next", "after", "afterwards", "finally", "lastly", "followed", "and"];

/// A run of Latin letters, digits and arrows, or a run of another script's letters, which may touch it.
pub(super) struct Word {
    pub span: Range<usize>,
    /// In lower case.
    pub text: String,
}

/// An apostrophe inside a word is part of it.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word> + Clone {
    let script = |c: char| match c {
        '←' | '↑' | '→' | '↓' | '\'' => Some(0),
        _ if c.is_alphanumeric() => Some(u8::from(c > '\u{24f}')),
        _ => None,
    };
    let mut at = 0;
    let runs = std::iter::from_fn(move || {
        let start = at + text[at..].find(|c: char| c != '\'' && script(c).is_some())?;
        let own = text[start..].chars().next().and_then(script);
        at = text[start..].find(|c| script(c) != own).map_or(text.len(), |length| start + length);
        Some(start..start + text[start..at].trim_end_matches('\'').len())
    });
    runs.map(|span| Word { text: text[span.clone()].to_ascii_lowercase(), span })
}

pub(super) fn words_of(text: &str) -> impl Iterator<Item = String> + Clone {
    words(text).map(|word| word.text)
}

pub(super) fn has_any(text: &str, wanted: &[&str]) -> bool {
    words_of(text).any(|word| wanted.contains(&word.as_str()))
}

pub(super) fn is_continuation(word: &str) -> bool {
    CONTINUATIONS.contains(&word)
}

pub(super) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it makes a count of the number before it.
pub(super) fn is_unit(word: &str) -> bool {
    matches!(word, "move" | "moves" | "step" | "steps" | "slides" | "shifts")
}

/// A direction, or several run together, with any counts or lines: `up`, `lur`, `l2u`, `r1x2`, `2c0`.
pub(super) fn is_direction(word: &str) -> bool {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let is_in_run = |c: char| "udlr←↑→↓".contains(c) || has_digit && (c.is_ascii_digit() || "xc'".contains(c));
    let has_letter = word.contains(|c: char| "udlrc←↑→↓".contains(c));
    direction_of(word.trim_matches(|c: char| c.is_ascii_digit())).is_some() || has_letter && word.chars().all(is_in_run)
}

pub(super) fn starts_as_a_move(word: &str) -> bool {
    is_direction(word) || is_verb(word)
}

/// A number counts as a move only `among_tiles`, and even there not if it is a count.
pub(super) fn has_move(text: &str, among_tiles: bool) -> bool {
    let mut words = words_of(text).peekable();
    while let Some(word) = words.next() {
        let is_tile = among_tiles && is_number(&word) && !words.peek().is_some_and(|next| is_unit(next));
        if is_tile || is_direction(&word) {
            return true;
        }
    }
    false
}

/// A line's sentences. A stop ends none if it is that of a list's number, or if moves may go on after it.
pub(super) fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut list_number = 1;
    let mut words = words(line).peekable();
    while let (Some(word), Some(next)) = (words.next(), words.peek()) {
        let between = &line[word.span.end..next.span.start];
        let stop = [". ", "! ", "? ", "。"].into_iter().find_map(|stop| Some(between.find(stop)? + stop.len()));
        let is_list_number = between.starts_with(". ") && word.text == list_number.to_string();
        list_number += usize::from(is_list_number);
        let goes_on = is_list_number || is_continuation(&next.text) || starts_as_a_move(&next.text);
        if let Some(stop) = stop.filter(|_| !goes_on) {
            sentences.push(&line[start..word.span.end + stop]);
            start = word.span.end + stop;
        }
    }
    sentences.push(&line[start..]);
    sentences
}
