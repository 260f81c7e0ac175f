//! The heuristic from a table: the largest distance in any of its views.
//!
//! A batch's children go through the views in turn. In each, all are ranked, all their entries start to load, and those
//! that are too far are dropped, with no branch that depends on the board.

use std::ops::RangeInclusive;

use super::{
    heuristic::{MOST_VIEWS, TableHeuristic},
    moves::{Position, RotationMoves, Successors},
};
use crate::{
    engine::search::tree::{Head, Heuristic},
    kernel::multiset::ranker::{Nibbles, nibble},
    table::fault::Damage,
};

#[derive(Clone, Copy)]
pub(crate) struct Node {
    head: Head,
    board: Nibbles,
    distances: [u8; MOST_VIEWS],
}

#[derive(Clone, Copy)]
struct Child {
    /// The child's distance in each view. Each is the parent's until that view has been looked up.
    distances: [u8; MOST_VIEWS],
    rotation: u16,
    parent: u8,
    /// The moves that the bound leaves after the child's own.
    room: u8,
    /// The largest bound on those that a view has given so far.
    estimate: u8,
    is_vertical: bool,
}

#[derive(Default)]
pub(crate) struct Scratch {
    /// For each parent, the least estimate of a child that it has not given before.
    least_new: Vec<u16>,
    children: Vec<Child>,
    /// For each child that no view has ruled out yet: its number, its board, and its place in the current view.
    numbers: Vec<u16>,
    boards: Vec<Nibbles>,
    places: Vec<u32>,
}

/// For each distance and the entry of a neighbour, the neighbour's distance. That is one less, the same or one more,
/// and those three differ modulo 3. An entry of 0, for a board that cannot be solved, gives the largest distance.
static AFTER: [[u8; 4]; 256] = {
    let mut after = [[u8::MAX; 4]; 256];
    let mut distance = 0usize;
    while distance < 255 {
        let mut neighbour = distance.saturating_sub(1);
        while neighbour <= distance + 1 {
            after[distance][1 + neighbour % 3] = neighbour as u8;
            neighbour += 1;
        }
        distance += 1;
    }
    after
};

impl Heuristic for TableHeuristic<'_> {
    type Moves = RotationMoves;
    type Node = Node;
    type Scratch = Scratch;
    const BATCH: RangeInclusive<usize> = 128..=128;

    fn root(&self, position: &Position) -> Result<Node, Damage> {
        let mut distances = [0; MOST_VIEWS];
        for (view, distance) in self.views.iter().zip(&mut distances) {
            *distance = self.descend(view, &[position.packed()], |_, _| ())?[0].ok_or(Damage::Contents)?;
        }
        let head = self.move_generator.root(position, distances.into_iter().max().unwrap_or(0).into());
        Ok(Node { head, board: position.packed().board, distances })
    }

    #[inline(always)]
    fn head(node: &Node) -> &Head {
        &node.head
    }

    #[inline(always)]
    fn expand(
        &self,
        successors: Successors,
        parents: &mut [Node],
        nodes: &mut Vec<Node>,
        bound: u16,
        scratch: &mut Scratch,
    ) -> Result<(), Damage> {
        let Scratch { least_new, children, numbers, boards, places } = scratch;
        least_new.clear();
        children.clear();
        numbers.clear();
        boards.clear();
        for (parent, &mut Node { ref mut head, board, distances }) in (0..).zip(&mut *parents) {
            let rotations = successors.after(head.state).iter().rev();
            let (least, room) = head.give_up_to(bound).into_inner();
            let room = room.min(u16::from(u8::MAX) - 1) as u8;
            least_new.push(least);
            boards.extend(rotations.clone().map(|&rotation| successors.rotations[usize::from(rotation)].apply(board)));
            children.extend(rotations.map(|&rotation| Child {
                distances,
                rotation,
                parent,
                room,
                estimate: 0,
                is_vertical: successors.rotations[usize::from(rotation)].is_vertical(),
            }));
        }
        numbers.extend(0..children.len() as u16);
        places.resize(children.len(), 0);

        let mut left = children.len();
        for (slot, view) in self.views.iter().enumerate() {
            // A few at a time, so that ranking goes on while entries load.
            for (boards, places) in boards[..left].chunks(8).zip(places[..left].chunks_mut(8)) {
                self.kernel.rank_multisets(&view.ranker, boards, places);
                places.iter().for_each(|&place| self.table.prefetch(view.byte_of(place)));
            }
            let mut kept = 0;
            for (at, &place) in places[..left].iter().enumerate() {
                let child = &mut children[usize::from(numbers[at])];
                let distance = &mut child.distances[slot % MOST_VIEWS];
                let entry = self.entry(view, place)?;
                *distance = AFTER[usize::from(*distance)][usize::from(entry & 3)];
                let must_detour = !entry & view.next_axis[usize::from(child.is_vertical)] != 0;
                numbers[kept] = numbers[at];
                boards[kept] = boards[at];
                child.estimate = child.estimate.max(distance.saturating_add(must_detour.into()));
                kept += usize::from(child.estimate <= child.room);
            }
            left = kept;
        }
        for (&number, &board) in numbers[..left].iter().zip(&*boards) {
            let Child { distances, rotation, parent, room, estimate, .. } = children[usize::from(number)];
            let classes = || std::array::from_fn::<_, 16, _>(|cell| nibble(board, cell));
            let estimate =
                if estimate > 0 || self.move_generator.class_goal.is_met_by(&classes()) { estimate } else { 1 };
            if (least_new[usize::from(parent)]..=room.into()).contains(&estimate.into()) {
                let rotation = &successors.rotations[usize::from(rotation)];
                let head = successors.child(&parents[usize::from(parent)].head, rotation, estimate.into());
                nodes.push(Node { head, board, distances });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_entry_gives_the_distance_of_a_neighbour() {
        assert_eq!([super::AFTER[0], super::AFTER[10]], [[255, 0, 1, 255], [255, 9, 10, 11]]);
    }
}
