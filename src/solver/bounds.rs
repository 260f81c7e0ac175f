//! What can still be said of a board that the exact search leaves unsolved: a lower bound, and a sliding board's route.

use super::{
    plan::{Engine, Plan},
    runtime::{Limits, Runtime},
    slide::{ON_TABLES, WITHOUT_TABLES},
    task::Task,
};
use crate::{
    engine::{
        halt::Halt,
        route::sliding::router::{self, Breadth},
        search::iteration::Machine,
    },
    error::{Error, Result},
    platform::clock::Deadline,
    puzzle::{
        board::Board,
        moves::Move,
        outcome::{Distance, Effort, Wants},
        target::Target,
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

/// A loose goal is pinned down to one board, and the route to that ends as soon as the goal is met.
pub(super) fn route(runtime: &Runtime, plan: &Plan, board: &Board) -> Result<Option<Vec<Move>>> {
    let ends = match &plan.target {
        Target::Slide(goal) => board.slide().map(|board| (board.clone(), goal.clone())),
        Target::Classes(class_goal) => class_goal.pinned_down(&class_goal.classes_of(board)),
        Target::Colours => None,
    };
    let (Some((start, goal)), Runtime { store, control, effort, .. }) = (ends, runtime) else { return Ok(None) };
    let go_on = &|| control.go_on().map_err(|_| Halt::Cancelled);
    let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on };
    let directions =
        router::route(machine, &start, &goal, Breadth::of(*effort, start.size())).map_err(|_| Error::Cancelled)?;
    let mut board = board.clone();
    Ok(Some(
        directions
            .into_iter()
            .map(Move::from)
            .take_while(|&step| !plan.target.is_met(&board) && board.play(step))
            .collect(),
    ))
}
