//! The distances of all the boards near one goal (J. F. Dillenburg and P. C. Nelson, 1994). With those, a search need
//! not look for the last moves of a solution, which on a near board are most of its work.
//!
//! It is a table by hash, with no keys. A slot has the least distance of any board that falls into it, so whatever it
//! says of a board is a lower bound.

use std::borrow::Cow;

use crate::puzzle::{moves::Direction, size::MOST_CELLS, slide::SlideBoard};

/// A perimeter grows a move at a time, until there are this many ways of ending that far from the goal.
const LAST_LAYER: usize = 50_000;
const SLOT_BITS: u32 = 20;

pub(crate) struct Perimeter {
    /// The least distance in each slot. The number of slots is a power of two.
    slots: Cow<'static, [u8]>,
}

/// The sum over the cells of the tile times the cell's weight.
#[derive(Clone, Copy)]
pub(super) struct BoardHash(u32);

/// Each cell's weight in a [`BoardHash`]. Any weights will do, so long as small multiples of them seldom cancel.
static WEIGHTS: [u32; MOST_CELLS] = {
    let mut weights = [0; _];
    let mut state = 1u64;
    let mut cell = 0;
    while cell < MOST_CELLS {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        weights[cell] = (state >> 32) as u32;
        cell += 1;
    }
    weights
};

impl BoardHash {
    pub fn of(board: &SlideBoard) -> BoardHash {
        let terms = board.cells().iter().zip(WEIGHTS).map(|(&tile, weight)| weight.wrapping_mul(tile.into()));
        BoardHash(terms.fold(0, u32::wrapping_add))
    }

    #[inline(always)]
    pub fn after(self, tile: u8, from: u8, to: u8) -> BoardHash {
        let rise = WEIGHTS[usize::from(to)].wrapping_sub(WEIGHTS[usize::from(from)]);
        BoardHash(self.0.wrapping_add(rise.wrapping_mul(tile.into())))
    }

    /// The high bits are the well mixed ones.
    #[inline(always)]
    fn slot(self) -> usize {
        (self.0 >> (32 - SLOT_BITS)) as usize
    }
}

impl Perimeter {
    /// The perimeter that says 0 of every board.
    pub const NONE: &Perimeter = &Perimeter { slots: Cow::Borrowed(&[0]) };

    /// Makes a goal's perimeter, which takes a few milliseconds.
    pub fn new(goal: &SlideBoard) -> Perimeter {
        let mut walk = Walk { board: goal.clone(), slots: vec![u8::MAX; 1 << SLOT_BITS], radius: 0 };
        while walk.mark(BoardHash::of(goal), None, 0) < LAST_LAYER && walk.radius < u8::MAX - 1 {
            walk.radius += 1;
        }
        walk.slots.iter_mut().for_each(|distance| *distance = (walk.radius + 1).min(*distance));
        Perimeter { slots: walk.slots.into() }
    }

    /// A lower bound on the distance of the board with this hash.
    #[inline(always)]
    pub(super) fn at_least(&self, hash: BoardHash) -> u16 {
        self.slots[hash.slot() & (self.slots.len() - 1)].into()
    }
}

/// Goes from the goal along every path of `radius` moves that never turns straight back.
struct Walk {
    board: SlideBoard,
    slots: Vec<u8>,
    radius: u8,
}

impl Walk {
    /// Marks the board and those beyond it, and counts the paths.
    fn mark(&mut self, hash: BoardHash, last: Option<Direction>, distance: u8) -> usize {
        self.slots[hash.slot()] = distance.min(self.slots[hash.slot()]);
        if distance == self.radius {
            return 1;
        }
        let blank = self.board.blank() as u8;
        let mut paths = 0;
        for direction in Direction::ALL.into_iter().filter(|way| Some(way.opposite()) != last) {
            if let Some(tile) = self.board.slide(direction) {
                paths += self.mark(hash.after(tile, self.board.blank() as u8, blank), Some(direction), distance + 1);
                self.board.slide(direction.opposite());
            }
        }
        paths
    }
}
