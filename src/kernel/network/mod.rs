//! The arithmetic of the router's learned ranking. It is all in integers, so every kernel gives the same result.
//!
//! A board is a [`Row`] of sums. Those are clamped and multiplied in pairs, and the products go through one hidden
//! layer to one output.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod layers;
mod portable;
#[cfg(simd128)]
mod simd128;

use layers::{Layers, Row};

use super::Kernel;

impl Kernel {
    /// The output for the board whose sums are those `added`, less those `removed`.
    #[inline(always)]
    pub(crate) fn evaluate(self, layers: &Layers, added: [&Row; 3], removed: &Row) -> i32 {
        dispatch!(self.evaluate(layers, added, removed))
    }
}
