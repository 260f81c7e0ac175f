//! What to draw, and the record of what has been drawn.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::{
    engine::slide::alignment::TABLE_CELLS,
    error::Result,
    platform::{room, room::ByteCount},
    puzzle::{
        board::Board,
        size::{MOST_CELLS, Size},
    },
};

/// Up to this distance, the boards of a size are few enough to list.
pub(super) fn listed_distance(size: Size) -> u32 {
    if size.cells() <= TABLE_CELLS { 16 } else { 10 }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sample {
    /// By default the goal's, or 3×3.
    pub size: Option<Size>,
    /// Whether 3×3 shift boards have symbols even if the goal does not ask for them, and not colours.
    pub has_symbols: bool,
    pub distance: Option<RangeInclusive<u32>>,
    pub unsolvable: bool,
    /// `None` lists every board at the distance.
    pub count: Option<u64>,
    pub seed: u64,
}

pub(super) type Emit<'a> = &'a mut dyn FnMut(&Board) -> Result<()>;

/// The boards drawn so far.
pub(super) struct Seen {
    /// How many are to be drawn in all.
    wanted: u64,
    packed: HashSet<u64>,
    others: HashSet<Board>,
}

/// Once this many have been drawn, the draw is refused unless there is memory for all. It is not refused at the start,
/// so that a program can ask for any number and stop reading when it has enough.
const CHECKED_AT: usize = 1 << 17;

impl Seen {
    pub fn new(wanted: u64) -> Seen {
        Seen { wanted, packed: HashSet::new(), others: HashSet::new() }
    }

    pub fn is_new(&mut self, board: &Board) -> Result<bool> {
        let packed = board.cells().filter(|cells| cells.len() <= 16 && cells.iter().all(|&tile| tile < 16));
        let wanted = self.wanted;
        let what = || format!("remember {wanted} boards, which keeps them from repeating");
        if self.packed.len() + self.others.len() == CHECKED_AT {
            // While a set grows it has its old places and twice as many new ones, and some are always empty.
            let each = if packed.is_some() { 4 * size_of::<u64>() } else { 4 * size_of::<Board>() + MOST_CELLS };
            room::ensure_memory(ByteCount(wanted.saturating_mul(each as u64)), what)?;
        }
        let is_new = match packed {
            Some(cells) => {
                let key = cells.iter().fold(0, |key, &tile| key << 4 | u64::from(tile));
                self.packed.try_reserve(1).map(|()| self.packed.insert(key))
            }
            None => self.others.try_reserve(1).map(|()| self.others.insert(board.clone())),
        };
        is_new.map_err(|error| room::no_memory(what(), error))
    }
}
