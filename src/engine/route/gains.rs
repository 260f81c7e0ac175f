//! What one more shift would mend, at each *cut* of a route: each place between two of its moves, and its ends.
//!
//! The goal is taken back through the moves, and then goes forward beside the board. Comparing the two along one line
//! at a cut says what a shift of that line there would do for the tiles at the end.

use super::mechanics::{Mechanics, Tiles};
use crate::puzzle::{moves::Run, size::MOST_CELLS};

/// For each cell, the class that must end there, if any.
pub(super) type Wanted = [Option<u8>; MOST_CELLS];

pub(super) struct Gains {
    /// The number of cells that the route leaves wrong without the shift.
    pub wrong: usize,
    /// For each cut, how many fewer cells would be wrong with the shift inserted there.
    pub by_cut: Vec<i32>,
}

pub(super) fn wanted(cells: impl IntoIterator<Item = Option<u8>>) -> Wanted {
    let mut cells = cells.into_iter();
    std::array::from_fn(|_| cells.next().flatten())
}

fn is_wrong(class: Option<u8>, wanted: Option<u8>) -> bool {
    wanted.is_some() & (class != wanted)
}

pub(super) fn of_shift(mechanics: &Mechanics, start: &Tiles, mut wanted: Wanted, moves: &[Run], shift: Run) -> Gains {
    for run in moves.iter().rev() {
        mechanics.line(run.reversed()).rotate(&mut wanted, run.times.into());
    }
    // Side by side, so that one rotation moves both.
    let mut cells: [_; MOST_CELLS] = std::array::from_fn(|cell| [Some(start.classes[cell]), wanted[cell]]);
    let wrong = cells.iter().filter(|&&[class, wanted]| is_wrong(class, wanted)).count();

    let line = mechanics.line(shift);
    let gain = |cells: &[[Option<u8>; 2]; MOST_CELLS]| {
        let in_cell = |(cell, source): (usize, usize)| {
            let [class, wanted] = cells[cell % MOST_CELLS];
            i32::from(is_wrong(class, wanted)) - i32::from(is_wrong(cells[source % MOST_CELLS][0], wanted))
        };
        line.rotation(shift.times.into()).map(in_cell).sum()
    };
    let mut by_cut = Vec::with_capacity(moves.len() + 1);
    by_cut.push(gain(&cells));
    for &run in moves {
        mechanics.line(run).rotate(&mut cells, run.times.into());
        let is_parallel = run.step.direction().is_vertical() == shift.step.direction().is_vertical();
        by_cut.push(if is_parallel { by_cut[by_cut.len() - 1] } else { gain(&cells) });
    }
    Gains { wrong, by_cut }
}
