//! Finds the candidates in a line of prose: moves after a label, and moves that are only mentioned.

use std::borrow::Cow;

use super::{
    candidate::{Candidate, Rank},
    form::{Answer, Form, Forms},
    labels::{Label, labels_in, offers_options, phrase_before},
};
use crate::notation::answer::{
    named::{is_filler, is_verb},
    no_solution::mentions_no_solution,
    vocabulary::{
        Word, directions_in, has_any, has_move, has_numbers_in_a_row, is_direction, is_number, is_unit, sentences,
        words, words_of,
    },
};

/// The last few words that could belong to moves may be the start of prose instead.
const MOST_WORDS_GIVEN_BACK: usize = 8;
/// Only this many labels in a sentence are tried, so that a long one takes linear time.
const MOST_LABELS: usize = 16;

/// What a text starts with.
pub(super) enum Lead {
    /// Moves, and perhaps words after them, of which none is a move.
    Moves { answer: Answer, has_words: bool },
    /// There are moves, but not all of them can be read.
    Spoilt,
    /// Something else.
    Words,
}

#[derive(Default)]
pub(super) struct Prose {
    pub candidates: Vec<Candidate>,
    /// A label whose moves may be on the lines below.
    pub open_label: Option<Label>,
}

impl Forms<'_> {
    /// Finds the candidates in one line, which has no emphasis.
    pub fn prose(&mut self, line: &str) -> Prose {
        let mut prose = Prose::default();
        for (place, sentence) in sentences(line).into_iter().enumerate() {
            self.sentence(sentence, place == 0, &mut prose);
        }
        prose
    }

    /// Adds one sentence's candidates. The first label that has moves covers the rest of its sentence, unless a `final
    /// answer` follows.
    fn sentence(&mut self, sentence: &str, starts_line: bool, prose: &mut Prose) {
        let labels: Vec<_> = labels_in(sentence, starts_line).take(MOST_LABELS).collect();
        let first = labels.iter().rposition(|(label, _)| label.rank == Rank::Final).unwrap_or(0);
        let mut has_unread_moves = false;
        for &(label, end) in &labels[first..] {
            let after = sentence[end..].trim_start_matches([' ', '\t', ':']);
            let after = after_count(after).unwrap_or(after);
            let candidate = match self.lead(after) {
                Lead::Moves { answer, has_words } => labelled(label, answer, has_words),
                Lead::Spoilt if label.is_for_options => continue,
                Lead::Spoilt => Some(Candidate::spoilt(label.rank)),
                Lead::Words if label.insists && has_move(after, false) => Some(Candidate::spoilt(label.rank)),
                Lead::Words => {
                    if label.insists || words(after).next().is_none() {
                        prose.open_label = Some(label);
                    }
                    has_unread_moves |= !label.is_for_options && !label.is_for_a_count && has_moves_soon(after);
                    continue;
                }
            };
            if let Some(candidate) = candidate {
                prose.candidates.extend(self.mentions(&sentence[..end]));
                prose.candidates.push(candidate);
                prose.open_label = None;
                return;
            }
            has_unread_moves = false;
        }
        let mentions = self.mentions(sentence);
        if mentions.is_empty() && has_unread_moves {
            prose.candidates.push(Candidate::spoilt(Rank::Mentioned));
        }
        prose.candidates.extend(mentions);
    }

    /// The moves that a sentence starts with, if they are all of its moves.
    pub fn lead(&mut self, text: &str) -> Lead {
        let text = text.trim();
        if let Some(answer) = self.read(text) {
            return Lead::Moves { answer, has_words: false };
        }
        let (clause, rest) = text.split_at(text.find([',', ';', '(', '.', ':']).unwrap_or(text.len()));
        if !rest.is_empty()
            && let Some(answer) = self.read(clause).filter(|answer| answer.form == Form::NoSolution)
        {
            let has_moves = self.mentions(rest).iter().any(|mention| mention.form() != Some(Form::NoSolution));
            return if has_moves { Lead::Spoilt } else { Lead::Moves { answer, has_words: false } };
        }
        // What a colon or a bracket adds to the moves may be long, and all in words that moves have too.
        let comment = text.find([':', '(']);
        let ends = ends_of_leading_moves(text, self.parsed.board.slide().is_none());
        for &end in ends.iter().rev().take(MOST_WORDS_GIVEN_BACK).chain(&comment) {
            // Before prose, an arrow points to it.
            let moves = text[..end].trim_end_matches([' ', ',', ';', '-', '>', '(', ':']).trim_end_matches(" →");
            let Some(answer) = self.read(moves) else { continue };
            let rest = &text[end..];
            let among_tiles = answer.form.has_tile_numbers() && !moves.ends_with(']');
            let ending = rest.trim_start().trim_start_matches("and ");
            let is_cut_off = ["..", "…", "etc", "so on"].iter().any(|sign| ending.starts_with(sign));
            let has_words = words(rest).next().is_some();
            // After moves that are no arrows, an arrow points to their result.
            let has_stray_move = has_move(&rest.replace('→', if moves.is_ascii() { " " } else { "→" }), among_tiles);
            let is_spoilt = has_stray_move || is_cut_off || repeats_last_move(&text[moves.len()..], &answer);
            return if is_spoilt { Lead::Spoilt } else { Lead::Moves { answer, has_words } };
        }
        let leading = &text[..ends.last().copied().unwrap_or(0)];
        if has_move(leading, false) { Lead::Spoilt } else { Lead::Words }
    }

    /// The candidates of a sentence that no label announces.
    pub fn mentions(&mut self, sentence: &str) -> Vec<Candidate> {
        let words: Vec<_> = words(sentence).collect();
        let mut found = self.moves_in_a_row(sentence, &words);
        for (close, _) in sentence.match_indices(']') {
            let open = sentence[..close].rfind(['[', ']']).filter(|&open| sentence[open..].starts_with('['));
            let Some(open) = open else { continue };
            let is_nested = sentence[..open].trim_end_matches([' ', ',']).ends_with(['[', ']']);
            let list = self.read(&sentence[open..=close]).filter(|list| matches!(list.form, Form::Tiles(2..)));
            found.extend(list.filter(|_| !is_nested).map(|list| (open, Some(list))));
        }
        // Any words before a colon may be a label in another language.
        if let Some((before, tail)) = sentence.rsplit_once(':') {
            let is_coordinates = |answer: &Answer| tail.trim().starts_with('(') && answer.length() <= 2;
            let is_answer =
                |answer: &Answer| !matches!(answer.form, Form::Number(_) | Form::Tiles(0)) && !is_coordinates(answer);
            if let Some(answer) = self.read(tail).filter(is_answer) {
                found.retain(|&(start, _)| start < before.len());
                found.push((before.len(), Some(answer)));
            }
        }
        found.retain(|(start, answer)| {
            let phrase = phrase_before(sentence, *start);
            let Some(answer) = answer else { return !offers_options(phrase) };
            let is_options = answer.lists_directions() || answer.has_distinct_steps() && offers_options(phrase);
            let is_row = answer.form.has_tile_numbers() && answer.length() <= self.parsed.board.size().width();
            let shows_a_row = is_row && has_any(phrase, &["row"]);
            !is_options && !shows_a_row
        });
        if mentions_no_solution(sentence, &words) {
            found.push((sentence.len(), self.read("unsolvable")));
        }
        found.sort_by_cached_key(|&(start, _)| start);
        found.into_iter().map(|(_, answer)| Candidate { answer, rank: Rank::Mentioned }).collect()
    }

    /// Each stretch of two or more moves, with where it starts. It has no answer if it cannot be read.
    fn moves_in_a_row(&mut self, sentence: &str, words: &[Word]) -> Vec<(usize, Option<Answer>)> {
        if !words.iter().any(|word| is_direction(&word.text) || is_verb(&word.text) || word.text == "tile") {
            return Vec::new();
        }
        let has_lines = self.parsed.board.slide().is_none();
        let is_in_named_move = |word: &Word| is_direction(&word.text) || is_filler(&word.text) || is_number(&word.text);
        let is_in_bare_move = |word: &Word| is_direction(&word.text) || ["then", "and"].contains(&&*word.text);
        let is_several = |answer: &Answer| matches!(answer.form, Form::Moves(2..));
        let mut found = Vec::new();
        for named in words.split(|word| !is_in_named_move(word)).filter(|named| !named.is_empty()) {
            let (start, text) =
                span_of_moves(sentence, named, |word| is_verb(word) || is_filler(word) && word != "and");
            if named.len() > 2
                && let Some(answer) = self.read(text).filter(is_several)
            {
                found.push((start, Some(answer)));
                continue;
            }
            let found_before = found.len();
            for bare in named.split(|word| !(is_in_bare_move(word) || has_lines && is_number(&word.text))) {
                let directions = bare.iter().filter(|word| is_direction(&word.text)).count();
                if directions == 0 {
                    continue;
                }
                let (start, text) = span_of_moves(sentence, bare, |_| false);
                let answer = self.read(text);
                let next_words: Vec<_> = words_of(&sentence[start + text.len()..]).take(2).collect();
                // As in `up, left or right`.
                let is_choice = next_words.first().is_some_and(|next| next == "or")
                    && answer.as_ref().is_some_and(|answer| directions > 1 && answer.has_distinct_steps());
                if next_words.iter().any(|word| word == "twice" || word == "times") {
                    found.push((start, None));
                } else if answer.as_ref().map_or(directions > 1, is_several) && !is_choice {
                    found.push((start, answer));
                }
            }
            // As in `7 down, 4 down, 1 left`.
            let has_numbers = named.iter().any(|word| is_number(&word.text));
            if has_numbers && found.len() == found_before && directions_in(text).len() > 2 {
                found.push((start, None));
            }
        }
        found
    }
}

/// Whether the words after some moves start with a count for the last of them, as in `left twice`, `left x2` and `left 2
/// steps`. A number is no such count if it is their length, starts a row of numbers, or is set off by punctuation.
fn repeats_last_move(after: &str, moves: &Answer) -> bool {
    const NUMBERS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];
    let number = |word: &str| word.trim_matches('x').parse().ok().or(NUMBERS.iter().position(|&name| name == word));
    let mut words = words(after).filter(|word| !["and", "then", "more", "x", "by"].contains(&&*word.text));
    let Some(first) = words.next() else { return false };
    let second = words.next().map_or(Cow::from(""), |word| word.text);
    if ["twice", "thrice", "again"].contains(&&*first.text) || second == "times" {
        return true;
    }
    let Some(count) = number(&first.text) else { return false };
    let before = &after[..first.span.start];
    let is_multiplier = first.text.contains('x') || before.contains(['x', 'X', '×']);
    let is_set_off = before.contains(|c: char| c != ' ' && !c.is_ascii_alphabetic());
    is_multiplier || !is_set_off && !moves.lengths().contains(&count) && number(&second).is_none()
}

/// Whether moves start within a few words, as after the label of `the answer is probably left`.
fn has_moves_soon(text: &str) -> bool {
    let opening = &text[..words(text).nth(5).map_or(text.len(), |word| word.span.start)];
    has_move(opening, false) || has_numbers_in_a_row(opening)
}

/// The candidate for moves under a label. `None` if the label turns out to announce no answer.
fn labelled(label: Label, answer: Answer, has_words: bool) -> Option<Candidate> {
    let is_number = matches!(answer.form, Form::Number(_));
    let is_count = is_number && (label.is_for_a_count || has_words && label.is_sentence);
    if is_count || label.lists_options(&answer) {
        return None;
    }
    // As in `the answer is up to you`, `no moves are left` and `this path is right`.
    let is_bare_word = ["up", "down", "left", "right"].contains(&answer.text.to_ascii_lowercase().as_str());
    let expects_one_move = label.is_for_a_step || label.rank == Rank::Final;
    let is_idiom = label.is_sentence && is_bare_word && (has_words || !expects_one_move);
    Some(Candidate { answer: Some(answer), rank: if is_idiom { Rank::Mentioned } else { label.rank } })
}

/// Where the moves among these words start, and their text, with any sign that belongs to the first or the last.
fn span_of_moves<'t>(sentence: &'t str, words: &[Word], may_lead: impl Fn(&str) -> bool) -> (usize, &'t str) {
    let first = words.iter().find(|word| is_direction(&word.text) || may_lead(&word.text));
    let last = words.iter().rfind(|word| is_direction(&word.text) || is_number(&word.text));
    let Some((first, last)) = first.zip(last).filter(|(first, last)| first.span.start <= last.span.start) else {
        return (0, "");
    };
    let start = sentence[..first.span.start].trim_end_matches(['-', '\'']).len();
    let end = sentence.len() - sentence[last.span.end..].trim_start_matches('\'').len();
    (start, &sentence[start..end])
}

/// Where each of the leading words ends that could be a part of some moves.
fn ends_of_leading_moves(text: &str, takes_numbers: bool) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut pieces = text.split_inclusive(' ').peekable();
    let mut takes_numbers = takes_numbers || words_of(text).next().is_some_and(|first| is_number(&first));
    while let Some(piece) = pieces.next() {
        let next_word = pieces.peek().and_then(|next| words_of(next).next());
        let is_count = next_word.is_some_and(|word| is_unit(&word)) && words_of(piece).all(|word| is_number(&word));
        let fits = |word: Cow<str>| {
            takes_numbers |= is_verb(&word) || word == "tile" || word == "by";
            is_direction(&word) || is_filler(&word) || takes_numbers && is_number(&word)
        };
        let starts_a_count = is_count && !piece.trim_end().ends_with([',', '.', ';']);
        if starts_a_count || !words_of(piece).all(fits) {
            break;
        }
        ends.push(ends.last().unwrap_or(&0) + piece.len());
    }
    ends
}

/// The text after a count that it starts with, such as `6 moves:`.
fn after_count(text: &str) -> Option<&str> {
    let mut words = words_of(text);
    let is_count =
        words.next().is_some_and(|first| is_number(&first)) && words.next().is_some_and(|unit| is_unit(&unit));
    is_count
        .then(|| text.split_once([':', ',', '-', '(']).map_or("", |(_, rest)| rest.trim_end().trim_end_matches(')')))
}
