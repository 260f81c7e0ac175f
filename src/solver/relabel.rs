//! Answers a board under the other rules: from a complete table, or by a search on a smaller one, or on none.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    plan::RelabelPlan,
    runtime::Runtime,
    task::{Task, unless_damaged},
};
use crate::{
    engine::{
        halt::Halt,
        relabel::{
            descent::Remembered,
            displacement::Displacement,
            heuristic::TableHeuristic,
            labelling::{LABELLED_CELLS, Labelling},
            parts::Parts,
        },
        search::deepening::Stage,
    },
    error::Result,
    puzzle::{
        board::Board,
        outcome::{Outcome, Wants},
    },
    store::{catalogue::TableId, rules::FIRST_USE_ARRANGEMENTS},
    table::{container::Table, fault::Damage},
};

/// A node of the search takes about as long as making this many entries.
const ENTRIES_IN_A_NODE: u64 = 16;
/// A group of this many boards is likely to be one of many.
const WORTH_REMEMBERING: usize = 100;

impl RelabelPlan {
    /// The work that a search gets by default, unless every board of its size is solved.
    pub fn default_nodes(&self) -> Option<u64> {
        let size = self.move_generator.class_goal.size;
        let is_promised = size.cells() <= 12 || (size.width(), size.height()) == (4, 4);
        (!is_promised && self.small_complete().is_none()).then(|| Displacement::nodes_in_a_second(&self.move_generator))
    }

    pub fn small_complete(&self) -> Option<Labelling> {
        Labelling::complete(&self.move_generator.class_goal, FIRST_USE_ARRANGEMENTS)
    }

    /// The table that is open already, if any.
    pub fn peek<'a>(&'a self, runtime: &'a Runtime) -> Option<&'a Parts> {
        match self.table {
            Some(best) => runtime.store.peek(best)?.parts.as_ref(),
            None => self.own_table.get().map(|(_, parts)| parts),
        }
    }

    pub fn has_complete_table(&self, runtime: &Runtime) -> bool {
        self.peek(runtime).is_some_and(|parts| parts.is_complete(self.move_generator.class_goal.members.len()))
    }

    /// Does nothing unless the table that comes on first use is complete.
    pub fn open_complete_table(&self, runtime: &Runtime) -> Result<()> {
        self.small_complete().map_or(Ok(()), |_| self.with_heuristic(runtime, |_, _| Ok(())))
    }

    /// Runs `work` on the stored table, or on the goal's own, which is made if need be.
    fn with_heuristic<T>(
        &self,
        runtime: &Runtime,
        mut work: impl FnMut(&TableHeuristic, Option<TableId>) -> Result<T, Halt>,
    ) -> Result<T> {
        let Runtime { store, control, .. } = runtime;
        let mut on_table = |table: &Table, parts: &Parts, id| {
            work(&TableHeuristic::new(&self.move_generator, table, parts, store.kernel)?, id)
        };
        if let Some(best) = self.table {
            return store.with(best, control, |open| {
                on_table(&open.table, open.parts.as_ref().expect("it is of that kind"), Some(open.id))
            });
        }
        let make = || {
            let parts = Parts::choose(&self.move_generator, FIRST_USE_ARRANGEMENTS);
            let mut payload = vec![0; parts.payload_bytes()];
            control.building("table for this goal", |progress| {
                store.cores.install(|| parts.generate(&self.move_generator, store.kernel, &mut payload, progress))?
            })?;
            Ok((Table::generated([0; 4], payload.into()), parts))
        };
        let (table, parts) = store.fill(&self.own_table, control, make)?;
        Ok(on_table(table, parts, None).expect("a table in memory is not damaged"))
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
        self.with_heuristic(runtime, |heuristic, _| Ok(heuristic.answer(&positions, remembered, wants, outcomes)?))
    }

    /// The nodes to search before turning to a table. `None` to turn to it at once.
    fn node_budget(&self, task: &Task) -> Option<u64> {
        let entries = || self.small_complete().map_or(FIRST_USE_ARRANGEMENTS, |complete| complete.arrangements());
        match task.limits.nodes {
            _ if self.move_generator.class_goal.size.cells() > LABELLED_CELLS => Some(u64::MAX),
            // What has been opened depends on other boards, so a search whose work is limited must not ask.
            Some(nodes) => Some(nodes / 1000),
            None if self.table.is_some() || self.own_table.get().is_some() => None,
            // The more boards have this goal, the sooner a table pays.
            None => Some(
                entries()
                    / ENTRIES_IN_A_NODE
                    / self.move_generator.most_choices() as u64
                    / (1 + self.searched.fetch_add(1, Relaxed)),
            ),
        }
    }

    /// For a board that can be solved. A complete table ignores the task's limits.
    pub fn answer(&self, task: &Task, board: &Board) -> Result<Outcome> {
        let position = self.move_generator.position(board);
        task.run(&self.move_generator, &position, |mut search, table_in_use| {
            if let Some(node_budget) = self.node_budget(task) {
                let stage =
                    task.deadline.counting(|| Displacement::new(&self.move_generator).search(&mut search, node_budget));
                if !matches!(stage, Ok(Stage::HandOver)) {
                    return Ok(stage);
                }
            }
            self.with_heuristic(task.runtime, |heuristic, id| {
                if !heuristic.is_complete {
                    id.inspect(|&id| _ = table_in_use.set(id));
                    return unless_damaged(task.deadline.counting(|| search.clone().run(heuristic, u64::MAX)));
                }
                let mut outcome = [Outcome::Unsolvable];
                heuristic.answer(&[position.packed()], None, task.wants, &mut outcome)?;
                let [Outcome::Solved(solution)] = outcome else { return Err(Damage::Contents.into()) };
                Ok(Ok(Stage::Solved(solution)))
            })
        })
    }
}
