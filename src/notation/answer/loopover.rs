//! Reads shift moves as the Loopover game writes them: the steps to the right or down, `R` or `C`, and the line from 0.
//! With no count a move is one step, and an apostrophe after the line counts it from the far end.

use crate::puzzle::{
    moves::{Direction, Move},
    replay::Step,
    size::Size,
};

/// A shift's count may be no larger, so that a short reply cannot take long to play.
pub(super) const MOST_TIMES: u32 = 128;

/// Reads Loopover's moves into `steps`. The text is plain, and has no markup.
pub(super) fn read_loopover(text: &[u8], size: Size, steps: &mut Vec<Step>) -> Option<()> {
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;|/[]()\"`".contains(c);
    let words = str::from_utf8(text).ok()?.split("->").flat_map(|part| part.split(is_separator));
    *steps = words.filter(|word| !word.is_empty()).map(|word| read_move(word, size)).collect::<Option<_>>()?;
    Some(())
}

fn read_move(word: &str, size: Size) -> Option<Step> {
    let word = word.strip_prefix('\'').and_then(|quoted| quoted.strip_suffix('\'')).unwrap_or(word);
    let (count, line) = word.split_once(['R', 'r', 'C', 'c'])?;
    let is_row = word.contains(['R', 'r']);
    let (forwards, lines) = if is_row { (Direction::Right, size.height()) } else { (Direction::Down, size.width()) };
    let count: i32 = match count {
        "" => 1,
        "-" => -1,
        _ => count.parse().ok()?,
    };
    let times = Some(count.unsigned_abs()).filter(|times| (1..=MOST_TIMES).contains(times))?;
    let direction = if count > 0 { forwards } else { forwards.opposite() };
    let line_from_one = match line.strip_suffix('\'') {
        Some(from_far_end) => lines.saturating_sub(from_far_end.parse().ok()?),
        None => line.parse::<usize>().ok()?.saturating_add(1),
    };
    let step = u8::try_from(line_from_one).ok().and_then(|line| Move::of_line(direction, line));
    Some(step.map_or(Step::Impossible, |step| Step::Run(step, times)))
}
