//! The place of one kind of board's table, whether or not that has been made.
//!
//! A table is *rented* before it is bought. Searches go without it, and pay for that with the time that they take. Once
//! they have paid the rent, the table is made. So a few easy boards never wait for one, and hard ones lose little.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
};

use super::{catalogue::TableId, kinds::own::OwnTable, open::OpenTable};
use crate::platform::guarded::Guarded;

/// The rent is this many times less than the time to make the table, which bounds what a hard board loses by it.
const MAKING_TO_RENT: u64 = 16;
/// A table that takes less than this to make is not rented.
const SIMPLY_MADE_NANOS: u64 = 5_000_000;

/// A hard board adds this much to the hardness, and an easy one takes off 1. A hard board loses more by starting without the
/// table than an easy one does by starting on it.
const HARD_BOARD: u32 = 8;
/// The hardness from which boards are expected to be hard, and the most that it can be.
const HARD_BATCH: u32 = 2 * HARD_BOARD;
const HARDEST: u32 = 8 * HARD_BOARD;
/// The companions' rent. Reading and checking them takes about as long as they would have saved of this many nodes.
const COMPANIONS_RENT_NODES: u64 = 2_000_000;

pub(super) enum Recipe {
    /// This table if it is stored, and else the small one that stands in for it.
    Stored(TableId),
    Own(Arc<OwnTable>),
}

pub(crate) struct Slot {
    pub(super) recipe: Recipe,
    pub(super) first: Guarded<OpenTable>,
    /// The table that is made when the first is found damaged. Other threads may still be reading the first, so it
    /// stays.
    pub(super) replacement: Guarded<OpenTable>,
    /// Whether the folder has been found to hold no table for it.
    pub(super) is_unstored: AtomicBool,
    /// How often searches on the slot's small table have looked at the clock.
    pub(super) polls: AtomicU32,
    /// The rent, and how much of it has been paid, in nanoseconds.
    rent: OnceLock<u64>,
    rent_paid: AtomicU64,
    /// It rises with each board that needed the table, and falls with each that did not.
    hardness: AtomicU32,
    /// The nodes that searches have expanded on its table with no companions.
    nodes_without_companions: AtomicU64,
}

impl Slot {
    pub(super) fn new(recipe: Recipe) -> Slot {
        Slot {
            recipe,
            first: Guarded::default(),
            replacement: Guarded::default(),
            is_unstored: false.into(),
            polls: 0.into(),
            rent: OnceLock::new(),
            rent_paid: 0.into(),
            hardness: 0.into(),
            nodes_without_companions: 0.into(),
        }
    }

    /// The slot's table, if that is open already.
    #[inline]
    pub fn peek(&self) -> Option<&OpenTable> {
        self.replacement.get().or(self.first.get())
    }

    /// Whether the slot's table has every board's distance, or will have when it is made.
    pub fn is_complete(&self) -> bool {
        match (self.peek(), &self.recipe) {
            (Some(open), _) => open.is_complete,
            (None, Recipe::Stored(best)) => best.is_small(),
            (None, Recipe::Own(own)) => own.is_complete,
        }
    }

    /// The nanoseconds that searches should still spend without the slot's table.
    pub fn rent_left(&self) -> u64 {
        let rent = self.rent.get_or_init(|| {
            let making = match &self.recipe {
                Recipe::Stored(best) => best.on_first_use().kind().making_nanos(),
                Recipe::Own(own) => own.making_nanos(),
            };
            if making < SIMPLY_MADE_NANOS { 0 } else { making / MAKING_TO_RENT }
        });
        rent.saturating_sub(self.rent_paid.load(Relaxed))
    }

    pub fn pay_rent(&self, nanos: u64) {
        self.rent_paid.fetch_add(nanos, Relaxed);
    }

    /// Whether the last boards suggest that the next should start on the table.
    pub fn expects_hard_boards(&self) -> bool {
        self.hardness.load(Relaxed) >= HARD_BATCH
    }

    /// Threads may overwrite each other's notes, which only puts a change of plan off.
    pub fn note_board(&self, is_hard: bool) {
        let before = self.hardness.load(Relaxed);
        let after = if is_hard { HARDEST.min(before + HARD_BOARD) } else { before.saturating_sub(1) };
        // Most boards change nothing, and so leave the cache line shared.
        if after != before {
            self.hardness.store(after, Relaxed);
        }
    }

    /// Whether enough has been searched for the table's companions to be worth using from the first node.
    pub fn has_earned_companions(&self) -> bool {
        self.nodes_without_companions.load(Relaxed) >= COMPANIONS_RENT_NODES
    }

    pub fn pay_companions_rent(&self, nodes: u64) {
        self.nodes_without_companions.fetch_add(nodes, Relaxed);
    }
}
