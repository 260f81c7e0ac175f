//! The fast lane for plain text: 3×3 boards on lines that all look alike, with the default fields or some of them.
//!
//! The general reader reads one line, and the lane learns its shape from that. It then takes lines for as long as they
//! have that shape and are valid, and leaves any other to the general reader. So it changes the speed and nothing else.
use super::writer::RecordWriter;
use crate::{
    engine::slide::complete::packed::PackedPaths,
    fields::{Field, Record},
    kernel::{
        Kernel,
        inputs::{Frames, LineShape},
    },
    notation::syntax::ParsedBoard,
    puzzle::{board::Board, moves::Direction, outcome::Outcome, size::Size, slide::Numbering},
};

/// Lines taken at a time: enough for their look-ups to overlap.
const LINES: usize = 128;

/// The text around the moves in each record. `None` if the lane cannot write these records.
pub(super) fn frames(writer: &RecordWriter, example: &ParsedBoard) -> Option<Frames> {
    let letters = if writer.fields.contains(&Field::Moves) { writer.style.letters()? } else { [0; 4] };
    let are_plain = writer.fields.iter().all(|field| matches!(field, Field::Status | Field::Distance | Field::Moves));
    are_plain.then(|| Frames::new(letters, |distance| frame(writer, example, distance)))?
}

/// Answers the leading lines of this shape, and counts their bytes.
pub(super) fn run(
    kernel: Kernel,
    table: &PackedPaths,
    frames: &Frames,
    shape: &LineShape,
    text: &[u8],
    out: &mut Vec<u8>,
) -> usize {
    let (mut boards, mut paths, mut at) = ([[0; 16]; LINES], [0; LINES], 0);
    loop {
        let alike = kernel.read_lines(shape, &text[at..], &mut boards);
        let valid = table.get(&boards[..alike], &mut paths);
        kernel.write_records(frames, &paths[..valid], out);
        at += valid * shape.length();
        if valid < LINES {
            return at;
        }
    }
}

/// Has the general writer write two records that differ only in their moves, and keeps what is around those.
fn frame(writer: &RecordWriter, example: &ParsedBoard, distance: Option<u8>) -> (Vec<u8>, bool, Vec<u8>) {
    let length = distance.map_or(0, usize::from);
    let [mut head, other] = [Direction::Up, Direction::Down].map(|direction| {
        let mut outcome = Outcome::Unsolvable;
        if let Some(distance) = distance {
            outcome.set_solved(distance).moves = Some(std::iter::repeat_n(direction.into(), length).collect());
        }
        let mut line = Vec::new();
        writer.write_line(&mut line, &Record::of(example, &outcome));
        line
    });
    let Some(start) = head.iter().zip(&other).position(|(a, b)| a != b) else { return (head, false, Vec::new()) };
    head.truncate(start);
    (head, true, other[start + length..].to_vec())
}

/// The shape of a line, with its end, that was read as `written`, if every valid board would be read the same in it.
pub(super) fn learn(line: &[u8], written: &ParsedBoard) -> Option<LineShape> {
    let cells = written.board.cells().filter(|_| written.board.size() == Size::THREE_BY_THREE)?;
    let is_one_line =
        line.len() <= LineShape::LONGEST && line.ends_with(b"\n") && !line[..line.len() - 1].contains(&b'\n');
    if !is_one_line
        || written.numbering.first != Numbering::default().first
        || written.numbering.gap.is_some_and(|gap| gap < 9)
    {
        return None;
    }
    // All but plain punctuation must be the nine cells.
    let start = if line.starts_with(b"3x3:") { 4 } else { 0 };
    let places: Vec<_> = (start..line.len()).filter(|&place| !b" \t\r\n,;/|[](){}\"'".contains(&line[place])).collect();
    let blank = line[*places.get(Board::slide(&written.board)?.blank())?];
    // Before a bracket, the reader takes a letter for a name such as `array`.
    if blank.is_ascii_alphabetic() && places.iter().any(|&place| line[place + 1] == b'(') {
        return None;
    }
    let symbols = cells.iter().map(|&tile| if tile == 0 { blank } else { b'0' + tile });
    (places.iter().map(|&place| line[place]).eq(symbols) && b"09xX_*".contains(&blank))
        .then(|| LineShape::new(line, &places, blank))
}
