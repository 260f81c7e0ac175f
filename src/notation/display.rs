//! How boards, moves and goals print. What prints, parses back the same.

use std::fmt;

use super::letters::COLOURS;
use crate::puzzle::{
    board::{Board, Puzzle},
    goal::Target,
    moves::{Move, Order},
    outcome::Status,
    regions::ShiftGoal,
    shift::ShiftBoard,
    size::MOST_CELLS,
    slide::SlideBoard,
    verdict::Verdict,
};

/// Cells joined by spaces, rows by `/`.
impl fmt::Display for SlideBoard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<{ 4 * MOST_CELLS }>::new();
        for row in self.cells().chunks(self.size().width()) {
            for (column, &tile) in (1..).zip(row) {
                for power in [100, 10, 1].into_iter().filter(|&power| tile >= power || power == 1) {
                    text.push(char::from(b'0' + tile / power % 10));
                }
                text.push(if column == row.len() { '/' } else { ' ' });
            }
        }
        f.pad(&text[..text.len() - 1])
    }
}

/// Tiles joined by spaces, rows by `/`.
impl fmt::Display for ShiftBoard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = arrayvec::ArrayString::<54>::new();
        for cell in 0..9 {
            if let Some(symbols) = self.symbols() {
                text.push(symbols[cell].into());
            } else {
                self.colours(cell).into_iter().for_each(|colour| text.push(COLOURS[usize::from(colour)].into()));
                text.push(if self.is_fixed(cell) { '1' } else { '0' });
            }
            text.push(if cell % 3 == 2 { '/' } else { ' ' });
        }
        f.pad(&text[..text.len() - 1])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Puzzle::Slide(board) => board.fmt(f),
            Puzzle::Shift(board) => board.fmt(f),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = char::from(self.direction().letter());
        match self.line() {
            Some(line) => write!(f, "{}{line}", letter.to_ascii_uppercase()),
            None => write!(f, "{letter}"),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&direction| Move::from(direction).fmt(f))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Slide(goal) => goal.fmt(f),
            Target::Shift(ShiftGoal::Connected) => f.write_str("each colour in one region"),
            Target::Shift(ShiftGoal::Symbols(goal)) => ShiftBoard::of_symbols(*goal).fmt(f),
        }
    }
}

macro_rules! debug_as_display {
    ($($name:ty),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Board, Move, ShiftBoard, SlideBoard);

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Status::Solvable => "solvable",
            Status::Unsolvable => "unsolvable",
            Status::Unsupported => "unsupported",
            Status::Timeout => "timeout",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Optimal => "optimal",
            Verdict::Longer => "longer",
            Verdict::Solves => "solves",
            Verdict::Incomplete => "incomplete",
            Verdict::Illegal => "illegal",
            Verdict::Wrong => "wrong",
            Verdict::Unreadable => "unreadable",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
