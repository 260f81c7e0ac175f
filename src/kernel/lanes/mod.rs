//! Work on many items at once, each in a *lane*. Arithmetic on lanes is plain code, which the compiler vectorises.
//! These are the steps that it does not: reading from a different place for each lane, and closing up the lanes that
//! are kept.
//!
//! AVX2 has an instruction that gathers, but it is not used. Where microcode guards against the Downfall attack, as on
//! most of Intel's servers, it takes four times as long as eight loads.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
pub(crate) mod group;
mod portable;
#[cfg(test)]
mod tests;

use group::{GROUP, Group, Slices};
// Those vectors have neither step.
#[cfg(simd128)]
use portable as simd128;

use super::Kernel;

impl Kernel {
    /// The words at these places. A place past the end gives the last word.
    #[inline(always)]
    pub(crate) fn gather(self, words: &[u32], places: &Group) -> Group {
        dispatch!(self.gather(words, places))
    }

    /// The first place of this byte, or 32 if it is not there.
    #[inline(always)]
    pub(crate) fn find_byte(self, bytes: &[u8; 32], byte: u8) -> u32 {
        dispatch!(self.find_byte(bytes, byte))
    }

    /// For each lane, the word at its place in the slice that `which` has the number of, or else that slice's last.
    #[inline(always)]
    pub(crate) fn point<'a, W>(self, slices: &Slices<'a, W>, which: &Group, places: &Group) -> [&'a W; GROUP] {
        dispatch!(self.point(slices, which, places))
    }

    /// Of the first `count` lanes of each column, moves those whose flag has its top bit set to the front, in order.
    /// It counts them, and leaves anything in the lanes after them.
    #[inline(always)]
    pub(crate) fn compress<const GROUPS: usize, const COLUMNS: usize>(
        self,
        flags: &[Group; GROUPS],
        count: usize,
        columns: &mut [[Group; GROUPS]; COLUMNS],
    ) -> usize {
        assert!(count <= flags.as_flattened().len());
        dispatch!(self.compress(flags, count, columns))
    }
}
