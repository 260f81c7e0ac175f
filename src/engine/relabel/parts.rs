//! A table's payload: one or more labellings, each with an entry for each arrangement. `tables/README.md` has the
//! layout.
//!
//! An entry is 0 if the goal is out of reach, or else 1 more than the distance modulo 3. A move changes the distance by
//! at most one, so that is enough to follow it. Where moves alternate between the axes, a lower bound's entry has two
//! more bits, for whether a horizontal and a vertical move leads closer. If none on the next axis does, the bound is
//! one more.

use super::{
    generator::{self, Detail, Found, TASK_BLOCKS, for_each_bit},
    graph::Graph,
    labelling::Labelling,
    moves::RotationMoves,
};
use crate::{
    engine::slide::sweep::Progress,
    error::Result,
    kernel::Kernel,
    puzzle::{board::Puzzle, size::Size},
    table::{container::Table, fault::Damage},
};

const DIRECTORY_BYTES: usize = 512;
const DESCRIPTION_BYTES: usize = 32;
const ENTRY_BITS_AT: usize = 15;
const ANY: u8 = u8::MAX;
/// In an entry of four bits, the bits that say whether a horizontal move and a vertical move lead closer.
pub(super) const HORIZONTAL: u8 = 4;
pub(super) const VERTICAL: u8 = 8;

pub(crate) struct Parts {
    pub(super) labellings: Vec<Labelling>,
    /// The bits in each entry: 2 or 4.
    pub(super) entry_bits: u8,
}

impl Parts {
    /// Chooses the parts for a class goal of up to 16 cells, in labellings of up to `most` arrangements each. A shift
    /// board has so many symmetries that one gives all the views that are worth having.
    pub fn choose(move_generator: &RotationMoves, most: u64) -> Parts {
        let count = if move_generator.class_goal.slides() { 3 } else { 1 };
        Parts::of(move_generator, Labelling::choose(&move_generator.class_goal, most, count))
    }

    pub fn of(move_generator: &RotationMoves, labellings: Vec<Labelling>) -> Parts {
        let parts = Parts { labellings, entry_bits: 2 };
        if move_generator.alternates() && !parts.is_complete(move_generator.class_goal.members.len()) {
            Parts { entry_bits: 4, ..parts }
        } else {
            parts
        }
    }

    fn entry_bytes(&self, labelling: &Labelling) -> usize {
        (labelling.arrangements() * u64::from(self.entry_bits)).div_ceil(8) as usize
    }

    /// Reads the directory of a table for boards of this size.
    pub fn open(size: Size, puzzle: Puzzle, table: &Table) -> Result<Parts, Damage> {
        let entry_bits =
            Some(table.byte(ENTRY_BITS_AT)?).filter(|bits| matches!(bits, 2 | 4)).ok_or(Damage::Contents)?;
        let read = |description: &[u8]| {
            let counts: Vec<_> = description[..ENTRY_BITS_AT].iter().copied().take_while(|&count| count > 0).collect();
            let wanted: Vec<_> =
                description[16..][..size.cells()].iter().map(|&label| (label != ANY).then_some(label)).collect();
            let fills_board = counts.iter().map(|&count| usize::from(count)).sum::<usize>() == size.cells();
            let has_blank_if_sliding = counts.first() == Some(&1) || puzzle == Puzzle::Shift;
            let wants_own_labels = wanted.iter().flatten().all(|&label| usize::from(label) < counts.len());
            let is_sound = fills_board && has_blank_if_sliding && wants_own_labels;
            Some(Labelling { size, counts, wanted })
                .filter(|labelling| is_sound && labelling.arrangements() <= u32::MAX.into())
        };
        let descriptions =
            table.slice(0..DIRECTORY_BYTES)?.chunks(DESCRIPTION_BYTES).take_while(|description| description[0] > 0);
        let parts = descriptions.map(read).collect::<Option<_>>().map(|labellings| Parts { labellings, entry_bits });
        parts
            .filter(|parts| !parts.labellings.is_empty() && parts.payload_bytes() == table.len())
            .ok_or(Damage::Contents)
    }

    pub fn payload_bytes(&self) -> usize {
        DIRECTORY_BYTES + self.labellings.iter().map(|labelling| self.entry_bytes(labelling)).sum::<usize>()
    }

    /// What the generator needs beside the payload: a few bits for each arrangement, and its graph.
    pub fn scratch_bytes(&self) -> usize {
        3 * self.labellings.iter().map(|labelling| self.entry_bytes(labelling)).max().unwrap_or(0)
    }

    /// Whether the table tells apart all of a goal's classes, given their number.
    pub fn is_complete(&self, classes: usize) -> bool {
        self.labellings[0].counts.len() == classes
    }

    /// Each labelling, and where its entries start.
    pub(super) fn places(&self) -> impl Iterator<Item = (&Labelling, usize)> {
        self.labellings.iter().scan(DIRECTORY_BYTES, |next, labelling| {
            Some((labelling, std::mem::replace(next, *next + self.entry_bytes(labelling))))
        })
    }

    /// Fills a payload of zeros. Runs on the caller's pool.
    pub fn generate(
        &self,
        move_generator: &RotationMoves,
        kernel: Kernel,
        payload: &mut [u8],
        progress: Progress,
    ) -> Result<()> {
        for (number, (labelling, start)) in self.places().enumerate() {
            let description = &mut payload[number * DESCRIPTION_BYTES..];
            description[..labelling.counts.len()].copy_from_slice(&labelling.counts);
            description[ENTRY_BITS_AT] = self.entry_bits;
            description[16..].iter_mut().zip(&labelling.wanted).for_each(|(byte, label)| *byte = label.unwrap_or(ANY));

            let graph = Graph::new(move_generator, labelling, kernel);
            let entries = &mut payload[start..][..self.entry_bytes(labelling)];
            let progress = |share| progress((number as f64 + share) / self.labellings.len() as f64);
            let entry_bits = usize::from(self.entry_bits);
            let mut outputs: Vec<_> = entries.chunks_mut(TASK_BLOCKS * graph.block * entry_bits / 8).collect();
            let has_axes = entry_bits == 4 && move_generator.alternates();
            let detail = if has_axes { Detail::DistanceAndAxes } else { Detail::Distance };
            generator::search(
                &graph,
                detail,
                (kernel, &progress),
                &mut outputs,
                #[inline(always)]
                |entries, found| record(&found, found.block * graph.block, entry_bits, entries),
            )?;
        }
        Ok(())
    }

    /// Works every entry out again in `copy`, with the portable kernel, so that it also checks the vector one.
    pub fn prove(&self, move_generator: &RotationMoves, table: &Table, copy: &mut [u8]) -> Result<(), Damage> {
        let serves_goal =
            self.labellings.iter().all(|labelling| labelling.mappings(&move_generator.class_goal).next().is_some());
        let agrees = serves_goal
            && self.generate(move_generator, Kernel::PORTABLE, copy, &|_| Ok(())).is_ok()
            && copy == table.whole()?;
        agrees.then_some(()).ok_or(Damage::Contents)
    }
}

/// Writes the entries of the arrangements that were found. `first` is the number of their block's first entry.
#[inline(always)]
fn record(found: &Found, first: usize, entry_bits: usize, entries: &mut [u8]) {
    let remainder = 1 + (found.distance % 3) as u8;
    for (word, &bits) in found.bits.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
        let [horizontal, vertical] =
            [0, 1].map(|axis| found.axes.get(axis * found.bits.len() + word).copied().unwrap_or(0));
        for_each_bit([bits].into_iter(), |bit| {
            let axes = ((horizontal >> bit & 1) as u8 * HORIZONTAL) | ((vertical >> bit & 1) as u8 * VERTICAL);
            let at = (first + 64 * word + bit) * entry_bits;
            entries[at / 8] |= (remainder | axes) << (at % 8);
        });
    }
}
