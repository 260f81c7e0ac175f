//! What can still be said of a sliding board that the exact search leaves unsolved: a route, and a lower bound.

use super::{
    runtime::{Limits, Runtime},
    stages::Task,
};
use crate::engine::slide::route::router;
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    error::{Error, Result},
    platform::clock::Deadline,
    puzzle::{
        moves::Move,
        outcome::{Distance, Effort, Wants},
    },
};

/// The nodes that go into raising a lower bound. Each tenfold rise adds about two moves.
fn proof_nodes(effort: Effort) -> u64 {
    match effort {
        Effort::Quick => 0,
        Effort::Normal => 50_000,
        Effort::Thorough => 1_000_000,
    }
}

/// The time limit is the exact search's alone, so these ignore it.
impl Task<'_> {
    pub fn raise_lower(&self, lower: Distance) -> Result<Distance> {
        let limits = Limits { moves: u32::MAX, nodes: Some(proof_nodes(self.runtime.effort)) };
        let proof = Task { limits, deadline: &Deadline::new(None), wants: Wants::DISTANCE, ..*self };
        // Making a table takes seconds, which is not quick.
        let uses_table = self.plan.table().is_some_and(|best| {
            self.runtime.effort != Effort::Quick || !best.is_small() && self.runtime.store.is_stored(best)
        });
        Ok(proof.search_on_from(lower, uses_table)?.lower().unwrap_or(lower))
    }

    pub fn route(&self) -> Result<Vec<Move>> {
        let Runtime { store, control, effort, .. } = self.runtime;
        let go_on = &|| control.go_on().map_err(|_| Halt::Cancelled);
        let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on };
        let directions = router::route(machine, self.board, self.goal, *effort).map_err(|_| Error::Cancelled)?;
        Ok(directions.into_iter().map(Move::from).collect())
    }
}
