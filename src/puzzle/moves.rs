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
    #[doc(hidden)]
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    pub(crate) const fn from_bits(bits: u8) -> Direction {
        Direction::ALL[bits as usize & 3]
    }

    #[doc(hidden)]
    pub const fn opposite(self) -> Direction {
        Direction::from_bits(self as u8 ^ 1)
    }

    pub(crate) const fn is_vertical(self) -> bool {
        (self as u8) < 2
    }
}

/// One step: the blank's step in the sliding puzzle, shown as `u`, or a line's in the shift puzzle, shown as `U3`.
///
/// Among several blanks a step also has a place, and shows as `u@5`, where 5 is the earlier of its two cells, from 0.
/// [`Board::parse_moves`](crate::Board::parse_moves) and [`Board::format_moves`](crate::Board::format_moves) name the
/// tile instead.
///
/// ```
/// use tilebase::{Direction, Move};
/// assert_eq!(Move::from(Direction::Left).to_string(), "l");
/// assert_eq!(Move::shift(Direction::Down, 3).unwrap().to_string(), "D3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

/// A move's code is four times its *place*, plus its direction. Place 0 is that of the only blank. A shift's is its line.
const LAST_LINE: u16 = 128;
/// The places from here on are the *edges* between two cells, by the earlier cell. A move back has the same edge.
const FIRST_EDGE: u16 = LAST_LINE + 1;

impl Move {
    pub(crate) const fn slide(direction: Direction) -> Move {
        Move(direction as u16)
    }

    /// The shift of row or column `line`, counted from 1, on a 3×3 board. `None` if there is no such line.
    pub const fn shift(direction: Direction, line: u8) -> Option<Move> {
        if matches!(line, 1..=3) { Move::of_line(direction, line) } else { None }
    }

    /// As [`Move::shift`], on a board of any size. `None` if no board has such a line.
    pub const fn of_line(direction: Direction, line: u8) -> Option<Move> {
        if matches!(line as u16, 1..=LAST_LINE) { Some(Move((line as u16) << 2 | direction as u16)) } else { None }
    }

    /// A blank's step between this cell and the one to its right, or the one below it.
    pub(crate) const fn across_edge(cell: u8, direction: Direction) -> Move {
        Move((FIRST_EDGE + cell as u16) << 2 | direction as u16)
    }

    /// The earlier of its two cells, if it is a step of one of several blanks.
    pub(crate) fn edge(self) -> Option<usize> {
        (self.0 >> 2).checked_sub(FIRST_EDGE).map(usize::from)
    }

    /// Whether it is a step of the only blank.
    pub(crate) const fn is_direction_alone(self) -> bool {
        self.0 < 4
    }

    /// A number under 2,048 that is its own. Users store these, so they stay as they are.
    pub(crate) const fn code(self) -> u16 {
        self.0
    }

    pub(crate) const fn from_code(code: u16) -> Move {
        Move(code)
    }

    pub(crate) const fn reversed(self) -> Move {
        Move(self.0 ^ 1)
    }

    /// Where the blank or the line goes.
    pub const fn direction(self) -> Direction {
        Direction::from_bits(self.0 as u8)
    }

    /// The row or column of a shift move, from 1; `None` for a sliding move.
    pub const fn line(self) -> Option<u8> {
        if matches!(self.0 >> 2, 1..=LAST_LINE) { Some((self.0 >> 2) as u8) } else { None }
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Move {
        Move::slide(direction)
    }
}

/// One step made one or more times: a move under the multi-tile metric. It shows as `R2`, or `L1x2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Run {
    pub(crate) step: Move,
    pub(crate) times: u8,
}

impl Run {
    /// The run's steps, which are all the same.
    pub fn steps(self) -> impl ExactSizeIterator<Item = Move> + Clone {
        std::iter::repeat_n(self.step, self.times.into())
    }

    /// The run that undoes this one.
    pub(crate) fn reversed(self) -> Run {
        Run { step: self.step.reversed(), ..self }
    }

    /// Appends the run's steps. Most runs are short, and a fixed amount of work for each is quicker than a loop of
    /// unknown length.
    #[inline(always)]
    pub(crate) fn append_to(self, moves: &mut MoveList) {
        let end = moves.len() + usize::from(self.times);
        while moves.len() < end {
            (0..3).for_each(|_| moves.push(self.step));
        }
        moves.truncate(end);
    }
}

impl From<Move> for Run {
    fn from(step: Move) -> Run {
        Run { step, times: 1 }
    }
}

/// The steps that undo these.
pub(crate) fn backwards(steps: &[Move]) -> Vec<Move> {
    steps.iter().rev().map(|step| step.reversed()).collect()
}

/// A solution. One from a complete table needs no allocation.
pub(crate) type MoveList = SmallVec<[Move; 80]>;

/// Moves from one board, in move order.
pub(crate) type Choices = SmallVec<[Run; 4]>;

/// The order of the blank's directions that decides which shortest solution comes first. The default is `rldu`.
///
/// ```
/// let order: tilebase::Order = "udlr".parse()?;
/// assert_eq!(order.to_string(), "udlr");
/// assert_eq!("any".parse::<tilebase::Order>()?, tilebase::Order::ANY);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub(crate) directions: [Direction; 4],
    /// Whether a solution that is not the first will do.
    pub(crate) is_any: bool,
}

impl Order {
    /// Any shortest solution will do, which is several times quicker on a long search. Which one it is may depend on
    /// tables and threads. Where an order is needed all the same, as for next moves, this is the default one.
    pub const ANY: Order = Order { is_any: true, ..Order::DEFAULT };
    const DEFAULT: Order =
        Order { directions: [Direction::Right, Direction::Left, Direction::Down, Direction::Up], is_any: false };

    /// The moves in a set that has a bit for each direction.
    pub(crate) fn choices(self, set: u8) -> Choices {
        self.directions
            .into_iter()
            .filter(|&direction| set >> direction as u8 & 1 == 1)
            .map(|way| Move::slide(way).into())
            .collect()
    }
}

impl Default for Order {
    fn default() -> Order {
        Order::DEFAULT
    }
}
