//! Reads moves that name what moves: `Move 7 left`, `slide tile 7 left`, `move the blank up`, `shift row 2 left`. The
//! name says whose direction it is, whatever the notation.

use std::iter::Peekable;

use crate::{
    notation::{letters::DIRECTIONS, notations::Notation, syntax::ParsedBoard},
    puzzle::{
        moves::{Direction, Move},
        replay::Step,
        slide::TileKind,
    },
};

const VERBS: [&str; 5] = ["move", "slide", "shift", "push", "rotate"];
const BLANK_NAMES: [&str; 6] = ["blank", "empty", "space", "gap", "hole", "zero"];
/// What may follow one of those, as in `the empty square`.
const PLACES: [&str; 5] = ["tile", "space", "cell", "square", "spot"];
const OTHER_WORDS: [&str; 9] = ["the", "to", "into", "and", "then", "number", "row", "column", "col"];

/// Whether a word in lower case can stand in such a move, other than as its number or its direction.
pub(super) fn is_filler(word: &str) -> bool {
    [&VERBS[..], &BLANK_NAMES, &PLACES, &OTHER_WORDS].iter().any(|words| words.contains(&word))
}

pub(super) fn is_verb(word: &str) -> bool {
    VERBS.contains(&word)
}

/// For a word in lower case, such as `u`, `up`, `upwards` or `↑`.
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
    /// A tile needs none.
    direction: Option<Direction>,
}

/// The text is plain, and has no markup.
pub(super) fn read_named(text: &[u8], parsed: &ParsedBoard, notation: Notation, steps: &mut Vec<Step>) -> Option<()> {
    let text = str::from_utf8(text).ok()?.to_ascii_lowercase().replace("->", " ");
    let is_separator = |c: char| c.is_ascii_whitespace() || ",;.|[]\"'`".contains(c);
    let mut words = text.split(is_separator).filter(|word| !word.is_empty()).peekable();
    let mut clauses: Vec<Clause> = Vec::new();
    while words.peek().is_some() {
        let before = clauses.last().map(|clause| clause.subject);
        clauses.push(read_clause(&mut words, before)?);
    }
    let counts_from = |first: u32| {
        (first..)
            .zip(&clauses)
            .all(|(step, clause)| clause.subject == Subject::Number(step) && clause.direction.is_some())
    };
    let are_step_numbers = parsed.board.slide().is_some() && (counts_from(0) || counts_from(1));
    steps.clear();
    for clause in &clauses {
        steps.push(match clause.direction {
            Some(direction) if are_step_numbers => Step::Run(notation.convert(direction).into(), 1),
            _ => clause.step(parsed)?,
        });
    }
    (!steps.is_empty()).then_some(())
}

/// `before` is what the clause before it named.
fn read_clause<'a>(words: &mut Peekable<impl Iterator<Item = &'a str>>, before: Option<Subject>) -> Option<Clause> {
    if before.is_some() {
        while take(words, &["and", "then"]) {}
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
    (direction.is_some() || is_tile && !is_led_to).then_some(Clause { subject, direction })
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
    /// `None` if it means nothing on this kind of board.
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
