//! Has the general writer write every record that there can be, but for its moves.

use crate::{
    batch::{formats::columnar::labels::Labels, output::layout::Layout, request::as_flag},
    kernel::lines::frames::{Around, Frames},
    notation::{notations::Notation, syntax::ParsedBoard},
    puzzle::{
        moves::{Direction, Order},
        outcome::Outcome,
    },
    session::fields::{Field, Record},
};

/// The frames for each buffer that records go to: one for text, and for typed output those of [`Labels::buffers`].
/// `None` unless the fields depend only on the distance, the next moves and one copy of the moves. With `echoes`, a
/// frame starts with the separator after the user's own cells.
pub(super) fn compile(layout: &Layout, example: &ParsedBoard, order: Order, echoes: bool) -> Option<Vec<Frames>> {
    let fields = &layout.writer.fields;
    let style = layout.writer.style;
    let mut letters = None;
    let mut sets = 1;
    for field in fields {
        match field {
            Field::Status | Field::Distance | Field::Lower | Field::Upper => {}
            Field::Moves | Field::Route if letters.is_none() => letters = Some(style.letters()?),
            Field::Next if style.notation != Notation::Numbers => sets = 16,
            _ => return None,
        }
    }
    let write = |outcome: &Outcome| written(layout, &Record::of(example, outcome), echoes);
    let frames_for = |buffer: usize| {
        let write = |outcome: &Outcome| write(outcome).swap_remove(buffer);
        Frames::new(letters.unwrap_or_default(), sets, |distance, next| around(distance, next, order, write))
    };
    (0..write(&Outcome::Unsolvable).len()).map(frames_for).collect()
}

/// What the general writer adds to each buffer for a record.
fn written(layout: &Layout, record: &Record, echoes: bool) -> Vec<Vec<u8>> {
    if layout.is_typed() {
        let mut labels = Labels::new(&layout.writer.fields, layout.writer.style, as_flag);
        labels.add(None, record);
        return labels.buffers().map(std::mem::take).collect();
    }
    let separator = [layout.writer.encoding.separator()];
    let before = if echoes { &separator[..] } else { b"" };
    let mut line = Vec::new();
    layout.write(&mut line, [before, b""], &layout.names, record);
    vec![line.split_off(if echoes { layout.opening().len() } else { 0 })]
}

/// Two records that differ only in their moves show where those are.
fn around(distance: Option<u8>, next: u8, order: Order, write: impl Fn(&Outcome) -> Vec<u8>) -> Around {
    let length = distance.map_or(0, usize::from);
    let [mut head, other] = [Direction::Up, Direction::Down].map(|direction| {
        let mut outcome = Outcome::Unsolvable;
        if let Some(distance) = distance {
            let solution = outcome.set_solved(distance);
            solution.moves = Some(std::iter::repeat_n(direction.into(), length).collect());
            solution.next = Some(order.choices(next));
        }
        write(&outcome)
    });
    let Some(start) = head.iter().zip(&other).position(|(a, b)| a != b) else { return (head, false, Vec::new()) };
    head.truncate(start);
    (head, true, other[start + length..].to_vec())
}
