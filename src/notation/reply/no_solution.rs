//! The short ways to say that a board has no solution.

/// What is left of each once the fillers are gone.
const PHRASES: [&str; 14] = [
    "unsolvable",
    "insolvable",
    "insoluble",
    "impossible",
    "impossible solve",
    "infeasible",
    "not solvable",
    "no solution",
    "no solutions",
    "no path",
    "no sequence",
    "cannot solved",
    "can t solved",
    "can not solved",
];
const FILLERS: [&str; 21] = [
    "the", "this", "it", "there", "puzzle", "board", "is", "are", "be", "has", "to", "of", "for", "exists", "exist",
    "found", "possible", "feasible", "valid", "move", "moves",
];
/// Anything longer is more than such a phrase.
const LONGEST: usize = 80;

/// The text is plain, and has no markup or final stop.
pub(super) fn says_no_solution(text: &[u8]) -> bool {
    let is_wrapper = |c: char| c.is_ascii_whitespace() || "\"'`[](){}".contains(c);
    let Some(text) = str::from_utf8(text.trim_ascii()).ok().filter(|text| text.len() <= LONGEST) else { return false };
    let text = text.trim_matches(is_wrapper).trim_end_matches('.').to_ascii_lowercase();
    let words =
        text.split(|c: char| is_wrapper(c) || c == '_').filter(|word| !word.is_empty() && !FILLERS.contains(word));
    ["-1", "-1.0"].contains(&&*text) || PHRASES.contains(&&*words.collect::<Vec<_>>().join(" "))
}
