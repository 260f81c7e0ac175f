//! Any other rules: a complete table, or else a search on the tiles' displacement, on a relabelled table or on patterns.

use std::sync::{Arc, OnceLock};

use super::interface::Backend;
use crate::{
    engine::{
        halt::Halt,
        relabel::{
            descent::Remembered, displacement::Displacement, heuristic::TableHeuristic, labelling::Labelling,
            moves::RotationMoves, pattern_sum::PatternSum, sparse::SparseGraph,
        },
        route::router,
        search::{iteration::Machine, state::Search},
    },
    kernel::Kernel,
    puzzle::{
        board::Board,
        class_goal::ClassGoal,
        metric::Metric,
        moves::{Move, Order},
        outcome::{Effort, Outcome, Wants},
        outline::Outline,
    },
    store::{
        catalogue::TableId,
        kinds::{
            kind::Contents,
            own::{Method, OwnTable},
        },
        open::OpenTable,
        rules::Rules,
        slot::Slot,
        tables::TableStore,
    },
    table::fault::Damage,
};

/// A group of this many boards is likely to be one of many.
const WORTH_REMEMBERING: usize = 100;

pub(in crate::solver) struct Relabelled {
    /// If the boards have walls, the goal with those. The moves have it without.
    walled_goal: Option<ClassGoal>,
    moves: Arc<RotationMoves>,
    best_table: Option<TableId>,
    /// For a goal that has no stored table, and its slot once that has been asked for.
    own_table: Option<(Arc<OwnTable>, OnceLock<Arc<Slot>>)>,
    /// Whether every board is solved, however long that takes.
    solves_all: bool,
    /// `None` inside if there are too many boards to remember.
    remembered: OnceLock<Option<Remembered>>,
}

impl Relabelled {
    pub fn new(class_goal: ClassGoal, metric: Metric, order: Order) -> Relabelled {
        let outline @ Outline { size, .. } = class_goal.outline();
        let walled_goal = (!outline.walls.is_empty()).then(|| class_goal.clone());
        let best_table = Rules::of(&class_goal, metric).map(TableId::best_for);
        let moves = Arc::new(RotationMoves::new(class_goal, metric, order));
        let own_table = if best_table.is_none() { OwnTable::new(&moves, order) } else { None };
        let most_cells = if !outline.walls.is_empty() && !outline.has_several_blanks() { 16 } else { 12 };
        let is_promised = outline.open_count() <= most_cells || (size.width(), size.height()) == (4, 4);
        let has_complete_table =
            best_table.is_some_and(TableId::is_small) || own_table.as_ref().is_some_and(|own| own.is_complete);
        Relabelled {
            walled_goal,
            moves,
            best_table,
            own_table: own_table.map(|own| (own.into(), OnceLock::new())),
            solves_all: is_promised || has_complete_table,
            remembered: OnceLock::new(),
        }
    }

    fn goal(&self) -> &ClassGoal {
        self.walled_goal.as_ref().unwrap_or(&self.moves.class_goal)
    }

    fn own_method(&self) -> Option<&Method> {
        self.own_table.as_ref().map(|(own, _)| &own.method)
    }

    fn heuristic<'a>(&'a self, table: &'a OpenTable, kernel: Kernel) -> Result<TableHeuristic<'a>, Damage> {
        let Contents::Relabelled(parts) = &table.contents else { unreachable!("it is of that kind") };
        TableHeuristic::new(&self.moves, &table.table, parts, kernel)
    }
}

impl Backend for Relabelled {
    fn may_be_solvable(&self, board: &Board) -> bool {
        self.goal().can_solve(&self.goal().classes_of(board))
    }

    fn best_table(&self) -> Option<TableId> {
        self.best_table
    }

    fn slot<'a>(&'a self, store: &'a TableStore) -> Option<&'a Slot> {
        match &self.own_table {
            Some((own, slot)) => Some(slot.get_or_init(|| store.own_slot(own))),
            None => self.best_table.map(|best| store.slot(best)),
        }
    }

    fn default_nodes(&self) -> Option<u64> {
        (!self.solves_all).then(|| self.nodes_in_a_second())
    }

    fn nodes_in_a_second(&self) -> u64 {
        Displacement::nodes_in_a_second(&self.moves)
    }

    fn look_up(
        &self,
        store: &TableStore,
        table: &OpenTable,
        boards: &[&Board],
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<(), Damage> {
        let positions = boards.iter().map(|board| self.moves.position(board));
        if let (Contents::Sparse(distances), Some(Method::Sparse(index))) = (&table.contents, self.own_method()) {
            let graph = SparseGraph { move_generator: &self.moves, index };
            for (position, outcome) in positions.zip(outcomes) {
                *outcome = graph.solve(distances, &position, wants).map_or(Outcome::Unsolvable, Outcome::Solved);
            }
            return Ok(());
        }
        let remember = || {
            let all = Labelling::complete(&self.moves.class_goal, Remembered::MOST_ARRANGEMENTS)?;
            Some(Remembered::new(all.arrangements()))
        };
        let remembered = if boards.len() >= WORTH_REMEMBERING { self.remembered.get_or_init(remember) } else { &None };
        let positions: Vec<_> = positions.map(|position| position.packed()).collect();
        self.heuristic(table, store.kernel)?.answer(&positions, remembered.as_ref(), wants, outcomes)
    }

    fn search(&self, tables: &[&OpenTable], board: &Board, search: &mut Search) -> Result<Outcome, Halt> {
        let position = &self.moves.position(board);
        let solution = match (tables.first(), self.own_method()) {
            (Some(OpenTable { contents: Contents::OwnPatterns(entries), .. }), Some(Method::Patterns(partition))) => {
                PatternSum::new(&self.moves, partition, entries).search(search, position)
            }
            (Some(table), _) => search.run(&self.heuristic(table, search.machine.kernel)?, &self.moves, position),
            (None, _) => Displacement::new(&self.moves).search(search, position),
        };
        solution.map(Outcome::Solved)
    }

    fn route(&self, machine: Machine, board: &Board, effort: Effort) -> Result<Vec<Move>, Halt> {
        router::route(machine, board, self.goal(), self.moves.metric, effort)
    }
}
