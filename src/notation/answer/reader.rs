//! Takes the parts of an answer to its steps.

use std::{iter::Peekable, sync::LazyLock};

use super::{
    boards::{Sequence, read_boards},
    lexer::{Lexeme, Part, split_reply},
    loopover::{MOST_TIMES, read_loopover},
    markup,
    named::read_named,
    no_solution::says_no_solution,
    object,
    pushes::{are_unambiguous, read_pushes},
};
use crate::{
    notation::{
        letters::DIRECTIONS, notations::Notation, plain::plain_copy, syntax::ParsedBoard, words::LONGEST_RECORD,
    },
    puzzle::{
        board::{Board, Puzzle},
        moves::{Direction, Move},
        replay::{Reply, Step},
        size::Size,
        slide::{SlideBoard, TileKind},
        symbols::Symbol,
    },
};

/// A sliding board and a shift board, for reading moves by their form alone.
pub(crate) static ANY_BOARDS: LazyLock<[ParsedBoard; 2]> = LazyLock::new(|| {
    let [largest, nine_lines] = [16, 9].map(|side| Size::new(side, side).expect("it is within the limits"));
    let shift = Board::of_symbols(Puzzle::Shift, nine_lines, &[Symbol::ANY; 81]).expect("any symbols will do");
    [Board::from(SlideBoard::in_order(largest, 0)).into(), shift.into()]
});

/// Reads answers into steps. It keeps its buffers from one answer to the next.
#[derive(Default)]
pub(crate) struct ReplyReader {
    text: Vec<u8>,
    lexemes: Vec<Lexeme>,
    steps: Vec<Step>,
    /// Set by a reading of tiles that fails on the blank's number.
    has_met_action_codes: bool,
}

/// Where a run has its count: `R2` or `2R`. One answer does not mix them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CountAt {
    End,
    Start,
}

fn to_number(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()))
}

impl ReplyReader {
    pub fn read(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation) -> Reply<'_> {
        if !parsed.board.outline().has_several_blanks() {
            return self.read_any_form(text, parsed, notation);
        }
        match self.read_any_form(text, parsed, Notation::Blank) {
            Reply::Steps(steps) if !are_unambiguous(steps, parsed) => Reply::Unreadable,
            reply => reply,
        }
    }

    fn read_any_form(&mut self, text: &[u8], parsed: &ParsedBoard, notation: Notation) -> Reply<'_> {
        if text.len() > LONGEST_RECORD {
            return Reply::Unreadable;
        }
        self.steps.clear();
        let is_slide = parsed.board.slide().is_some();
        if notation == Notation::Numbers && self.read_letters(text, parsed).is_some() {
            return Reply::Steps(&self.steps);
        }
        let has_pushes = parsed.has_pushes();
        // Most answers are bare letters, where a branch on each would cost more than all the checking, or one word.
        if is_slide
            && !has_pushes
            && text.iter().fold(true, |bare, &letter| bare & DIRECTIONS[usize::from(letter)].is_some())
        {
            let steps = Direction::ALL.map(|direction| Step::Run(notation.convert(direction).into(), 1));
            let directions = text.iter().map(|&letter| DIRECTIONS[usize::from(letter)].unwrap_or(Direction::Up));
            self.steps.extend(directions.map(|direction| steps[direction as usize]));
            return Reply::Steps(&self.steps);
        }
        if text.eq_ignore_ascii_case(b"unsolvable") {
            return Reply::Unsolvable;
        }
        let Some(text) = (if object::is_object(text) { object::moves_in(text) } else { Some(text) }) else {
            return Reply::Unreadable;
        };
        plain_copy(text, &mut self.text);
        markup::erase_emphasis(&mut self.text, 2);
        markup::erase_numbering(&mut self.text);
        // In a board, what looks like a bullet, emphasis or a last stop may be the blank.
        let with_bullets = markup::is_bulleted(&self.text).then(|| self.text.clone());
        if with_bullets.is_some() {
            markup::erase_bullets(&mut self.text);
        }
        let with_stop = Some(&self.text[..]).filter(|text| text.trim_ascii_end().ends_with(b"."));
        let mut boards = None;
        for text in [Some(markup::without_ending(&self.text)), with_stop, with_bullets.as_deref()].into_iter().flatten()
        {
            if !matches!(boards, Some(Sequence::Read)) {
                boards = read_boards(text, parsed, &mut self.steps).or(boards);
            }
        }
        match boards {
            Some(Sequence::Read) => return Reply::Steps(&self.steps),
            Some(Sequence::CutShort) => return Reply::Unreadable,
            None => markup::erase_emphasis(&mut self.text, 1),
        }
        let sentence = markup::without_ending(&self.text);
        if notation == Notation::Loopover && !is_slide {
            // Loopover counts lines from 0, so no other way of writing a move is safe to read beside it.
            return match read_loopover(sentence, parsed.board.size(), &mut self.steps) {
                Some(()) => Reply::Steps(&self.steps),
                None if says_no_solution(sentence) => Reply::Unsolvable,
                None => Reply::Unreadable,
            };
        }
        if has_pushes {
            if read_pushes(sentence, parsed, &mut self.steps).is_some() {
                return Reply::Steps(&self.steps);
            }
            self.steps.clear();
        }
        if split_reply(sentence, &mut self.lexemes).is_some() {
            if self.parts().filter(|part| part.has_meaning()).eq([Part::Unsolvable]) {
                return Reply::Unsolvable;
            }
            // Among several blanks, `7 left by 2` must be left for a reading in which 7 is no count.
            let is_for_names = has_pushes && self.parts().any(|part| matches!(part, Part::Direction(_)));
            if !is_for_names && self.read_moves(parsed, notation).is_some() {
                return Reply::Steps(&self.steps);
            }
            if std::mem::take(&mut self.has_met_action_codes) {
                return Reply::ActionCodes;
            }
        }
        let sentence = markup::without_ending(&self.text);
        if says_no_solution(sentence) {
            return Reply::Unsolvable;
        }
        read_named(sentence, parsed, notation, &mut self.steps)
            .map_or(Reply::Unreadable, |()| Reply::Steps(&self.steps))
    }

    fn read_moves(&mut self, parsed: &ParsedBoard, notation: Notation) -> Option<()> {
        let is_slide = parsed.board.slide().is_some();
        let starts_with_number = matches!(self.parts().find(|part| part.has_meaning()), Some(Part::Digits { .. }));
        let has_letters = self.parts().any(|part| matches!(part, Part::Direction(_)));
        let are_tiles = is_slide && starts_with_number && !has_letters;
        self.drop_glosses();
        self.settle_and()?;
        self.settle_joiners(are_tiles)?;
        match are_tiles {
            true => self.read_tiles(parsed),
            false if is_slide => {
                self.read_runs(notation, CountAt::End).or_else(|| self.read_runs(notation, CountAt::Start))
            }
            false if notation == Notation::Lines => self.read_lines(parsed.board.size()).or_else(|| self.read_shifts()),
            false => self.read_shifts(),
        }
    }

    /// Reads the tiles of a board of letters, which might otherwise be taken for directions.
    fn read_letters(&mut self, text: &[u8], parsed: &ParsedBoard) -> Option<()> {
        let board = parsed.board.slide().filter(|board| board.kind() == TileKind::Lettered)?;
        let letters = text.iter().filter(|code| !b" \t\r\n,;[]()\"'".contains(code)).map(u8::to_ascii_uppercase);
        let is_tile = |letter: u8| letter != 0 && board.cells().contains(&letter);
        let are_tiles = letters.clone().all(is_tile) && !text.trim_ascii().eq_ignore_ascii_case(b"unsolvable");
        are_tiles.then(|| self.steps.extend(letters.map(Step::Tile)))
    }

    /// Reads shifts such as `R21` or `C13`, each the short way round.
    fn read_lines(&mut self, size: Size) -> Option<()> {
        let mut lexemes = self.lexemes.iter().filter(|lexeme| lexeme.part.has_meaning()).peekable();
        while let Some(lexeme) = lexemes.next() {
            let (direction, length) = match lexeme.part {
                Part::Direction(Direction::Right) => (Direction::Left, size.width() as u32),
                Part::Column => (Direction::Up, size.height() as u32),
                _ => return None,
            };
            let &[line, steps @ b'1'..=b'9'] = digits_of(lexemes.next()?, &self.text)? else { return None };
            let steps = u32::from(steps - b'0');
            // Where both ways are as short, a column goes down.
            let goes_back = steps < length && 2 * steps + u32::from(direction == Direction::Up) > length;
            let (direction, steps) =
                if goes_back { (direction.opposite(), length - steps) } else { (direction, steps) };
            let direction = after_primes(direction, &mut lexemes);
            self.steps
                .push(Move::of_line(direction, line - b'0').map_or(Step::Impossible, |step| Step::Run(step, steps)));
        }
        Some(())
    }

    /// In `U (up)`, the word in brackets only explains the letter before it.
    fn drop_glosses(&mut self) {
        for place in 0..self.lexemes.len().saturating_sub(3) {
            let [first, open, second, close] = [0, 1, 2, 3].map(|next| self.lexemes[place + next]);
            if let (Part::Direction(one) | Part::Arrow(one), Part::Direction(other) | Part::Arrow(other)) =
                (first.part, second.part)
                && (one, open.part, close.part) == (other, Part::Open, Part::Close)
                && first.length != second.length
            {
                self.lexemes[place + 2].part = Part::Separator;
            }
        }
    }

    /// `and` separates if some move is before it, and just one after it. `None` if it is anywhere else.
    fn settle_and(&mut self) -> Option<()> {
        let Some(place) = self.parts().position(|part| part == Part::And) else { return Some(()) };
        let after = |wanted: fn(Part) -> bool| self.parts().skip(place + 1).filter(|&part| wanted(part)).count();
        let directions = after(|part| matches!(part, Part::Direction(_) | Part::Arrow(_) | Part::Column));
        let numbers =
            after(|part| matches!(part, Part::Digits { .. })).saturating_sub(after(|part| part == Part::Times));
        let is_last = directions.max(numbers) == 1 && self.parts().take(place).any(Part::is_move);
        is_last.then(|| self.lexemes[place].part = Part::Separator)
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
            let starts_move = |after: Part| matches!(after, Part::Direction(_) | Part::Column) || are_tiles;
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

    /// Reads directions, any of which may have a count attached.
    fn read_runs(&mut self, notation: Notation, count_at: CountAt) -> Option<()> {
        self.steps.clear();
        let mut lexemes = self.lexemes.iter().peekable();
        while let Some(lexeme) = lexemes.next() {
            let (direction, count) = match lexeme.part {
                Part::Direction(_) if count_at == CountAt::End => {
                    let is_count = |next: &&Lexeme| matches!(next.part, Part::Digits { .. });
                    match lexemes.next_if(|next| next.part == Part::Times) {
                        Some(_) => (lexeme, Some(lexemes.next_if(is_count)?)),
                        None => (lexeme, lexemes.next_if(|next| next.is_attached && is_count(next))),
                    }
                }
                Part::Digits { .. } if count_at == CountAt::Start => {
                    (lexemes.next_if(|next| next.is_attached)?, Some(lexeme))
                }
                part if part.has_meaning() => (lexeme, None),
                _ => continue,
            };
            let Part::Direction(direction) = direction.part else { return None };
            let times = count.and_then(|count| digits_of(count, &self.text)).map_or(1, to_number);
            if times == 0 {
                return None;
            }
            self.steps.push(Step::Run(notation.convert(direction).into(), times));
        }
        Some(())
    }

    fn read_tiles(&mut self, parsed: &ParsedBoard) -> Option<()> {
        // Where tiles repeat or are letters, a number names none.
        parsed.board.slide().filter(|board| board.kind() == TileKind::Numbered)?;
        let are_digits = parsed.largest_number() < 10;
        let is_one_word = self.parts().filter(|part| part.has_meaning()).count() == 1;
        let mut is_closed = false;
        for lexeme in &self.lexemes {
            match lexeme.part {
                // Brackets among numbers make them coordinates, or a numbered list.
                Part::Open if self.steps.is_empty() => {}
                Part::Close => is_closed = true,
                Part::Separator => {}
                _ => {
                    let digits = digits_of(lexeme, &self.text).filter(|_| !is_closed)?;
                    let is_padded = matches!(digits, [b'0', _]) && parsed.tile_numbered(0).is_none();
                    // Where every tile is one digit, the digits may run together.
                    let numbers = digits.chunks(if are_digits && !is_padded { 1 } else { digits.len() });
                    let could_be_code = is_one_word || numbers.len() == 1;
                    for number in numbers.map(to_number) {
                        if could_be_code && parsed.is_blanks_number(number) {
                            self.has_met_action_codes = true;
                            return None;
                        }
                        self.steps.push(parsed.tile_numbered(number).map_or(Step::Impossible, Step::Tile));
                    }
                }
            }
        }
        Some(())
    }

    fn read_shifts(&mut self) -> Option<()> {
        self.steps.clear();
        let mut lexemes = self.lexemes.iter().filter(|lexeme| lexeme.part.has_meaning()).peekable();
        while let Some(lexeme) = lexemes.next() {
            let Part::Direction(mut direction) = lexeme.part else { return None };
            let line = to_number(digits_of(lexemes.next()?, &self.text)?);
            direction = after_primes(direction, &mut lexemes);
            let mut times = 1;
            if lexemes.next_if(|next| next.part == Part::Times).is_some() {
                times = Some(to_number(digits_of(lexemes.next()?, &self.text)?))
                    .filter(|times| (1..=MOST_TIMES).contains(times))?;
            }
            direction = after_primes(direction, &mut lexemes);
            let step = u8::try_from(line).ok().and_then(|line| Move::of_line(direction, line));
            self.steps.push(step.map_or(Step::Impossible, |step| Step::Run(step, times)));
        }
        Some(())
    }
}

/// Takes any apostrophes that come next, each of which reverses the move.
fn after_primes<'a>(direction: Direction, lexemes: &mut Peekable<impl Iterator<Item = &'a Lexeme>>) -> Direction {
    std::iter::from_fn(|| lexemes.next_if(|next| next.part == Part::Prime))
        .fold(direction, |direction, _| direction.opposite())
}

fn digits_of<'a>(lexeme: &Lexeme, text: &'a [u8]) -> Option<&'a [u8]> {
    if let Part::Digits { start, end } = lexeme.part { Some(&text[start as usize..end as usize]) } else { None }
}
