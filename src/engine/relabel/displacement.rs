//! The heuristic that needs no table. A move along one axis takes only so many tiles so far, and does nothing for the
//! other axis, so the moves along each are bounded apart and added.

use std::ops::RangeInclusive;

use super::moves::{Position, Rotation, RotationMoves, Successors};
use crate::{
    engine::{
        halt::Halt,
        search::{
            state::Search,
            tree::{Head, Heuristic},
        },
    },
    puzzle::{metric::Metric, outcome::Solution, outline::Outline, size::MOST_CELLS},
    table::fault::Damage,
};

/// Pairs are for the horizontal axis, then the vertical one.
pub(crate) struct Displacement<'a> {
    move_generator: &'a RotationMoves,
    /// For each class and cell, the fewest moves along each axis that bring a tile of that class home from that cell.
    needs: Vec<[u8; 2]>,
    /// The most tiles that one move takes.
    carried: [u16; 2],
    alternates: bool,
}

impl<'a> Displacement<'a> {
    pub fn new(move_generator: &'a RotationMoves) -> Displacement<'a> {
        let class_goal = &move_generator.class_goal;
        let size = class_goal.size;
        let is_multi = move_generator.metric == Metric::Multi;
        let sides = [size.width(), size.height()];
        let mut needs = Vec::new();
        for class in class_goal.classes() {
            let homes = class_goal.homes(class);
            if class == 0 && class_goal.slides() {
                needs.resize(class_goal.cells(), [0; 2]);
            } else if class_goal.walls.is_empty() {
                needs.extend(
                    (0..size.cells())
                        .map(|cell| [0, 1].map(|axis| need_in_the_open(move_generator, &homes, cell, axis))),
                );
            } else {
                needs.extend(needs_round_walls(move_generator, &homes));
            }
        }
        let carried = sides.map(|side| if !class_goal.slides() { side } else if is_multi { side - 1 } else { 1 } as u16);
        Displacement { move_generator, needs, carried, alternates: move_generator.alternates() }
    }

    /// The nodes that a search expands in about a second.
    pub fn nodes_in_a_second(move_generator: &RotationMoves) -> u64 {
        let rotations = &move_generator.rotations;
        let moved = rotations.iter().map(Rotation::length).sum::<usize>();
        let nanos_for_a_move = 12 + 3 * moved / rotations.len().max(1);
        let moves = move_generator.most_moves();
        let illegal_choices = move_generator.most_choices - moves;
        (1_000_000_000 / (moves * nanos_for_a_move + illegal_choices)) as u64
    }

    #[inline(always)]
    fn need(&self, class: u8, cell: usize, axis: usize) -> u16 {
        self.needs[usize::from(class) * self.move_generator.class_goal.cells() + cell][axis].into()
    }

    #[inline(always)]
    fn estimate(&self, sums: [u16; 2]) -> u16 {
        let [across, down] = [0, 1].map(|axis| sums[axis].div_ceil(self.carried[axis]));
        if self.alternates { (across + down).max((2 * across.max(down)).saturating_sub(1)) } else { across + down }
    }

    /// Runs the search on nodes that are no larger than this board needs.
    pub fn search(&self, search: &mut Search, position: &Position) -> Result<Solution, Halt> {
        match self.move_generator.class_goal.cells() {
            ..=36 => search.run(&OnCells::<36>(self), self.move_generator, position),
            _ => search.run(&OnCells::<MOST_CELLS>(self), self.move_generator, position),
        }
    }
}

/// The fewest moves along an axis that bring a tile from this cell to any of these homes, on a board with no walls.
fn need_in_the_open(move_generator: &RotationMoves, homes: &[usize], cell: usize, axis: usize) -> u8 {
    let Outline { size, .. } = move_generator.outline;
    let along = |cell: usize| <[usize; 2]>::from(size.place(cell))[1 - axis];
    let gaps = homes.iter().map(|&home| along(cell).abs_diff(along(home)));
    let moves = gaps.map(|gap| match move_generator.metric {
        _ if move_generator.outline.slides() => gap,
        Metric::Single => gap.min([size.width(), size.height()][axis] - gap),
        Metric::Multi => gap.min(1),
    });
    moves.min().unwrap_or(0) as u8
}

/// For each open cell, the fewest steps along each axis to any of these homes. Steps along the other are free.
fn needs_round_walls(move_generator: &RotationMoves, homes: &[usize]) -> impl Iterator<Item = [u8; 2]> {
    let RotationMoves { outline, places, .. } = move_generator;
    let homes: Vec<_> = homes.iter().map(|&home| places[home]).collect();
    let steps = [false, true].map(|is_vertical| outline.steps_from(&homes, |way| way.is_vertical() == is_vertical));
    places.iter().map(move |&place| [steps[0][place], steps[1][place]])
}

struct OnCells<'a, const CELLS: usize>(&'a Displacement<'a>);

#[derive(Clone, Copy)]
struct Node<const CELLS: usize> {
    head: Head,
    sums: [u16; 2],
    classes: [u8; CELLS],
}

impl<const CELLS: usize> Heuristic for OnCells<'_, CELLS> {
    type Moves = RotationMoves;
    type Node = Node<CELLS>;
    type Scratch = ();
    const BATCH: RangeInclusive<usize> = 4..=4;

    fn root(&self, position: &Position) -> Result<Node<CELLS>, Damage> {
        let sums =
            [0, 1].map(|axis| (0..).zip(&position.classes).map(|(cell, &class)| self.0.need(class, cell, axis)).sum());
        let mut classes = [0; CELLS];
        classes[..position.classes.len()].copy_from_slice(&position.classes);
        Ok(Node { head: self.0.move_generator.root(position, self.0.estimate(sums)), sums, classes })
    }

    #[inline(always)]
    fn head(node: &Node<CELLS>) -> &Head {
        &node.head
    }

    #[inline(always)]
    fn expand(
        &self,
        successors: Successors,
        parents: &mut [Node<CELLS>],
        nodes: &mut Vec<Node<CELLS>>,
        bound: u16,
        _: &mut (),
    ) -> Result<(), Damage> {
        for parent in parents {
            let estimates = parent.head.give_up_to(bound);
            for rotation in successors.legal_backwards(parent.head.state, &parent.classes) {
                let axis = usize::from(rotation.is_vertical());
                let mut sums = parent.sums;
                sums[axis] = rotation.changes().fold(sums[axis], |sum, (cell, source)| {
                    sum + self.0.need(parent.classes[source], cell, axis)
                        - self.0.need(parent.classes[source], source, axis)
                });
                let estimate = self.0.estimate(sums);
                if estimate <= *estimates.end() {
                    let mut classes = parent.classes;
                    rotation.changes().for_each(|(cell, source)| classes[cell] = parent.classes[source]);
                    let is_solved = estimate == 0 && self.0.move_generator.class_goal.is_met_by(&classes);
                    let estimate = estimate.max(u16::from(!is_solved));
                    if estimates.contains(&estimate) {
                        nodes.push(Node { head: successors.child(&parent.head, rotation, estimate), sums, classes });
                    }
                }
            }
        }
        Ok(())
    }
}
