//! Reads moves that name what moves: `Move 7 left`, `swap the blank with 7`, `move the blank up`, `R2 L`, `shift row 2
//! left by 2`. The name says whose direction it is, whatever the notation.

use std::iter::Peekable;

use super::loopover::MOST_TIMES;
use crate::{
    notation::{letters::DIRECTIONS, notations::Notation, syntax::ParsedBoard},
    puzzle::{
        moves::{Direction, Move},
        replay::Step,
        slide::TileKind,
    },
};

const VERBS: [&str; 5] = ["move", "slide", "shift", "push", "rotate"];
const SWAPS: [&str; 3] = ["swap", "exchange", "switch"];
const BLANK_NAMES: [&str; 6] = ["blank", "empty", "space", "gap", "hole", "zero"];
/// What may follow a name for the blank, as in `the empty square`.
const PLACES: [&str; 5] = ["tile", "space", "cell", "square", "spot"];
/// What may follow a count, as in `by 2 cells`.
const UNITS: [&str; 8] = ["step", "steps", "cell", "cells", "place", "places", "position", "positions"];
const OTHER_WORDS: [&str; 11] = ["the", "to", "into", "with", "by", "and", "then", "number", "row", "column", "col"];

/// Whether a word in lower case can stand in such a move, other than as its number or its direction.
pub(crate) fn is_filler(word: &str) -> bool {
    [&VERBS[..], &SWAPS, &BLANK_NAMES, &PLACES, &OTHER_WORDS].iter().any(|words| words.contains(&word))
}

pub(crate) fn is_verb(word: &str) -> bool {
    VERBS.contains(&word) || SWAPS.contains(&word)
}

/// The direction that is named by a word in lower case, such as `u`, `up`, `upwards` or `↑`.
pub(super) fn direction_of(word: &str) -> Option<Direction> {
    let stem = word.strip_suffix("wards").or(word.strip_suffix("ward")).unwrap_or(word);
    let by_arrow = ["↑", "↓", "←", "→"].iter().position(|&arrow| arrow == word).map(|way| Direction::ALL[way]);
    match word.as_bytes() {
        &[letter] => DIRECTIONS[usize::from(letter)],
        _ => Direction::ALL.into_iter().find(|direction| direction.word() == stem).or(by_arrow),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Blank,
    Tile(u32),
    Row(u32),
    Column(u32),
    /// After a verb alone, a number is a tile's or a step's.
    Number(u32),
}

struct Clause {
    subject: Subject,
    /// Which way the subject moves. A tile needs no direction.
    direction: Option<Direction>,
    times: u32,
}

/// Reads moves that name what moves into `steps`. The text is plain, and has no markup.
pub(super) fn read_named(text: &[u8], parsed: &ParsedBoard, notation: Notation, steps: &mut Vec<Step>) -> Option<()> {
    let text = str::from_utf8(text).ok()?.to_ascii_lowercase().replace("->", " ");
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;.|[]\"'`".contains(c);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty()).peekable();
    let mut clauses: Vec<Clause> = Vec::new();
    while words.peek().is_some() {
        let before = clauses.last().map(|clause| clause.subject);
        clauses.push(read_clause(&mut words, before, parsed)?);
    }
    let counts_from = |first: u32| {
        let is_step =
            |(step, clause): (u32, &Clause)| clause.subject == Subject::Number(step) && clause.direction.is_some();
        (first..).zip(&clauses).all(is_step)
    };
    let blanks = parsed.board.outline().blanks;
    let are_step_numbers = blanks == 1 && (counts_from(0) || counts_from(1));
    steps.clear();
    for clause in &clauses {
        match (clause.step(parsed), clause.direction) {
            (_, Some(direction)) if are_step_numbers => {
                steps.push(Step::Run(notation.convert(direction).into(), clause.times))
            }
            (Some(Step::Run(step, _)), _) => steps.push(Step::Run(step, clause.times)),
            // A tile that has moved could only go back, unless there is another blank.
            (Some(Step::Tile(_)), _) if clause.times > 1 => return None,
            (Some(Step::TileTo(..)), _) if clause.times > 1 && blanks == 1 => return None,
            (step, _) => steps.extend(std::iter::repeat_n(step?, clause.times as usize)),
        }
    }
    (!steps.is_empty()).then_some(())
}

/// Reads one move. `before` is what the clause before it named.
fn read_clause<'a>(
    words: &mut Peekable<impl Iterator<Item = &'a str>>,
    before: Option<Subject>,
    parsed: &ParsedBoard,
) -> Option<Clause> {
    if before.is_some() {
        while take(words, &["and", "then"]) {}
    }
    if take(words, &SWAPS) {
        return read_swap(words, parsed);
    }
    let has_verb = take(words, &VERBS);
    take(words, &["the"]);
    let subject = if take_blank(words) {
        Subject::Blank
    } else if take(words, &["tile", "number"]) {
        Subject::Tile(take_number(words)?)
    } else if take(words, &["row"]) {
        Subject::Row(take_number(words)?)
    } else if take(words, &["column", "col"]) {
        Subject::Column(take_number(words)?)
    } else if let Some(line) = words.peek().copied().and_then(short_line) {
        words.next();
        line
    } else if has_verb && let Some(number) = take_number(words) {
        Subject::Number(number)
    } else {
        // The blank may go on, as in `move the blank up, then left`. A tile that has moved could only go back.
        before.filter(|&before| before == Subject::Blank)?
    };
    let is_led_to = take(words, &["to"]);
    if is_led_to {
        take(words, &["the"]);
    }
    let direction = words.next_if(|word| direction_of(word).is_some()).and_then(direction_of);
    let is_tile = matches!(subject, Subject::Tile(_) | Subject::Number(_));
    if is_tile && take(words, &["into"]) {
        take(words, &["the"]);
        take_blank(words).then_some(())?;
    }
    let times = if take(words, &["by"]) { take_times(words)? } else { 1 };
    let needs_no_direction = is_tile && !is_led_to;
    (direction.is_some() || needs_no_direction).then_some(Clause { subject, direction, times })
}

/// A line as in `r2` or `c2`.
fn short_line(word: &str) -> Option<Subject> {
    let line = |axis: char| word.strip_prefix(axis).filter(|digits| !digits.starts_with('+'))?.parse().ok();
    line('r').map(Subject::Row).or_else(|| line('c').map(Subject::Column))
}

/// Reads what is swapped: the blank and a tile, in either order.
fn read_swap<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, parsed: &ParsedBoard) -> Option<Clause> {
    let mut tiles = Vec::new();
    for side in 0..2 {
        if side == 1 {
            take(words, &["with", "and"]).then_some(())?;
        }
        take(words, &["the"]);
        if !take_blank(words) {
            take(words, &["tile", "number"]);
            tiles.extend(Some(take_number(words)?).filter(|&number| !parsed.is_blanks_number(number)));
        }
    }
    let [tile] = tiles[..] else { return None };
    Some(Clause { subject: Subject::Tile(tile), direction: None, times: 1 })
}

fn take_times<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<u32> {
    let times = take_number(words).filter(|times| (1..=MOST_TIMES).contains(times));
    take(words, &UNITS);
    times
}

fn take<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, wanted: &[&str]) -> bool {
    words.next_if(|word| wanted.contains(word)).is_some()
}

fn take_blank<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>) -> bool {
    let is_blank = take(words, &BLANK_NAMES);
    if is_blank {
        take(words, &PLACES);
    }
    is_blank
}

fn take_number<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>) -> Option<u32> {
    words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

impl Clause {
    /// The clause's step. `None` if it means nothing on this kind of board.
    fn step(&self, parsed: &ParsedBoard) -> Option<Step> {
        let of_blank = || Some(Step::Shown(Move::from(self.direction?).into()));
        let of_line = |line: u32, is_column: bool| {
            let direction = self.direction.filter(|direction| direction.is_vertical() == is_column);
            let step = direction.zip(u8::try_from(line).ok()).and_then(|(way, line)| Move::of_line(way, line));
            Some(step.map_or(Step::Impossible, |step| Step::Run(step, 1)))
        };
        match (self.subject, parsed.board.slide().map(|board| board.kind())) {
            (Subject::Blank, Some(_)) => of_blank(),
            (Subject::Tile(number) | Subject::Number(number), Some(TileKind::Numbered)) => {
                if parsed.is_blanks_number(number) {
                    return of_blank();
                }
                let step = |tile| self.direction.map_or(Step::Tile(tile), |direction| Step::TileTo(tile, direction));
                Some(parsed.tile_numbered(number).map_or(Step::Impossible, step))
            }
            // Lines count from 1. An answer that counts them from 0 must not be graded as if it did too.
            (Subject::Row(line @ 1..), None) => of_line(line, false),
            (Subject::Column(line @ 1..), None) => of_line(line, true),
            _ => None,
        }
    }
}
