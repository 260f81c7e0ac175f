//! Notices a goal or a board that the shell has cut at its first space, because it had no quotes.

use std::{
    ffi::{OsStr, OsString},
    path::Path,
};

use crate::notation::parse::NAMED_GOALS;

pub(super) const ON_GOAL: &str = "a goal with spaces needs quotes, as in --goal '1 2 3/8 0 4/7 6 5'";
pub(super) const ON_BOARD: &str = "a board with spaces needs quotes here, as in '1 2 3/4 5 6/7 0 8'";

/// The characters of a tile under 1,000. No whole board is so short.
const LONGEST_CELL: usize = 3;
/// A longer word may well be a whole 3×3 board.
const LONGEST_ROW: usize = 8;

/// Whether the value of `--goal` among the command's arguments looks like only the start of a goal.
pub(super) fn has_unquoted_goal(arguments: &[OsString]) -> bool {
    (0..arguments.len()).any(|place| {
        let after = &arguments[place + 1..];
        match arguments[place].to_str().and_then(|word| word.strip_prefix("--goal")) {
            Some("") => after.split_first().is_some_and(|(value, rest)| is_cut_short(value, rest)),
            Some(rest) => rest.strip_prefix('=').is_some_and(|value| is_cut_short(value.as_ref(), after)),
            None => false,
        }
    })
}

/// Whether `word` looks like a board's first cell or row, and the arguments after it like more of that board.
pub(super) fn is_cut_short(word: &OsStr, after: &[OsString]) -> bool {
    let [second, third, ..] = after else { return false };
    let is_option = |word: &OsStr| word.as_encoded_bytes().starts_with(b"--");
    let text = word.as_encoded_bytes();
    let is_name = NAMED_GOALS.iter().any(|(name, _)| word.eq_ignore_ascii_case(name));
    let is_whole = is_name || text.contains(&b' ') || Path::new(word).is_file();
    if is_whole || is_option(second) || is_option(third) {
        return false;
    }
    let is_cell = text.len() <= LONGEST_CELL;
    let is_row = text.len() <= LONGEST_ROW && text.len() == second.len();
    let ends_in_separator = matches!(text.last(), Some(b',' | b'/' | b';'));
    is_cell || is_row || ends_in_separator
}
