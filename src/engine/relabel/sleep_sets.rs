//! Which single slides are worth trying from a node, by *sleep sets* (P. Godefroid, 1990).
//!
//! Two slides that have no cell in common can be made in either order, which several blanks allow at almost every step.
//! So once a slide has been passed over for a later one, it is *asleep* until some move touches one of its cells. Of all the
//! orders of some moves, that leaves just the first. The slide that would undo a move sleeps in the same way.

use std::array::from_fn;

use super::moves::{Rotation, Successors};

/// A set of rotations, by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Slides<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Slides<WORDS> {
    /// The rotations that pass the test.
    fn such_that(rotations: &[Rotation], test: impl Fn(usize, &Rotation) -> bool) -> Self {
        let mut slides = Slides([0; WORDS]);
        rotations.iter().enumerate().for_each(|(number, rotation)| slides.add_if(number, test(number, rotation)));
        slides
    }

    /// The slides that are awake before any move. The board's blanks are 0.
    pub fn legal(rotations: &[Rotation], cells: &[u8]) -> Self {
        Slides::such_that(rotations, |_, rotation| rotation.is_legal(|cell| cells[cell] == 0))
    }

    #[inline(always)]
    fn add_if(&mut self, number: usize, is_added: bool) {
        self.0[number / 64 % WORDS] |= u64::from(is_added) << (number % 64);
    }

    /// Takes out the set's last slide in move order.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        let bit = self.0[word].ilog2();
        self.0[word] ^= 1 << bit;
        Some(64 * word + bit as usize)
    }
}

/// What making one slide does to the set of awake slides.
pub(super) struct Waking<const WORDS: usize> {
    /// The slides that share no cell with this one.
    independent: Slides<WORDS>,
    /// The independent slides that come after this one in move order.
    later: Slides<WORDS>,
    /// The slides that this one may make legal, but for its reverse. Each is a number, a blank's cell and a tile's cell.
    woken: Vec<[u8; 3]>,
}

impl<const WORDS: usize> Waking<WORDS> {
    pub fn of(rotations: &[Rotation], number: usize) -> Self {
        let slide = &rotations[number];
        let [filled, emptied] = slide.swapped_cells();
        let if_woken = |(other, rotation): (usize, &Rotation)| {
            let [blank, tile] = rotation.swapped_cells();
            ((blank == emptied) != (tile == filled)).then_some([other as u8, blank as u8, tile as u8])
        };
        Waking {
            independent: Slides::such_that(rotations, |_, rotation| !slide.shares_a_cell_with(rotation)),
            later: Slides::such_that(rotations, |other, rotation| {
                other > number && !slide.shares_a_cell_with(rotation)
            }),
            woken: rotations.iter().enumerate().filter_map(if_woken).collect(),
        }
    }

    /// The slides that are awake after this one. `cells` is the board after it.
    #[inline(always)]
    pub fn after(&self, before: Slides<WORDS>, cells: &[u8], successors: Successors) -> Slides<WORDS> {
        let kept = if successors.has_every_order { self.independent } else { self.later };
        let mut awake = Slides(from_fn(|word| before.0[word] & kept.0[word]));
        for &[number, blank, tile] in &self.woken {
            awake.add_if(number.into(), (cells[usize::from(blank)] == 0) & (cells[usize::from(tile)] != 0));
        }
        awake
    }
}
