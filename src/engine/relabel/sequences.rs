//! Counts the sequences of moves that could be a board's first shortest solution, and picks the n-th of them.
//!
//! Those are the sequences that the search's pruning allows, and that leave the blank where the goal may have it. What
//! may come next depends only on the move generator's state, and on where any several blanks are. So counting them for
//! each such *stage* and length is enough.

use std::{collections::HashMap, ops::RangeInclusive};

use super::moves::{Rotation, RotationMoves};
use crate::{
    engine::search::tree::{MoveGenerator, Pruning},
    puzzle::{moves::Run, outline::CellSet},
};

/// Several blanks can have too many sets of cells for the counts to be worth their time.
const MOST_STAGES: usize = 60_000;
const LONGEST: u32 = 1_000;

/// Which moves may follow which.
#[derive(Default)]
struct Stages<'a> {
    /// For each stage, its moves in move order, each with the stage that it leads to.
    moves: Vec<Vec<(&'a Rotation, usize)>>,
    may_end: Vec<bool>,
    /// The stages before any move, each with the cell of the only blank.
    firsts: Vec<(usize, u8)>,
}

impl<'a> Stages<'a> {
    /// A stage is just a state.
    fn of_states(moves: &'a RotationMoves) -> Stages<'a> {
        let goal = &moves.class_goal;
        let successors = moves.successors(Pruning::Long);
        let ends = if goal.slides() { goal.homes(0) } else { vec![0] };
        let with_stage = |&number: &u16| {
            let rotation = &moves.rotations[usize::from(number)];
            (rotation, rotation.state.into())
        };
        Stages {
            moves: moves.states().map(|state| successors.after(state).iter().map(with_stage).collect()).collect(),
            may_end: moves.states().map(|state| ends.contains(&moves.blank_in(state).into())).collect(),
            firsts: moves.blanks().map(|blank| (RotationMoves::first_state(blank).into(), blank)).collect(),
        }
    }

    /// A stage is a state and the blanks' cells. `None` if those are too many, or the goal leaves some blank open.
    fn of_several_blanks(moves: &'a RotationMoves) -> Option<Stages<'a>> {
        let successors = moves.successors(Pruning::Long);
        let homes = moves.class_goal.places_the_blanks().then(|| CellSet::from_iter(moves.class_goal.homes(0)))?;
        let mut stages = Stages::default();
        let mut found = vec![(0, homes)];
        let mut numbers = HashMap::from([(found[0], 0)]);
        while let Some(&(state, blanks)) = found.get(stages.moves.len()) {
            let mut number_of = |stage| {
                *numbers.entry(stage).or_insert_with(|| {
                    found.push(stage);
                    found.len() - 1
                })
            };
            let mut own_moves = Vec::new();
            for rotation in successors.after(state).iter().map(|&number| &moves.rotations[usize::from(number)]) {
                if rotation.is_legal(|cell| blanks.has(cell)) {
                    let mut after = blanks;
                    rotation.changes().for_each(|(cell, _)| after.toggle(cell));
                    number_of((0, after));
                    own_moves.push((rotation, number_of((rotation.state, after))));
                }
            }
            if found.len() > MOST_STAGES {
                return None;
            }
            stages.firsts.extend((state == 0).then_some((stages.moves.len(), 0)));
            stages.may_end.push(blanks == homes);
            stages.moves.push(own_moves);
        }
        Some(stages)
    }
}

pub(crate) struct Sequences<'a> {
    stages: Stages<'a>,
    /// For each number of moves and each stage, the ways to go on with so many.
    ways: Vec<Vec<u128>>,
    /// For each length of the range and each first stage, those two and the sequences up to the last of theirs.
    starts: Vec<(u32, (usize, u8), u128)>,
}

impl<'a> Sequences<'a> {
    /// `None` if they are too many to count.
    pub fn new(moves: &'a RotationMoves, lengths: &RangeInclusive<u32>) -> Option<Sequences<'a>> {
        let stages = if moves.outline.has_several_blanks() {
            Stages::of_several_blanks(moves)?
        } else {
            Stages::of_states(moves)
        };
        let mut ways = vec![Vec::from_iter(stages.may_end.iter().map(|&may_end| u128::from(may_end)))];
        let mut starts = Vec::new();
        let mut total = 0u128;
        for length in 0..=*lengths.end() {
            let shorter = &ways[length as usize];
            for &first in stages.firsts.iter().filter(|_| lengths.contains(&length)) {
                total = total.checked_add(shorter[first.0])?;
                starts.push((length, first, total));
            }
            let go_on =
                |moves: &Vec<(_, usize)>| moves.iter().map(|&(_, stage)| shorter[stage]).try_fold(0, u128::checked_add);
            // On a ring the counts never grow, so they cannot end an open range.
            let longer = stages.moves.iter().map(go_on).collect::<Option<_>>().filter(|_| length < LONGEST)?;
            ways.push(longer);
        }
        Some(Sequences { stages, ways, starts })
    }

    pub fn count(&self) -> u128 {
        self.starts.last().map_or(0, |&(.., total)| total)
    }

    /// The moves of the one with this number, and the only blank's cell after them.
    pub fn get(&self, number: u128) -> (Vec<Run>, u8) {
        let place = self.starts.partition_point(|&(.., total)| total <= number);
        let (length, (mut stage, mut blank), _) = self.starts[place];
        let mut number = number - place.checked_sub(1).map_or(0, |before| self.starts[before].2);
        let mut runs = Vec::with_capacity(length as usize);
        for ways in self.ways[..length as usize].iter().rev() {
            for &(rotation, next) in &self.stages.moves[stage] {
                if let Some(beyond) = number.checked_sub(ways[next]) {
                    number = beyond;
                    continue;
                }
                runs.push(rotation.run);
                stage = next;
                blank = rotation.blank;
                break;
            }
        }
        (runs, blank)
    }
}
