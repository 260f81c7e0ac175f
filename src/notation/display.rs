//! How boards, moves and goals print. What prints, parses back the same.

use std::fmt;

use super::letters::COLOURS;
use crate::puzzle::{
    board::{Board, BoardKind},
    class_goal::{ClassGoal, GoalLayout},
    moves::{Move, Order, Run},
    outcome::Status,
    shift::ShiftBoard,
    size::{MOST_CELLS, Size},
    slide::{SlideBoard, TileKind},
    symbols::Symbol,
    target::Target,
    verdict::Verdict,
};

/// Cells joined by spaces, rows by `/`.
fn write_grid(f: &mut fmt::Formatter, size: Size, cells: impl Iterator<Item = impl fmt::Display>) -> fmt::Result {
    let with_separator = |(number, cell)| format!("{cell}{}", if number % size.width() == 0 { '/' } else { ' ' });
    let text: String = (1..).zip(cells).map(with_separator).collect();
    f.pad(&text[..text.len() - 1])
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.character() {
            Some(code) => char::from(code).fmt(f),
            None if *self == Symbol::WALL => f.pad("="),
            None if self.is_name() => f.pad(String::from_utf8_lossy(&self.0.to_be_bytes()).trim_start_matches('\0')),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Display for ClassGoal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let has_letters = self.slides() && self.written.iter().flatten().any(|symbol| symbol.character().is_some());
        let cell = |&symbol: &Option<Symbol>| match symbol {
            Some(Symbol::BLANK) if has_letters => Symbol::of_character(b'_'),
            other => other.unwrap_or(Symbol::ANY),
        };
        match self.layout {
            Some(GoalLayout::Rows) => f.write_str("each tile in its row"),
            Some(GoalLayout::Fringe) => f.write_str("each tile in its fringe"),
            Some(GoalLayout::Exact) | None => write_grid(f, self.size, self.written.iter().map(cell)),
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step = self.step.to_string().to_ascii_uppercase();
        let sign = if self.step.line().is_some() { "x" } else { "" };
        if self.times == 1 { f.pad(&step) } else { f.pad(&format!("{step}{sign}{}", self.times)) }
    }
}

impl fmt::Display for SlideBoard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.kind() == TileKind::Lettered {
            let cell = |&tile: &u8| if tile == 0 { Symbol::of_character(b'_') } else { self.symbol(tile) };
            return write_grid(f, self.size(), self.cells().iter().map(cell));
        }
        if !self.is_plain() {
            return write_grid(f, self.size(), self.cells().iter().map(|&tile| self.symbol(tile)));
        }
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
            self.colours(cell).into_iter().for_each(|colour| text.push(COLOURS[usize::from(colour)].into()));
            text.push(if self.is_fixed(cell) { '1' } else { '0' });
            text.push(if cell % 3 == 2 { '/' } else { ' ' });
        }
        f.pad(&text[..text.len() - 1])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            BoardKind::Slide(board) => board.fmt(f),
            BoardKind::Colours(board) => board.fmt(f),
            BoardKind::Symbols(board) => write_grid(f, board.size, board.cells.iter()),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = char::from(self.direction().letter());
        match (self.line(), self.edge()) {
            (Some(line), _) => write!(f, "{}{line}", letter.to_ascii_uppercase()),
            (_, Some(cell)) => write!(f, "{letter}@{cell}"),
            (None, None) => write!(f, "{letter}"),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_any {
            return f.write_str("any");
        }
        self.directions.iter().try_for_each(|&direction| Move::from(direction).fmt(f))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Slide(goal) => goal.fmt(f),
            Target::Colours => f.write_str("each colour in one region"),
            Target::Classes(class_goal) => class_goal.fmt(f),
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

debug_as_display!(Board, Move, Run, ShiftBoard, SlideBoard, Symbol);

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
