//! Replaces the start of a route by the fewest moves to the same board, as far along as a little exact search reaches.
//! That takes out most of what a lead-in wasted.

use crate::{
    engine::{
        halt::Halt,
        search::{iteration::Machine, state::Search},
        slide::search::{manhattan::Manhattan, moves::SlideMoves, perimeter::Perimeter},
    },
    puzzle::{
        moves::{Direction, Order},
        outcome::Wants,
        slide::SlideBoard,
    },
};

/// Each stretch that is tried is this many moves longer than the last.
const GROWTH: usize = 8;
const LONGEST_STRETCH: usize = 64;

/// Shortens the start of `route`, by exact searches of about this many nodes in all.
pub(super) fn shorten_start(
    machine: Machine,
    board: &SlideBoard,
    route: &mut Vec<Direction>,
    mut nodes: u64,
) -> Result<(), Halt> {
    let order = Order::default();
    let mut length = GROWTH;
    let move_generator = SlideMoves::new(board.size(), order);
    while length < route.len().min(LONGEST_STRETCH) {
        length = route.len().min(length + GROWTH);
        let mut end = board.clone();
        route[..length].iter().for_each(|&direction| _ = end.slide(direction));
        let mut search = Search::new(machine, Wants::MOVES);
        search.farthest = (length as u16).saturating_sub(2);
        search.nodes_left = Some(nodes);
        match Manhattan::new(&end, order).search(&mut search, &move_generator, board, Perimeter::NONE) {
            Ok(solution) => {
                let moves = solution.moves.ok_or(Halt::Timeout)?;
                route.splice(..length, moves.iter().map(|step| step.direction()));
                length = moves.len();
                // Writing out a solution takes nodes that are not counted.
                nodes /= 2;
            }
            Err(Halt::TooFar { .. } | Halt::OutOfNodes) => nodes = search.nodes_left.unwrap_or(0),
            Err(halt) => return Err(halt),
        }
        if nodes == 0 {
            break;
        }
    }
    Ok(())
}
