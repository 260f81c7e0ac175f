//! The short ways to say that a board has no solution.

use super::vocabulary::Word;

/// The ways to say that there is no solution, once the [`FILLERS`] are gone.
const PHRASES: [&str; 15] = [
    "unsolvable",
    "insolvable",
    "insoluble",
    "impossible",
    "impossible solve",
    "infeasible",
    "not solvable",
    "isn t solvable",
    "no solution",
    "no solutions",
    "no path",
    "no sequence",
    "cannot solved",
    "can t solved",
    "can not solved",
];
pub(crate) const FILLERS: [&str; 21] = [
    "the", "this", "it", "there", "puzzle", "board", "is", "are", "be", "has", "to", "of", "for", "exists", "exist",
    "found", "possible", "feasible", "valid", "move", "moves",
];
const CONJUNCTIONS: [&str; 8] = ["because", "since", "as", "due", "so", "and", "but", "from"];
/// The most words in one of the [`PHRASES`] within a sentence, fillers included.
const MOST_WORDS: usize = 6;
/// A text of more bytes than this is more than one of the [`PHRASES`].
const LONGEST: usize = 80;

/// Whether the whole text says that there is no solution. The text is plain, and has no markup or final stop.
pub(super) fn says_no_solution(text: &[u8]) -> bool {
    let is_wrapper = |c: char| c.is_ascii_whitespace() || "\"'`[](){}".contains(c);
    let Some(text) = str::from_utf8(text.trim_ascii()).ok().filter(|text| text.len() <= LONGEST) else { return false };
    let text = text.trim_matches(is_wrapper).trim_end_matches('.').to_ascii_lowercase();
    let words =
        text.split(|c: char| is_wrapper(c) || c == '_').filter(|word| !word.is_empty() && !FILLERS.contains(word));
    ["-1", "-1.0"].contains(&&*text) || PHRASES.contains(&&*words.collect::<Vec<_>>().join(" "))
}

/// Whether a word in lower case is the first of one of the `PHRASES`.
pub(crate) fn starts_a_claim(word: &str) -> bool {
    matches!(word, "unsolvable" | "insolvable" | "insoluble" | "impossible" | "infeasible")
        || matches!(word, "no" | "not" | "isn" | "isn't" | "can" | "can't" | "cannot")
}

/// Whether some clause of a sentence ends in one of the [`PHRASES`]. `No solution is shorter` goes on, and so claims
/// nothing.
pub(crate) fn mentions_no_solution(sentence: &str, words: &[Word]) -> bool {
    if !words.iter().any(|word| starts_a_claim(&word.text)) {
        return false;
    }
    let ends_a_clause = |place: usize| {
        words.get(place + 1).is_none_or(|next| {
            let between = &sentence[words[place].span.end..next.span.start];
            between.contains([',', ';', ':', '(', '.', '-']) || CONJUNCTIONS.contains(&&*next.text)
        })
    };
    let ends_a_phrase = |last: usize| {
        let mut firsts = last.saturating_sub(MOST_WORDS - 1)..=last;
        firsts.any(|first| says_no_solution(&sentence.as_bytes()[words[first].span.start..words[last].span.end]))
    };
    (0..words.len()).any(|place| words[place].text == "unsolvable" || ends_a_clause(place) && ends_a_phrase(place))
}
