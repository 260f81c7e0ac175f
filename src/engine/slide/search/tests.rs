//! Pruning must change nothing but the work.

use std::num::NonZeroUsize;

use super::{manhattan::Manhattan, moves::SlideMoves};
use crate::{
    engine::search::{iteration::Machine, state::Search, tree::Pruning},
    kernel::Kernel,
    platform::threads::Cores,
    puzzle::{
        moves::{Direction, Order},
        outcome::{Solution, Wants},
        size::Size,
        slide::SlideBoard,
    },
};

const ALLOWANCE: u64 = 1 << 40;

/// The solution, and the nodes that it took to find the distance.
fn solve(board: &SlideBoard, goal: &SlideBoard, order: Order, pruning: Pruning, wants: Wants) -> (Solution, u64) {
    let cores = Cores::new(NonZeroUsize::new(1));
    let move_generator = SlideMoves::new(goal.size(), order);
    let machine = Machine { kernel: Kernel::detect(), cores: &cores, go_on: &|| Ok(()) };
    let mut search = Search::new(machine, &move_generator, board, wants);
    search.pruning = pruning;
    search.nodes_left = Some(ALLOWANCE);
    let solution = Manhattan::new(goal, order).search(&mut search, None).unwrap();
    (solution, ALLOWANCE - search.nodes_left.unwrap_or(ALLOWANCE))
}

#[test]
fn pruning_saves_work_and_changes_no_answer_in_any_order() {
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let levels = [Pruning::Undoing, Pruning::Short, Pruning::Long];
    let mut nodes = [0; 3];
    for _ in 0..150 {
        let (width, height) = [(2, 9), (10, 2), (3, 6), (5, 4), (5, 5), (7, 6), (9, 9)][below(7)];
        let goal = SlideBoard::in_order(Size::new(width, height).unwrap(), below(width * height));
        let mut order = Order::default();
        let mut board = goal.clone();
        (1..4).for_each(|last| order.directions.swap(last, below(last + 1)));
        (0..100).for_each(|_| _ = board.slide(Direction::ALL[below(4)]));
        for wants in [Wants::MOVES | Wants::NEXT, Wants::MOVES | Wants::NEXT | Wants::COUNT] {
            let [off, short, long] = levels.map(|pruning| solve(&board, &goal, order, pruning, wants).0);
            assert_eq!([&short, &long], [&off, &off]);
        }
        for (total, pruning) in nodes.iter_mut().zip(levels) {
            *total += solve(&board, &goal, order, pruning, Wants::DISTANCE).1;
        }
    }
    assert!(nodes[0] > nodes[1] && nodes[1] > nodes[2], "{nodes:?}");
}
