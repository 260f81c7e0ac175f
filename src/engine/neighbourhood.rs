//! Lists the boards at each distance from a goal, by breadth-first search, for any size and rule.
//!
//! A *layer* is the boards at one distance, as the classes of their tiles. They are packed end to end, in the order that
//! they are found, and a seed's boards depend on that order. A move leads no more than one layer on or back, so a new
//! board need only be looked for in three layers. A hash table has its place in those.

use super::relabel::moves::RotationMoves;
use crate::{
    error::Result,
    kernel::prefetch,
    platform::{memory, room},
    puzzle::{
        class_goal::ClassGoal,
        metric::Metric,
        moves::{Direction, Order},
    },
};

/// Boards are looked for this many at a time, so that their waits for memory overlap.
const BATCH: usize = 256;
/// A board is packed into words of this many bytes.
const WORD: usize = size_of::<u64>();
/// The table has this many slots for each board that it may get.
const SLOTS_FOR_A_BOARD: f64 = 1.5;
const EMPTY: u32 = 0;

pub(crate) struct Neighbourhood {
    cells: usize,
    /// Of one cell's class: 4 or 8.
    class_bits: usize,
    /// The words of one board.
    stride: usize,
    moves: RotationMoves,
    /// Every layer so far. One that has been forgotten is empty.
    layers: Vec<Vec<u64>>,
    /// The boards in each.
    pub counts: Vec<u64>,
}

impl Neighbourhood {
    /// With only the layer of the boards that meet the goal, which is [without walls](ClassGoal::without_walls).
    pub fn new(goal: &ClassGoal, metric: Metric) -> Neighbourhood {
        let cells = goal.cells();
        let order = Order { directions: Direction::ALL, is_any: false };
        let class_bits = if goal.members.len() <= 16 { 4 } else { 8 };
        let mut near = Neighbourhood {
            cells,
            class_bits,
            stride: (cells * class_bits).div_ceil(8 * WORD),
            moves: RotationMoves::new(goal.clone(), metric, order),
            layers: Vec::new(),
            counts: Vec::new(),
        };
        let mut first = Vec::new();
        goal.for_each_solved(|classes| near.pack(classes, &mut first));
        near.push(first);
        near
    }

    /// The distance of the last layer.
    pub fn radius(&self) -> u32 {
        self.counts.len() as u32 - 1
    }

    /// Whether no board is farther.
    pub fn is_complete(&self) -> bool {
        self.counts.last() == Some(&0)
    }

    pub fn bytes_of_a_board(&self) -> u64 {
        (self.stride * WORD) as u64
    }

    /// The classes of a board, by its place in its layer.
    pub fn get(&self, distance: u32, place: usize) -> Vec<u8> {
        let mut classes = vec![0; self.cells];
        self.unpack(&self.layers[distance as usize][place * self.stride..][..self.stride], &mut classes);
        classes
    }

    /// About the bytes that it takes to make a layer of this many boards, with only the two before it.
    pub fn bytes_to_make(&self, boards: f64) -> f64 {
        let slots = SLOTS_FOR_A_BOARD * size_of::<u32>() as f64;
        2.0 * boards * (self.bytes_of_a_board() as f64 + slots)
    }

    /// Frees the layers that the next one does not need.
    pub fn forget_inner_layers(&mut self) {
        self.layers.iter_mut().rev().skip(2).for_each(|layer| *layer = Vec::new());
    }

    /// Adds the next layer.
    pub fn grow(&mut self, go_on: &dyn Fn() -> Result<()>) -> Result<()> {
        let mut room = projected(&self.counts, self.radius() + 1) as usize * 9 / 8 + BATCH + self.moves.most_moves();
        let layer = loop {
            match self.next_layer(room, go_on)? {
                Some(layer) => break layer,
                None => room *= 2,
            }
        };
        self.push(layer);
        Ok(())
    }

    /// `None` if it has more boards than there is `room` for.
    fn next_layer(&self, room: usize, go_on: &dyn Fn() -> Result<()>) -> Result<Option<Vec<u64>>> {
        let (last, inner) = self.layers.split_last().expect("the goal's layer is there");
        let mut seen = Seen::new([inner.last().map_or(&[], Vec::as_slice), last], self.stride, room)?;
        let mut parent = vec![0; self.cells];
        let mut child = vec![0; self.cells];
        let mut children = Vec::new();
        for parents in last.chunks(BATCH.div_ceil(self.moves.most_moves()) * self.stride) {
            go_on()?;
            children.clear();
            for words in parents.chunks(self.stride) {
                self.unpack(words, &mut parent);
                for rotation in self.moves.moves_of(&parent) {
                    child.copy_from_slice(&parent);
                    rotation.changes().for_each(|(cell, source)| child[cell] = parent[source]);
                    self.pack(&child, &mut children);
                }
            }
            if seen.new.len() + children.len() > room * self.stride {
                return Ok(None);
            }
            seen.add_new(&children);
        }
        Ok(Some(seen.new))
    }

    fn push(&mut self, layer: Vec<u64>) {
        self.counts.push((layer.len() / self.stride) as u64);
        self.layers.push(layer);
    }

    fn pack(&self, classes: &[u8], words: &mut Vec<u64>) {
        let word =
            |classes: &[u8]| classes.iter().rev().fold(0, |word, &class| word << self.class_bits | u64::from(class));
        words.extend(classes.chunks(8 * WORD / self.class_bits).map(word));
    }

    fn unpack(&self, words: &[u64], classes: &mut [u8]) {
        let mask = (1 << self.class_bits) - 1;
        for (classes, &word) in classes.chunks_mut(8 * WORD / self.class_bits).zip(words) {
            (0..).zip(classes).for_each(|(place, class)| *class = (word >> (place * self.class_bits) & mask) as u8);
        }
    }
}

/// About how many boards are this far, if layers of these sizes go on growing as they last did. Growth only slows, so after
/// the first few layers it errs high.
pub(crate) fn projected(counts: &[u64], distance: u32) -> f64 {
    /// No growth that is worth a thought is still finite after this many layers.
    const MOST_LAYERS: usize = 100_000;
    let growth = match *counts {
        // Two layers back, since odd and even layers grow differently.
        [.., before, _, last] => (last as f64 / before as f64).sqrt().max(1.0),
        _ => 2.0,
    };
    let layers = (distance as usize).saturating_sub(counts.len() - 1).min(MOST_LAYERS);
    // Multiplying is the same on every machine, which a power is not.
    (0..layers).fold(counts[counts.len() - 1] as f64, |boards, _| boards * growth)
}

/// The boards of two layers, and those of the next so far.
struct Seen<'a> {
    old: [&'a [u64]; 2],
    new: Vec<u64>,
    stride: usize,
    /// Four bytes each: one more than a board's number among all three layers, or [`EMPTY`]. A board that finds its slot
    /// taken has the next free one.
    slots: memory::Memory,
}

impl<'a> Seen<'a> {
    fn new(old: [&'a [u64]; 2], stride: usize, room: usize) -> Result<Seen<'a>> {
        let no_memory = |why: String| room::no_memory("list the boards".into(), why);
        let boards = (old[0].len() + old[1].len()) / stride + room;
        u32::try_from(boards).map_err(|_| no_memory("they are more than the limit of 4 billion".into()))?;
        let slots = (boards as f64 * SLOTS_FOR_A_BOARD) as usize;
        let slots = memory::allocate(slots * size_of::<u32>()).map_err(|error| no_memory(error.to_string()))?;
        let mut seen = Seen { old, new: Vec::new(), stride, slots };
        seen.new.try_reserve_exact(room * stride).map_err(|error| no_memory(error.to_string()))?;
        let mut numbers = 1u32..;
        for boards in old.into_iter().flat_map(|layer| layer.chunks(BATCH * stride)) {
            for (mut slot, number) in seen.first_slots(boards).into_iter().zip(&mut numbers) {
                while seen.number_in(slot) != EMPTY {
                    slot = seen.after(slot);
                }
                seen.slots.as_chunks_mut().0[slot] = number.to_ne_bytes();
            }
        }
        Ok(seen)
    }

    /// Adds those of these boards that it has not seen.
    fn add_new(&mut self, boards: &[u64]) {
        let slots = self.first_slots(boards);
        for number in slots.iter().map(|&slot| self.number_in(slot)).filter(|&number| number != EMPTY) {
            prefetch(self.board(number), 0);
        }
        for (board, mut slot) in boards.chunks(self.stride).zip(slots) {
            while self.number_in(slot) != EMPTY && !self.board(self.number_in(slot)).iter().eq(board) {
                slot = self.after(slot);
            }
            if self.number_in(slot) == EMPTY {
                self.new.extend(board.iter().copied());
                let number = (self.old[0].len() + self.old[1].len() + self.new.len()) / self.stride;
                self.slots.as_chunks_mut().0[slot] = (number as u32).to_ne_bytes();
            }
        }
    }

    /// Each board's own slot, which starts to load.
    fn first_slots(&self, boards: &[u64]) -> Vec<usize> {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let slots = self.slots.as_chunks::<4>().0;
        let slot = |board: &[u64]| {
            let mixed = board.iter().fold(0u64, |hash, &word| (hash.rotate_left(29) ^ word).wrapping_mul(ODD));
            let hash = (mixed ^ mixed >> 32).wrapping_mul(ODD);
            ((u128::from(hash) * slots.len() as u128) >> 64) as usize
        };
        boards.chunks(self.stride).map(slot).inspect(|&slot| prefetch(slots, slot)).collect()
    }

    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() / size_of::<u32>() { 0 } else { slot + 1 }
    }

    fn number_in(&self, slot: usize) -> u32 {
        u32::from_ne_bytes(self.slots.as_chunks().0[slot])
    }

    fn board(&self, number: u32) -> &[u64] {
        let mut place = (number as usize - 1) * self.stride;
        for layer in self.old {
            if place < layer.len() {
                return &layer[place..place + self.stride];
            }
            place -= layer.len();
        }
        &self.new[place..place + self.stride]
    }
}
