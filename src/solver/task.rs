//! One search, as a loop over *stages*. Each stage has a stronger heuristic than the last, which costs more to get
//! ready. So a near board is solved before any table is opened, and only a hard one pays for the largest.

use std::sync::OnceLock;

use super::runtime::{Limits, Runtime};
use crate::{
    engine::{
        halt::Halt,
        search::{
            iteration::Machine,
            state::{Search, UpperBound},
            tree::MoveGenerator,
        },
    },
    error::{Error, Result},
    platform::{
        clock::Deadline,
        event::{SearchStep, Searched as Shown},
    },
    puzzle::{
        board::Board,
        outcome::{Bounds, Outcome, Solution, Wants},
    },
    store::{catalogue::TableId, open::OpenTable},
};

/// What a stage's heuristic reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    NoTable,
    Table,
    /// That table, and any stored ones that add to it.
    Library,
}

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub source: Source,
    /// It hands over after an iteration of more nodes than this. The last stage has none.
    pub node_budget: Option<u64>,
}

/// The stored tables of a stage.
pub(super) type StageTables<'a> = Vec<&'a OpenTable>;

/// A plan whose boards are searched.
pub(super) trait Searched {
    type Moves: MoveGenerator;

    fn move_generator(&self) -> &Self::Moves;

    /// Opens or builds what a stage reads. The time limit does not count this.
    fn prepare<'r>(&self, runtime: &'r Runtime, source: Source) -> Result<StageTables<'r>>;

    fn run_stage(
        &self,
        runtime: &Runtime,
        stage: Stage,
        tables: &[&OpenTable],
        search: &mut Search<Self::Moves>,
    ) -> Result<Solution, Halt>;
}

/// How to search one solvable board.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub runtime: &'a Runtime,
    /// As it was asked, to be shown.
    pub asked: &'a Board,
    pub deadline: &'a Deadline,
    pub limits: Limits,
    pub wants: Wants,
    /// Whether `moves` may be any shortest solution, and not only the first.
    pub takes_any_moves: bool,
    /// No solution is shorter.
    pub proved: u16,
}

impl Task<'_> {
    pub fn run<P: Searched>(
        &self,
        plan: &P,
        board: &<P::Moves as MoveGenerator>::Board,
        mut stages: &[Stage],
        upper_bound: Option<&dyn UpperBound>,
    ) -> Result<Outcome> {
        let Runtime { store, control, .. } = self.runtime;
        let table_in_use = OnceLock::new();
        let tell = |step| control.tell_of_search(Shown(self.asked), step);
        let go_on = &|| {
            tell(SearchStep::Working);
            self.go_on(table_in_use.get())
        };
        let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on };
        let mut search = Search::new(machine, plan.move_generator(), board, self.wants);
        search.farthest = self.limits.moves.min(search.farthest.into()) as u16;
        search.nodes_left = self.limits.nodes;
        search.tell = &tell;
        search.shows_bounds = control.is_watched;
        search.takes_any_moves = self.takes_any_moves;
        search.upper_bound = upper_bound;
        search.proved = self.proved;

        let mut is_first = true;
        loop {
            let stage = stages[0];
            let tables = plan.prepare(self.runtime, stage.source)?;
            if let Some(open) = tables.first() {
                table_in_use.get_or_init(|| open.id);
            }
            tell(SearchStep::Stage { is_first, uses_tables: stage.source != Source::NoTable });
            is_first = false;
            let before = search.clone();
            let run = || plan.run_stage(self.runtime, stage, &tables, &mut search);
            let result = self.deadline.counting(run);
            tell(SearchStep::Pauses);
            match result {
                Ok(solution) => return Ok(Outcome::Solved(solution)),
                Err(Halt::HandOver) => stages = &stages[1..],
                Err(Halt::Damaged(damage)) => {
                    store.repair(&tables, damage, control)?;
                    // Wrong entries may have proved a wrong bound.
                    search = before;
                }
                // How far past the bound it has got depends on which tables other boards have opened, so that is
                // dropped.
                Err(Halt::TooFar) if self.limits.nodes.is_none() => {
                    return Ok(Outcome::Unsupported(Bounds::at_least(search.first_length_too_far())));
                }
                Err(Halt::TooFar | Halt::OutOfNodes) => {
                    return Ok(Outcome::Unsupported(Bounds::at_least(search.proved)));
                }
                Err(Halt::Timeout) => return Ok(Outcome::Timeout(Bounds::at_least(search.proved))),
                Err(Halt::Cancelled) => return Err(Error::Cancelled),
            }
        }
    }

    /// Is called often, from any of the search's threads.
    fn go_on(&self, table_in_use: Option<&TableId>) -> Result<(), Halt> {
        let Runtime { store, control, .. } = self.runtime;
        if let Some(&id) = table_in_use {
            store.note_slow_search(id, control);
        }
        self.runtime.go_on(self.deadline)
    }
}
