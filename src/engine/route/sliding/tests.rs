//! The paths that a wide beam seldom takes.

use super::{
    attempt::Attempt,
    partial_route::PartialRoute,
    placing::{place_next_tile, solve_two_by_two},
};
use crate::{
    engine::search::iteration::Machine,
    kernel::Kernel,
    platform::{rng::Rng, threads::Cores},
    puzzle::{metric::Metric, moves::Direction, size::Size, slide::SlideBoard},
};

fn random_boards(width: usize, height: usize) -> impl Iterator<Item = SlideBoard> {
    let size = Size::new(width, height).unwrap();
    let mut rng = Rng::new(1, 0);
    let goal = SlideBoard::in_order(size, 0);
    let mut cells = goal.cells().to_vec();
    let shuffles = std::iter::repeat_with(move || {
        rng.shuffle(&mut cells);
        SlideBoard::from_cells(size, &cells).unwrap()
    });
    shuffles.filter(move |board| board.can_reach(&goal))
}

fn assert_solves(start: &SlideBoard, moves: &[Direction]) {
    let mut board = start.clone();
    assert!(moves.iter().all(|&direction| board.slide(direction).is_some()), "{:?}", start.cells());
    assert!(board == SlideBoard::in_order(board.size(), 0), "{:?}", start.cells());
}

#[test]
fn placing_alone_solves_any_board() {
    for (width, height, count) in [(2, 2, 100), (2, 3, 3000), (3, 3, 3000), (7, 2, 300), (5, 4, 300), (9, 8, 5)] {
        for board in random_boards(width, height).take(count) {
            let mut partial = PartialRoute::new(board.clone());
            while partial.board().size().cells() > 4 {
                if partial.board().size().width() > partial.board().size().height() {
                    partial.transpose();
                }
                let width = partial.board().size().width();
                let placed = (0..width).map(|_| place_next_tile(&mut partial)).last();
                assert_eq!(placed, Some(width));
                partial.drop_last_row();
            }
            solve_two_by_two(&mut partial);
            assert_solves(&board, &partial.moves);
        }
    }
}

#[test]
fn beams_that_keep_stalling_still_end_in_a_solution() {
    let cores = Cores::default();
    let machine = Machine { kernel: Kernel::detect(), cores: &cores, go_on: &|| Ok(()) };
    for (width, height) in [(2, 2), (3, 2), (2, 7), (4, 4), (7, 7), (8, 3), (2, 20), (9, 10)] {
        for (board, beam) in random_boards(width, height).zip([1, 1, 1, 2, 2, 3, 5, 8]) {
            for metric in [Metric::Single, Metric::Multi] {
                let attempt = Attempt { machine, metric, width: beam, most_levels: 1000 };
                assert_solves(&board, &attempt.solve(PartialRoute::new(board.clone())).unwrap());
            }
        }
    }
}
