//! The `shift` table: the search's layers for every set of free lines. A directory says where each layer starts, then
//! come all the groups of arrangements, then each arrangement's trail.

use super::{
    goal_test::GoalTest,
    layers::{FARTHEST, Layers, Trail},
    live::{Live, pieces},
};
use crate::{
    kernel::{
        Kernel,
        inputs::{GROUP, GROUP_BYTES},
    },
    puzzle::shift::{Arrangement, FreeLines, MOVES},
    table::{container::Table, fault::Damage},
};

/// For each of the 64 sets of lines, 16 group numbers of four bytes.
const ROW_BYTES: usize = 16 * 4;
const DIRECTORY_BYTES: usize = 64 * ROW_BYTES;
const TRAIL_BYTES: usize = size_of::<Trail>();
/// Groups read at a time, so that an early hit does not pay for checking the whole layer.
const READ_GROUPS: usize = 56;

/// Makes the table's payload. Runs on the caller's pool.
pub(crate) fn generate(kernel: Kernel) -> Vec<u8> {
    let mut directory = Vec::new();
    let mut groups = Vec::new();
    let mut trails = Vec::new();
    for free in (0..64).map(FreeLines) {
        let mut live = free.is_possible().then(|| Live::new(free, kernel, true));
        for depth in 0..16 {
            directory.extend(((groups.len() / GROUP_BYTES) as u32).to_le_bytes());
            let Some(live) = &mut live else { continue };
            for group in pieces(live.layer(depth), GROUP) {
                groups.extend(live.group(group.clone()));
                let lanes = (group.start..).take(GROUP).map(|number| number.min(group.end - 1));
                lanes.for_each(|number| trails.extend(live.trail(number).to_le_bytes()));
            }
        }
    }
    [directory, groups, trails].concat()
}

pub(super) struct Stored<'a> {
    table: &'a Table,
    starts: &'a [[u8; 4]],
    groups: usize,
}

impl<'a> Stored<'a> {
    pub fn open(table: &'a Table, free: FreeLines) -> Result<Stored<'a>, Damage> {
        let row = usize::from(free.0) * ROW_BYTES;
        let groups = table.len().saturating_sub(DIRECTORY_BYTES) / (GROUP_BYTES + GROUP * TRAIL_BYTES);
        Ok(Stored { table, starts: table.slice(row..row + ROW_BYTES)?.as_chunks().0, groups })
    }

    /// The numbers of a layer's groups.
    fn layer(&self, depth: u8) -> std::ops::Range<usize> {
        let [start, end] = [depth, depth + 1].map(|depth| u32::from_le_bytes(self.starts[usize::from(depth)]) as usize);
        start.min(self.groups)..end.min(self.groups)
    }

    fn groups(&self, numbers: std::ops::Range<usize>) -> Result<&[u8], Damage> {
        self.table.slice(DIRECTORY_BYTES + numbers.start * GROUP_BYTES..DIRECTORY_BYTES + numbers.end * GROUP_BYTES)
    }

    fn trail(&self, number: usize) -> Result<Trail, Damage> {
        let at = DIRECTORY_BYTES + self.groups * GROUP_BYTES + number * TRAIL_BYTES;
        Ok(Trail::from_le_bytes(self.table.slice(at..at + TRAIL_BYTES)?.as_chunks().0[0]))
    }
}

impl Layers for Stored<'_> {
    fn find(&mut self, depth: u8, test: &GoalTest) -> Result<Option<Trail>, Damage> {
        for groups in pieces(self.layer(depth), READ_GROUPS) {
            if let Some(number) = test.find(self.groups(groups.clone())?) {
                return self.trail(groups.start * GROUP + number).map(Some);
            }
        }
        Ok(None)
    }
}

/// Proves that each trail leads to its arrangement, that layers are in trail order, and that no neighbour of an
/// arrangement is missing or has a shorter or earlier path through it than its own.
pub(crate) fn prove(table: &Table) -> Result<(), Damage> {
    let ensure = |holds: bool| holds.then_some(()).ok_or(Damage::Contents);
    for free in (0..64).map(FreeLines).filter(|free| free.is_possible()) {
        let stored = Stored::open(table, free)?;
        let mut entries = Vec::new();
        for depth in 0..=FARTHEST {
            for number in stored.layer(depth).flat_map(|group| group * GROUP..(group + 1) * GROUP) {
                let trail = stored.trail(number)?;
                let mut arrangement = Arrangement::START;
                for step in (0..depth).rev() {
                    let step = MOVES.get((trail >> (4 * step) & 15) as usize).filter(|&&step| free.allows(step));
                    arrangement = arrangement.shifted(*step.ok_or(Damage::Contents)?);
                }
                let group = stored.groups(number / GROUP..number / GROUP + 1)?;
                let holds_arrangement = group[number % GROUP..].iter().step_by(GROUP).eq(&arrangement.tiles());
                let has_no_more_moves = trail >> (4 * depth) == 0;
                ensure(holds_arrangement && has_no_more_moves)?;
                entries.push(((depth, trail), arrangement));
            }
        }
        entries.dedup();
        ensure(entries.first() == Some(&((0, 0), Arrangement::START)) && entries.is_sorted_by_key(|entry| entry.0))?;
        let mut paths = vec![None; Arrangement::COUNT];
        for &(path, arrangement) in &entries {
            ensure(paths[arrangement.rank()].replace(path).is_none())?;
        }
        for &((depth, trail), arrangement) in &entries {
            for (number, step) in (0..).zip(MOVES).filter(|&(_, step)| free.allows(step)) {
                ensure(
                    paths[arrangement.shifted(step).rank()]
                        .is_some_and(|path| path <= (depth + 1, trail << 4 | number)),
                )?;
            }
        }
    }
    Ok(())
}
