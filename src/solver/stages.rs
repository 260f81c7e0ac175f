//! Searches a sliding board with ever stronger lower bounds. A near board is solved before a table would have been
//! consulted, and only a hard one pays for the extra tables.

use std::sync::OnceLock;

use super::{
    plan::Plan,
    runtime::{Limits, Runtime},
};
use crate::{
    engine::{
        halt::Halt,
        search::{
            deepening::{Search, Stage},
            iteration::Machine,
        },
        slide::{
            alignment::Alignment,
            patterns::open::Patterns,
            route::shortcut::Shortcut,
            search::{manhattan::Manhattan, tables::Views, walk::Neighbours},
        },
    },
    error::{Error, Result},
    platform::{clock::Deadline, control::Event},
    puzzle::{
        outcome::{Bounds, Distance, Outcome, Wants},
        slide::SlideBoard,
    },
    store::{catalogue::TableId, open::OpenTable},
    table::container::Table,
};

/// The search without tables hands over after a pass of this many nodes: soon if the table is open, and otherwise when
/// the pass has taken about as long as opening it would.
const PATIENCE_WITH_TABLE: u64 = 200;
const PATIENCE_WITHOUT_TABLE: u64 = 50_000;
/// The large table alone hands over to it and the extra one after a pass of this many.
const PATIENCE_WITH_LARGE_TABLE: u64 = 200_000;

/// One solvable board, and how to search it.
pub(super) struct Task<'a> {
    pub runtime: &'a Runtime,
    pub plan: &'a Plan,
    pub deadline: &'a Deadline,
    pub limits: Limits,
    pub goal: &'a SlideBoard,
    pub board: &'a SlideBoard,
    pub wants: Wants,
}

impl Task<'_> {
    pub fn search(&self) -> Result<Outcome> {
        // Whether the table is open depends on other boards, so a search whose work is limited must not ask.
        let patience = match self.plan.table() {
            None => u64::MAX,
            Some(best) if self.limits.nodes.is_none() && self.runtime.store.peek(best).is_some() => PATIENCE_WITH_TABLE,
            Some(_) => PATIENCE_WITHOUT_TABLE,
        };
        self.run(0, |manhattan, search| manhattan.search(search, patience))
    }

    /// Goes on from a lower bound that has been proved, either wholly on the size's tables or without them.
    pub fn search_on_from(&self, lower: Distance, uses_table: bool) -> Result<Outcome> {
        self.run(lower.moves() as u16, |manhattan, search| {
            if uses_table { Ok(Stage::HandOver) } else { manhattan.search(search, u64::MAX) }
        })
    }

    fn run(
        &self,
        proved: u16,
        first_stage: impl FnOnce(&Manhattan, &mut Search<Neighbours>) -> Result<Stage, Halt>,
    ) -> Result<Outcome> {
        let (Runtime { store, control, .. }, searching) = (self.runtime, self.plan.searching(self.goal));
        let table_in_use = OnceLock::new();
        let go_on = &|| {
            if let Some(&id) = table_in_use.get() {
                store.note_effort(id, control);
            }
            self.go_on()
        };
        let report = &|lower| control.tell(Event::Searching { lower });
        let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on };
        let mut search = Search::new(machine, &searching.neighbours, self.board, self.wants);
        search.farthest = self.limits.moves.min(search.farthest.into()) as u16;
        (search.nodes_left, search.report, search.proved) = (self.limits.nodes, report, proved);

        // Where work is limited, a shortcut would change which boards are solved.
        let shortcut = Shortcut::new(machine, self.board, self.goal);
        let upper_bound = &|nodes| shortcut.upper_bound(nodes);
        if self.limits.nodes.is_none() {
            search.upper_bound = upper_bound;
        }

        let mut stage = first_stage(&searching.manhattan, &mut search);
        if let (Ok(Stage::HandOver), Some(alignment)) = (&stage, &self.plan.alignment) {
            stage = store.with(TableId::best(alignment.shape), control, |open| {
                table_in_use.get_or_init(|| open.id);
                match self.on_tables(search.clone(), alignment, open) {
                    Ok(Err(halt @ Halt::Damaged(_))) => Err(halt),
                    other => Ok(other),
                }
            })??;
        }
        match stage {
            Ok(Stage::Solved(solution)) => Ok(Outcome::Solved(solution)),
            Ok(Stage::TooFar { at_least }) => Ok(Outcome::Unsupported(Bounds::at_least(at_least))),
            Ok(Stage::TooSlow { at_least }) => Ok(Outcome::Timeout(Bounds::at_least(at_least))),
            Err(Halt::Cancelled) => Err(Error::Cancelled),
            Ok(Stage::HandOver) | Err(Halt::Exhausted | Halt::Timeout | Halt::Damaged(_)) => {
                unreachable!("the last stage and the store see to these")
            }
        }
    }

    fn on_tables(
        &self,
        mut search: Search<Neighbours>,
        alignment: &Alignment,
        open: &OpenTable,
    ) -> Result<Result<Stage, Halt>> {
        fn parts(open: &OpenTable) -> Option<(&Table, &Patterns)> {
            Some((&open.table, open.patterns.as_ref()?))
        }
        let patience = if open.id.is_small() { u64::MAX } else { PATIENCE_WITH_LARGE_TABLE };
        let stage = Views::new(self.goal, alignment, parts(open).as_slice()).search(&mut search, patience);
        if !matches!(stage, Ok(Stage::HandOver)) {
            return Ok(stage);
        }
        self.runtime.store.with_extra(open, &self.runtime.control, |extra| {
            let tables: Vec<_> = [Some(open), extra].into_iter().flatten().filter_map(parts).collect();
            Views::new(self.goal, alignment, &tables).search(&mut search, u64::MAX)
        })
    }

    fn go_on(&self) -> Result<(), Halt> {
        if self.runtime.control.is_cancelled() {
            Err(Halt::Cancelled)
        } else if self.deadline.has_passed() {
            Err(Halt::Timeout)
        } else {
            Ok(())
        }
    }
}
