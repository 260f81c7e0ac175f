//! Finds a route between two numbered boards, in the most promising of their orientations.

use super::{
    attempt::Attempt,
    network::Network,
    orientation::{End, Orientation, reversed},
};
use crate::{
    engine::{
        halt::Halt,
        search::{iteration::Machine, state::Search},
        slide::search::{manhattan::Manhattan, moves::SlideMoves, perimeter::Perimeter},
    },
    puzzle::{
        metric::Metric,
        moves::{Direction, Order},
        outcome::{Effort, Wants},
        size::Size,
        slide::SlideBoard,
    },
};

/// The exact search that shortens a route gets this many nodes for each of the beam's width.
const SHORTENING_NODES: usize = 30;
/// Beams narrow on a board whose Manhattan distance is over this, so that time and memory grow no further.
const FULL_WIDTH_DISTANCE: usize = 3000;
/// A beam may take twice as many levels as the Manhattan distance, and this many more.
const SPARE_LEVELS: usize = 200;
/// A beam is not split into several narrower than this, and none is wider than would take a few hundred megabytes.
const NARROWEST: u64 = 200;
const WIDEST: u64 = 200_000;

/// How many orientations to try, and how wide their beams are.
#[derive(Clone, Copy)]
pub(crate) struct Breadth {
    orientations: usize,
    width: usize,
}

impl Breadth {
    pub fn of(effort: Effort, size: Size, metric: Metric) -> Breadth {
        // A network errs differently on each orientation. A larger board's orientations differ little, so all its work
        // goes to one.
        let (orientations, width, width_if_large) = match effort {
            Effort::Quick => (1, 60, 200),
            Effort::Normal => (3, 700, 4_000),
            Effort::Thorough if size.cells() <= 36 => (4, 2_000 * size.width().max(size.height()), 40_000),
            Effort::Thorough => (2, 80_000, 40_000),
        };
        let (orientations, width) = if Network::takes(size) { (orientations, width) } else { (1, width_if_large) };
        // A board has more runs than steps.
        let width = if metric == Metric::Multi { width * 4 / (size.width() + size.height()) } else { width };
        Breadth { orientations, width: width.max(8) }
    }

    /// The breadth that has about this many boards in a level of all its beams together.
    pub(super) fn in_all(boards: u64, size: Size) -> Breadth {
        let Breadth { orientations, .. } = Breadth::of(Effort::Thorough, size, Metric::Single);
        let orientations = orientations.min(boards.div_ceil(NARROWEST) as usize).max(1);
        Breadth { orientations, width: (boards / orientations as u64).clamp(NARROWEST / 2, WIDEST) as usize }
    }
}

/// A route from `board` to `goal`, which it must be able to reach. The route depends on the boards, the metric and the
/// breadth, and not on the machine.
pub(crate) fn route(
    machine: Machine,
    board: &SlideBoard,
    goal: &SlideBoard,
    metric: Metric,
    Breadth { orientations: count, width }: Breadth,
) -> Result<Vec<Direction>, Halt> {
    let orientations = Orientation::all(board, goal);
    let distance = orientations[0].manhattan;
    let width = width * FULL_WIDTH_DISTANCE / distance.max(FULL_WIDTH_DISTANCE);
    let attempt = Attempt { machine, metric, width, most_levels: 2 * distance + SPARE_LEVELS };
    let mut routes = Vec::new();
    let nodes = (SHORTENING_NODES * width) as u64;
    for orientation in orientations.iter().take(count) {
        let mut route = orientation.restore(&attempt.solve(orientation.start.clone())?);
        match orientation.lead_in_at().filter(|_| metric == Metric::Single) {
            Some(End::Start) => shorten_start(machine, board, &mut route, nodes)?,
            Some(End::Finish) => {
                let mut backwards = reversed(&route).collect();
                shorten_start(machine, goal, &mut backwards, nodes)?;
                route = reversed(&backwards).collect();
            }
            None => {}
        }
        routes.push(route);
    }
    let length = |route: &Vec<Direction>| metric.count(&route.iter().map(|&way| way.into()).collect::<Vec<_>>());
    let shortest = routes.into_iter().min_by_key(length).expect("there is an orientation");

    let mut end = board.clone();
    let is_legal = shortest.iter().all(|&direction| end.slide(direction).is_some());
    assert!(is_legal && end == *goal, "a route must solve its board");
    Ok(shortest)
}

/// Each stretch that [`shorten_start`] tries is this many moves longer than the last.
const GROWTH: usize = 8;
const LONGEST_STRETCH: usize = 64;

/// Replaces the start of a route by the fewest moves to the same board, as far along as exact searches of about this
/// many nodes in all reach. That takes out most of what a lead-in wasted.
fn shorten_start(machine: Machine, board: &SlideBoard, route: &mut Vec<Direction>, mut nodes: u64) -> Result<(), Halt> {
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
        search.takes_any_moves = true;
        match Manhattan::new(&end, order).search(&mut search, &move_generator, board, Perimeter::NONE) {
            Ok(solution) => {
                let moves = solution.moves.expect("any moves will do");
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
