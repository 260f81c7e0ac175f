//! Builds a block up by ears, and fills one.

use std::collections::VecDeque;

use super::mover::Mover;
use crate::puzzle::{
    blocks::Block,
    outline::{CellSet, Outline},
    size::MOST_CELLS,
};

pub(super) struct Ears {
    /// In order round it, from the first cell of the first ear.
    pub core: Vec<usize>,
    pub ears: Vec<Ear>,
}

/// A path whose two ends, its *mouth* and its *tail*, are in the core or in earlier ears.
pub(super) struct Ear(pub Vec<usize>);

impl Ears {
    /// It starts near the wrong tiles, so that the last ears need not be touched.
    pub fn of(mover: &Mover, block: &Block) -> Ears {
        let outline = mover.outline;
        let cells = block.with_entry();
        let inside = CellSet::from_iter(cells.iter().copied());
        let mut remoteness = vec![0; outline.size.cells()];
        for &wrong in cells.iter().filter(|&&cell| !mover.is_right(cell)) {
            remoteness
                .iter_mut()
                .zip(outline.steps_from(&[wrong], |_| true))
                .for_each(|(sum, steps)| *sum += usize::from(steps));
        }
        let cost = |path: &Vec<usize>| (path.len(), path.iter().map(|&cell| remoteness[cell]).sum::<usize>());
        let edges: Vec<_> =
            cells.iter().flat_map(|&cell| outline.neighbours(cell).map(move |next| (cell, next))).collect();

        let cycle_through = |&(start, end): &(usize, usize)| {
            outline.path(start, |cell| cell == end, |cell, next| inside.has(next) && (cell, next) != (start, end))
        };
        let mut core =
            edges.iter().filter_map(cycle_through).min_by_key(cost).expect("a block of several cells has a cycle");
        let mut built = CellSet::from_iter(core.iter().copied());
        let mut ears = Vec::new();
        loop {
            let ear_through = |&(mouth, first): &(usize, usize)| {
                let leaves = built.has(mouth) && inside.has(first) && !built.has(first);
                let rest = leaves.then(|| {
                    outline.path(first, |cell| built.has(cell), |_, next| inside.has(next) && next != mouth)
                })??;
                Some([&[mouth], &rest[..]].concat())
            };
            let Some(path) = edges.iter().filter_map(ear_through).min_by_key(cost) else { break };
            let ear = Ear(path);
            ear.own_cells().iter().for_each(|&cell| built.toggle(cell));
            ears.push(ear);
        }
        let start = ears.first().map_or(block.entry, |ear| ear.0[0]);
        let turn =
            core.iter().position(|&cell| cell == start).expect("the first ear leaves the core, or that is a ring");
        core.rotate_left(turn);
        Ears { core, ears }
    }
}

impl Ear {
    fn own_cells(&self) -> &[usize] {
        &self.0[1..self.0.len() - 1]
    }

    /// Takes its cells out of the `unfilled` ones, and gives them their tiles. The blank ends among the others.
    ///
    /// When the blank goes from the tail through the ear, the tile at the mouth is *pushed* in, and the last one out.
    pub fn fill(&self, mover: &mut Mover, unfilled: &mut CellSet) {
        let cells = self.own_cells();
        let way_out = mover.outline.path(mover.blank, |cell| !cells.contains(&cell), |_, next| unfilled.has(next));
        mover.walk(way_out.expect("its ends are unfilled"));
        cells.iter().for_each(|&cell| unfilled.toggle(cell));
        if cells.iter().all(|&cell| mover.is_right(cell)) {
            return;
        }
        let [mouth, tail] = [self.0[0], self.0[self.0.len() - 1]];
        for &home in cells.iter().rev() {
            let tile = mover.goal[home];
            // A tile that is in the ear is pushed out, and left behind when the ear is pulled back.
            let pushes =
                cells.iter().position(|&cell| mover.board[cell] == tile).map_or(0, |place| cells.len() - place);
            for _ in 0..pushes {
                bring(mover, unfilled, tile, |_, blank| blank == tail);
                mover.walk(self.0.iter().rev().copied());
            }
            for _ in 0..pushes {
                bring(mover, unfilled, tile, |cell, blank| cell != tail && blank == mouth);
                mover.walk(self.0.iter().copied());
            }
            bring(mover, unfilled, tile, |cell, blank| cell == mouth && blank == tail);
            mover.walk(self.0.iter().rev().copied());
        }
    }
}

/// Moves the blank within these cells until a tile's cell and its own pass the test, by a breadth-first search. In a
/// block, any two cells can be reached so.
fn bring(mover: &mut Mover, within: &CellSet, tile: usize, is_done: impl Fn(usize, usize) -> bool) {
    let outline: Outline = mover.outline;
    let start = [mover.cell_of(tile), mover.blank];
    let after = |[tile, blank]: [usize; 2], next: usize| [if next == tile { blank } else { tile }, next];
    // For each cell of the tile and of the blank, the blank's cell before.
    let mut before = vec![[None::<u8>; MOST_CELLS]; outline.size.cells()];
    let mut queue = VecDeque::from([start]);
    let mut state = loop {
        let state = queue.pop_front().expect("the cells are one block");
        if is_done(state[0], state[1]) {
            break state;
        }
        for next in outline.neighbours(state[1]).filter(|&next| within.has(next)).map(|next| after(state, next)) {
            if next != start && before[next[0]][next[1]].is_none() {
                before[next[0]][next[1]] = Some(state[1] as u8);
                queue.push_back(next);
            }
        }
    };
    let mut path = vec![state[1]];
    while let Some(cell) = before[state[0]][state[1]] {
        state = after(state, cell.into());
        path.push(state[1]);
    }
    mover.walk(path.into_iter().rev());
}
