//! Brings tiles home one at a time, as a person would. It wastes moves, but it cannot fail, and so the router always
//! ends.

use std::collections::{HashMap, VecDeque};

use super::partial_route::PartialRoute;
use crate::puzzle::moves::Direction;

/// Brings home the first misplaced tile of the last row, without moving those before it, and counts the row's tiles
/// that are then at home from its start. The board has at least three rows.
pub(super) fn place_next_tile(partial: &mut PartialRoute) -> usize {
    let width = partial.board().size().width();
    let cells = partial.board().size().cells();
    let first = cells - width;
    let last = cells - 1;
    let next_misplaced =
        |partial: &PartialRoute| (first..cells).find(|&cell| usize::from(partial.board().cells()[cell]) != cell);
    if let Some(tile) = next_misplaced(partial).filter(|&tile| tile < last) {
        steer(partial, [tile], |cell| !(first..tile).contains(&cell), |_, places| places == [tile]);
    }
    if next_misplaced(partial) == Some(last) {
        // The corner is a dead end now, so its tile can only go in together with its neighbour. Any two tiles can go
        // anywhere in three rows of two.
        let is_near = |cell: usize| cell % width >= width - 2 && cell + 3 * width >= cells;
        steer(
            partial,
            [last],
            |cell| !(first..last).contains(&cell),
            |blank, [place]| is_near(blank) && is_near(place),
        );
        steer(partial, [last - 1, last], is_near, |_, places| places == [last - 1, last]);
    }
    next_misplaced(partial).unwrap_or(cells) - first
}

pub(super) fn solve_two_by_two(partial: &mut PartialRoute) {
    steer(partial, [1, 2, 3], |_| true, |_, places| places == [1, 2, 3]);
}

/// Plays the fewest moves, within the free cells, that take the blank and these tiles to where `is_done`.
fn steer<const TILES: usize>(
    partial: &mut PartialRoute,
    tiles: [usize; TILES],
    is_free: impl Fn(usize) -> bool,
    is_done: impl Fn(usize, [usize; TILES]) -> bool,
) {
    let size = partial.board().size();
    let places = partial.board().homes();
    let start = (partial.board().blank(), tiles.map(|tile| usize::from(places[tile])));
    let mut queue = VecDeque::from([start]);
    let mut arrivals = HashMap::from([(start, None)]);
    let mut state = loop {
        let state @ (blank, places) = queue.pop_front().expect("a solvable board allows it");
        if is_done(blank, places) {
            break state;
        }
        for direction in Direction::ALL {
            let Some(cell) = size.neighbour(blank, direction).filter(|&cell| is_free(cell)) else { continue };
            let next = (cell, places.map(|place| if place == cell { blank } else { place }));
            arrivals.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some((state, direction))
            });
        }
    };
    let mut moves = Vec::new();
    while let Some((before, direction)) = arrivals[&state] {
        moves.push(direction);
        state = before;
    }
    partial.play(moves.into_iter().rev());
}
