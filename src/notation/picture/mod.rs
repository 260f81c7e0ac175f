//! A solution as a strip of boards, in the terminal or as SVG, and counts as bars.

pub(crate) mod svg;
pub(crate) mod terminal;

use super::{spelling::Style, syntax::ParsedBoard};
use crate::puzzle::{
    board::BoardKind,
    moves::{Move, Run},
    outline::CellSet,
    shift::ShiftBoard,
    slide::TileKind,
    symbols::Symbol,
};

/// The red, green and blue of each shift colour.
const PAINT: [[u8; 3]; 4] = [[0xd9, 0x3b, 0x3b], [0x2e, 0x9e, 0x5b], [0x2f, 0x6f, 0xd0], [0xf5, 0xa6, 0x23]];

/// A board in a solution, with the move that led to it.
pub(crate) struct Frame {
    written: ParsedBoard,
    /// The first step of the move.
    step: Option<Move>,
    steps: usize,
    /// The cells that the move brought a tile into.
    moved: CellSet,
    caption: String,
}

/// The start, then the board after each move.
pub(crate) fn frames(start: &ParsedBoard, moves: &[Move], style: Style) -> Vec<Frame> {
    let mut frames = vec![Frame::start(start)];
    for (number, steps) in (1..).zip(style.metric.moves(moves)) {
        let mut written = frames[number - 1].written.clone();
        let caption = format!("{number}. {}", style.path_text(&written, steps));
        let slides = written.board.slide().is_some();
        let cells =
            written.board.cells_moved_by(Run { step: steps[0], times: if slides { steps.len() as u8 } else { 1 } });
        // A slide leaves the blank in its last cell.
        let moved = (0..cells.length - usize::from(slides)).map(|place| cells.cell(place)).collect();
        steps.iter().for_each(|&step| _ = written.board.play(step));
        frames.push(Frame { written, step: Some(steps[0]), steps: steps.len(), moved, caption });
    }
    frames
}

impl Frame {
    fn start(written: &ParsedBoard) -> Frame {
        Frame { written: written.clone(), step: None, steps: 0, moved: CellSet::EMPTY, caption: "start".into() }
    }

    fn is_wall(&self, cell: usize) -> bool {
        self.written.board.outline().walls.has(cell)
    }

    /// A tile's number or symbol, or a wall's. `None` for the blank, and for a tile of colours.
    fn label(&self, cell: usize) -> Option<String> {
        match &self.written.board.0 {
            BoardKind::Slide(board) => match board.cells()[cell] {
                0 => None,
                _ if self.is_wall(cell) => Some(Symbol::WALL.to_string()),
                letter if board.kind() == TileKind::Lettered => Some(char::from(letter).into()),
                tile => Some(self.written.number_of(tile).to_string()),
            },
            BoardKind::Colours(_) => None,
            BoardKind::Symbols(board) => Some(board.cells[cell].to_string()),
        }
    }

    fn colours(&self) -> Option<&ShiftBoard> {
        if let BoardKind::Colours(board) = &self.written.board.0 { Some(board) } else { None }
    }
}
