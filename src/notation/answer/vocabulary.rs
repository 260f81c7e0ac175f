//! The words and sentences of prose, and which words may be moves.

use std::{borrow::Cow, ops::Range};

use memchr::memchr3_iter;

use super::named::{direction_of, is_verb};
use crate::Direction;

/// Words that start another piece of the same answer.
const CONTINUATIONS: [&str; 8] = ["then", "next", "after", "afterwards", "finally", "lastly", "followed", "and"];

/// A run of Latin letters, digits and arrows, or a run of another script's letters, which may touch it.
pub(crate) struct Word<'t> {
    pub span: Range<usize>,
    /// In lower case.
    pub text: Cow<'t, str>,
}

/// The words of a text. An apostrophe inside a word is part of it.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let script = |c: char| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Some(0),
        ' ' => None,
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
    runs.map(|span| Word { text: in_lower_case(&text[span.clone()]), span })
}

fn in_lower_case(word: &str) -> Cow<'_, str> {
    if word.bytes().any(|byte| byte.is_ascii_uppercase()) { word.to_ascii_lowercase().into() } else { word.into() }
}

pub(crate) fn words_of(text: &str) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    words(text).map(|word| word.text)
}

pub(crate) fn has_any(text: &str, wanted: &[&str]) -> bool {
    words_of(text).any(|word| wanted.contains(&&*word))
}

pub(crate) fn is_continuation(word: &str) -> bool {
    CONTINUATIONS.contains(&word)
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word makes a count of the number before it.
pub(crate) fn is_unit(word: &str) -> bool {
    matches!(word, "move" | "moves" | "step" | "steps" | "slides" | "shifts")
}

/// Whether a word is a direction, or several run together, with any counts or lines: `up`, `lur`, `l2u`, `r1x2`, `2c0`.
pub(crate) fn is_direction(word: &str) -> bool {
    if !word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, 'u' | 'd' | 'l' | 'r' | 'c' | '←'..='↓')) {
        return false;
    }
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let is_in_run = |c: char| "udlr←↑→↓".contains(c) || has_digit && (c.is_ascii_digit() || "xc'".contains(c));
    let is_run_of_letters = word.chars().all(is_in_run) && word.contains(|c: char| "udlrc←↑→↓".contains(c));
    // `Upright` and `downright` are words of their own.
    let is_run_of_words = word.len() > "downright".len() && without_leading_directions(word).is_empty();
    is_run_of_letters || is_run_of_words || direction_of(word.trim_matches(|c: char| c.is_ascii_digit())).is_some()
}

fn without_leading_directions(mut word: &str) -> &str {
    while let Some(rest) = Direction::ALL.iter().find_map(|way| word.strip_prefix(way.word())) {
        word = rest;
    }
    word
}

pub(crate) fn starts_as_a_move(word: &str) -> bool {
    is_direction(word) || is_verb(word)
}

/// Whether a text has a move. A number counts as a move only `among_tiles`, and even there not if it is a count.
pub(crate) fn has_move(text: &str, among_tiles: bool) -> bool {
    let mut words = words_of(text).peekable();
    while let Some(word) = words.next() {
        let is_tile = among_tiles && is_number(&word) && !words.peek().is_some_and(|next| is_unit(next));
        if is_tile || is_direction(&word) {
            return true;
        }
    }
    false
}

pub(crate) fn has_numbers_in_a_row(text: &str) -> bool {
    words_of(text).zip(words_of(text).skip(1)).any(|(one, next)| is_number(&one) && is_number(&next))
}

/// The direction of each word that names just one, whatever stands between those words.
pub(crate) fn directions_in(text: &str) -> Vec<Direction> {
    words_of(text).filter(|word| is_direction(word)).filter_map(|word| direction_of(&word)).collect()
}

/// A line's sentences. A stop ends none if it is that of a list's number, or if moves may go on after it.
pub(crate) fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut since = 0;
    let mut list_number = 1;
    for stop in memchr3_iter(b'.', b'!', b'?', line.as_bytes()) {
        let Some(rest) = line[stop + 1..].strip_prefix(' ') else { continue };
        // A stop with no word since the last one is passed over, so that a row of them takes linear time.
        let before = line[since..stop].rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        since = stop;
        let Some((word, next)) = before.and_then(|word| Some((word, words_of(rest).next()?))) else { continue };
        let is_list_number = word.parse() == Ok(list_number) && line[..=stop].ends_with('.');
        list_number += usize::from(is_list_number);
        if !(is_list_number || is_continuation(&next) || starts_as_a_move(&next)) {
            sentences.push(&line[start..stop + 2]);
            start = stop + 2;
        }
    }
    sentences.push(&line[start..]);
    sentences
}
