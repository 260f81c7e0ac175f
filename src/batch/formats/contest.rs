//! Contest problems' exact input and output. Their input is a stream of words, in which lines mean nothing.

use std::{borrow::Cow, io::Write, ops::Range};

use arrayvec::ArrayVec;

use crate::{
    batch::input::source::{Buffer, Source},
    error::{Result, bad_request},
    escape::quote,
    notation::{
        framing::text::{Text, count_lines},
        spelling::{Spell, Style},
        words::LONGEST_RECORD,
    },
    puzzle::{
        board::Board,
        goal::Goal,
        invalid::{Flaw, InvalidBoard},
        moves::Order,
        outcome::{Outcome, Wants},
        shift::ShiftBoard,
        size::Size,
        slide::SlideBoard,
    },
    solver::{
        handle::Solver,
        list::{Case, Cases},
        query::why_lacking,
    },
};

const MOST_CASES: u64 = 1_000_000_000;
const LONGEST_WORD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Contest {
    /// Eight: boards until the input ends (also HDU 1043)
    Poj1077,
    /// The colour shift puzzle
    Hdu4531,
    /// Eight, with a count
    Uva652,
    /// Eight II: a start and a goal
    Hdu3567,
    /// The fifteen-puzzle
    Uva10181,
}

struct ContestCase {
    number: u64,
    board: Board,
    /// The case's own goal, if that is not the usual one.
    goal: Option<Goal>,
}

#[derive(Debug, thiserror::Error)]
enum CaseFlaw {
    #[error("expected {what}, but found {found}")]
    NoNumber { what: &'static str, found: String },
    #[error("{found} is over the limit of {limit} for {what}")]
    TooLarge { what: &'static str, limit: u64, found: String },
    #[error("{found} is neither a tile from 1 to 8 nor the blank, x")]
    NoTile { found: String },
    #[error("the count is {count}, but more follows the last case")]
    AfterLast { count: u64 },
}

impl Flaw for CaseFlaw {}

/// Why no case could be read.
enum Stop {
    /// The input so far ends before the case does.
    Short,
    Invalid(InvalidBoard),
}

impl From<InvalidBoard> for Stop {
    fn from(error: InvalidBoard) -> Stop {
        Stop::Invalid(error)
    }
}

struct Scanner<'a> {
    text: Text<'a>,
    at: usize,
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x1a
}

impl<'a> Scanner<'a> {
    /// Skips any spaces, and says whether anything follows.
    fn skip_space(&mut self) -> bool {
        self.at += self.text.bytes[self.at..].iter().take_while(|&&byte| is_space(byte)).count();
        self.at < self.text.bytes.len()
    }

    #[inline]
    fn word(&mut self) -> Result<&'a [u8], Stop> {
        self.skip_space();
        let rest = &self.text.bytes[self.at..];
        let length = rest.iter().take(LONGEST_WORD).take_while(|&&byte| !is_space(byte)).count();
        if length == 0 || length == rest.len() && !self.text.is_complete {
            return Err(Stop::Short);
        }
        self.at += length;
        Ok(&rest[..length])
    }

    fn number(&mut self, what: &'static str, limit: u64) -> Result<u64, Stop> {
        let word = self.word()?;
        if !word.iter().all(u8::is_ascii_digit) {
            return Err(Stop::Invalid(CaseFlaw::NoNumber { what, found: quote(word) }.into()));
        }
        let number = str::from_utf8(word).ok().and_then(|digits| digits.parse().ok()).filter(|&number| number <= limit);
        number.ok_or_else(|| Stop::Invalid(CaseFlaw::TooLarge { what, limit, found: quote(word) }.into()))
    }

    /// Reads a 3×3 board as nine characters, with or without space between.
    fn eight(&mut self) -> Result<SlideBoard, Stop> {
        let mut cells = [0; 9];
        for cell in &mut cells {
            self.skip_space();
            *cell = match *self.text.bytes.get(self.at).ok_or(Stop::Short)? {
                b'x' | b'X' => 0,
                digit @ b'0'..=b'8' => digit - b'0',
                other => {
                    return Err(Stop::Invalid(CaseFlaw::NoTile { found: quote([other]) }.into()));
                }
            };
            self.at += 1;
        }
        Ok(SlideBoard::from_cells(Size::THREE_BY_THREE, &cells)?)
    }

    fn case(&mut self, contest: Contest, number: u64) -> Result<ContestCase, Stop> {
        let board = match contest {
            Contest::Poj1077 | Contest::Uva652 | Contest::Hdu3567 => self.eight()?.into(),
            Contest::Hdu4531 => {
                let mut tiles = [&[][..]; 9];
                for tile in &mut tiles {
                    *tile = self.word()?;
                }
                ShiftBoard::from_tiles(tiles.into_iter())?.into()
            }
            Contest::Uva10181 => {
                let cells: Result<ArrayVec<_, 16>, _> =
                    (0..16).map(|_| self.number("a tile", 15).map(|tile| tile as u8)).collect();
                Board::new(Size::new(4, 4).expect("a size"), &cells?)?
            }
        };
        let goal = if contest == Contest::Hdu3567 { Some(Goal::try_from(Board::from(self.eight()?))?) } else { None };
        Ok(ContestCase { number, board, goal })
    }
}

impl Cases for [ContestCase] {
    fn count(&self) -> usize {
        self.len()
    }

    fn read(&self, numbers: Range<usize>) -> impl Iterator<Item = Result<Case<'_>, InvalidBoard>> {
        self[numbers]
            .iter()
            .map(|case| Ok(Case { board: Cow::Borrowed(&case.board), goal: case.goal.as_ref().map(Cow::Borrowed) }))
    }
}

impl Contest {
    /// Answers cases as they arrive. A fault ends the run, after the answers to the cases before it.
    pub fn judge(self, solver: &Solver, mut source: Source, write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let order = if self == Contest::Hdu3567 { "dlru".parse()? } else { Order::default() };
        let solver = solver.with_order(order);
        let mut buffer = Buffer::default();
        let mut cases = Vec::new();
        let mut read = 0;
        let mut line = 1;
        let mut count = (self == Contest::Poj1077).then_some(u64::MAX);
        loop {
            source.read_unlimited(&mut buffer)?;
            let mut scanner = Scanner { text: buffer.text(), at: 0 };
            let (used, stop) = loop {
                let has_more = scanner.skip_space();
                let start = scanner.at;
                let step = match count {
                    _ if !has_more => break (start, None),
                    None => scanner.number("the number of cases", MOST_CASES).map(|number| count = Some(number)),
                    Some(count) if read == count => Err(Stop::Invalid(CaseFlaw::AfterLast { count }.into())),
                    Some(_) => scanner.case(self, read + 1).map(|case| {
                        cases.push(case);
                        read += 1;
                    }),
                };
                if let Err(stop) = step {
                    break (start, Some(stop));
                }
            };
            self.answer(&solver, &cases, write)?;
            cases.clear();
            let text = buffer.text();
            line += count_lines(&text.bytes[..used]);
            let fault = match (stop, count) {
                (Some(Stop::Invalid(error)), Some(count)) if read < count => format!("case {}: {error}", read + 1),
                (Some(Stop::Invalid(error)), _) => error.to_string(),
                _ if text.bytes.len() - used > LONGEST_RECORD => {
                    format!("case {} is longer than the limit of 1 MiB", read + 1)
                }
                _ if !text.is_complete => {
                    buffer.consume(used);
                    continue;
                }
                (_, None) => "the input ends before the number of cases".into(),
                (Some(Stop::Short), _) => format!("the input ends in the middle of case {}", read + 1),
                (None, Some(count)) if count != u64::MAX && read < count => {
                    format!("the input ends after {read} of {count} cases")
                }
                (None, Some(_)) => return Ok(()),
            };
            return Err(bad_request!("{}:{line}: {fault}", source.name));
        }
    }

    fn answer(self, solver: &Solver, cases: &[ContestCase], write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let wants = if self == Contest::Hdu4531 { Wants::DISTANCE } else { Wants::MOVES };
        let (outputs, outcome) = solver.answer_cases(cases, wants, |out: &mut Vec<u8>, number, board, outcome| {
            why_lacking(outcome, board, wants).map_or(Ok(()), Err)?;
            self.write_answer(out, &cases[number], outcome);
            Ok(())
        });
        write(&outputs.concat()).and(outcome)
    }

    fn write_answer(self, out: &mut Vec<u8>, case: &ContestCase, outcome: &Outcome) {
        let distance = outcome.distance().map_or(-1, |distance| i64::from(distance.moves()));
        let heading = match self {
            Contest::Hdu4531 => write!(out, "Case #{}: {distance}", case.number),
            Contest::Hdu3567 => writeln!(out, "Case {}: {distance}", case.number),
            Contest::Uva652 if case.number > 1 => writeln!(out),
            _ => Ok(()),
        };
        heading.expect("a Vec takes every write");
        match (outcome.moves(), self) {
            (_, Contest::Hdu4531) | (None, Contest::Hdu3567) => {}
            (None, Contest::Uva10181) => out.extend(b"This puzzle is not solvable."),
            (None, _) => out.extend(b"unsolvable"),
            (Some(moves), _) => {
                let spell = if self == Contest::Uva10181 { Spell::Upper } else { Spell::Lower };
                Style { spell, ..Style::default() }.write_path(out, &case.board.clone().into(), moves);
            }
        }
        out.push(b'\n');
    }
}
