//! The lower bound that needs no table. A move along one axis takes only so many tiles so far, and does nothing for the
//! other axis, so the moves along each are bounded apart and added.

use super::ways::{Position, Walk, Ways};
use crate::{
    engine::{
        halt::Halt,
        search::{
            deepening::{Search, Stage},
            tree::{Head, LowerBound},
        },
    },
    puzzle::{metric::Metric, size::MOST_CELLS},
    table::fault::Damage,
};

/// Pairs are for the horizontal axis, then the vertical one.
pub(crate) struct Displacement<'a> {
    ways: &'a Ways,
    /// For each class and cell, how often a tile must be moved at the least.
    needs: Vec<[u8; 2]>,
    /// The most tiles that one move takes.
    carried: [u16; 2],
    alternates: bool,
}

impl<'a> Displacement<'a> {
    pub fn new(ways: &'a Ways) -> Displacement<'a> {
        let pattern = &ways.pattern;
        let size = ways.pattern.size;
        let is_multi = ways.metric == Metric::Multi;
        let sides = [size.width(), size.height()];
        let along = |axis: usize, cell: usize| <[usize; 2]>::from(size.place(cell))[1 - axis];
        let mut needs = Vec::new();
        for class in pattern.classes() {
            let homes = pattern.homes(class);
            let need = |axis: usize, cell: usize| {
                let gaps = homes.iter().map(|&home| along(axis, cell).abs_diff(along(axis, home)));
                let moves = gaps.map(|gap| match (pattern.slides(), is_multi) {
                    (true, _) => gap * usize::from(class != 0),
                    (false, false) => gap.min(sides[axis] - gap),
                    (false, true) => gap.min(1),
                });
                moves.min().unwrap_or(0) as u8
            };
            needs.extend((0..size.cells()).map(|cell| [need(0, cell), need(1, cell)]));
        }
        let carried = sides.map(|side| if !pattern.slides() { side } else if is_multi { side - 1 } else { 1 } as u16);
        Displacement { ways, needs, carried, alternates: ways.alternates() }
    }

    /// The nodes that a search expands in about a second.
    pub fn nodes_in_a_second(ways: &Ways) -> u64 {
        let moved: usize = ways.turns.iter().map(|turn| turn.segment.length).sum();
        (1_000_000_000 / (ways.most_choices() * (12 + 3 * moved / ways.turns.len()))) as u64
    }

    #[inline(always)]
    fn need(&self, class: u8, cell: usize, axis: usize) -> u16 {
        self.needs[usize::from(class) * self.ways.pattern.size.cells() + cell][axis].into()
    }

    #[inline(always)]
    fn estimate(&self, sums: [u16; 2]) -> u16 {
        let [across, down] = [0, 1].map(|axis| sums[axis].div_ceil(self.carried[axis]));
        if self.alternates { (across + down).max((2 * across.max(down)).saturating_sub(1)) } else { across + down }
    }

    /// Runs the search on nodes that are no larger than this board needs.
    pub fn search(&self, search: &mut Search<Ways>, patience: u64) -> Result<Stage, Halt> {
        match self.ways.pattern.size.cells() {
            ..=36 => search.run(&OnCells::<36>(self), patience),
            _ => search.run(&OnCells::<MOST_CELLS>(self), patience),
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

impl<const CELLS: usize> LowerBound for OnCells<'_, CELLS> {
    type Moves = Ways;
    type Node = Node<CELLS>;
    type Scratch = Vec<Node<CELLS>>;
    const BATCH: usize = 4;

    fn root(&self, position: &Position) -> Result<Node<CELLS>, Damage> {
        let sums =
            [0, 1].map(|axis| (0..).zip(&position.classes).map(|(cell, &class)| self.0.need(class, cell, axis)).sum());
        let mut classes = [0; CELLS];
        classes[..position.classes.len()].copy_from_slice(&position.classes);
        Ok(Node { head: self.0.ways.root(position, self.0.estimate(sums)), sums, classes })
    }

    #[inline(always)]
    fn head(node: &Node<CELLS>) -> &Head {
        &node.head
    }

    #[inline(always)]
    fn expand(
        &self,
        walk: Walk,
        nodes: &mut Vec<Node<CELLS>>,
        first: usize,
        bound: u16,
        parents: &mut Vec<Node<CELLS>>,
    ) -> Result<(), Damage> {
        parents.clear();
        parents.extend(nodes.drain(first..));
        for parent in &*parents {
            let room = bound - parent.head.depth - 1;
            for turn in walk.after(parent.head.state).iter().rev().map(|&turn| &walk.turns[usize::from(turn)]) {
                let axis = usize::from(turn.is_vertical());
                let mut sums = parent.sums;
                sums[axis] = turn.changes().fold(sums[axis], |sum, (cell, source)| {
                    sum + self.0.need(parent.classes[source], cell, axis)
                        - self.0.need(parent.classes[source], source, axis)
                });
                if self.0.estimate(sums) <= room {
                    let mut child = Node { head: walk.child(&parent.head, turn), sums, classes: parent.classes };
                    turn.changes().for_each(|(cell, source)| child.classes[cell] = parent.classes[source]);
                    if room > 0 || self.0.ways.pattern.is_met_by(&child.classes) {
                        nodes.push(child);
                    }
                }
            }
        }
        Ok(())
    }
}
