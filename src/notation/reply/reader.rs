//! Takes the parts of an answer to its steps.
use super::lexer::{Lexeme, Part, split_reply};
use crate::{
    notation::{
        letters::DIRECTIONS, plain::plain_copy, spelling::Notation, syntax::ParsedBoard, words::LONGEST_RECORD,
    },
    puzzle::{
        moves::{Direction, Move},
        replay::{Reply, Step},
    },
};

/// Keeps its buffers from one answer to the next.
#[derive(Default)]
pub(crate) struct ReplyReader {
    text: Vec<u8>,
    lexemes: Vec<Lexeme>,
    steps: Vec<Step>,
}

fn to_number(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()))
}

impl ReplyReader {
    pub fn read(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation) -> Reply<'_> {
        if text.len() > LONGEST_RECORD {
            return Reply::Unreadable;
        }
        self.steps.clear();
        let is_slide = parsed.board.slide().is_some();
        // Most answers are bare letters, and a branch on each would cost more than all the checking.
        if is_slide && text.iter().fold(true, |bare, &letter| bare & DIRECTIONS[usize::from(letter)].is_some()) {
            let directions = text.iter().map(|&letter| DIRECTIONS[usize::from(letter)].unwrap_or(Direction::Up));
            self.steps.extend(directions.map(|direction| Step::Run(notation.convert(direction).into(), 1)));
            return Reply::Steps(&self.steps);
        }
        plain_copy(text, &mut self.text);
        let text = self.text.trim_ascii_end();
        let sentence = text.strip_suffix(b".").or(text.strip_suffix(b"!")).unwrap_or(text);
        if split_reply(sentence, &mut self.lexemes).is_none() {
            return Reply::Unreadable;
        }
        let mut meaningful = self.parts().filter(|&part| part != Part::Separator && !part.is_bracket());
        let (first, second) = (meaningful.next(), meaningful.next());
        drop(meaningful);
        if (first, second) == (Some(Part::Unsolvable), None) {
            return Reply::Unsolvable;
        }
        let are_tiles = is_slide && matches!(first, Some(Part::Digits { .. }));
        let read = self.settle_joiners(are_tiles).and_then(|()| match are_tiles {
            true => self.read_tiles(parsed),
            false if is_slide => self.read_directions(notation),
            false => self.read_shifts(),
        });
        read.map_or(Reply::Unreadable, |()| Reply::Steps(&self.steps))
    }

    fn parts(&self) -> impl Iterator<Item = Part> {
        self.lexemes.iter().map(|lexeme| lexeme.part)
    }

    /// The nearest parts on either side that are not brackets.
    fn neighbours(&self, place: usize) -> Option<(Part, Part)> {
        let is_part = |lexeme: &&Lexeme| !lexeme.part.is_bracket();
        Some((self.lexemes[..place].iter().rfind(is_part)?.part, self.lexemes[place + 1..].iter().find(is_part)?.part))
    }

    /// Arrows to the right join moves if each stands between two moves that are written in another way. Otherwise they
    /// are all moves. `None` if any other joiner is not between two moves.
    fn settle_joiners(&mut self, are_tiles: bool) -> Option<()> {
        let places = |wanted: fn(Part) -> bool| (0..).zip(self.parts()).filter(move |&(_, part)| wanted(part));
        let joins =
            |place: usize| self.neighbours(place).is_some_and(|(before, after)| before.is_move() && after.is_move());
        if !places(|part| part == Part::Joiner).all(|(place, _)| joins(place)) {
            return None;
        }
        let arrows_join = places(|part| matches!(part, Part::Arrow(_))).all(|(place, arrow)| {
            let starts_move = |after: Part| matches!(after, Part::Direction(_)) || are_tiles;
            arrow == Part::Arrow(Direction::Right)
                && joins(place)
                && self.neighbours(place).is_some_and(|(before, after)| before != arrow && starts_move(after))
        });
        for Lexeme { part, .. } in &mut self.lexemes {
            *part = match *part {
                Part::Arrow(direction) if !arrows_join => Part::Direction(direction),
                Part::Arrow(_) | Part::Joiner => Part::Separator,
                other => other,
            };
        }
        Some(())
    }

    fn read_directions(&mut self, notation: Notation) -> Option<()> {
        let mut lexemes = self.lexemes.iter().peekable();
        while let Some(lexeme) = lexemes.next() {
            match lexeme.part {
                Part::Direction(direction) => {
                    let count = lexemes.next_if(|next| next.is_attached && matches!(next.part, Part::Digits { .. }));
                    let times = count.and_then(|count| digits_of(count, &self.text)).map_or(1, to_number);
                    if times == 0 {
                        return None;
                    }
                    self.steps.push(Step::Run(notation.convert(direction).into(), times));
                }
                Part::Separator | Part::Open | Part::Close => {}
                _ => return None,
            }
        }
        Some(())
    }

    fn read_tiles(&mut self, parsed: &ParsedBoard) -> Option<()> {
        let numbering = parsed.numbering;
        let last = numbering.number((parsed.board.size().cells() - 1) as u8);
        let mut is_closed = false;
        for lexeme in &self.lexemes {
            match lexeme.part {
                // Brackets among numbers make them coordinates, or a numbered list.
                Part::Open if self.steps.is_empty() => {}
                Part::Close => is_closed = true,
                Part::Separator => {}
                _ => {
                    let digits = digits_of(lexeme, &self.text).filter(|_| !is_closed)?;
                    // Where every tile is one digit, the digits may run together.
                    for number in digits.chunks(if last < 10 { 1 } else { digits.len() }).map(to_number) {
                        let is_tile = (numbering.first..=last).contains(&number) && numbering.gap != Some(number);
                        self.steps.push(if is_tile {
                            Step::Tile(numbering.tile(number) as u8)
                        } else {
                            Step::Impossible
                        });
                    }
                }
            }
        }
        Some(())
    }

    fn read_shifts(&mut self) -> Option<()> {
        let has_meaning = |lexeme: &&Lexeme| lexeme.part != Part::Separator && !lexeme.part.is_bracket();
        let mut lexemes = self.lexemes.iter().filter(has_meaning).peekable();
        while let Some(lexeme) = lexemes.next() {
            let Part::Direction(mut direction) = lexeme.part else { return None };
            let line = to_number(digits_of(lexemes.next()?, &self.text)?);
            while lexemes.next_if(|next| next.part == Part::Prime).is_some() {
                direction = direction.opposite();
            }
            let step = u8::try_from(line).ok().and_then(|line| Move::shift(direction, line));
            self.steps.push(step.map_or(Step::Impossible, |step| Step::Run(step, 1)));
        }
        Some(())
    }
}

fn digits_of<'a>(lexeme: &Lexeme, text: &'a [u8]) -> Option<&'a [u8]> {
    if let Part::Digits { start, end } = lexeme.part { Some(&text[start as usize..end as usize]) } else { None }
}
