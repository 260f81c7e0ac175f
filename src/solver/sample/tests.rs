//! Each method is forced on boards that are few enough for a complete table, and held to that.

use std::{collections::HashMap, ops::RangeInclusive};

use super::{rejection::Rejection, request::Sample};
use crate::{
    Board, Goal, Metric, Options, Puzzle, Size, Solver, Tables,
    engine::relabel::{moves::RotationMoves, sequences::Sequences},
    platform::rng::Rng,
};

/// Each board is drawn this many times, on average.
const TIMES: usize = 30;

/// Chi-square must be within four standard deviations of its mean.
fn assert_uniform(boards: &[Board], mut draw: impl FnMut() -> Board, what: &str) {
    let mut times: HashMap<_, f64> = boards.iter().map(|board| (board.clone(), 0.0)).collect();
    for _ in 0..TIMES * boards.len() {
        *times.get_mut(&draw()).unwrap_or_else(|| panic!("{what}: a board is out of the range")) += 1.0;
    }
    let chi_square: f64 = times.values().map(|times| (times - TIMES as f64).powi(2) / TIMES as f64).sum();
    let freedom = boards.len() as f64 - 1.0;
    assert!(
        freedom > 30.0 && (chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "{what}: {chi_square}, {freedom}"
    );
}

#[test]
fn each_method_is_uniform_under_each_rule() {
    let written = |puzzle, text: &str| Goal::read(text, puzzle).unwrap();
    let rules: [(_, _, _, _, RangeInclusive<u32>); _] = [
        (Puzzle::Slide, Metric::Single, Goal::LAST, (3, 2), 13..=15),
        (Puzzle::Slide, Metric::Single, Goal::SNAIL, (3, 2), 14..=14),
        (Puzzle::Slide, Metric::Multi, Goal::FIRST, (3, 2), 9..=11),
        (Puzzle::Slide, Metric::Single, Goal::ROWS, (3, 2), 7..=8),
        (Puzzle::Slide, Metric::Multi, Goal::FRINGE, (2, 3), 5..=5),
        (Puzzle::Slide, Metric::Single, written(Puzzle::Slide, "1 2 ?/? ? ?"), (3, 2), 8..=9),
        (Puzzle::Slide, Metric::Single, written(Puzzle::Slide, "A A B/B C _"), (3, 2), 6..=9),
        (Puzzle::Shift, Metric::Single, Goal::LAST, (3, 2), 5..=5),
        (Puzzle::Shift, Metric::Single, Goal::LAST, (4, 2), 3..=3),
        (Puzzle::Shift, Metric::Multi, Goal::LAST, (4, 2), 1..=2),
        (Puzzle::Shift, Metric::Single, Goal::ROWS, (3, 2), 2..=3),
    ];
    for (puzzle, metric, goal, (width, height), range) in rules {
        let what = format!("{puzzle:?} {metric:?} {goal:?} {range:?}");
        let options = Options { goal, metric, puzzle: Some(puzzle), tables: Tables::InMemory, ..Options::default() };
        let solver = &Solver::new(options).for_drawing();
        let size = Size::new(width, height).unwrap();
        let mut boards = Vec::new();
        let all = Sample { size: Some(size), has_symbols: true, distance: Some(range.clone()), ..Sample::default() };
        solver
            .draw(&all, &mut |board| {
                boards.push(board.clone());
                Ok(())
            })
            .unwrap();

        let (_, plan) = solver.solved(size).unwrap();
        let goal = plan.target.class_goal().unwrap();
        let moves = &RotationMoves::new(goal.clone(), metric, plan.order);
        let rng = &mut Rng::new(1, 0);
        let rejection = Rejection { solver, plan: &plan, moves, orbit: None };
        let sequences = &Sequences::new(moves, &range).unwrap();
        assert_uniform(&boards, || rejection.draw_solution(sequences, &range, rng).unwrap(), &what);

        let mut streamed = Vec::new();
        let part = Sample { count: Some((TIMES * boards.len()) as u64), repeats: true, ..all };
        let mut keep = |board: &Board| {
            streamed.push(board.clone());
            Ok(())
        };
        rejection.draw_boards(&[part], 1, &mut keep).unwrap();
        assert_uniform(&boards, || streamed.pop().unwrap(), &what);

        let listed = solver.list_near(&goal, *range.end(), f64::INFINITY).unwrap().unwrap();
        assert_eq!(listed.len(&range), boards.len() as u64, "{what}");
        assert_uniform(&boards, || listed.draw(&range, rng), &what);
        assert_eq!(solver.count_near(&goal, 99, f64::INFINITY).unwrap(), solver.stats(size).ok(), "{what}");
    }
}
