//! One small value for each of very many boards, from cells that nobody has checked.

use std::hint::select_unpredictable;

use super::lookup::{IN_FLIGHT, Lookup};
use crate::{
    kernel::inputs::{Cells, Ranker},
    puzzle::outcome::{Solution, Wants},
    table::fault::Damage,
};

/// A value that takes one look-up, in the caller's own form.
pub(crate) enum Column<T> {
    /// From the distance, which is `None` for an unsolvable board.
    Distance(fn(Option<u32>) -> T),
    /// From the set of directions that lead closer, a bit for each. An unsolvable board has none.
    Next { by_set: [T; 16] },
}

impl<T: Copy> Column<T> {
    pub fn wants(&self) -> Wants {
        match self {
            Column::Distance(_) => Wants::DISTANCE,
            Column::Next { .. } => Wants::NEXT,
        }
    }

    /// The value for a board that was answered in the usual way, or for an unsolvable one. `None` if the search could
    /// not find it.
    pub fn value(&self, solution: Option<&Solution>) -> Option<T> {
        Some(match (self, solution) {
            (Column::Distance(encode), _) => encode(solution.map(|solution| solution.distance.moves())),
            (Column::Next { by_set }, None) => by_set[0],
            (Column::Next { by_set }, Some(solution)) => {
                by_set[solution.next.as_ref()?.iter().fold(0, |set, run| set | 1 << run.step.direction() as u8)]
            }
        })
    }
}

impl Lookup<'_> {
    /// Writes each board's value, and returns the places of the cells that are not the plain tiles and a 0.
    pub fn column<T: Copy>(
        &self,
        column: &Column<T>,
        boards: &[Cells],
        values: &mut [T],
    ) -> Result<Vec<usize>, Damage> {
        match column {
            Column::Distance(encode) => {
                let by_distance: [T; 256] = std::array::from_fn(|distance| encode(Some(distance as u32)));
                let decode = |_, distance: u8| by_distance[usize::from(distance)];
                self.read_bytes(boards, values, |place| place as usize, decode, encode(None))
            }
            Column::Next { by_set } => {
                let by_stored_set = self.direction_sets().map(|set| by_set[usize::from(set)]);
                let decode = |place, byte: u8| by_stored_set[usize::from(byte >> self.moves_at(place).1 & 15)];
                self.read_bytes(boards, values, |place| self.moves_at(place).0, decode, by_set[0])
            }
        }
    }

    fn read_bytes<T: Copy>(
        &self,
        boards: &[Cells],
        values: &mut [T],
        byte_at: impl Fn(u32) -> usize,
        decode: impl Fn(u32, u8) -> T,
        unsolvable: T,
    ) -> Result<Vec<usize>, Damage> {
        let mut unread = Vec::new();
        for (chunk, (boards, values)) in boards.chunks(IN_FLIGHT).zip(values.chunks_mut(IN_FLIGHT)).enumerate() {
            let places = &mut [0; IN_FLIGHT][..boards.len()];
            self.kernel.rank(&self.ranker, boards, places);
            for (&place, value) in places.iter().zip(values) {
                // Half of all boards are unsolvable, so they read entry 0 instead of taking a branch.
                let is_solvable = place < Ranker::UNSOLVABLE;
                let entry = select_unpredictable(is_solvable, place, 0);
                *value = select_unpredictable(is_solvable, decode(entry, self.table.byte(byte_at(entry))?), unsolvable);
            }
            if places.contains(&Ranker::INVALID) {
                let invalid = (0..places.len()).filter(|&number| places[number] == Ranker::INVALID);
                unread.extend(invalid.map(|number| chunk * IN_FLIGHT + number));
            }
        }
        Ok(unread)
    }
}
