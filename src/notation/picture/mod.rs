//! A solution as a strip of boards, in the terminal or as SVG, and counts as bars.

pub(crate) mod svg;
pub(crate) mod terminal;
use super::{spelling::Style, syntax::ParsedBoard};
use crate::puzzle::{board::Puzzle, moves::Move, shift::ShiftBoard};

/// The red, green and blue of each shift colour.
const PAINT: [[u8; 3]; 4] = [[0xd9, 0x3b, 0x3b], [0x2e, 0x9e, 0x5b], [0x2f, 0x6f, 0xd0], [0xf5, 0xa6, 0x23]];

/// A board in a solution, with the move that led to it.
pub(crate) struct Frame {
    written: ParsedBoard,
    step: Option<Move>,
    caption: String,
}

/// The start, then the board after each move.
pub(crate) fn frames(start: &ParsedBoard, moves: &[Move], style: Style) -> Vec<Frame> {
    let mut frames = vec![Frame { written: start.clone(), step: None, caption: "start".into() }];
    for (number, &step) in (1..).zip(moves) {
        let mut written = frames[number - 1].written.clone();
        let caption = format!("{number}. {}", style.path_text(&written, &[step]));
        written.board.play(step);
        frames.push(Frame { written, step: Some(step), caption });
    }
    frames
}

impl Frame {
    /// Whether the move brought a tile into this cell.
    fn has_moved(&self, cell: usize) -> bool {
        self.step.is_some_and(|step| match (self.written.board.slide(), step.line()) {
            (Some(board), _) => board.size().neighbour(board.blank(), step.direction().opposite()) == Some(cell),
            (None, line) => line == Some(1 + if step.direction().is_vertical() { cell % 3 } else { cell / 3 } as u8),
        })
    }

    /// A tile's number or symbol. `None` for the blank, and for a tile of colours.
    fn label(&self, cell: usize) -> Option<String> {
        match &self.written.board.0 {
            Puzzle::Slide(board) => Some(board.cells()[cell])
                .filter(|&tile| tile > 0)
                .map(|tile| self.written.numbering.number(tile).to_string()),
            Puzzle::Shift(board) => board.symbols().map(|symbols| char::from(symbols[cell]).into()),
        }
    }

    fn colours(&self) -> Option<&ShiftBoard> {
        if let Puzzle::Shift(board) = &self.written.board.0 {
            Some(board).filter(|board| board.symbols().is_none())
        } else {
            None
        }
    }
}
