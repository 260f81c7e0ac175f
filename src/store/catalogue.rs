//! Every table there can be, and which stands in for which or adds to it. `kinds` has what each is.

use std::fmt;

use super::{
    kinds::{complete::Complete, kind::TableKind, patterns::Patterns, relabelled::Relabelled, shift::Shift},
    rules::Rules,
};
use crate::{
    engine::slide::{
        alignment::TableShape, complete::layout::COMPLETE_CELLS, pattern_database::choice::Tier, sweep::Progress,
    },
    error::{Error, Result},
    kernel::Kernel,
    platform::{memory, room::ByteCount, threads::Cores},
    table::container::{Table, file_length},
};

/// The memory for threads' stacks, the graph and the program itself, with room to spare.
const OVERHEAD_BYTES: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableId {
    Complete(Complete),
    Patterns(Patterns),
    Shift,
    Relabelled(Relabelled),
}

/// Which of the store's slots a table has. Tables for the same boards share a number, since only one of them is in use
/// at a time.
pub(super) enum SlotNumber {
    /// A number under [`SlotNumber::USUAL`].
    Usual(usize),
    /// A number under [`Rules::SLOTS`].
    OtherRules(usize),
}

impl SlotNumber {
    /// The number of usual slots: one for each shape, and one for the shift table.
    pub const USUAL: usize = TableShape::SLOTS + 1;
}

/// What building a table takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub disk: ByteCount,
    pub memory: ByteCount,
}

impl TableId {
    pub fn kind(&self) -> &dyn TableKind {
        match self {
            TableId::Complete(kind) => kind,
            TableId::Patterns(kind) => kind,
            TableId::Shift => &Shift,
            TableId::Relabelled(kind) => kind,
        }
    }

    pub fn complete(shape: TableShape) -> TableId {
        TableId::Complete(Complete(shape))
    }

    /// The table that `build` makes.
    pub fn best(shape: TableShape) -> TableId {
        if shape.size().cells() <= COMPLETE_CELLS {
            TableId::complete(shape)
        } else {
            TableId::Patterns(Patterns { shape, tier: Tier::Large })
        }
    }

    pub fn best_for(rules: Rules) -> TableId {
        TableId::Relabelled(Relabelled { rules, is_large: !rules.is_small })
    }

    /// The table that appears on first use when this one is missing.
    pub fn on_first_use(self) -> TableId {
        match self {
            TableId::Complete(Complete(shape)) if shape.size().cells() < COMPLETE_CELLS => self,
            TableId::Complete(Complete(shape)) | TableId::Patterns(Patterns { shape, .. }) => {
                TableId::Patterns(Patterns { shape, tier: Tier::Small })
            }
            TableId::Shift => self,
            TableId::Relabelled(table) => TableId::Relabelled(Relabelled { is_large: false, ..table }),
        }
    }

    pub fn is_small(self) -> bool {
        self.on_first_use() == self
    }

    /// This table, and then any that `build` adds to it.
    pub fn and_additions(self) -> Vec<TableId> {
        let mut tables = vec![self];
        if let TableId::Patterns(Patterns { shape, tier: Tier::Large }) = self {
            let extra = Patterns { shape, tier: Tier::Extra };
            let corner = TableShape::of(shape.size(), 0).expect("the size has tables");
            let library = Patterns { shape: corner, tier: Tier::Library };
            tables.extend(extra.exists().then_some(TableId::Patterns(extra)));
            if library.exists() {
                // The library leaves out the patterns that this one has.
                tables.extend((shape != corner).then(|| TableId::best(corner)));
                tables.push(TableId::Patterns(library));
            }
        }
        tables
    }

    pub(super) fn serves_every_goal(self) -> bool {
        matches!(self, TableId::Patterns(Patterns { tier: Tier::Library, .. }))
    }

    /// The other tables whose pattern databases a search may read beside this one's: all that `build` can make for its
    /// size, for any goal.
    pub(super) fn companions(self) -> Vec<TableId> {
        let TableId::Patterns(Patterns { shape, .. }) = self else { return Vec::new() };
        let built = TableShape::all_of(shape.size()).flat_map(|shape| TableId::best(shape).and_additions());
        without_repeats(built.filter(|&id| id != self && matches!(id, TableId::Patterns(_))))
    }

    #[inline]
    pub(super) fn slot(self) -> SlotNumber {
        match self {
            TableId::Complete(Complete(shape)) | TableId::Patterns(Patterns { shape, .. }) => {
                SlotNumber::Usual(shape.slot())
            }
            TableId::Shift => SlotNumber::Usual(TableShape::SLOTS),
            TableId::Relabelled(table) => SlotNumber::OtherRules(table.rules.slot()),
        }
    }

    /// The size of the table's boards. `None` for the table of the colour shift puzzle, which goes by that name alone.
    pub fn size(self) -> Option<crate::Size> {
        let [_, width, height, _] = self.kind().identity();
        crate::Size::new(width.into(), height.into()).filter(|_| self != TableId::Shift)
    }

    pub fn all() -> impl Iterator<Item = TableId> {
        let sizes = (2..=5).flat_map(|width| (width..=8).filter_map(move |height| crate::Size::new(width, height)));
        let shapes = sizes.flat_map(TableShape::all_of);
        let best =
            shapes.map(TableId::best).chain([TableId::Shift]).chain(Rules::all().into_iter().map(TableId::best_for));
        without_repeats(best.flat_map(|best| [best.on_first_use()].into_iter().chain(best.and_additions()))).into_iter()
    }

    pub fn file_name(self) -> String {
        self.kind().file_name()
    }

    /// The command that makes the best table for the same boards.
    pub fn build_command(self) -> String {
        format!("tilebase build {}", self.kind().build_arguments())
    }

    pub fn needs(self) -> Needs {
        let room = self.kind().room();
        Needs {
            disk: ByteCount(file_length(room.payload as u64)),
            memory: ByteCount((room.payload + room.scratch + OVERHEAD_BYTES) as u64),
        }
    }

    pub fn generate(self, cores: &Cores, kernel: Kernel, progress: Progress) -> Result<Table> {
        let no_memory = |cause| Error::Io {
            action: format!("cannot get the {} of memory to make the {self}", self.needs().memory),
            cause,
        };
        let allocate = |length| memory::allocate(length).map_err(no_memory);
        let payload = cores.install(|| self.kind().generate(kernel, &allocate, progress))??;
        Ok(Table::generated(self.kind().identity(), bytes::Bytes::from_owner(payload)))
    }
}

fn without_repeats(ids: impl Iterator<Item = TableId>) -> Vec<TableId> {
    let mut distinct = Vec::new();
    for id in ids {
        if !distinct.contains(&id) {
            distinct.push(id);
        }
    }
    distinct
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::lanes::group::MOST_SLICES;

    #[test]
    fn any_table_fits_on_a_shelf_with_its_companions() {
        assert_eq!(TableId::all().map(|id| 1 + id.companions().len()).max(), Some(MOST_SLICES));
    }
}
