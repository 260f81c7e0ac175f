//! What the user has said about how their boards are written, and what reading a board finds out about it.

use std::num::NonZeroU8;

use super::{letters::COLOURS, notations::Notation, reader::token::Token};
use crate::puzzle::{
    board::{Board, BoardKind, Puzzle},
    goal::Goal,
    metric::Metric,
    size::Size,
    slide::{Numbering, SlideBoard, TileKind},
    symbols::Symbol,
};

/// What the user has said outright about their boards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Syntax {
    pub puzzle: Option<Puzzle>,
    pub size: Option<Size>,
    /// The goal's size, for boards that show none.
    pub likely_size: Option<Size>,
    pub blank: Option<String>,
    /// A symbol for a wall, beside `=`.
    pub wall: Option<String>,
    pub blanks: Option<NonZeroU8>,
    /// The number that the goal shows, which a board may have too.
    pub blanks_in_goal: usize,
    /// The notation for moves. A board is refused if its moves cannot be written in it.
    pub notation: Notation,
    /// What kind of tiles the boards have. This and the next two fields follow from a loose goal.
    pub tiles: TileKind,
    /// The letters that cannot be on a tile, a bit for each code.
    pub strange_letters: u128,
    /// Whether tiles are numbered from 1 whatever each board shows, because the goal does not show them all.
    pub has_fixed_numbering: bool,
    pub numbers: TileNumbers,
    /// Whether the letters are taken to be those of the alphabet, each once, while a grid of them is sought.
    pub has_alphabet: bool,
    /// Whether each word is one symbol, because the goal has some that cannot be packed.
    pub has_names: bool,
    /// Whether a goal was given, so that no message need advise one.
    pub has_goal: bool,
    /// The goal and the metric, if each board is written as the moves that shuffle the goal.
    pub scramble: Option<Scramble>,
}

/// Which numbers a sliding board's tiles have, where they all differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TileNumbers {
    /// One after another.
    #[default]
    Counted,
    /// The numbers of all the cells but one, as the goal `home` has it.
    OfCells,
    /// Any numbers, since the goal shows them.
    Any,
}

/// The largest tile that one character of a packed board can be.
const LARGEST_PACKED: u64 = 15;

#[derive(Clone, Debug)]
pub(crate) struct Scramble {
    pub goal: Goal,
    pub metric: Metric,
}

impl Syntax {
    /// Whether any sign or letter may be a tile, as on a shift board or one of letters.
    pub fn has_symbols(&self) -> bool {
        self.puzzle == Some(Puzzle::Shift) || self.tiles == TileKind::Lettered
    }

    pub fn most_blanks(&self) -> usize {
        self.blanks.map_or(1, NonZeroU8::get).max(self.blanks_in_goal.min(u8::MAX.into()) as u8).into()
    }

    /// Whether `#` is a cell, and so starts no comment.
    pub fn has_hash_cells(&self) -> bool {
        [&self.blank, &self.wall].into_iter().flatten().any(|symbol| symbol == "#")
    }

    #[inline]
    pub fn is_wall(&self, word: &[u8]) -> bool {
        // NumPy and pandas may write the wall's number with a fraction.
        let value = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok();
        let is_same =
            |own: &[u8]| word.eq_ignore_ascii_case(own) || value(own).is_some_and(|own| Some(own) == value(word));
        self.wall.as_ref().is_some_and(|own| is_same(own.as_bytes()))
            || word == b"=" && self.blank.as_deref() != Some("=")
    }

    /// What a word of a sliding board stands for.
    #[inline]
    pub fn token(&self, word: &[u8]) -> Option<Token> {
        if self.is_wall(word) { Some(Token::Wall) } else { Token::from_word(word, self.blank.as_deref()) }
    }

    /// The same, for a cell of an array.
    pub fn token_of_number(&self, number: i128) -> Token {
        let is_wall = self.wall.as_ref().is_some_and(|wall| wall.parse() == Ok(number));
        if is_wall { Token::Wall } else { Token::from_number(number, self.blank.as_deref()) }
    }

    /// The syntax for reading the boards that go with this goal.
    pub fn for_goal(self, goal: &Goal) -> Syntax {
        let plain = Syntax {
            likely_size: goal.size(),
            tiles: TileKind::Numbered,
            strange_letters: 0,
            has_fixed_numbering: false,
            numbers: if *goal == Goal::HOME { TileNumbers::OfCells } else { TileNumbers::Counted },
            has_names: goal.written().is_some_and(|goal| goal.cells.iter().any(|symbol| symbol.is_name())),
            has_goal: true,
            blanks_in_goal: goal.written().map_or(0, |goal| goal.blanks()),
            scramble: self.scramble.map(|scramble| Scramble { goal: goal.clone(), ..scramble }),
            ..self
        };
        let Some(goal) = goal.written() else { return plain };
        if goal.puzzle == Puzzle::Shift {
            return Syntax { puzzle: Some(Puzzle::Shift), tiles: TileKind::Repeated, ..plain };
        }
        let is_strange = |&code: &u8| !goal.has_open_cells() && !goal.cells.contains(&Symbol::of_character(code));
        let strange_letters = (0..128).filter(is_strange).fold(0, |letters, code| letters | 1 << code);
        let tiles = goal.tile_kind();
        let has_own_numbers = goal.has_own_numbers();
        Syntax {
            tiles,
            numbers: if has_own_numbers { TileNumbers::Any } else { TileNumbers::Counted },
            has_names: (has_own_numbers || tiles == TileKind::Repeated) && goal.largest_number() > LARGEST_PACKED,
            strange_letters,
            has_fixed_numbering: goal.has_open_cells() || tiles == TileKind::Repeated,
            ..plain
        }
    }
}

/// A board, and how its writer numbers the tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ParsedBoard {
    pub board: Board,
    pub numbering: Numbering,
    pub guess: Option<Guess>,
    /// Whether its writer's boards may have several blanks, though this one need not.
    pub may_have_several_blanks: bool,
}

impl ParsedBoard {
    /// Whether its moves are written as *pushes*: each a tile and the way that it goes. All the boards of one set are then
    /// answered and graded alike, unless their tiles cannot be named.
    #[inline]
    pub fn has_pushes(&self) -> bool {
        let has_them = |board: &SlideBoard| {
            board.outline().has_several_blanks() || self.may_have_several_blanks && !board.has_twins()
        };
        self.board.slide().is_some_and(has_them)
    }

    /// The board after these legal steps, written in the same way.
    pub fn after(&self, steps: &[crate::Move]) -> ParsedBoard {
        let mut after = self.clone();
        steps.iter().for_each(|&step| _ = after.board.play(step));
        after
    }

    /// The sliding board, if the numbers on it are its writer's, with no need of the `numbering`.
    fn with_own_numbers(&self) -> Option<&SlideBoard> {
        self.board.slide().filter(|board| board.kind() == TileKind::Numbered && !board.is_plain())
    }

    /// On a sliding board of numbers, the number that its writer gives this tile.
    pub fn number_of(&self, tile: u8) -> u32 {
        let number = self.board.slide().map_or(tile.into(), |board| board.symbol(tile).0 as u32);
        if self.with_own_numbers().is_some() { number } else { self.numbering.number(number) }
    }

    /// On a sliding board of numbers, the largest of its writer's numbers.
    pub fn largest_number(&self) -> u32 {
        self.board.slide().and_then(|board| board.tiles().max()).map_or(0, |tile| self.number_of(tile))
    }

    /// On a sliding board of numbers, the tile that its writer gives this number.
    pub fn tile_numbered(&self, number: u32) -> Option<u8> {
        if let Some(board) = self.board.slide().filter(|board| !board.is_plain()) {
            return board.tiles().find(|&tile| self.number_of(tile) == number);
        }
        let last = self.numbering.number((self.board.size().cells() - 1) as u8);
        let is_tile = (self.numbering.first..=last).contains(&number) && self.numbering.gap != Some(number);
        is_tile.then(|| self.numbering.tile(number) as u8)
    }

    /// On a sliding board of numbers, whether this is the number that its writer would give the blank.
    pub fn is_blanks_number(&self, number: u32) -> bool {
        let is_largest = self.guess == Some(Guess::LargestIsBlank) && number as usize == self.board.size().cells();
        self.numbering.gap == Some(number) || number < self.numbering.first || is_largest
    }

    /// Whether a cell of a sliding board is a blank or a wall.
    pub fn lacks_tile(&self, cell: usize) -> bool {
        self.board.slide().is_some_and(|board| !board.symbol(board.cells()[cell]).is_tile())
    }

    /// The tile in a cell, as the board's writer names it. The cell must have one.
    pub fn tile_name(&self, cell: usize) -> String {
        match &self.board.0 {
            BoardKind::Slide(board) if board.kind() == TileKind::Lettered => char::from(board.cells()[cell]).into(),
            BoardKind::Slide(board) => self.number_of(board.cells()[cell]).to_string(),
            BoardKind::Symbols(board) => board.cells[cell].to_string(),
            BoardKind::Colours(board) => {
                board.colours(cell).iter().map(|&colour| char::from(COLOURS[usize::from(colour)])).collect()
            }
        }
    }
}

impl From<Board> for ParsedBoard {
    fn from(board: Board) -> ParsedBoard {
        ParsedBoard { board, numbering: Numbering::default(), guess: None, may_have_several_blanks: false }
    }
}

/// What the reader assumed about a board that does not show its blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    LargestIsBlank,
    ShortRowEndsInBlank,
}

impl Guess {
    /// What to tell the user, once. `None` if they have said enough to make it no guess.
    pub fn note(self, syntax: &Syntax, spell: crate::puzzle::invalid::OptionSpelling) -> Option<String> {
        match self {
            Guess::LargestIsBlank if syntax.puzzle.is_some() => None,
            Guess::LargestIsBlank => Some(format!(
                "took the largest number for the blank; say so with {}, or give {} if this is the shift puzzle",
                spell("blank", None),
                spell("puzzle", Some("shift"))
            )),
            Guess::ShortRowEndsInBlank => {
                Some("took a row that ends early to end in the blank; write it as 0 or _ to be sure".into())
            }
        }
    }
}
