//! Finds the words that announce an answer, such as `Final answer:`, `the shortest path is` and `"moves":`, and ranks
//! them.

use super::{candidate::Rank, form::Answer};
use crate::notation::answer::vocabulary::{Word, has_any, has_numbers_in_a_row, words};

/// The words that make a label, a key or a tag.
pub(super) const LABEL_WORDS: [&str; 8] =
    ["answer", "solution", "sequence", "path", "moves", "actions", "move", "action"];
/// The label words that may label each step of an answer.
pub(super) const STEP_WORDS: [&str; 2] = ["move", "action"];
/// Words that make a label only before brackets.
const LIST_WORDS: [&str; 2] = ["list", "tiles"];
/// Words after which a number is a count.
const COUNT_WORDS: [&str; 6] = ["number", "count", "length", "cost", "many", "total"];
/// Words that introduce moves that could be made.
const OPTION_WORDS: [&str; 10] =
    ["possible", "valid", "legal", "available", "allowed", "candidate", "options", "choose", "can", "could"];
#[rustfmt::skip]
const PART_WORDS: [&str; 16] = [
    "phase", "part", "partial", "stage", "row", "column", "first", "next", "then", "last", "rest", "remaining", "far",
    "more", "additional", "continue",
];
#[rustfmt::skip]
const ALTERNATIVE_WORDS: [&str; 15] = [
    "another", "alternative", "other", "longer", "wrong", "incorrect", "invalid", "illegal", "reverse", "reversed",
    "inverse", "undo", "scramble", "format", "example",
];

/// A longer phrase is looked at only this far back.
const LONGEST_PHRASE: usize = 80;

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub rank: Rank,
    /// Whether the label ends in `is`, `are` or `be`, as any sentence about the answer may.
    pub is_sentence: bool,
    /// Whether the label says `answer:`, so that the reply has no answer without its moves.
    pub insists: bool,
    /// Whether the label may stand before each step, as `Move:` may.
    pub is_for_a_step: bool,
    pub is_for_a_count: bool,
    pub is_for_options: bool,
}

impl Label {
    /// Whether the moves under the label are only those that could be made, and so no answer.
    pub fn lists_options(self, moves: &Answer) -> bool {
        let are_announced = self.is_for_options && moves.has_distinct_steps();
        let are_all_four = !self.insists && moves.lists_all_directions();
        are_announced || are_all_four
    }
}

/// Each label in a sentence, with where it ends.
pub(super) fn labels_in(sentence: &str, starts_line: bool) -> impl Iterator<Item = (Label, usize)> {
    words(sentence).filter_map(move |word| label_ending_in(&word, sentence, starts_line))
}

/// The label whose last word this is, with where it ends.
fn label_ending_in(word: &Word, sentence: &str, starts_line: bool) -> Option<(Label, usize)> {
    let rest = &sentence[word.span.end..];
    let sign = rest.trim_start_matches([' ', '"', '\'', ']', ')']);
    let is_sentence = ["is", "are", "be"].contains(&&*word.text);
    let is_noun = ["answer", "solution"].contains(&&*word.text);
    let is_before_list = sign.starts_with('[') && LIST_WORDS.contains(&&*word.text);
    let after_dash = rest.strip_prefix(" - ").filter(|_| is_noun);
    let after_sign = sign.strip_prefix([':', '=']).or(after_dash);
    let after = after_sign.or((is_sentence || is_noun || is_before_list).then_some(rest))?;
    let start = start_of_phrase(sentence, word.span.end);
    let starts_line = starts_line && start == 0;
    let phrase = &sentence[start..if is_sentence { word.span.start } else { word.span.end }];
    let mut label = label(phrase, after, starts_line, is_sentence && after_sign.is_none())?;
    // With no sign after it, a noun labels only as `final answer`, or as a heading of a few words.
    if is_noun && after_sign.is_none() {
        let is_short_line = starts_line && words(rest).next().is_none() && words(phrase).count() < 4;
        let is_heading = is_short_line && !has_any(phrase, &["no"]);
        if !is_heading && label.rank != Rank::Final {
            return None;
        }
        label.insists &= is_heading;
        label.is_sentence = !is_heading;
    }
    Some((label, sentence.len() - after.len()))
}

/// Where the phrase that ends at `end` starts: just after the last punctuation before it.
fn start_of_phrase(sentence: &str, end: usize) -> usize {
    let earliest = (end.saturating_sub(LONGEST_PHRASE)..=end).find(|&at| sentence.is_char_boundary(at)).unwrap_or(end);
    sentence[earliest..end].rfind(['.', ',', ';', ':', '!', '?']).map_or(earliest, |at| earliest + at + 1)
}

/// The phrase that ends here.
pub(super) fn phrase_before(sentence: &str, end: usize) -> &str {
    let end = sentence[..end].trim_end_matches([' ', ':', '[', '(', '{', '"', '\'', '`']).len();
    &sentence[start_of_phrase(sentence, end)..end]
}

fn label(phrase: &str, after: &str, starts_line: bool, is_sentence: bool) -> Option<Label> {
    let is_before_list = after.trim_start_matches([' ', ':', '`']).starts_with('[') && has_any(phrase, &LIST_WORDS);
    if !is_before_list && !has_any(phrase, &LABEL_WORDS) {
        return None;
    }
    // `Next move` is a label by itself, and the `first` of `breadth-first` names no part.
    let is_suffix = |word: &Word| word.text == "first" && phrase[..word.span.start].ends_with('-');
    let mut words: Vec<_> = words(phrase).filter(|word| !is_suffix(word)).map(|word| word.text).collect();
    if let [.., next, last] = &words[..]
        && next == "next"
        && STEP_WORDS.contains(&&**last)
    {
        words.remove(words.len() - 2);
    }
    let final_answer = words.windows(2).rposition(|pair| pair == ["final", "answer"]);
    let words = &words[final_answer.unwrap_or(0)..];
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&&**word));
    let is_label_word = |word: &str| LABEL_WORDS.contains(&word) || LIST_WORDS.contains(&word);
    // As in `after these moves the top is`.
    let is_about_a_board = has(&["after", "before"]) && !words.last().is_some_and(|last| is_label_word(last));
    // As in `moves 4-6`.
    let names_a_part = has(&PART_WORDS) || final_answer.is_none() && has_numbers_in_a_row(phrase);
    let has_no_other_words = !is_sentence && words.iter().all(|word| is_label_word(word));
    let rank = match final_answer {
        _ if has(&ALTERNATIVE_WORDS) || names_a_part || is_about_a_board => Rank::Mentioned,
        Some(_) => Rank::Final,
        None if starts_line && has_no_other_words => Rank::Labelled,
        None => Rank::SetApart,
    };
    Some(Label {
        rank,
        is_sentence,
        insists: has(&["answer"]) && !is_sentence && rank != Rank::Mentioned,
        is_for_a_step: words.last().is_some_and(|last| STEP_WORDS.contains(&&**last)),
        is_for_a_count: has(&COUNT_WORDS),
        is_for_options: has(&OPTION_WORDS) && offers_options(phrase),
    })
}

/// Whether a phrase is about the moves that could be made, and not about a solution.
pub(super) fn offers_options(phrase: &str) -> bool {
    has_any(phrase, &OPTION_WORDS) && !has_any(phrase, &["answer", "solution", "sequence", "path"])
}

/// Whether a line ends in a few words such as `Now the rest:`, which say that the moves below it are a part or an alternative.
pub(super) fn heads_an_aside(line: &str) -> bool {
    let line = line.rsplit(". ").next().unwrap_or(line);
    let is_heading = words(line).nth(4).is_none() && !line.ends_with(['.', '!']);
    is_heading && (has_any(line, &PART_WORDS) || has_any(line, &ALTERNATIVE_WORDS))
}
