//! The heuristic that needs no table. A move along one axis takes only so many tiles so far, and does nothing for the
//! other axis, so the moves along each are bounded apart and added.

use std::ops::RangeInclusive;

use super::moves::{Position, RotationMoves, Successors};
use crate::{
    engine::{
        halt::Halt,
        search::{
            state::Search,
            tree::{Head, Heuristic},
        },
    },
    puzzle::{metric::Metric, outcome::Solution, size::MOST_CELLS},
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
        let size = move_generator.class_goal.size;
        let is_multi = move_generator.metric == Metric::Multi;
        let sides = [size.width(), size.height()];
        let along = |axis: usize, cell: usize| <[usize; 2]>::from(size.place(cell))[1 - axis];
        let mut needs = Vec::new();
        for class in class_goal.classes() {
            let homes = class_goal.homes(class);
            let need = |axis: usize, cell: usize| {
                let gaps = homes.iter().map(|&home| along(axis, cell).abs_diff(along(axis, home)));
                let moves = gaps.map(|gap| match (class_goal.slides(), is_multi) {
                    (true, _) => gap * usize::from(class != 0),
                    (false, false) => gap.min(sides[axis] - gap),
                    (false, true) => gap.min(1),
                });
                moves.min().unwrap_or(0) as u8
            };
            needs.extend((0..size.cells()).map(|cell| [need(0, cell), need(1, cell)]));
        }
        let carried = sides.map(|side| if !class_goal.slides() { side } else if is_multi { side - 1 } else { 1 } as u16);
        Displacement { move_generator, needs, carried, alternates: move_generator.alternates() }
    }

    /// The nodes that a search expands in about a second.
    pub fn nodes_in_a_second(move_generator: &RotationMoves) -> u64 {
        let moved: usize = move_generator.rotations.iter().map(|rotation| rotation.segment.length).sum();
        (1_000_000_000 / (move_generator.most_choices() * (12 + 3 * moved / move_generator.rotations.len()))) as u64
    }

    #[inline(always)]
    fn need(&self, class: u8, cell: usize, axis: usize) -> u16 {
        self.needs[usize::from(class) * self.move_generator.class_goal.size.cells() + cell][axis].into()
    }

    #[inline(always)]
    fn estimate(&self, sums: [u16; 2]) -> u16 {
        let [across, down] = [0, 1].map(|axis| sums[axis].div_ceil(self.carried[axis]));
        if self.alternates { (across + down).max((2 * across.max(down)).saturating_sub(1)) } else { across + down }
    }

    /// Runs the search on nodes that are no larger than this board needs.
    pub fn search(&self, search: &mut Search, position: &Position) -> Result<Solution, Halt> {
        match self.move_generator.class_goal.size.cells() {
            ..=36 => search.run(&OnCells::<36>(self), self.move_generator, position),
            _ => search.run(&OnCells::<MOST_CELLS>(self), self.move_generator, position),
        }
    }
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
            for rotation in successors
                .after(parent.head.state)
                .iter()
                .rev()
                .map(|&rotation| &successors.rotations[usize::from(rotation)])
            {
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
