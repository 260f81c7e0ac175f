//! Reads someone's answer: letters, words, arrows, run lengths or tile numbers, bare or in a list.
use super::{letters::DIRECTIONS, plain::plain_copy, spelling::Notation, syntax::ParsedBoard, words::LONGEST_RECORD};
use crate::puzzle::{
    moves::{Direction, Move},
    replay::{Reply, Step},
};

/// Keeps its buffers from one answer to the next.
#[derive(Default)]
pub(crate) struct ReplyReader {
    text: Vec<u8>,
    steps: Vec<Step>,
}

fn is_separator(byte: &u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            | b'\r'
            | b'\n'
            | b','
            | b';'
            | b'|'
            | b'/'
            | b'-'
            | b'>'
            | b'"'
            | b'\''
            | b'`'
            | b'['
            | b']'
            | b'('
            | b')'
            | b'{'
            | b'}'
    )
}

fn take_number(text: &mut &[u8]) -> Option<u32> {
    let digits = text.split_off(..text.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    (!digits.is_empty()).then(|| {
        digits.iter().fold(0u32, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()))
    })
}

fn take_direction(text: &mut &[u8]) -> Option<Direction> {
    let direction = DIRECTIONS[usize::from(*text.first()?)]?;
    let word = direction.word().as_bytes();
    let is_word = text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    *text = &text[if is_word { word.len() } else { 1 }..];
    Some(direction)
}

impl ReplyReader {
    pub fn read(&mut self, text: &[u8], written: &ParsedBoard, notation: Notation) -> Reply<'_> {
        if text.len() > LONGEST_RECORD {
            return Reply::Unreadable;
        }
        self.steps.clear();
        // Most answers are bare letters, and a branch on each would cost more than all the checking.
        if written.board.slide().is_some()
            && text.iter().fold(true, |bare, &letter| bare & DIRECTIONS[usize::from(letter)].is_some())
        {
            let directions = text.iter().map(|&letter| DIRECTIONS[usize::from(letter)].unwrap_or(Direction::Up));
            self.steps.extend(directions.map(|direction| Step::Run(notation.convert(direction).into(), 1)));
            return Reply::Steps(&self.steps);
        }
        plain_copy(text, &mut self.text);
        if !self.text.is_ascii() {
            self.replace_arrows();
        }
        let text = self.text.trim_ascii_end();
        let text = text.strip_suffix(b".").or(text.strip_suffix(b"!")).unwrap_or(text);
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        // Contests and datasets write -1 for no solution. It must not pass for tile 1.
        if text.windows(2).any(|pair| pair[0] == b'-' && pair[1].is_ascii_digit())
            && !text.trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
        {
            return Reply::Unreadable;
        }
        let first = words.clone().next().unwrap_or_default();
        let read = if first.eq_ignore_ascii_case(b"unsolvable") && words.clone().count() == 1 {
            return Reply::Unsolvable;
        } else if written.board.slide().is_none() {
            read_shifts(words, &mut self.steps)
        } else if first.first().is_some_and(u8::is_ascii_digit) {
            // Brackets among numbers make them coordinates, or a numbered list.
            let mut after_close = text.iter().skip_while(|byte| !b")]}".contains(byte));
            let is_flat = !after_close.any(u8::is_ascii_digit)
                && !text.iter().skip_while(|byte| !byte.is_ascii_digit()).any(|byte| b"([{".contains(byte));
            words.try_for_each(|word| read_tiles(word, written, &mut self.steps)).filter(|()| is_flat)
        } else {
            words.try_for_each(|word| read_directions(word, notation, &mut self.steps))
        };
        read.map_or(Reply::Unreadable, |()| Reply::Steps(&self.steps))
    }

    /// Alone, arrows are directions. Among letters or numbers, one to the right only joins them.
    fn replace_arrows(&mut self) {
        let mut text = String::from_utf8_lossy(&self.text).into_owned();
        let right = if text.contains(|c: char| c.is_ascii_alphanumeric()) && !text.contains(['↑', '↓', '←']) {
            " "
        } else {
            "r"
        };
        for (arrow, letter) in [('↑', "u"), ('↓', "d"), ('←', "l"), ('→', right)] {
            text = text.replace(arrow, letter);
        }
        self.text = text.into_bytes();
    }
}

fn read_directions(mut word: &[u8], notation: Notation, steps: &mut Vec<Step>) -> Option<()> {
    while !word.is_empty() {
        let direction = notation.convert(take_direction(&mut word)?);
        steps.push(Step::Run(direction.into(), Some(take_number(&mut word).unwrap_or(1)).filter(|&times| times > 0)?));
    }
    Some(())
}

/// Where every tile is one digit, the digits may run together.
fn read_tiles(word: &[u8], written: &ParsedBoard, steps: &mut Vec<Step>) -> Option<()> {
    let (numbering, last) = (written.numbering, (written.board.size().cells() - 1) as u8);
    for mut digits in word.chunks(if numbering.number(last) < 10 { 1 } else { word.len() }) {
        let number = take_number(&mut digits).filter(|_| digits.is_empty())?;
        let is_tile = (numbering.first..=numbering.number(last)).contains(&number) && numbering.gap != Some(number);
        steps.push(if is_tile { Step::Tile(numbering.tile(number) as u8) } else { Step::Impossible });
    }
    Some(())
}

fn read_shifts<'a>(mut words: impl Iterator<Item = &'a [u8]>, steps: &mut Vec<Step>) -> Option<()> {
    while let Some(mut word) = words.next() {
        while !word.is_empty() {
            let direction = take_direction(&mut word)?;
            if word.is_empty() {
                word = words.next()?;
            }
            let line = take_number(&mut word)?.min(4) as u8;
            steps.push(Move::shift(direction, line).map_or(Step::Impossible, |step| Step::Run(step, 1)));
        }
    }
    Some(())
}
