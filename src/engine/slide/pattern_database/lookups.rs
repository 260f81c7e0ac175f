//! Reads entries a group at a time. First each group is *located*, and then each is read.
//!
//! An entry is seldom in cache, and nor is the address of its page. A processor looks up only two such addresses at
//! once, and stops work if many more are waiting. So one group's entries are prefetched a few at a time, between the
//! steps that locate the next.

use super::{
    library::Library,
    views::{Notes, Views},
};
use crate::{
    engine::slide::directory::REGIONS_BITS,
    kernel::{
        Kernel,
        lanes::group::{GROUP, Group, each_lane, first_lanes},
        placement::keys::ByCell,
    },
    table::{
        fault::Damage,
        shelf::{Shelf, Words},
    },
};

/// One goal's probes, and what they read.
#[derive(Clone, Copy)]
pub(in crate::engine::slide) struct Lookups<'a> {
    pub kernel: Kernel,
    pub library: &'a Library,
    pub shelf: &'a Shelf<'a>,
    pub views: &'a Views,
}

/// Where a group's entries are.
#[derive(Clone, Copy, Default)]
pub(in crate::engine::slide) struct Located<'a> {
    words: Words<'a>,
    /// The place of each entry's bit within its word.
    bits: Group,
    /// The place of each entry's pattern among its view's patterns.
    pub places: Group,
}

impl<'a> Lookups<'a> {
    /// Locates an entry for each of the first `count` lanes. A lane has the number of a probe and the number of a
    /// board, which has each tile's cell. Meanwhile this prefetches the `earlier` group, in shares that suit the length
    /// of the steps between them.
    #[inline(always)]
    pub fn locate(
        &self,
        probes: &Group,
        boards: (&[ByCell], &Group),
        count: usize,
        earlier: &Located,
        located: &mut Located<'a>,
    ) -> Result<(), Damage> {
        let Lookups { kernel, library, shelf, views } = *self;
        let mut prefetched = 0;
        let mut prefetch = |lanes: usize| {
            earlier.words.prefetch(prefetched..prefetched + lanes);
            prefetched += lanes;
        };
        let projections = (&views.probes[..], probes);
        prefetch(7);
        let projected = if views.size.cells() <= 16 {
            kernel.project::<16>(projections, boards)
        } else {
            kernel.project::<25>(projections, boards)
        };
        prefetch(7);
        let ranks = if views.most_tiles <= 6 {
            kernel.rank_placements::<6>(&projected.keys)
        } else {
            kernel.rank_placements::<8>(&projected.keys)
        };
        prefetch(7);
        let notes = |lane: usize| Notes([projected.notes[0][lane], projected.notes[1][lane]]);
        let words = kernel.gather(&library.words, &each_lane(|lane| notes(lane).first_set() + ranks.sets[lane]));
        prefetch(5);
        let eight_regions = each_lane(|lane| words[lane] % (1 << REGIONS_BITS) * 4 + notes(lane).blank() / 8);
        let regions = kernel.gather(&library.regions, &eight_regions);
        prefetch(6);
        let entries = each_lane(|lane| {
            let node = (words[lane] >> REGIONS_BITS) + (regions[lane] >> (notes(lane).blank() % 8 * 4) & 15);
            node.wrapping_mul(notes(lane).block()).wrapping_add(ranks.orders[lane].into())
        });
        // The other lanes would touch, and so check, blocks that are not needed.
        let in_use = first_lanes(count);
        let tables = each_lane(|lane| notes(lane).table() & in_use[lane]);
        let places = each_lane(|lane| notes(lane).start().wrapping_add(entries[lane] / 32) & in_use[lane]);
        located.bits = each_lane(|lane| entries[lane] % 32);
        located.places = each_lane(|lane| notes(lane).place());
        located.words = shelf.words(kernel, &tables, &places)?;
        Ok(())
    }
}

impl Located<'_> {
    #[inline(always)]
    pub fn prefetch(&self) {
        self.words.prefetch(0..GROUP);
    }

    /// Bit 1 of each entry's value.
    #[inline(always)]
    pub fn stored_bits(&self) -> Group {
        let words = self.words.read();
        each_lane(|lane| words[lane] >> (self.bits[lane] % 32) & 1)
    }
}
