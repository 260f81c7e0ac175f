//! Any other rules: a complete table, or else a search on the tiles' displacement or on a relabelled table.

use std::sync::{Arc, OnceLock};

use super::interface::Backend;
use crate::{
    engine::{
        halt::Halt,
        relabel::{
            descent::Remembered, displacement::Displacement, heuristic::TableHeuristic, labelling::Labelling,
            moves::RotationMoves, sparse::SparseGraph,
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
    },
    store::{
        catalogue::TableId,
        kinds::{kind::Contents, own::OwnTable},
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
        let size = class_goal.size;
        let best_table = Rules::of(&class_goal, metric).map(TableId::best_for);
        let moves = Arc::new(RotationMoves::new(class_goal, metric, order));
        let own_table = if best_table.is_none() { OwnTable::new(&moves, order) } else { None };
        let is_promised = size.cells() <= 12 || (size.width(), size.height()) == (4, 4);
        let has_complete_table =
            best_table.is_some_and(TableId::is_small) || own_table.as_ref().is_some_and(|own| own.is_complete);
        Relabelled {
            moves,
            best_table,
            own_table: own_table.map(|own| (own.into(), OnceLock::new())),
            solves_all: is_promised || has_complete_table,
            remembered: OnceLock::new(),
        }
    }

    fn heuristic<'a>(&'a self, table: &'a OpenTable, kernel: Kernel) -> Result<TableHeuristic<'a>, Damage> {
        let Contents::Relabelled(parts) = &table.contents else { unreachable!("it is of that kind") };
        TableHeuristic::new(&self.moves, &table.table, parts, kernel)
    }
}

impl Backend for Relabelled {
    fn may_be_solvable(&self, board: &Board) -> bool {
        let class_goal = &self.moves.class_goal;
        class_goal.can_solve(&class_goal.classes_of(board))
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
        let sparse_index = self.own_table.as_ref().and_then(|(own, _)| own.sparse_index.as_ref());
        if let (Contents::Sparse(distances), Some(index)) = (&table.contents, sparse_index) {
            let graph = SparseGraph { move_generator: &self.moves, index };
            for (position, outcome) in positions.zip(outcomes) {
                *outcome = Outcome::Solved(graph.solve(distances, &position, wants));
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
        let solution = match tables.first() {
            Some(table) => search.run(&self.heuristic(table, search.machine.kernel)?, &self.moves, position),
            None => Displacement::new(&self.moves).search(search, position),
        };
        solution.map(Outcome::Solved)
    }

    fn route(&self, machine: Machine, board: &Board, effort: Effort) -> Result<Vec<Move>, Halt> {
        router::route(machine, board, &self.moves.class_goal, self.moves.metric, effort)
    }
}
