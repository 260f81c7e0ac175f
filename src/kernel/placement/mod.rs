//! Numbers the placements of a pattern's tiles, which is most of a look-up in a pattern database.
//!
//! A *key* is a byte for one tile: five bits for its cell, above three for which tile it is. Sorting a pattern's keys
//! puts its tiles in the order of their cells. The cells then give the rank of their *set*, and the tiles that of their
//! *order*:
//!
//! ```text
//! tile 0 in cell 7, tile 1 in cell 2, tile 2 in cell 4      sorted: cells 2 4 7, tiles 1 2 0
//! set:    C(2, 1) + C(4, 2) + C(7, 3) = 43                  as in the combinatorial number system
//! order:  0 × 0! + 0 × 1! + 2 × 2! = 4                      a digit counts the higher tiles in lower cells
//! ```
//!
//! The vector forms work on a *group* of placements at once, with a vector for each of the eight keys. So sorting is a
//! fixed network of minima and maxima, and a binomial is a byte shuffle.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod keys;
mod portable;
#[cfg(simd128)]
mod simd128;
#[cfg(test)]
mod tests;

use keys::{ByCell, Keys, Projected, Projection, Ranks};

use super::{Kernel, lanes::group::Group};

impl Kernel {
    /// For each lane, applies one of the projections to one of the boards. A number past the end gives the last.
    ///
    /// A board has each tile's cell, and at most `CELLS` of them, which is 16 or 25.
    #[inline(always)]
    pub(crate) fn project<const CELLS: usize>(
        self,
        projections: (&[Projection], &Group),
        boards: (&[ByCell], &Group),
    ) -> Projected {
        dispatch!(self.project::<CELLS>(projections, boards))
    }

    /// Ranks a group of placements. A placement has at most `TILES` tiles, which is 6 or, on 16 cells, 8. Other keys
    /// give ranks that mean nothing.
    #[inline(always)]
    pub(crate) fn rank_placements<const TILES: usize>(self, keys: &Keys) -> Ranks {
        dispatch!(self.rank::<TILES>(keys))
    }
}
