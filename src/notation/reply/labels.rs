//! Finds the words that announce an answer, such as `Final answer:`, `the shortest path is` and `"moves":`, and ranks
//! them.

use super::{
    candidate::Rank,
    vocabulary::{has_any, words, words_of},
};

/// The words that make a label, a key or a tag.
pub(super) const LABEL_WORDS: [&str; 8] =
    ["answer", "solution", "sequence", "path", "moves", "actions", "move", "action"];
/// Those of them that may label each step of an answer.
pub(super) const STEP_WORDS: [&str; 2] = ["move", "action"];
/// These make a label only before brackets.
const LIST_WORDS: [&str; 2] = ["list", "tiles"];
/// A number after these is a count.
const COUNT_WORDS: [&str; 6] = ["number", "count", "length", "cost", "many", "total"];
/// These introduce moves that could be made.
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
    /// Whether it ends in `is`, `are` or `be`, as any sentence about the answer may.
    pub is_sentence: bool,
    /// Whether it says `answer:`, so that the reply has no answer without its moves.
    pub insists: bool,
    /// Whether it may stand before each step, as `Move:` may.
    pub is_for_a_step: bool,
    pub is_for_a_count: bool,
    pub is_for_options: bool,
}

impl Label {
    pub fn of_rank(rank: Rank) -> Label {
        Label {
            rank,
            is_sentence: false,
            insists: false,
            is_for_a_step: false,
            is_for_a_count: false,
            is_for_options: false,
        }
    }
}

/// Each label in a sentence, with where it ends.
pub(super) fn labels_in(sentence: &str, starts_line: bool) -> impl Iterator<Item = (Label, usize)> {
    let after_hashes = sentence.strip_prefix("####").filter(|after| starts_line && !after.starts_with('#'));
    let hashes = after_hashes.map(|after| (Label::of_rank(Rank::Labelled), sentence.len() - after.len()));
    let phrases = words(sentence).filter_map(move |word| {
        let rest = &sentence[word.span.end..];
        let sign = rest.trim_start_matches([' ', '"', '\'', ']', ')']);
        let is_sentence = ["is", "are", "be"].contains(&word.text.as_str());
        let is_before_list = LIST_WORDS.contains(&word.text.as_str()) && sign.starts_with('[');
        let is_heading = ["answer", "solution"].contains(&word.text.as_str());
        let end = match sign.strip_prefix([':', '=']) {
            Some(after) => sentence.len() - after.len(),
            None if is_sentence || is_before_list || is_heading => word.span.end,
            None => return None,
        };
        let start = start_of_phrase(sentence, word.span.end);
        let phrase = &sentence[start..if is_sentence { word.span.start } else { word.span.end }];
        let label = label(phrase, &sentence[end..], starts_line && start == 0, is_sentence && end == word.span.end)?;
        // With no sign after it, a word labels only as `final answer`, or as a heading of a few words.
        let is_whole_line = starts_line && start == 0 && words(rest).next().is_none() && words(phrase).count() < 4;
        let is_unsigned = is_heading && end == word.span.end;
        match (is_unsigned, is_whole_line) {
            (true, true) if has_any(phrase, &["no"]) => None,
            (true, false) if label.rank != Rank::Final => None,
            (true, _) => {
                Some((Label { insists: is_whole_line && label.insists, is_sentence: !is_whole_line, ..label }, end))
            }
            (false, _) => Some((label, end)),
        }
    });
    hashes.into_iter().chain(phrases)
}

/// Just after the last punctuation before `end`.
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
    // `Next move` is a label by itself, and the `first` of `breadth-first` names no part.
    let phrase = phrase.to_ascii_lowercase().replace("-first", "");
    let mut words: Vec<String> = words_of(&phrase).collect();
    if let [.., next, last] = &words[..]
        && next == "next"
        && STEP_WORDS.contains(&last.as_str())
    {
        words.remove(words.len() - 2);
    }
    let final_answer = words.windows(2).rposition(|pair| pair == ["final", "answer"]);
    let words = &words[final_answer.unwrap_or(0)..];
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_before_list = after.trim_start_matches([' ', ':', '`']).starts_with('[') && has(&LIST_WORDS);
    if !has(&LABEL_WORDS) && !is_before_list {
        return None;
    }
    let is_label_word = |word: &String| LABEL_WORDS.contains(&word.as_str()) || LIST_WORDS.contains(&word.as_str());
    // As in `after these moves the top is`.
    let is_about_a_board = has(&["after", "before"]) && !words.last().is_some_and(is_label_word);
    let rank = match final_answer {
        _ if has(&ALTERNATIVE_WORDS) || has(&PART_WORDS) || is_about_a_board => Rank::Mentioned,
        Some(_) => Rank::Final,
        None if starts_line && !is_sentence && words.iter().all(is_label_word) => Rank::Labelled,
        None => Rank::SetApart,
    };
    Some(Label {
        rank,
        is_sentence,
        insists: has(&["answer"]) && !is_sentence && rank != Rank::Mentioned,
        is_for_a_step: words.last().is_some_and(|last| STEP_WORDS.contains(&last.as_str())),
        is_for_a_count: has(&COUNT_WORDS),
        is_for_options: offers_options(&phrase),
    })
}

/// Whether a phrase is about the moves that could be made, and not about a solution.
pub(super) fn offers_options(phrase: &str) -> bool {
    has_any(phrase, &OPTION_WORDS) && !has_any(phrase, &["answer", "solution", "sequence", "path"])
}

/// Whether a short line such as `Now the rest:` says that the moves below it are a part or an alternative.
pub(super) fn heads_an_aside(line: &str) -> bool {
    let is_heading = words(line).nth(4).is_none() && !line.ends_with(['.', '!']);
    is_heading && (has_any(line, &PART_WORDS) || has_any(line, &ALTERNATIVE_WORDS))
}
