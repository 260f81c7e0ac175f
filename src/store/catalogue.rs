//! Every table there can be: its file's name, what it costs, and how it is generated and proved.

use std::{fmt, io};

use super::rules::Rules;
use crate::{
    engine::{
        relabel::parts::Parts,
        shift::stored,
        slide::{
            alignment::TableShape,
            complete::{generate, layout, layout::COMPLETE_CELLS},
            pattern_database::{
                generate::{fill_database, prove_database, room_for},
                open::PatternDatabase,
                partition::{Partition, Tier},
            },
            sweep::Progress,
        },
    },
    error::{Error, Result},
    kernel::Kernel,
    platform::{memory, memory::Memory, room::ByteCount, threads::Cores},
    table::{
        container::{Table, file_length},
        fault::Fault,
        header::Identity,
    },
};

/// The shift table's payload, to the nearest tenth of a megabyte above. It is known exactly only once it is made.
const SHIFT_BYTES: usize = 7_200_000;
/// Threads' stacks, the graph and the program itself, with room to spare.
const OVERHEAD_BYTES: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableId {
    Complete(TableShape),
    PatternDatabase(TableShape, Tier),
    Shift,
    /// With whether it is the one that `build` makes, where there are two.
    Relabelled(Rules, bool),
}

/// What building a table takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub disk: ByteCount,
    pub memory: ByteCount,
}

impl TableId {
    /// The table that `build` makes.
    pub fn best(shape: TableShape) -> TableId {
        if shape.size().cells() <= COMPLETE_CELLS {
            TableId::Complete(shape)
        } else {
            TableId::PatternDatabase(shape, Tier::Large)
        }
    }

    pub fn best_for(rules: Rules) -> TableId {
        TableId::Relabelled(rules, !rules.is_small)
    }

    /// The table that appears on first use when this one is missing.
    pub fn on_first_use(self) -> TableId {
        match self {
            TableId::Complete(shape) if shape.size().cells() < COMPLETE_CELLS => self,
            TableId::Complete(shape) | TableId::PatternDatabase(shape, _) => {
                TableId::PatternDatabase(shape, Tier::Small)
            }
            TableId::Shift => self,
            TableId::Relabelled(rules, _) => TableId::Relabelled(rules, false),
        }
    }

    pub fn is_small(self) -> bool {
        self.on_first_use() == self
    }

    pub fn shape(self) -> Option<TableShape> {
        match self {
            TableId::Complete(shape) | TableId::PatternDatabase(shape, _) => Some(shape),
            TableId::Shift | TableId::Relabelled(..) => None,
        }
    }

    /// `None` for the table of the colour shift puzzle, which goes by that name alone.
    #[cfg(feature = "cli")]
    pub fn size(self) -> Option<crate::Size> {
        if let TableId::Relabelled(rules, _) = self { Some(rules.size) } else { self.shape().map(TableShape::size) }
    }

    /// The table that `build` adds to this one, if any.
    pub fn extra(self) -> Option<TableId> {
        let TableId::PatternDatabase(shape, Tier::Large) = self else { return None };
        (!Partition::choose(shape, Tier::Extra).is_empty()).then_some(TableId::PatternDatabase(shape, Tier::Extra))
    }

    /// This table, and then any that `build` adds to it.
    pub fn and_extra(self) -> impl Iterator<Item = TableId> {
        [self].into_iter().chain(self.extra())
    }

    #[cfg(feature = "cli")]
    pub fn all() -> impl Iterator<Item = TableId> {
        let sizes = (2..=5).flat_map(|width| (width..=8).filter_map(move |height| crate::Size::new(width, height)));
        let shapes = sizes.flat_map(|size| {
            (0..size.cells()).filter_map(move |cell| TableShape::of(size, cell).filter(|shape| shape.blank() == cell))
        });
        let best =
            shapes.map(TableId::best).chain([TableId::Shift]).chain(Rules::all().into_iter().map(TableId::best_for));
        best.flat_map(|best| (!best.is_small()).then(|| best.on_first_use()).into_iter().chain(best.and_extra()))
    }

    pub fn identity(self) -> Identity {
        let (kind, shape) = match self {
            TableId::Complete(shape) => (1, shape),
            TableId::PatternDatabase(shape, Tier::Small) => (2, shape),
            TableId::PatternDatabase(shape, Tier::Large) => (3, shape),
            TableId::PatternDatabase(shape, Tier::Extra) => (5, shape),
            TableId::Shift => return [4, 3, 3, 0],
            TableId::Relabelled(rules, is_large) => return rules.identity(is_large),
        };
        [kind, shape.size().width() as u8, shape.size().height() as u8, shape.blank() as u8]
    }

    pub fn file_name(self) -> String {
        if let TableId::Relabelled(rules, is_large) = self {
            return format!("{}-{}.tbl", rules.stem(), if is_large { "large" } else { "small" });
        }
        let [kind, width, height, blank] = self.identity();
        match ["complete", "small", "large", "shift", "extra"][usize::from(kind) - 1] {
            "shift" => "shift.tbl".into(),
            kind => format!("{width}x{height}-blank{blank}-{kind}.tbl"),
        }
    }

    /// The command that makes the best table for the same boards.
    pub fn build_command(self) -> String {
        if let TableId::Relabelled(rules, _) = self {
            return format!("tilebase build {}", rules.arguments());
        }
        match self.shape() {
            None => "tilebase build shift".into(),
            Some(shape) if shape.blank() == 0 => format!("tilebase build {}", shape.size().transposed()),
            Some(shape) => format!("tilebase build {} --goal '{}'", shape.size(), shape.goal()),
        }
    }

    pub fn needs(self) -> Needs {
        let (payload, scratch) = match self {
            TableId::Complete(shape) => (layout::length(shape), 0),
            TableId::PatternDatabase(shape, tier) => {
                let room = room_for(&Partition::choose(shape, tier));
                (room.payload, room.scratch + room.graph)
            }
            TableId::Shift => (SHIFT_BYTES, 2 * SHIFT_BYTES),
            TableId::Relabelled(rules, is_large) => {
                let parts = rules.parts(is_large);
                (parts.payload_bytes(), parts.scratch_bytes())
            }
        };
        Needs {
            disk: ByteCount(file_length(payload as u64)),
            memory: ByteCount((payload + scratch + OVERHEAD_BYTES) as u64),
        }
    }

    pub fn generate(self, cores: &Cores, kernel: Kernel, progress: Progress) -> Result<Table> {
        let allocate = |length| memory::allocate(length).map_err(|cause| self.no_memory(cause));
        let fill = || -> Result<Memory> {
            let mut payload;
            match self {
                TableId::Complete(shape) => {
                    payload = allocate(layout::length(shape))?;
                    generate::fill(shape, kernel, &mut payload, progress)?;
                }
                TableId::PatternDatabase(shape, tier) => {
                    let partitions = Partition::choose(shape, tier);
                    let room = room_for(&partitions);
                    payload = allocate(room.payload)?;
                    fill_database(
                        &partitions,
                        kernel,
                        [&mut payload, &mut allocate(room.scratch)?],
                        progress,
                        |_, _| (),
                    )?;
                }
                TableId::Shift => {
                    let bytes = stored::generate(kernel);
                    payload = allocate(bytes.len())?;
                    payload.copy_from_slice(&bytes);
                }
                TableId::Relabelled(rules, is_large) => {
                    let parts = rules.parts(is_large);
                    payload = allocate(parts.payload_bytes())?;
                    parts.generate(&rules.move_generator(), kernel, &mut payload, progress)?;
                }
            }
            Ok(payload)
        };
        Ok(Table::generated(self.identity(), bytes::Bytes::from_owner(cores.install(fill)??)))
    }

    fn no_memory(self, cause: io::Error) -> Error {
        Error::Io { action: format!("cannot get the {} of memory to make the {self}", self.needs().memory), cause }
    }

    /// Proves each entry against its neighbours. Runs on the caller's pool.
    pub fn prove(self, table: &Table, kernel: Kernel) -> Result<(), Fault> {
        match self {
            TableId::Complete(shape) => generate::prove(shape, table.whole()?)?,
            TableId::PatternDatabase(shape, _) => {
                let patterns = PatternDatabase::open(shape, table)?;
                let allocate = |length| memory::allocate(length).map_err(Fault::Unreadable);
                let mut copy = allocate(table.len())?;
                let mut scratch = allocate(room_for(&patterns.partitions).scratch)?;
                prove_database(&patterns.partitions, table, kernel, [&mut copy, &mut scratch])?;
            }
            TableId::Shift => stored::prove(table)?,
            TableId::Relabelled(rules, _) => {
                let mut copy = memory::allocate(table.len()).map_err(Fault::Unreadable)?;
                Parts::open(rules.size, rules.puzzle, table)?.prove(&rules.move_generator(), table, &mut copy)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            TableId::Complete(shape) => write!(f, "complete {} table", shape.size().transposed()),
            TableId::PatternDatabase(shape, Tier::Small) => {
                write!(f, "small {} pattern table", shape.size().transposed())
            }
            TableId::PatternDatabase(shape, Tier::Large) => {
                write!(f, "large {} pattern table", shape.size().transposed())
            }
            TableId::PatternDatabase(shape, Tier::Extra) => {
                write!(f, "extra {} pattern table", shape.size().transposed())
            }
            TableId::Shift => f.write_str("shift table"),
            TableId::Relabelled(rules, false) if rules.is_small => write!(f, "complete {rules} table"),
            TableId::Relabelled(rules, is_large) => {
                write!(f, "{} {rules} table", if is_large { "large" } else { "small" })
            }
        }
    }
}
