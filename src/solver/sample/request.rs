//! What to draw, and the record of what has been drawn.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::{
    error::{Result, bad_request},
    platform::{rng::Rng, room, room::ByteCount},
    puzzle::{
        board::Board,
        size::{MOST_CELLS, Size},
    },
};

/// One request for boards.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// By default the goal's, or 3×3.
    pub size: Option<Size>,
    /// Whether 3×3 shift boards have symbols even if the goal does not ask for them, and not colours.
    pub has_symbols: bool,
    /// The distances that the boards may have. `None` is any.
    pub distance: Option<RangeInclusive<u32>>,
    /// Whether the boards are to have no solution.
    pub unsolvable: bool,
    /// `None` lists every board at the distance.
    pub count: Option<u64>,
    /// Whether the count is for each distance in the range, and not for all together.
    pub each: bool,
    /// Whether a board may be drawn again.
    pub repeats: bool,
    /// Whether to give all the boards that there are, where those are fewer than the count.
    pub at_most: bool,
    /// It fixes the boards.
    pub seed: u64,
}

impl Sample {
    pub(super) fn range(&self) -> &RangeInclusive<u32> {
        self.distance.as_ref().expect("a distance was asked for")
    }

    /// The draws that make it up: itself, or one for each distance as far as the `farthest` that there is. A distance's
    /// has a seed of its own, and is the same in any range.
    pub(super) fn parts(&self, farthest: u32) -> Vec<Sample> {
        let Some(range) = self.distance.as_ref().filter(|_| self.each) else { return vec![self.clone()] };
        let part = |distance: u32| {
            let seed = Rng::new(self.seed, u64::MAX - u64::from(distance)).below_u64(u64::MAX);
            Sample { distance: Some(distance..=distance), seed, ..self.clone() }
        };
        // If even the nearest is too far, its draw says so.
        (*range.start()..=farthest.clamp(*range.start(), *range.end())).map(part).collect()
    }

    /// Those of a draw at each distance, given the number of boards at each. It fails now if one of them would.
    pub(super) fn parts_among(&self, counts: &[u64]) -> Result<Vec<Sample>> {
        let parts = self.parts(counts.len() as u32 - 1);
        for part in &parts {
            part.count_among(part.only_distance().and_then(|own| counts.get(own as usize)).map_or(0, |&count| count))?;
        }
        Ok(parts)
    }

    /// That of one of the parts of a draw at each distance.
    fn only_distance(&self) -> Option<u32> {
        self.distance.as_ref().filter(|_| self.each).map(|range| *range.start())
    }

    /// The boards to draw for one part, where this many such boards exist.
    pub(super) fn count_among(&self, exist: u64) -> Result<u64> {
        let wanted = self.count.unwrap_or(exist);
        match self.only_distance() {
            _ if wanted <= exist || self.repeats && exist > 0 => Ok(wanted),
            _ if self.at_most => Ok(exist),
            None => Err(bad_request!("asked for {wanted}, but the number of such boards is {exist}")),
            Some(distance) => Err(bad_request!(
                "asked for {wanted} at each distance, but the number of boards at distance {distance} is {exist}{}",
                if exist > 0 { "; allow repeats, or ask for at most so many" } else { "" }
            )),
        }
    }
}

pub(super) type Emit<'a> = &'a mut dyn FnMut(&Board) -> Result<()>;

/// The boards drawn so far.
pub(super) struct Seen {
    /// How many are to be drawn in all.
    wanted: u64,
    /// If so, none is remembered.
    repeats: bool,
    packed: HashSet<u64>,
    others: HashSet<Board>,
}

/// Once this many have been drawn, the draw is refused unless there is memory for all. It is not refused at the start,
/// so that a program can ask for any number and stop reading when it has enough.
const CHECKED_AT: usize = 1 << 17;

impl Seen {
    pub fn new(wanted: u64, repeats: bool) -> Seen {
        Seen { wanted, repeats, packed: HashSet::new(), others: HashSet::new() }
    }

    /// Whether this board may be drawn, which it then has been.
    pub fn admits(&mut self, board: &Board) -> Result<bool> {
        if self.repeats {
            return Ok(true);
        }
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
