//! The table of a goal that is one user's own. It is kept in memory, and never stored.

use std::sync::Arc;

use super::{kind::Contents, relabelled::MAKING_NANOS_FOR_A_BYTE};
use crate::{
    engine::{
        relabel::{
            labelling::{LABELLED_CELLS, Labelling},
            moves::RotationMoves,
            parts::Parts,
            sparse::{SparseGraph, SparseIndex},
        },
        slide::sweep::Progress,
    },
    error::Result,
    kernel::Kernel,
    puzzle::moves::Order,
    store::rules::FIRST_USE_ARRANGEMENTS,
    table::container::Table,
};

/// Each entry of a sparse table tries every move.
const SPARSE_NANOS_FOR_A_MOVE: u64 = 100;

pub(crate) struct OwnTable {
    move_generator: Arc<RotationMoves>,
    order: Order,
    /// The index for a board too large for labellings, whose goal has few positions.
    pub sparse_index: Option<SparseIndex>,
    pub is_complete: bool,
}

impl OwnTable {
    pub const NAME: &str = "table for this goal";

    /// The table for the generator's goal, whose moves are in `order`. `None` if the goal has too many positions for
    /// any table.
    pub fn new(move_generator: &Arc<RotationMoves>, order: Order) -> Option<OwnTable> {
        let class_goal = &move_generator.class_goal;
        let is_large = class_goal.size.cells() > LABELLED_CELLS;
        let sparse_index = if is_large { Some(SparseIndex::new(class_goal, FIRST_USE_ARRANGEMENTS)?) } else { None };
        let is_complete = is_large || Labelling::complete(class_goal, FIRST_USE_ARRANGEMENTS).is_some();
        Some(OwnTable { move_generator: move_generator.clone(), order, sparse_index, is_complete })
    }

    /// Whether either table can serve in place of the other.
    pub fn is_like(&self, other: &OwnTable) -> bool {
        let rules = |own: &OwnTable| (own.move_generator.metric, own.order);
        rules(self) == rules(other) && self.move_generator.class_goal == other.move_generator.class_goal
    }

    fn parts(&self) -> Parts {
        Parts::choose(&self.move_generator, FIRST_USE_ARRANGEMENTS)
    }

    pub fn making_nanos(&self) -> u64 {
        match &self.sparse_index {
            Some(index) => index.positions() * self.move_generator.most_choices() as u64 * SPARSE_NANOS_FOR_A_MOVE,
            None => self.parts().payload_bytes() as u64 * MAKING_NANOS_FOR_A_BYTE,
        }
    }

    /// Runs on the caller's pool.
    pub fn generate(&self, kernel: Kernel, progress: Progress) -> Result<(Table, Contents)> {
        let mut payload = Vec::new();
        let contents = match &self.sparse_index {
            Some(index) => {
                Contents::Sparse(SparseGraph { move_generator: &self.move_generator, index }.generate(progress)?)
            }
            None => {
                let parts = self.parts();
                payload.resize(parts.payload_bytes(), 0);
                parts.generate(&self.move_generator, kernel, &mut payload, progress)?;
                Contents::Relabelled(parts)
            }
        };
        Ok((Table::generated([0; 4], payload.into()), contents))
    }
}
