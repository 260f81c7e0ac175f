//! Finds the words that announce an answer, such as `Final answer:`, `the shortest path is` and `"moves":`.

use super::sentence::{has_any, words_of};

const LABEL_WORDS: [&str; 5] = ["answer", "solution", "moves", "sequence", "path"];
/// What follows these is a number, or the moves that could be made.
const NO_ANSWER: [&str; 15] = [
    "number",
    "count",
    "length",
    "cost",
    "many",
    "possible",
    "valid",
    "legal",
    "available",
    "allowed",
    "candidate",
    "invalid",
    "illegal",
    "format",
    "example",
];
const ALTERNATIVE: [&str; 10] =
    ["another", "alternative", "other", "longer", "wrong", "incorrect", "reverse", "reversed", "inverse", "undo"];
const PARTIAL: [&str; 13] = [
    "phase",
    "part",
    "stage",
    "first",
    "next",
    "remaining",
    "last",
    "far",
    "partial",
    "row",
    "column",
    "more",
    "additional",
];
/// These words for a thing already named make `is right` praise, and not a move.
const DETERMINERS: [&str; 5] = ["this", "that", "my", "our", "your"];

/// A longer phrase is looked at only this far back.
const LONGEST_PHRASE: usize = 80;
/// Only this many on a line are looked at, from its end, so that a long line takes linear time.
const MOST_LABELS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// It says `answer`.
    Answer,
    Moves,
    /// It offers other moves than the answer's.
    Alternative,
    /// It offers only some of the answer's moves.
    Partial,
}

pub(super) struct Label<'a> {
    pub claim: Claim,
    /// Whether it ends in `is` or `are`, as any sentence about the answer may.
    pub is_sentence: bool,
    pub is_about_the_answer: bool,
    /// The rest of its line.
    pub after: &'a str,
}

/// Those on a line, the last first.
pub(super) fn labels_in(line: &str) -> impl Iterator<Item = Label<'_>> {
    let ends = (0..line.len()).rev().filter_map(|at| end_of_label(line, at).map(|end| (at, end)));
    let phrases = ends.take(MOST_LABELS).filter_map(|(at, end)| label(phrase_before(line, at), line, end));
    let after_hashes = line.trim_start().strip_prefix("####").filter(|after| !after.starts_with('#'));
    let hashes =
        after_hashes.map(|after| Label { claim: Claim::Moves, is_sentence: false, is_about_the_answer: false, after });
    phrases.chain(as_heading(line)).chain(hashes)
}

/// Where `:`, `is` or `are` ends, if it starts here.
fn end_of_label(line: &str, at: usize) -> Option<usize> {
    let rest = &line.as_bytes()[at..];
    let is_word = |word: &&[u8]| {
        rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
            && !rest.get(word.len()).is_some_and(u8::is_ascii_alphanumeric)
    };
    match rest[0] {
        b':' => Some(at + 1),
        b' ' => [&b" is"[..], b" are"].into_iter().find(is_word).map(|word| at + word.len()),
        _ => None,
    }
}

fn phrase_before(line: &str, end: usize) -> &str {
    let start = (end.saturating_sub(LONGEST_PHRASE)..=end).find(|&at| line.is_char_boundary(at)).unwrap_or(end);
    line[start..end].rsplit(['.', ',', ';', ':', '!', '?']).next().unwrap_or_default()
}

fn label<'a>(phrase: &str, line: &'a str, end: usize) -> Option<Label<'a>> {
    if !has_any(phrase, &LABEL_WORDS) || has_any(phrase, &NO_ANSWER) && !has_any(phrase, &["answer", "shortest"]) {
        return None;
    }
    // As in `after these moves the top is`.
    let ends_in_label_word = words_of(phrase).last().is_some_and(|last| LABEL_WORDS.contains(&last.as_str()));
    let is_about_a_board = !ends_in_label_word && has_any(phrase, &["after", "before"]);
    let claim = if has_any(phrase, &ALTERNATIVE) {
        Claim::Alternative
    } else if has_any(phrase, &["answer"]) {
        Claim::Answer
    } else if has_any(phrase, &PARTIAL) || is_about_a_board {
        Claim::Partial
    } else {
        Claim::Moves
    };
    let is_sentence = !line[..end].ends_with(':');
    Some(Label { claim, is_sentence, is_about_the_answer: has_any(phrase, &DETERMINERS), after: &line[end..] })
}

/// A line such as `## Final answer`, which labels those below it.
fn as_heading(line: &str) -> Option<Label<'_>> {
    let words: Vec<_> = words_of(line).take(4).collect();
    let is_heading = words.len() < 4 && words.last().is_some_and(|last| last == "answer" || last == "solution");
    let heading = is_heading.then(|| label(line, line, line.len()))??;
    (!has_any(line, &["no"])).then_some(Label { claim: Claim::Moves, is_sentence: false, ..heading })
}
