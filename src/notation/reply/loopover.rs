//! Reads shift moves as the Loopover game writes them: the steps to the right or down, `R` or `C`, and the line from 0.

use crate::puzzle::{
    moves::{Direction, Move},
    replay::Step,
};

/// A shift's count may be no larger, so that a short reply cannot take long to play.
pub(super) const MOST_TIMES: u32 = 128;

/// The text is plain, and has no markup.
pub(super) fn read_loopover(text: &[u8], steps: &mut Vec<Step>) -> Option<()> {
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;|/[]()\"`".contains(c);
    let words = str::from_utf8(text).ok()?.split("->").flat_map(|part| part.split(is_separator));
    *steps = words.filter(|word| !word.is_empty()).map(read_move).collect::<Option<_>>()?;
    Some(())
}

fn read_move(word: &str) -> Option<Step> {
    let word = word.strip_prefix('\'').and_then(|quoted| quoted.strip_suffix('\'')).unwrap_or(word);
    let (count, line) = word.split_once(['R', 'r', 'C', 'c'])?;
    let forwards = if word.contains(['R', 'r']) { Direction::Right } else { Direction::Down };
    let count = count.parse::<i32>().ok().filter(|count| (1..=MOST_TIMES).contains(&count.unsigned_abs()))?;
    let direction = if count > 0 { forwards } else { forwards.opposite() };
    let line = line.parse::<u32>().ok()?.saturating_add(1);
    let step = u8::try_from(line).ok().and_then(|line| Move::of_line(direction, line));
    Some(step.map_or(Step::Impossible, |step| Step::Run(step, count.unsigned_abs())))
}
