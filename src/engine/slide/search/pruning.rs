//! An automaton that forbids each sequence of moves that only repeats a position (L. A. Taylor and R. E. Korf, 1993).
//!
//! A *duplicate* is a sequence with the same effect as one that is shorter, or as long and earlier in move order, and
//! whose blank stays within the rows and columns that the duplicate's does. Wherever a duplicate is legal the other is
//! too, so no first shortest solution contains one.
//!
//! Moves here are *choices*: places in the move order. So the duplicates depend only on which choice undoes the first.

use std::sync::OnceLock;

use crate::{engine::search::tree::Pruning, kernel, puzzle::moves::Order};

/// The duplicates of up to 13 moves that contain no other, for each choice that can undo the first. Each is a 1 and
/// then two bits a choice, the last lowest. A little-endian `u32` says by how much it exceeds the one before, which
/// compresses well for the browser. `duplicates.rs` finds them.
pub(super) const DUPLICATES: [&[u8]; 3] =
    [include_bytes!("duplicates-1.bin"), include_bytes!("duplicates-2.bin"), include_bytes!("duplicates-3.bin")];

/// The longest duplicates that each level forbids. One more move, and the states would not fit in 16 bits.
pub(super) const LONGEST: [u32; 3] = [2, 8, 13];

pub(super) struct Automaton {
    /// For each state, the state after each choice.
    after: Box<[[u16; 4]]>,
    /// For each state, a bit for each choice that is not forbidden.
    allowed: Box<[u8]>,
}

impl Automaton {
    pub const START: u16 = 0;
    const FORBIDDEN: u16 = u16::MAX;

    pub fn get(order: Order, pruning: Pruning) -> &'static Automaton {
        static MADE: [[OnceLock<Automaton>; 3]; 3] = [const { [const { OnceLock::new() }; 3] }; 3];
        let undoing = order.directions[1..]
            .iter()
            .position(|&way| way == order.directions[0].opposite())
            .expect("an order has all four");
        let level = pruning as usize;
        MADE[undoing][level].get_or_init(|| {
            let duplicates = DUPLICATES[undoing].as_chunks().0.iter().scan(0, |duplicate, &rise| {
                *duplicate += u32::from_le_bytes(rise);
                Some(*duplicate)
            });
            Automaton::forbidding(duplicates.take_while(|duplicate| duplicate.ilog2() / 2 <= LONGEST[level]))
        })
    }

    /// Aho and Corasick's construction. A state is the longest end of the moves so far that starts a duplicate.
    fn forbidding(duplicates: impl Iterator<Item = u32>) -> Automaton {
        let mut after = vec![[Automaton::START; 4]];
        for duplicate in duplicates {
            let mut state = 0;
            for later in (1..duplicate.ilog2() / 2).rev() {
                let choice = (duplicate >> (2 * later) & 3) as usize;
                if after[state][choice] == Automaton::START {
                    after[state][choice] = u16::try_from(after.len()).expect("the states fit");
                    after.push([Automaton::START; 4]);
                }
                state = after[state][choice].into();
            }
            after[state][duplicate as usize & 3] = Automaton::FORBIDDEN;
        }
        // Each state with its fallback, which is the state for its moves less the first.
        let is_state = |next: &u16| ![Automaton::START, Automaton::FORBIDDEN].contains(next);
        let mut queue: std::collections::VecDeque<_> =
            after[0].into_iter().filter(is_state).map(|next| (next, Automaton::START)).collect();
        while let Some((state, fallback)) = queue.pop_front() {
            let fallbacks = after[usize::from(fallback)];
            for (next, fallback) in after[usize::from(state)].iter_mut().zip(fallbacks) {
                if is_state(next) {
                    queue.push_back((*next, fallback));
                } else if *next == Automaton::START {
                    *next = fallback;
                }
            }
        }
        let allowed =
            |next: &[u16; 4]| (0..4).map(|choice| u8::from(next[choice] != Automaton::FORBIDDEN) << choice).sum();
        Automaton { allowed: after.iter().map(allowed).collect(), after: after.into() }
    }

    #[inline(always)]
    pub fn allowed(&self, state: u16) -> u8 {
        self.allowed[usize::from(state)]
    }

    /// Starts loading the states after this one.
    #[inline(always)]
    pub fn prefetch(&self, state: u16) {
        kernel::prefetch(&self.after, state.into());
    }

    #[inline(always)]
    pub fn after(&self, state: u16, choice: usize) -> u16 {
        self.after[usize::from(state)][choice]
    }
}
