//! What can still be said of a board that the exact search leaves unsolved: a lower bound, and a route.

use super::{
    plan::{Engine, Plan},
    runtime::{Limits, Runtime},
    slide::{ON_TABLES, WITHOUT_TABLES},
    task::Task,
};
use crate::{
    engine::{halt::Halt, route::router, search::iteration::Machine},
    error::Result,
    platform::clock::Deadline,
    puzzle::{
        board::Board,
        moves::Move,
        outcome::{Distance, Effort, Wants},
    },
};

/// The nodes that go into raising a lower bound. Each tenfold rise adds about two moves.
fn proof_nodes(effort: Effort) -> u64 {
    match effort {
        Effort::Quick => 0,
        Effort::Normal => 50_000,
        Effort::Thorough => 1_000_000,
    }
}

/// The time limit is the exact search's alone, so this ignores it.
pub(super) fn raise_lower(runtime: &Runtime, plan: &Plan, board: &Board, lower: Distance) -> Result<Option<Distance>> {
    let Runtime { store, effort, .. } = runtime;
    let limits = Limits { moves: u32::MAX, nodes: Some(proof_nodes(*effort)) };
    let deadline = &Deadline::new(None);
    let proof = Task {
        runtime,
        asked: board,
        deadline,
        limits,
        wants: Wants::DISTANCE,
        takes_any_moves: false,
        proved: lower.moves() as u16,
    };
    Ok(match &plan.engine {
        Engine::Shift(_) => None,
        Engine::Relabel(relabel) => {
            // A board with hundreds of moves must not take hundreds of times as long.
            let nodes = limits.nodes.map(|nodes| nodes * 4 / relabel.move_generator.most_choices().max(4) as u64);
            relabel.answer(&Task { limits: Limits { nodes, ..limits }, ..proof }, board)?.lower()
        }
        Engine::Slide(slide) => {
            // Making a table takes seconds, which is not quick.
            let uses_table =
                slide.table().is_some_and(|best| *effort != Effort::Quick || !best.is_small() && store.is_stored(best));
            let stages: &[_] = if uses_table { &ON_TABLES } else { &WITHOUT_TABLES };
            slide.search_in(stages, &proof, &plan.numbered(board))?.lower()
        }
    })
}

/// For any board that can be solved, but one of colours, which is always solved exactly.
pub(super) fn route(machine: Machine, plan: &Plan, board: &Board, effort: Effort) -> Result<Vec<Move>, Halt> {
    let goal = plan.class_goal().expect("the board is not of colours");
    router::route(machine, board, goal, plan.metric, effort)
}
