//! The table of a goal that is one user's own. It is kept in memory, and never stored.

use std::sync::Arc;

use super::{kind::Contents, relabelled::MAKING_NANOS_FOR_A_BYTE};
use crate::{
    engine::{
        relabel::{
            labelling::Labelling,
            moves::RotationMoves,
            parts::Parts,
            patterns::Partition,
            sparse::{SparseGraph, SparseIndex},
        },
        slide::sweep::Progress,
    },
    error::Result,
    kernel::Kernel,
    puzzle::{metric::Metric, moves::Order},
    store::rules::FIRST_USE_ARRANGEMENTS,
    table::container::Table,
};

/// Each entry of a sparse table tries every move.
const SPARSE_NANOS_FOR_A_MOVE: u64 = 100;

pub(crate) struct OwnTable {
    move_generator: Arc<RotationMoves>,
    order: Order,
    pub method: Method,
    pub is_complete: bool,
}

/// How the table gives its distances.
pub(crate) enum Method {
    Labelled,
    /// For a goal that has few positions, where labellings do not suit.
    Sparse(SparseIndex),
    Patterns(Partition),
}

impl OwnTable {
    pub const NAME: &str = "table for this goal";

    /// The table for the generator's goal, whose moves are in `order`. `None` if the goal has too many positions for
    /// any table.
    pub fn new(move_generator: &Arc<RotationMoves>, order: Order) -> Option<OwnTable> {
        let RotationMoves { class_goal, outline, metric, .. } = &**move_generator;
        let complete = match Labelling::suits(class_goal) {
            true => Labelling::complete(class_goal, FIRST_USE_ARRANGEMENTS).map(|_| Method::Labelled),
            false => SparseIndex::new(class_goal, FIRST_USE_ARRANGEMENTS).map(Method::Sparse),
        };
        let is_complete = complete.is_some();
        let takes_patterns = !outline.is_plain() && *metric == Metric::Single;
        let method = match complete {
            Some(method) => method,
            None if takes_patterns => Method::Patterns(Partition::choose(move_generator)?),
            None => Labelling::suits(class_goal).then_some(Method::Labelled)?,
        };
        Some(OwnTable { move_generator: move_generator.clone(), order, method, is_complete })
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
        match &self.method {
            Method::Labelled => self.parts().payload_bytes() as u64 * MAKING_NANOS_FOR_A_BYTE,
            Method::Sparse(index) => {
                index.positions() * self.move_generator.most_moves() as u64 * SPARSE_NANOS_FOR_A_MOVE
            }
            Method::Patterns(partition) => partition.making_nanos(),
        }
    }

    /// Runs on the caller's pool.
    pub fn generate(&self, kernel: Kernel, progress: Progress) -> Result<(Table, Contents)> {
        let mut payload = Vec::new();
        let contents = match &self.method {
            Method::Patterns(partition) => Contents::OwnPatterns(partition.generate(&self.move_generator, progress)?),
            Method::Sparse(index) => {
                Contents::Sparse(SparseGraph { move_generator: &self.move_generator, index }.generate(progress)?)
            }
            Method::Labelled => {
                let parts = self.parts();
                payload.resize(parts.payload_bytes(), 0);
                parts.generate(&self.move_generator, kernel, &mut payload, progress)?;
                Contents::Relabelled(parts)
            }
        };
        Ok((Table::generated([0; 4], payload.into()), contents))
    }
}
