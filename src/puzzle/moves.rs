//! Moves of both puzzles, sets and sequences of them, and the order that picks among equally short solutions.

use smallvec::SmallVec;

/// Where the blank, a row or a column goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the top row.
    Up,
    /// Towards the bottom row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    pub(crate) const fn from_bits(bits: u8) -> Direction {
        Direction::ALL[bits as usize & 3]
    }

    pub(crate) const fn opposite(self) -> Direction {
        Direction::from_bits(self as u8 ^ 1)
    }

    pub(crate) const fn is_vertical(self) -> bool {
        (self as u8) < 2
    }
}

/// One move: the blank's step in the sliding puzzle, shown as `u`, or a line's in the shift puzzle, shown as `U3`.
///
/// ```
/// use tilebase::{Direction, Move};
/// assert_eq!(Move::from(Direction::Left).to_string(), "l");
/// assert_eq!(Move::shift(Direction::Down, 3).unwrap().to_string(), "D3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u8); // line << 2 | direction, where line 0 is the sliding puzzle's

impl Move {
    pub(crate) const fn slide(direction: Direction) -> Move {
        Move(direction as u8)
    }

    /// The shift of row or column `line`, counted from 1. `None` if there is no such line.
    pub const fn shift(direction: Direction, line: u8) -> Option<Move> {
        if matches!(line, 1..=3) { Some(Move(line << 2 | direction as u8)) } else { None }
    }

    /// Where the blank or the line goes.
    pub const fn direction(self) -> Direction {
        Direction::from_bits(self.0)
    }

    /// The row or column of a shift move, from 1; `None` for a sliding move.
    pub const fn line(self) -> Option<u8> {
        if self.0 < 4 { None } else { Some(self.0 >> 2) }
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Move {
        Move::slide(direction)
    }
}

/// One step made one or more times: a move under the multi-tile metric. It shows as `R2`, or `L1x2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Run {
    pub(crate) step: Move,
    pub(crate) times: u8,
}

impl Run {
    /// Its steps, which are all the same.
    pub fn steps(self) -> impl ExactSizeIterator<Item = Move> + Clone {
        std::iter::repeat_n(self.step, self.times.into())
    }
}

impl From<Move> for Run {
    fn from(step: Move) -> Run {
        Run { step, times: 1 }
    }
}

/// A solution. One from a complete table needs no allocation.
pub(crate) type MoveList = SmallVec<[Move; 96]>;

/// Moves from one board, in move order.
pub(crate) type Choices = SmallVec<[Run; 4]>;

/// The order of the blank's directions that decides which shortest solution comes first. The default is `rldu`.
///
/// ```
/// let order: tilebase::Order = "udlr".parse()?;
/// assert_eq!(order.to_string(), "udlr");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order(pub(crate) [Direction; 4]);

impl Order {
    /// The moves in a set that has a bit for each direction.
    pub(crate) fn choices(self, set: u8) -> Choices {
        self.0
            .into_iter()
            .filter(|&direction| set >> direction as u8 & 1 == 1)
            .map(|way| Move::slide(way).into())
            .collect()
    }
}

impl Default for Order {
    fn default() -> Order {
        Order([Direction::Right, Direction::Left, Direction::Down, Direction::Up])
    }
}
