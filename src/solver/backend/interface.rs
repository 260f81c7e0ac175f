//! What the driver needs of an engine. A backend decides nothing: it does what it is asked with the tables that it is
//! given.

use crate::{
    engine::{
        halt::Halt,
        search::{iteration::Machine, state::Search},
    },
    puzzle::{
        board::Board,
        moves::Move,
        outcome::{Effort, Outcome, Wants},
    },
    store::{catalogue::TableId, open::OpenTable, slot::Slot, tables::TableStore},
    table::fault::Damage,
};

/// Boards that are looked up together, so that their waits for memory overlap.
pub(crate) const GROUP_BOARDS: usize = 128;

/// The engine for one goal. Every board must suit that, and all but the first method need one that may be solvable.
pub(in crate::solver) trait Backend: Send + Sync {
    /// `false` only if the board certainly has no solution. This takes no table and no search.
    fn may_be_solvable(&self, board: &Board) -> bool;

    /// The table that `build` makes for its boards.
    fn best_table(&self) -> Option<TableId>;

    /// `None` if its boards have no table.
    fn slot<'a>(&'a self, store: &'a TableStore) -> Option<&'a Slot> {
        self.best_table().map(|best| store.slot(best))
    }

    /// The nodes that a search gets by default. `None` if every board is solved.
    fn default_nodes(&self) -> Option<u64>;

    /// About how many nodes a search with no table expands in a second.
    fn nodes_in_a_second(&self) -> u64;

    /// Whether the board is likely to take only microseconds, if its search gives up on boards over `reach` moves.
    /// This guess only shares out a batch's work, and is no bound on it.
    fn looks_quick(&self, _board: &Board, _reach: u32) -> bool {
        false
    }

    /// Answers up to [`GROUP_BOARDS`] boards from the complete table.
    fn look_up(
        &self,
        store: &TableStore,
        table: &OpenTable,
        boards: &[&Board],
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<(), Damage>;

    /// Goes on with the search, on the heuristic that these tables give, or on one that needs none.
    fn search(&self, tables: &[&OpenTable], board: &Board, search: &mut Search) -> Result<Outcome, Halt>;

    /// Some short solution, which depends on the arguments and not on the machine.
    fn route(&self, machine: Machine, board: &Board, effort: Effort) -> Result<Vec<Move>, Halt>;

    /// The route that is worth finding after an iteration of this many nodes, since it may spare the next.
    fn shortcut(&self, machine: Machine, board: &Board, _nodes: u64) -> Result<Vec<Move>, Halt> {
        self.route(machine, board, Effort::Normal)
    }
}
