//! Searches a sliding board with ever stronger heuristics. A near board is solved before a table would have been
//! consulted, and only a hard one pays for the extra tables.

use super::{
    plan::SlidePlan,
    runtime::Runtime,
    task::{Task, unless_damaged},
};
use crate::{
    engine::{
        halt::Halt,
        search::deepening::{Search, Stage},
        slide::{
            alignment::{Alignment, TABLE_CELLS},
            pattern_database::open::PatternDatabase,
            route::shortcut::Shortcut,
            search::{additive::Additive, moves::SlideMoves},
        },
    },
    error::Result,
    puzzle::{outcome::Outcome, slide::SlideBoard},
    store::{catalogue::TableId, open::OpenTable},
    table::container::Table,
};

/// The search without tables hands over after an iteration of this many nodes: soon if the table is open, and otherwise when
/// the iteration has taken about as long as opening it would.
const BUDGET_IF_TABLE_IS_OPEN: u64 = 200;
const BUDGET_IF_TABLE_IS_CLOSED: u64 = 50_000;
/// The large table alone hands over to it and the extra one after an iteration of this many.
const BUDGET_BEFORE_EXTRA_TABLE: u64 = 200_000;

impl SlidePlan {
    pub fn search(&self, task: &Task, board: &SlideBoard) -> Result<Outcome> {
        // Whether the table is open depends on other boards, so a search whose work is limited must not ask.
        let node_budget = match self.table() {
            None => u64::MAX,
            Some(best) if task.limits.nodes.is_none() && task.runtime.store.peek(best).is_some() => {
                BUDGET_IF_TABLE_IS_OPEN
            }
            Some(_) => BUDGET_IF_TABLE_IS_CLOSED,
        };
        self.search_with(task, board, Some(node_budget))
    }

    /// With no patience, it goes straight to the size's tables.
    pub fn search_with(&self, task: &Task, board: &SlideBoard, node_budget: Option<u64>) -> Result<Outcome> {
        let Runtime { store, control, .. } = task.runtime;
        let searching = self.searching();
        task.run(&searching.move_generator, board, |search, table_in_use| {
            // Where work is limited, a shortcut would change which boards are solved. In JavaScript its weights are a
            // download, which only a 5×5 search repays.
            let is_worth_loading = !cfg!(javascript) || board.size().cells() > TABLE_CELLS;
            let takes_shortcut = task.limits.nodes.is_none() && is_worth_loading;
            let shortcut = Shortcut::new(search.machine, board, &self.goal);
            let upper_bound = &|nodes| if takes_shortcut { shortcut.upper_bound(nodes) } else { Ok(None) };
            let mut search = search.with_upper_bound(upper_bound);

            let stage = match node_budget {
                Some(node_budget) => task.deadline.counting(|| searching.manhattan.search(&mut search, node_budget)),
                None => Ok(Stage::HandOver),
            };
            let (Ok(Stage::HandOver), Some(alignment)) = (&stage, &self.alignment) else { return Ok(stage) };
            store.with(TableId::best(alignment.shape), control, |open| {
                table_in_use.get_or_init(|| open.id);
                match task.deadline.counting(|| self.on_tables(task.runtime, search.clone(), alignment, open)) {
                    Ok(stage) => unless_damaged(stage).map(Ok),
                    Err(error) => Ok(Err(error)),
                }
            })?
        })
    }

    fn on_tables(
        &self,
        runtime: &Runtime,
        mut search: Search<SlideMoves>,
        alignment: &Alignment,
        open: &OpenTable,
    ) -> Result<Result<Stage, Halt>> {
        fn parts(open: &OpenTable) -> Option<(&Table, &PatternDatabase)> {
            Some((&open.table, open.patterns.as_ref()?))
        }
        let node_budget = if open.id.is_small() { u64::MAX } else { BUDGET_BEFORE_EXTRA_TABLE };
        let stage = Additive::new(&self.goal, alignment, parts(open).as_slice()).search(&mut search, node_budget);
        if !matches!(stage, Ok(Stage::HandOver)) {
            return Ok(stage);
        }
        runtime.store.with_extra(open, &runtime.control, |extra| {
            let tables: Vec<_> = [Some(open), extra].into_iter().flatten().filter_map(parts).collect();
            Additive::new(&self.goal, alignment, &tables).search(&mut search, u64::MAX)
        })
    }
}
