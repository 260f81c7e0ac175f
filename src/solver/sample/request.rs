//! What to draw, and the record of what has been drawn.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::{
    error::Result,
    puzzle::{board::Board, size::Size},
};

/// Up to this distance, the boards of any size that is solved are few enough to list.
pub(super) const LISTED_DISTANCE: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sample {
    /// By default the goal's, or 3×3.
    pub size: Option<Size>,
    pub shift: bool,
    pub distance: Option<RangeInclusive<u32>>,
    pub unsolvable: bool,
    /// `None` lists every board at the distance.
    pub count: Option<u64>,
    pub seed: u64,
}

pub(super) type Emit<'a> = &'a mut dyn FnMut(&Board) -> Result<()>;

/// The boards drawn so far.
#[derive(Default)]
pub(super) struct Seen {
    packed: HashSet<u64>,
    others: HashSet<String>,
}

impl Seen {
    pub fn is_new(&mut self, board: &Board) -> bool {
        match board.cells().filter(|cells| cells.len() <= 16) {
            Some(cells) => self.packed.insert(cells.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))),
            None => self.others.insert(board.to_string()),
        }
    }
}
