//! One search: what every engine's has in common.

use std::sync::OnceLock;

use super::runtime::{Limits, Runtime};
use crate::{
    engine::{
        halt::Halt,
        search::{
            deepening::{Search, Stage},
            iteration::Machine,
            tree::MoveGenerator,
        },
    },
    error::{Error, Result},
    platform::{clock::Deadline, control::Event},
    puzzle::outcome::{Bounds, Outcome, Wants},
    store::catalogue::TableId,
};

/// How to search one solvable board.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub runtime: &'a Runtime,
    pub deadline: &'a Deadline,
    pub limits: Limits,
    pub wants: Wants,
    /// No solution is shorter.
    pub proved: u16,
}

impl Task<'_> {
    /// `stages` takes the search through its heuristics, and names the stored table that it goes on to.
    pub fn run<M: MoveGenerator>(
        &self,
        moves: &M,
        board: &M::Board,
        stages: impl FnOnce(Search<M>, &OnceLock<TableId>) -> Result<Result<Stage, Halt>>,
    ) -> Result<Outcome> {
        let Runtime { store, control, .. } = self.runtime;
        let table_in_use = OnceLock::new();
        let go_on = &|| {
            if let Some(&id) = table_in_use.get() {
                store.note_slow_search(id, control);
            }
            if control.is_cancelled() {
                Err(Halt::Cancelled)
            } else if self.deadline.has_passed() {
                Err(Halt::Timeout)
            } else {
                Ok(())
            }
        };
        let report = &|lower| control.tell(Event::Searching { lower });
        let mut search =
            Search::new(Machine { kernel: store.kernel, cores: &store.cores, go_on }, moves, board, self.wants);
        search.farthest = self.limits.moves.min(search.farthest.into()) as u16;
        search.nodes_left = self.limits.nodes;
        search.report = report;
        search.proved = self.proved;
        let farthest = search.farthest;
        match stages(search, &table_in_use)? {
            Ok(Stage::Solved(solution)) => Ok(Outcome::Solved(solution)),
            // How far past the bound it has got depends on which tables other boards have opened, so that is dropped.
            Ok(Stage::TooFar { at_least }) if self.limits.nodes.is_none() && at_least > farthest => {
                let just_past = farthest + 1 + (at_least - farthest - 1) % moves.stride();
                Ok(Outcome::Unsupported(Bounds::at_least(just_past)))
            }
            Ok(Stage::TooFar { at_least }) => Ok(Outcome::Unsupported(Bounds::at_least(at_least))),
            Ok(Stage::TooSlow { at_least }) => Ok(Outcome::Timeout(Bounds::at_least(at_least))),
            Err(Halt::Cancelled) => Err(Error::Cancelled),
            Ok(Stage::HandOver) | Err(Halt::Exhausted | Halt::Timeout | Halt::Damaged(_)) => {
                unreachable!("the last stage and the store see to these")
            }
        }
    }
}

/// Parts damage, which is for the store to see to, from the other ways for a stage to end.
pub(super) fn unless_damaged(stage: Result<Stage, Halt>) -> Result<Result<Stage, Halt>, Halt> {
    if let Err(halt @ Halt::Damaged(_)) = stage { Err(halt) } else { Ok(stage) }
}
