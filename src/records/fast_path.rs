//! The fast path for plain text: 3×3 boards on lines that all look alike, with the default fields or some of them.
//!
//! It knows nothing of how boards or records are written. It is compiled from one line that the general reader has read
//! and from records that the general writer has written. It then takes lines for as long as they have that shape and
//! are valid, and leaves any other to the general reader. So it changes the speed and nothing else.

use std::sync::Arc;

use super::{layout::Layout, schema::Dialect, split::precedent::Precedent};
use crate::{
    fields::{Field, Record},
    kernel::{
        Kernel,
        lines::shapes::{Frames, LineShape},
    },
    notation::{
        reader::scan::BoardReader,
        syntax::{ParsedBoard, Syntax},
    },
    puzzle::{moves::Direction, outcome::Outcome, size::Size},
    solver::{handle::Solver, plan::Plan},
};

/// Lines taken at a time: enough for their look-ups to overlap.
const LINES: usize = 128;

pub(super) struct FastPath {
    plan: Arc<Plan>,
    shape: LineShape,
    frames: Frames,
    /// What any of its boards is to the record after it.
    pub precedent: Precedent,
}

impl FastPath {
    /// For lines like this one, which was read as `example` and has this plan. `None` if they are not for the fast path.
    pub fn compile(
        line: &[u8],
        example: &ParsedBoard,
        plan: &Arc<Plan>,
        syntax: &Syntax,
        layout: &Layout,
    ) -> Option<FastPath> {
        let are_plain =
            layout.writer.fields.iter().all(|field| matches!(field, Field::Status | Field::Distance | Field::Moves));
        if !are_plain || layout.schema.dialect != Dialect::Text {
            return None;
        }
        let letters =
            if layout.writer.fields.contains(&Field::Moves) { layout.writer.style.letters()? } else { [0; 4] };
        let shape = line_shape(line, example, &mut BoardReader::new(syntax))?;
        let frames = Frames::new(letters, |distance| frame(layout, example, distance))?;
        Some(FastPath { plan: plan.clone(), shape, frames, precedent: Precedent::of(example) })
    }

    /// Takes lines like this one from now on, if they are for the fast path. They have the plan that it has.
    pub fn follow(&mut self, line: &[u8], example: &ParsedBoard, syntax: &Syntax) {
        if let Some(shape) = line_shape(line, example, &mut BoardReader::new(syntax)) {
            (self.shape, self.precedent) = (shape, Precedent::of(example));
        }
    }

    /// Answers the leading lines of its shape, and counts their bytes.
    pub fn run(&self, solver: &Solver, text: &[u8], out: &mut Vec<u8>) -> usize {
        let Some(table) = solver.query(&self.plan).pack_paths() else { return 0 };
        let (kernel, mut boards, mut paths, mut at) = (Kernel::detect(), [[0; 16]; LINES], [0; LINES], 0);
        loop {
            let alike = kernel.read_lines(&self.shape, &text[at..], &mut boards);
            let valid = table.get(&boards[..alike], &mut paths);
            kernel.write_records(&self.frames, &paths[..valid], out);
            at += valid * self.shape.length();
            if valid < LINES {
                return at;
            }
        }
    }
}

/// Has the general writer write two records that differ only in their moves. Returns the text before the moves, whether
/// they are written, and the text after.
fn frame(layout: &Layout, example: &ParsedBoard, distance: Option<u8>) -> (Vec<u8>, bool, Vec<u8>) {
    let length = distance.map_or(0, usize::from);
    let [mut head, other] = [Direction::Up, Direction::Down].map(|direction| {
        let mut outcome = Outcome::Unsolvable;
        if let Some(distance) = distance {
            outcome.set_solved(distance).moves = Some(std::iter::repeat_n(direction.into(), length).collect());
        }
        let mut line = Vec::new();
        layout.write(&mut line, [b""; 2], &layout.names, &Record::of(example, &outcome));
        line
    });
    let Some(start) = head.iter().zip(&other).position(|(a, b)| a != b) else { return (head, false, Vec::new()) };
    head.truncate(start);
    (head, true, other[start + length..].to_vec())
}

/// The shape of a line, with its end, if the reader takes the same nine characters for the cells wherever the blank is.
fn line_shape(line: &[u8], example: &ParsedBoard, reader: &mut BoardReader) -> Option<LineShape> {
    let board = example.board.slide().filter(|board| board.size() == Size::THREE_BY_THREE)?;
    if line.len() > LineShape::LONGEST || line.strip_suffix(b"\n")?.contains(&b'\n') {
        return None;
    }
    let places: [usize; 9] = reader.cell_places(line).try_into().ok()?;
    let blank = line[places[board.blank()]];
    let (mut cells, mut trial) = (board.cells().to_vec(), line.to_vec());
    for _ in 0..cells.len() {
        cells.rotate_left(1);
        for (&place, &tile) in places.iter().zip(&cells) {
            trial[place] = if tile == 0 { blank } else { b'0' + tile };
        }
        if reader.read(&trial).ok()?.board.cells() != Some(&cells) {
            return None;
        }
    }
    // A whole turn of the cells has brought the example back, unless its tiles are numbered in another way.
    (trial == line).then(|| LineShape::new(line, &places, blank))
}
