//! Takes the moves at the start of a sentence, and makes sure that they are all of its moves.

use super::{
    form::{Form, Forms},
    named::{direction_of, is_filler, is_verb},
};

/// Words that start another piece of the same answer.
const CONTINUATIONS: [&str; 8] = ["then", "next", "after", "afterwards", "finally", "lastly", "followed", "and"];
/// The last few words that could belong to moves may be the start of prose instead.
const MOST_WORDS_GIVEN_BACK: usize = 8;

pub(super) enum Lead<'a> {
    /// With whether words follow them in their sentence.
    Moves(&'a str, Form, bool),
    /// There are moves, but not all of them can be read.
    Spoilt,
    Nothing,
}

/// The runs of letters and digits, and the arrows, in lower case. An apostrophe inside a word is part of it.
pub(super) fn words_of(text: &str) -> impl Iterator<Item = String> + Clone {
    let is_in_word = |c: char| c.is_alphanumeric() || "'←↑→↓".contains(c);
    let words = text.split(move |c| !is_in_word(c)).map(|word| word.trim_matches('\''));
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}

pub(super) fn has_any(text: &str, wanted: &[&str]) -> bool {
    words_of(text).any(|word| wanted.contains(&word.as_str()))
}

pub(super) fn has_continuation(text: &str) -> bool {
    has_any(text, &CONTINUATIONS)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it makes a count of the number before it.
fn is_unit(word: &str) -> bool {
    matches!(word, "move" | "moves" | "step" | "steps" | "slides" | "shifts")
}

/// A direction, or several run together, with any counts or lines: `up`, `lur`, `l2u`, `r1x2`, `2c0`.
fn is_direction(word: &str) -> bool {
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let is_in_run = |c: char| "udlr←↑→↓'".contains(c) || c.is_ascii_digit() || has_digit && "xc".contains(c);
    let has_letter = word.contains(|c: char| "udlrc←↑→↓".contains(c));
    direction_of(word.trim_matches(|c: char| c.is_ascii_digit())).is_some() || has_letter && word.chars().all(is_in_run)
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

/// The first sentence, and what follows it.
fn split_sentence(text: &str) -> (&str, &str) {
    let is_end = |&(at, _): &(usize, &str)| text[at + 1..].starts_with(' ');
    text.match_indices(['.', '!', '?']).find(is_end).map_or((text, ""), |(at, _)| text.split_at(at + 1))
}

/// Where each of the leading words ends that could be a part of some moves.
fn ends_of_leading_moves(text: &str, takes_numbers: bool) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut pieces = text.split_inclusive(' ').peekable();
    let mut takes_numbers = takes_numbers || words_of(text).next().is_some_and(|first| is_number(&first));
    while let Some(piece) = pieces.next() {
        let next_word = pieces.peek().and_then(|next| words_of(next).next());
        let is_count = next_word.is_some_and(|word| is_unit(&word)) && words_of(piece).all(|word| is_number(&word));
        let fits = |word: String| {
            takes_numbers |= is_verb(&word) || word == "tile";
            is_direction(&word) || is_filler(&word) || takes_numbers && is_number(&word)
        };
        if is_count && !piece.trim_end().ends_with([',', '.', ';']) || !words_of(piece).all(fits) {
            break;
        }
        ends.push(ends.last().unwrap_or(&0) + piece.len());
    }
    ends
}

impl Forms<'_> {
    /// The text is one line.
    pub fn lead<'t>(&mut self, text: &'t str) -> Lead<'t> {
        let text = text.trim();
        if let Some(form) = self.of(text) {
            return Lead::Moves(text, form, false);
        }
        let (sentence, _) = split_sentence(text);
        let clause = sentence.split([',', ';', '(']).next().unwrap_or_default();
        if self.of(clause) == Some(Form::NoSolution) {
            return Lead::Moves(clause, Form::NoSolution, false);
        }
        // A list ends at its bracket.
        let list_end = text.find(']').filter(|_| text.starts_with('[')).map(|at| at + 1);
        let ends = ends_of_leading_moves(text, self.parsed.board.slide().is_none());
        for end in ends.into_iter().rev().take(MOST_WORDS_GIVEN_BACK).chain(list_end) {
            // Before prose, an arrow points to it.
            let moves = text[..end].trim_end_matches([' ', ',', ';', '-', '>', '(', ':']).trim_end_matches(" →");
            if let Some(form) = self.of(moves) {
                let among_tiles = form.has_tile_numbers() && !moves.ends_with(']');
                return lead_before(moves, form, &text[end..], among_tiles);
            }
        }
        if has_move(sentence, false) { Lead::Spoilt } else { Lead::Nothing }
    }
}

fn lead_before<'t>(moves: &'t str, form: Form, rest: &str, among_tiles: bool) -> Lead<'t> {
    let (words, later) = if moves.ends_with(['.', '!']) { ("", rest) } else { split_sentence(rest) };
    // In code, `r` and `d` are as likely to be variables.
    if words.trim_start().starts_with(['=', '+']) {
        return Lead::Nothing;
    }
    let (next_sentence, _) = split_sentence(later);
    let starts_more =
        |first: String| CONTINUATIONS.contains(&first.as_str()) || is_verb(&first) || has_move(&first, among_tiles);
    let goes_on = words_of(next_sentence).next().is_some_and(starts_more) && has_move(next_sentence, among_tiles);
    let is_cut_off = rest.trim_start().starts_with("..") || rest.contains('…') && words_of(words).next().is_none();
    if has_move(words, among_tiles) || goes_on || is_cut_off {
        return Lead::Spoilt;
    }
    Lead::Moves(moves, form, words_of(words).next().is_some())
}

/// The text after a count that it starts with, such as `6 moves:`.
pub(super) fn after_count(text: &str) -> Option<&str> {
    let mut words = words_of(text);
    let is_count =
        words.next().is_some_and(|first| is_number(&first)) && words.next().is_some_and(|unit| is_unit(&unit));
    is_count
        .then(|| text.split_once([':', ',', '-', '(']).map_or("", |(_, rest)| rest.trim_end().trim_end_matches(')')))
}
