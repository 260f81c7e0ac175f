//! Ranks the arrangements of tiles of which several look alike. To *rank* is to number them all from 0 with no gaps, so
//! that a table needs no keys: `aab`, `aba` and `baa` are 0, 1 and 2.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
pub(crate) mod ranker;
#[cfg(simd128)]
mod simd128;

use ranker::{MultisetRanker, Nibbles};

use super::Kernel;

impl Kernel {
    /// The place of each board among all the arrangements of the ranker's labels.
    pub(crate) fn rank_multisets(self, ranker: &MultisetRanker, boards: &[Nibbles], places: &mut [u32]) {
        assert_eq!(boards.len(), places.len());
        dispatch!(self.rank(ranker, boards, places))
    }
}
