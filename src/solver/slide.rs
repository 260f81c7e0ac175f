//! The stages of a sliding board's search: Manhattan distance, then its goal's table of pattern databases, then all
//! those that are stored for its size.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    plan::{Searching, SlidePlan},
    runtime::Runtime,
    task::{Searched, Source, Stage, StageTables, Task},
};
use crate::{
    engine::{
        halt::Halt,
        route::sliding::shortcut::Shortcut,
        search::state::{Search, UpperBound},
        slide::{
            alignment::TABLE_CELLS,
            search::{additive::Additive, moves::SlideMoves, perimeter::Perimeter},
        },
    },
    error::Result,
    puzzle::{
        outcome::{Outcome, Solution},
        slide::SlideBoard,
    },
    store::open::OpenTable,
    table::{fault::Damage, shelf::Shelf},
};

/// Manhattan distance hands over soon if the table is open, and otherwise when an iteration has taken about as long as
/// opening it would.
const BUDGET_IF_TABLE_IS_OPEN: u64 = 500;
const BUDGET_IF_TABLE_IS_CLOSED: u64 = 50_000;
/// Making a goal's perimeter takes about as long as searching this many near boards.
const WORTH_A_PERIMETER: u64 = 1_000;

pub(super) const WITHOUT_TABLES: [Stage; 1] = [Stage { source: Source::NoTable, node_budget: None }];
pub(super) const ON_TABLES: [Stage; 2] =
    [Stage { source: Source::Table, node_budget: Some(20_000) }, Stage { source: Source::Library, node_budget: None }];

impl SlidePlan {
    pub fn search(&self, task: &Task, board: &SlideBoard) -> Result<Outcome> {
        let Some(best) = self.table() else { return self.search_in(&WITHOUT_TABLES, task, board) };
        // Whether the table is open depends on other boards, so a search whose work is limited must not ask.
        let is_open = task.limits.nodes.is_none() && task.runtime.store.peek(best).is_some();
        let budget = if is_open { BUDGET_IF_TABLE_IS_OPEN } else { BUDGET_IF_TABLE_IS_CLOSED };
        let manhattan = Stage { source: Source::NoTable, node_budget: Some(budget) };
        self.search_in(&[manhattan, ON_TABLES[0], ON_TABLES[1]], task, board)
    }

    pub fn search_in(&self, stages: &[Stage], task: &Task, board: &SlideBoard) -> Result<Outcome> {
        // In JavaScript the router's weights are a download, which only a 5×5 search repays.
        let is_worth_loading = !cfg!(javascript) || board.size().cells() > TABLE_CELLS;
        // Where work is limited, a shortcut would change which boards are solved.
        let takes_shortcut = task.limits.nodes.is_none() && is_worth_loading;
        let shortcut: &dyn UpperBound = &Shortcut::new(board, &self.goal);
        task.run(self, board, stages, takes_shortcut.then_some(shortcut))
    }

    /// One search makes it, and the others do not wait for that.
    fn perimeter(&self) -> &Perimeter {
        let Searching { perimeter, searched, .. } = self.searching();
        match perimeter.get() {
            Some(made) => made,
            None if searched.fetch_add(1, Relaxed) == WORTH_A_PERIMETER => {
                perimeter.get_or_init(|| Perimeter::new(&self.goal))
            }
            None => Perimeter::NONE,
        }
    }
}

impl Searched for SlidePlan {
    type Moves = SlideMoves;

    fn move_generator(&self) -> &SlideMoves {
        &self.searching().move_generator
    }

    fn prepare<'r>(&self, runtime: &'r Runtime, source: Source) -> Result<StageTables<'r>> {
        let Runtime { store, control, .. } = runtime;
        let mut tables = StageTables::new();
        if let Some(best) = self.table().filter(|_| source != Source::NoTable) {
            tables.push(store.get(best, control)?);
        }
        if source == Source::Library {
            tables.extend(store.companions(tables[0], control)?);
        }
        Ok(tables)
    }

    fn run_stage(
        &self,
        runtime: &Runtime,
        stage: Stage,
        tables: &[&OpenTable],
        search: &mut Search<SlideMoves>,
    ) -> Result<Solution, Halt> {
        if stage.source == Source::NoTable {
            // Whether there is a perimeter depends on other boards, so a search whose work is limited goes without.
            let perimeter = if search.nodes_left.is_none() { self.perimeter() } else { Perimeter::NONE };
            return self.searching().manhattan.search(search, perimeter, stage.node_budget);
        }
        let shelf = Shelf::new(tables.iter().map(|open| &open.table));
        let additive = Additive::new(runtime.store.kernel, OpenTable::library(tables), &shelf, &self.goal)
            .ok_or(Damage::Contents)?;
        search.run(&additive, stage.node_budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Options, Solver, Tables,
        platform::{clock::Deadline, rng::Rng},
        puzzle::{
            moves::{Direction, Order},
            outcome::Wants,
            size::Size,
        },
        solver::runtime::Limits,
    };

    /// The command's tests compare near boards with a plain search, but Manhattan distance solves most of those before
    /// any table is asked. Here the tables take each search from its start.
    #[test]
    fn a_search_on_tables_alone_agrees_with_one_on_none() {
        let solver = Solver::new(Options { tables: Tables::InMemory, ..Options::default() });
        let wants = Wants::MOVES | Wants::NEXT | Wants::COUNT;
        let mut rng = Rng::new(1, 0);
        for (width, height, blank) in [(2, 6, 11), (7, 2, 3), (5, 3, 7), (4, 4, 10)] {
            let mut cells: Vec<u8> = (1..(width * height) as u8).collect();
            rng.shuffle(&mut cells);
            cells.insert(blank, 0);
            let goal = SlideBoard::from_cells(Size::new(width, height).unwrap(), &cells).unwrap();
            let mut order = Order::default();
            rng.shuffle(&mut order.directions);
            let plan = SlidePlan::new(goal.clone(), order);
            for _ in 0..30 {
                let mut board = goal.clone();
                (0..120).for_each(|_| _ = board.slide(rng.pick(&Direction::ALL)));
                let asked = &board.clone().into();
                let deadline = &Deadline::new(None);
                let task = Task {
                    runtime: &solver.runtime,
                    asked,
                    deadline,
                    limits: Limits::NONE,
                    wants,
                    takes_any_moves: false,
                    proved: 0,
                };
                let expected = plan.search_in(&WITHOUT_TABLES, &task, &board).unwrap();
                assert!(expected.count().is_some());
                assert_eq!(plan.search_in(&ON_TABLES, &task, &board).unwrap(), expected, "{board:?}");
            }
        }
    }
}
