//! A table as one goal's boards see it: each of its labellings, under each symmetry that gives something new.

use std::collections::HashSet;

use super::{
    labelling::Mapping,
    moves::RotationMoves,
    parts::{HORIZONTAL, Parts, VERTICAL},
};
use crate::{
    kernel::{Kernel, multiset::ranker::MultisetRanker},
    table::{container::Table, fault::Damage},
};

/// Each further view is one more wait for memory, and soon rules out too little to pay for that.
pub(super) const MOST_VIEWS: usize = 16;

pub(crate) struct TableHeuristic<'a> {
    pub(super) move_generator: &'a RotationMoves,
    pub(super) table: &'a Table,
    pub(super) kernel: Kernel,
    pub(super) views: Vec<View>,
}

pub(super) struct View {
    pub ranker: MultisetRanker,
    start: usize,
    entry_bits: u8,
    /// After a horizontal move and after a vertical one, the bit of an entry that says whether a move along the other
    /// axis leads closer. If that bit is clear, the bound is one more. Both are 0 if entries have no such bits.
    pub next_axis: [u8; 2],
}

impl View {
    #[inline(always)]
    pub fn byte_of(&self, place: u32) -> usize {
        self.start + (u64::from(place) * u64::from(self.entry_bits) / 8) as usize
    }
}

impl<'a> TableHeuristic<'a> {
    pub fn new(
        move_generator: &'a RotationMoves,
        table: &'a Table,
        parts: &Parts,
        kernel: Kernel,
    ) -> Result<TableHeuristic<'a>, Damage> {
        let is_complete = parts.is_complete(move_generator.class_goal.members.len());
        let most_of_each = if is_complete { 1 } else { MOST_VIEWS / parts.labellings.len() };
        let mut views = Vec::new();
        let mut seen = HashSet::new();
        for (labelling, start) in parts.places() {
            let view = |Mapping { ranker, transposes, .. }| {
                let next_axis = match transposes {
                    _ if parts.entry_bits < 4 || !move_generator.alternates() => [0, 0],
                    false => [VERTICAL, HORIZONTAL],
                    true => [HORIZONTAL, VERTICAL],
                };
                View { ranker, start, entry_bits: parts.entry_bits, next_axis }
            };
            let new = labelling.mappings(&move_generator.class_goal).filter(|mapping| seen.insert(mapping.groups));
            views.extend(new.take(most_of_each).map(view));
        }
        if views.is_empty() {
            Err(Damage::Contents)
        } else {
            Ok(TableHeuristic { move_generator, table, kernel, views })
        }
    }

    /// The entry at this place of a view, in the lowest bits. The higher bits may hold other entries.
    #[inline(always)]
    pub(super) fn entry(&self, view: &View, place: u32) -> Result<u8, Damage> {
        Ok(self.table.byte(view.byte_of(place))? >> ((place as u8).wrapping_mul(view.entry_bits) % 8))
    }
}
