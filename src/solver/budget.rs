//! How much the driver may do for one board. `solve`, `lower`, a game's move and its thought are all budgets.

use super::{plan::Plan, runtime::Runtime};
use crate::{
    engine::{
        search::{progress::Keeper, state::Thrift},
        slide::alignment::TABLE_CELLS,
    },
    platform::clock::Deadline,
    puzzle::{
        board::Board,
        outcome::{Effort, MaxDistance, Wants},
    },
};

/// By default, a board of over 16 cells gets only a little more work once its bound has passed this.
const DEFAULT_REACH: u16 = 60;
/// That work is a node for this many of the cube of its cells. So a random 5×5 board is given up in microseconds, and a
/// large board that is only lightly shuffled has a few milliseconds.
const CUBED_CELLS_FOR_A_NODE: u64 = 400;
/// A game's brief search takes about this share of a second.
const BRIEF_SEARCHES_IN_A_SECOND: u64 = 150;

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    /// The fields to fill in. A route and a higher lower bound are sought only if the search leaves the board unsolved.
    pub wants: Wants,
    pub takes_any_moves: bool,
    /// `None` if there is to be no exact search.
    pub search: Option<Work>,
    /// A board that is farther than this is left unsolved, even if its distance is found.
    pub farthest: u32,
    /// For a route and for a lower bound.
    pub effort: Effort,
    /// The time limit of the exact search, and that of the router.
    pub deadline: &'a Deadline,
    pub route_deadline: Option<&'a Deadline>,
    /// It saves the progress of a search that has no limit on its nodes.
    pub keeper: Option<&'a dyn Keeper>,
}

/// What one search may spend.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub nodes: Option<u64>,
    pub thrift: Option<Thrift>,
    /// Whether limited nodes must have the same result whatever tables other boards have caused to be made.
    pub is_repeatable: bool,
    pub tables: TableUse,
}

/// Which tables a search may turn to. A complete one always may be, since other boards may have opened it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableUse {
    Any,
    /// Any but one for over 16 cells that has yet to be made. That takes seconds, and cannot be left half done.
    Brief,
    /// Only those from `build`.
    Built,
}

impl Work {
    /// What the options allow the exact search. It depends on nothing that is asked for.
    pub fn of_options(runtime: &Runtime, plan: &Plan, board: &Board) -> Work {
        let nodes = if runtime.max_distance == MaxDistance::Auto { plan.backend.default_nodes() } else { None };
        let cells = board.outline().open_count();
        let thrift = (nodes.is_some() && cells > TABLE_CELLS).then(|| Thrift {
            past: DEFAULT_REACH,
            nodes: for_its_moves((cells as u64).pow(3) / CUBED_CELLS_FOR_A_NODE, plan, board),
        });
        Work { nodes, thrift, is_repeatable: true, tables: TableUse::Any }
    }

    /// For raising a lower bound. Each tenfold rise in the nodes adds about two moves.
    pub fn of_proof(effort: Effort, plan: &Plan, board: &Board) -> Work {
        let (nodes, tables) = match effort {
            Effort::Quick => (0, TableUse::Built),
            Effort::Normal => (50_000, TableUse::Any),
            Effort::Thorough => (1_000_000, TableUse::Any),
        };
        Work { nodes: Some(for_its_moves(nodes, plan, board)), thrift: None, is_repeatable: true, tables }
    }

    /// What a game does after each move.
    pub fn of_brief_search(plan: &Plan) -> Work {
        let nodes = plan.backend.nodes_in_a_second() / BRIEF_SEARCHES_IN_A_SECOND;
        Work { nodes: Some(nodes), thrift: None, is_repeatable: false, tables: TableUse::Brief }
    }

    /// Only the clock ends it.
    pub fn of_thought(tables: TableUse) -> Work {
        Work { nodes: None, thrift: None, is_repeatable: false, tables }
    }
}

/// Scales nodes that have four moves each, so that a board with hundreds does not take hundreds of times as long.
fn for_its_moves(nodes: u64, plan: &Plan, board: &Board) -> u64 {
    nodes * 4 / board.move_set(plan.metric).most_moves().max(4) as u64
}
