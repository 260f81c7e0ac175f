//! Follows a view's entries down to its goal. That gives the view's distance, and if it is complete, the answer.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    heuristic::{TableHeuristic, View},
    moves::{Packed, Rotation, RotationMoves},
};
use crate::{
    engine::{
        bits::first_true,
        search::tree::{MoveGenerator, Pruning},
    },
    kernel::multiset::ranker::Nibbles,
    puzzle::{
        moves::MoveList,
        outcome::{Outcome, Wants},
    },
    table::fault::Damage,
};

/// For each value of an entry, the entry of an arrangement that is one move closer.
const CLOSER: [u8; 4] = [u8::MAX, 3, 1, 2];
const AT_GOAL: u8 = 1;

/// A cache for large batches, which meet each arrangement of a small complete table many times. Once an arrangement has
/// been solved, its word holds the choices of its first solution, under a marker bit.
pub(crate) struct Remembered(Box<[AtomicU64]>);

impl Remembered {
    pub const MOST_ARRANGEMENTS: u64 = 400_000;

    pub fn new(arrangements: u64) -> Remembered {
        Remembered((0..arrangements).map(|_| AtomicU64::new(0)).collect())
    }
}

#[derive(Clone, Copy)]
struct Walker {
    board: Nibbles,
    number: u32,
    state: u16,
    entry: u8,
}

impl TableHeuristic<'_> {
    fn entries(&self, view: &View, boards: &[Nibbles], entries: &mut Vec<u32>) -> Result<(), Damage> {
        entries.resize(boards.len(), 0);
        self.kernel.rank_multisets(&view.ranker, boards, entries);
        entries.iter().for_each(|&place| self.table.prefetch(view.byte_of(place)));
        entries.iter_mut().try_for_each(|place| self.entry(view, *place).map(|entry| *place = u32::from(entry & 3)))
    }

    /// Each board's distance, or `None` if it has none. `note` is told of each move of its first shortest solution. The
    /// boards go a move at a time together, so that their waits for memory overlap.
    pub(super) fn descend(
        &self,
        view: &View,
        starts: &[Packed],
        mut note: impl FnMut(usize, &Rotation),
    ) -> Result<Vec<Option<u8>>, Damage> {
        let successors = self.move_generator.successors(Pruning::Long);
        let mut entries = Vec::new();
        let mut distances = vec![None; starts.len()];
        let mut boards: Vec<_> = starts.iter().map(|start| start.board).collect();
        self.entries(view, &boards, &mut entries)?;
        let walker = |number: usize| {
            let state = RotationMoves::first_state(starts[number].blank);
            Walker { board: boards[number], number: number as u32, state, entry: entries[number] as u8 }
        };
        let mut walkers: Vec<_> = (0..starts.len()).map(walker).filter(|walker| walker.entry != 0).collect();
        for distance in 0..u8::MAX {
            if walkers.is_empty() {
                return Ok(distances);
            }
            boards.clear();
            for walker in &walkers {
                boards.extend(
                    successors
                        .after(walker.state)
                        .iter()
                        .map(|&rotation| successors.rotations[usize::from(rotation)].apply(walker.board)),
                );
            }
            self.entries(view, &boards, &mut entries)?;
            let mut first = 0;
            let mut is_sound = true;
            walkers.retain_mut(|walker| {
                let rotations = successors.after(walker.state);
                let closer = CLOSER[usize::from(walker.entry)];
                let choices = first..first + rotations.len();
                first = choices.end;
                let choice = first_true(entries[choices.clone()].iter().map(|&entry| entry as u8 == closer));
                let Some(rotation) =
                    rotations.get(choice).map(|&rotation| &successors.rotations[usize::from(rotation)])
                else {
                    distances[walker.number as usize] = Some(distance);
                    is_sound = is_sound && walker.entry == AT_GOAL;
                    return false;
                };
                note(walker.number as usize, rotation);
                *walker =
                    Walker { board: boards[choices.start + choice], state: rotation.state, entry: closer, ..*walker };
                true
            });
            if !is_sound {
                break;
            }
        }
        Err(Damage::Contents)
    }

    /// As [`TableHeuristic::descend`], but takes a board's solution from the cache if it is there, and adds it if not.
    fn recall(
        &self,
        starts: &[Packed],
        remembered: &Remembered,
        mut note: impl FnMut(usize, &Rotation),
    ) -> Result<Vec<Option<u8>>, Damage> {
        let view = &self.views[0];
        let bits = self.move_generator.choice_bits().0;
        let mut places = vec![0; starts.len()];
        self.kernel.rank_multisets(
            &view.ranker,
            &starts.iter().map(|start| start.board).collect::<Vec<_>>(),
            &mut places,
        );
        let mut paths: Vec<_> = places.iter().map(|&place| remembered.0[place as usize].load(Relaxed)).collect();
        let mut distances: Vec<_> = paths.iter().map(|path| Some((path.checked_ilog2()? / bits) as u8)).collect();
        // All the boards take one move at a time, because each board's next move depends on its last.
        let mut blanks: Vec<_> = starts.iter().map(|start| start.blank).collect();
        for left in (0..distances.iter().flatten().copied().max().unwrap_or(0)).rev() {
            for number in (0..starts.len()).filter(|&number| distances[number] > Some(left)) {
                let choice = (paths[number] >> (bits * u32::from(left))) as usize % (1 << bits);
                let rotation = &self.move_generator.rotations[self.move_generator.from(blanks[number]).start + choice];
                blanks[number] = rotation.blank;
                note(number, rotation);
            }
        }

        let new: Vec<_> = (0..starts.len()).filter(|&number| paths[number] == 0).collect();
        new.iter().for_each(|&number| paths[number] = 1);
        let found =
            self.descend(view, &new.iter().map(|&number| starts[number]).collect::<Vec<_>>(), |at, rotation| {
                paths[new[at]] = paths[new[at]] << bits | u64::from(rotation.choice);
                note(new[at], rotation);
            })?;
        for (number, distance) in new.into_iter().zip(found) {
            distances[number] = distance;
            if distance.is_some_and(|distance| u32::from(distance) * bits < u64::BITS) {
                remembered.0[places[number] as usize].store(paths[number], Relaxed);
            }
        }
        Ok(distances)
    }

    /// Answers each board from a complete table.
    pub fn answer(
        &self,
        starts: &[Packed],
        remembered: Option<&Remembered>,
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<(), Damage> {
        outcomes[..starts.len()]
            .iter_mut()
            .for_each(|outcome| outcome.set_solved(0).moves = wants.moves.then(MoveList::new));
        let note = |number: usize, rotation: &Rotation| {
            if let Outcome::Solved(solution) = &mut outcomes[number]
                && let Some(moves) = &mut solution.moves
            {
                rotation.run.append_to(moves);
            }
        };
        let distances = match remembered {
            Some(remembered) => self.recall(starts, remembered, note)?,
            None => self.descend(&self.views[0], starts, note)?,
        };
        for ((&board, distance), outcome) in starts.iter().zip(distances).zip(outcomes) {
            let (Some(distance), Outcome::Solved(solution)) = (distance, &mut *outcome) else {
                *outcome = Outcome::Unsolvable;
                continue;
            };
            solution.distance = distance.into();
            if wants.next {
                solution.next = Some(self.closer(board, distance)?.into_iter().map(|rotation| rotation.run).collect());
            }
            if wants.count {
                solution.count = Some(self.count(board, distance)?);
            }
        }
        Ok(())
    }

    /// The moves that lead closer from a board that is this far.
    fn closer(&self, Packed { board, blank }: Packed, distance: u8) -> Result<Vec<&Rotation>, Damage> {
        let rotations = &self.move_generator.rotations[self.move_generator.from(blank)];
        let mut entries = Vec::new();
        self.entries(
            &self.views[0],
            &rotations.iter().map(|rotation| rotation.apply(board)).collect::<Vec<_>>(),
            &mut entries,
        )?;
        let closer = u32::from(CLOSER[usize::from(1 + distance % 3)]);
        Ok(rotations.iter().zip(entries).filter(|&(_, entry)| entry == closer).map(|(rotation, _)| rotation).collect())
    }

    /// Adds up the paths to each board that is on a shortest solution, a layer at a time.
    fn count(&self, start: Packed, distance: u8) -> Result<u64, Damage> {
        let mut layer = HashMap::from([(start, 1u64)]);
        for left in (1..=distance).rev() {
            for (board, paths) in std::mem::take(&mut layer) {
                for rotation in self.closer(board, left)? {
                    let sum =
                        layer.entry(Packed { board: rotation.apply(board.board), blank: rotation.blank }).or_default();
                    *sum = sum.saturating_add(paths);
                }
            }
        }
        Ok(layer.into_values().fold(0, u64::saturating_add))
    }
}
