//! Finds a route with the work that an effort allows.

use super::{
    attempt::Attempt,
    beam::Beam,
    network::{Learned, Network},
    shorten::shorten_start,
    view::{End, View, reversed},
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::{moves::Direction, outcome::Effort, size::Size, slide::SlideBoard},
};

/// The exact search that shortens a route gets this many nodes for each of the beam's width.
const SHORTENING_NODES: usize = 30;
/// A large board with no more Manhattan distance than this for each cell is also retraced, in this many views.
const LIGHT_SHUFFLE: usize = 2;
const RETRACED_VIEWS: usize = 3;
/// Beams narrow on a board whose Manhattan distance is over this, so that time and memory grow no further.
const FULL_WIDTH_DISTANCE: usize = 3000;

/// How many views to try, and how wide their beams are.
fn breadth(effort: Effort, size: Size, distance: usize) -> (usize, usize) {
    // A network errs differently on each view. A larger board's views differ little, so all its work goes to one.
    let (views, width, width_if_large) = match effort {
        Effort::Quick => (1, 60, 200),
        Effort::Normal => (3, 700, 4_000),
        Effort::Thorough => (4, 2_000 * size.width().max(size.height()), 40_000),
    };
    match Network::for_size(size) {
        Some(_) => (views, width),
        None => (1, width_if_large * FULL_WIDTH_DISTANCE / distance.max(FULL_WIDTH_DISTANCE)),
    }
}

/// `board` can reach `goal`. The route depends on them and the effort, and on nothing else.
pub(crate) fn route(
    machine: Machine,
    board: &SlideBoard,
    goal: &SlideBoard,
    effort: Effort,
) -> Result<Vec<Direction>, Halt> {
    let views = View::all(board, goal);
    let distance = views[0].manhattan;
    let (count, width) = breadth(effort, board.size(), distance);
    // A thread that waits for memory leaves its core to the others.
    let _memory = machine.cores.memory.take(Beam::<Learned>::bytes(width, 2 * distance), machine.go_on)?;
    let _core = machine.cores.occupy();

    let attempt = Attempt { machine, width };
    let mut starts: Vec<_> = views.iter().take(count).map(|view| (view, view.start.clone())).collect();
    if Network::for_size(board.size()).is_none() && distance <= LIGHT_SHUFFLE * board.size().cells() {
        for view in views.iter().take(RETRACED_VIEWS) {
            starts.push((view, attempt.retrace(view.start.clone())?));
        }
    }
    let mut routes = Vec::new();
    let nodes = (SHORTENING_NODES * width) as u64;
    for (view, start) in starts {
        let mut route = view.restore(&attempt.solve(start)?);
        match view.detour_at() {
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
    let shortest = routes.into_iter().min_by_key(Vec::len).expect("there is a view");

    let mut end = board.clone();
    let is_legal = shortest.iter().all(|&direction| end.slide(direction).is_some());
    assert!(is_legal && end == *goal, "a route must solve its board");
    Ok(shortest)
}
