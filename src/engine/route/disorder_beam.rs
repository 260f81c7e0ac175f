//! Drafts a route by beams that rank by disorder.
//!
//! A beam stalls where no few moves leave less disorder. The same gap looks quite different from its other side, so
//! the next beam starts there. Solvers of Rubik's cube call this switching to the inverse scramble.

use super::{
    beam::{Beam, Descent},
    disorder::{Disorder, OnCells, Prices},
    draft::Draft,
    mechanics::{Mechanics, Tiles},
    shifts::Shifts,
    slides::Slides,
};
use crate::{
    engine::halt::Halt,
    puzzle::{class_goal::ClassGoal, moves::Run, size::MOST_CELLS},
};

pub(super) struct DisorderBeam<'a> {
    pub mechanics: &'a Mechanics,
    pub beam: Beam<'a>,
    pub prices: Prices,
}

impl DisorderBeam<'_> {
    pub fn draft(&self, start: &Tiles, goal: &ClassGoal, switches: usize) -> Result<Draft, Halt> {
        let mut draft = Draft::new(self.mechanics, goal, start, self.improve(start, goal)?);
        let mut has_just_failed = false;
        for switch in 0..switches {
            if draft.is_closed() {
                break;
            }
            let Draft { head, tail } = &mut draft;
            let (side, other) = if switch % 2 == 0 { (tail, head) } else { (head, tail) };
            let moves = self.improve(&side.tiles, &goal.narrowed_to(self.mechanics.cells(&other.tiles)))?;
            if moves.is_empty() && has_just_failed {
                break;
            }
            has_just_failed = moves.is_empty();
            side.tiles = self.mechanics.after(&side.tiles, &moves);
            side.moves.extend(moves);
        }
        Ok(draft)
    }

    /// The moves to the least disorder that one beam finds, which may be none.
    pub fn improve(&self, start: &Tiles, goal: &ClassGoal) -> Result<Vec<Run>, Halt> {
        self.improve_by(start, &Disorder::new(self.mechanics, goal, self.prices))
    }

    /// As [`DisorderBeam::improve`], for the goal that this disorder measures from.
    pub fn improve_by(&self, start: &Tiles, disorder: &Disorder) -> Result<Vec<Run>, Halt> {
        let Mechanics { outline, metric, slides, .. } = *self.mechanics;
        let cells = self.mechanics.cells(start);
        let before = disorder.of_board(cells);
        let Descent { moves, score } = match cells.len() {
            _ if before == 0 => return Ok(Vec::new()),
            _ if !slides => self.beam.descend(&Shifts::new(self.mechanics, disorder, start))?,
            ..=64 => self.beam.descend(&Slides::new(&OnCells::<64>(disorder), outline, metric, cells))?,
            _ => self.beam.descend(&Slides::new(&OnCells::<MOST_CELLS>(disorder), outline, metric, cells))?,
        };
        Ok(if score < before { moves } else { Vec::new() })
    }
}
