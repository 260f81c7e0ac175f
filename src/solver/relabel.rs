//! Answers a board under the other rules: from a complete table, or by a search on a smaller one, or on none.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    plan::RelabelPlan,
    runtime::Runtime,
    task::{Searched, Source, Stage, StageTables, Task},
};
use crate::{
    engine::{
        halt::Halt,
        relabel::{
            descent::Remembered,
            displacement::Displacement,
            heuristic::TableHeuristic,
            labelling::{LABELLED_CELLS, Labelling},
            moves::RotationMoves,
            parts::Parts,
            sparse::{SparseGraph, SparseIndex, SparseTable},
        },
        search::state::Search,
    },
    error::Result,
    puzzle::{
        board::Board,
        outcome::{Outcome, Solution, Wants},
    },
    store::{open::OpenTable, rules::FIRST_USE_ARRANGEMENTS},
    table::{container::Table, fault::Damage},
};

const OWN_TABLE: &str = "table for this goal";
/// A node of the search takes about as long as making this many entries.
const ENTRIES_IN_A_NODE: u64 = 16;
/// A group of this many boards is likely to be one of many.
const WORTH_REMEMBERING: usize = 100;

impl RelabelPlan {
    /// The work that a search gets by default, unless every board of its size is solved.
    pub fn default_nodes(&self) -> Option<u64> {
        let size = self.move_generator.class_goal.size;
        let is_promised = size.cells() <= 12 || (size.width(), size.height()) == (4, 4);
        (!is_promised && self.small_complete().is_none()).then(|| self.nodes_in_a_second())
    }

    pub fn nodes_in_a_second(&self) -> u64 {
        Displacement::nodes_in_a_second(&self.move_generator)
    }

    /// The longest route that a board is likely to have, if that work can solve it though a first look proved only
    /// this. The fewer moves a board has, the deeper more work gets.
    pub fn most_within_reach(&self, proved: u32) -> u32 {
        proved * 5 / 4 + 2 + 60 / self.move_generator.most_choices() as u32
    }

    pub fn small_complete(&self) -> Option<Labelling> {
        Labelling::complete(&self.move_generator.class_goal, FIRST_USE_ARRANGEMENTS)
    }

    /// The table that is open already, if any.
    pub fn peek<'a>(&'a self, runtime: &'a Runtime) -> Option<&'a Parts> {
        match self.table {
            Some(best) => runtime.store.peek(best)?.parts(),
            None => self.own_table.get().map(|(_, parts)| parts),
        }
    }

    pub fn has_complete_table(&self, runtime: &Runtime) -> bool {
        self.peek(runtime).is_some_and(|parts| parts.is_complete(self.move_generator.class_goal.members.len()))
    }

    /// Does nothing unless the table that comes on first use is complete.
    pub fn open_complete_table(&self, runtime: &Runtime) -> Result<()> {
        if self.small_complete().is_some() {
            self.prepare(runtime, Source::Table)?;
        }
        Ok(())
    }

    /// For a goal that has no stored table.
    fn make_own_table(&self, runtime: &Runtime) -> Result<(Table, Parts)> {
        let Runtime { store, control, .. } = runtime;
        let parts = Parts::choose(&self.move_generator, FIRST_USE_ARRANGEMENTS);
        let mut payload = vec![0; parts.payload_bytes()];
        control.building(OWN_TABLE, |progress| {
            store.cores.install(|| parts.generate(&self.move_generator, store.kernel, &mut payload, progress))?
        })?;
        control.tell_of_table(OWN_TABLE, None);
        Ok((Table::generated([0; 4], payload.into()), parts))
    }

    fn make_sparse_table(&self, runtime: &Runtime, index: &SparseIndex) -> Result<SparseTable> {
        let Runtime { store, control, .. } = runtime;
        let graph = SparseGraph { move_generator: &self.move_generator, index };
        let table = control.building(OWN_TABLE, |progress| store.cores.install(|| graph.generate(progress))?)?;
        control.tell_of_table(OWN_TABLE, None);
        Ok(table)
    }

    /// On the stored table, or without one on the goal's own, which must have been made.
    fn heuristic<'a>(&'a self, runtime: &Runtime, stored: Option<&'a OpenTable>) -> Result<TableHeuristic<'a>, Damage> {
        let (table, parts) = match stored {
            Some(open) => (&open.table, open.parts().expect("it is of that kind")),
            None => self.own_table.get().map(|(table, parts)| (table, parts)).expect("it has been made"),
        };
        TableHeuristic::new(&self.move_generator, table, parts, runtime.store.kernel)
    }

    /// Answers from the complete table, which must be open.
    pub fn look_up<'b>(
        &self,
        runtime: &Runtime,
        boards: impl Iterator<Item = &'b Board>,
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let positions: Vec<_> = boards.map(|board| self.move_generator.position(board).packed()).collect();
        let remember = || {
            Labelling::complete(&self.move_generator.class_goal, Remembered::MOST_ARRANGEMENTS)
                .map(|all| Remembered::new(all.arrangements()))
        };
        let remembered =
            (positions.len() >= WORTH_REMEMBERING).then(|| self.remembered.get_or_init(remember).as_ref()).flatten();
        let mut answer = |stored: Option<&OpenTable>| {
            self.heuristic(runtime, stored)?.answer(&positions, remembered, wants, outcomes)
        };
        match self.table {
            Some(best) => runtime.store.with(best, &runtime.control, |open| answer(Some(open))),
            None => {
                answer(None).expect("a table in memory is not damaged");
                Ok(())
            }
        }
    }

    /// The stage without a table, unless it is better to turn to one at once.
    fn first_stage(&self, task: &Task) -> Option<Stage> {
        let node_budget = match (&self.sparse, task.limits.nodes) {
            (Some((index, table)), None) if table.get().is_none() => {
                // Its entries each try every move, as a node does.
                Some(self.nodes_worth(index.positions() * self.move_generator.most_choices() as u64))
            }
            (Some(_), _) => return None,
            _ if self.move_generator.class_goal.size.cells() > LABELLED_CELLS => None,
            // What has been opened depends on other boards, so a search whose work is limited must not ask.
            (_, Some(nodes)) => Some(nodes / 1000),
            _ if self.table.is_some() || self.own_table.get().is_some() => return None,
            _ => Some(self.nodes_worth(self.small_complete().map_or(FIRST_USE_ARRANGEMENTS, |all| all.arrangements()))),
        };
        Some(Stage { source: Source::NoTable, node_budget })
    }

    /// An iteration of this many nodes takes about as long as this board's share of making the goal's own table. The
    /// more boards have this goal, the sooner a table pays.
    fn nodes_worth(&self, entries: u64) -> u64 {
        let boards = 1 + self.searched.fetch_add(1, Relaxed);
        entries / ENTRIES_IN_A_NODE / self.move_generator.most_choices() as u64 / boards
    }

    /// For a board that can be solved. A complete table ignores the task's limits.
    pub fn answer(&self, task: &Task, board: &Board) -> Result<Outcome> {
        let on_table = Stage { source: Source::Table, node_budget: None };
        let stages: Vec<_> = self.first_stage(task).into_iter().chain([on_table]).collect();
        task.run(self, &self.move_generator.position(board), &stages, None)
    }
}

impl Searched for RelabelPlan {
    type Moves = RotationMoves;

    fn move_generator(&self) -> &RotationMoves {
        &self.move_generator
    }

    fn prepare<'r>(&self, runtime: &'r Runtime, source: Source) -> Result<StageTables<'r>> {
        let Runtime { store, control, .. } = runtime;
        let mut tables = StageTables::new();
        match (&self.sparse, self.table) {
            _ if source == Source::NoTable => {}
            (Some((index, table)), _) => _ = store.fill(table, control, || self.make_sparse_table(runtime, index))?,
            (_, Some(best)) => tables.push(store.get(best, control)?),
            _ => _ = store.fill(&self.own_table, control, || self.make_own_table(runtime))?,
        }
        Ok(tables)
    }

    fn run_stage(
        &self,
        runtime: &Runtime,
        stage: Stage,
        tables: &[&OpenTable],
        search: &mut Search<RotationMoves>,
    ) -> Result<Solution, Halt> {
        if stage.source == Source::NoTable {
            return Displacement::new(&self.move_generator).search(search, stage.node_budget);
        }
        if let Some((index, table)) = &self.sparse {
            let graph = SparseGraph { move_generator: &self.move_generator, index };
            return Ok(graph.solve(table.get().expect("it has been made"), search.board, search.wants));
        }
        let heuristic = self.heuristic(runtime, tables.first().copied())?;
        if !heuristic.is_complete {
            return search.run(&heuristic, stage.node_budget);
        }
        let mut outcome = [Outcome::Unsolvable];
        heuristic.answer(&[search.board.packed()], None, search.wants, &mut outcome)?;
        let [Outcome::Solved(solution)] = outcome else { return Err(Damage::Contents.into()) };
        Ok(solution)
    }
}
