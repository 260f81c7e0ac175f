//! The library as a game or a service embeds it.

use rayon::prelude::*;
use tilebase::{Board, Error, Options, Size, Solver, Tables};

fn in_memory() -> Options {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    options
}

#[test]
fn a_3x3_hint_needs_no_file_and_allocates_nothing() {
    let solver = Solver::new(in_memory());
    solver.hint(&"123456708".parse().unwrap()).unwrap();
    let allocations = allocation_counter::measure(|| {
        let (mut board, mut moves) = (Board::new(Size::THREE_BY_THREE, &[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap(), 0);
        while let Some(hint) = solver.hint(&board).unwrap() {
            (board, moves) = (board.after(hint).unwrap(), moves + 1);
        }
        assert_eq!(moves, 31);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn one_solver_serves_the_callers_own_thread_pool_from_its_first_use() {
    let (solver, board) = (Solver::new(in_memory()), "0 3 2 1/8 7 6 5/4 11 10 9".parse().unwrap());
    let distances: Vec<_> = (0..200).into_par_iter().map(|_| solver.distance(&board).unwrap()).collect();
    assert_eq!(distances, [Some(53); 200]);
}

#[test]
fn what_has_no_answer_is_a_typed_error() {
    let mut options = in_memory();
    options.time_limit = Some(std::time::Duration::from_millis(1));
    let solver = Solver::new(options.clone());
    assert!(matches!(solver.solve(&"0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1".parse().unwrap()), Err(Error::Timeout)));
    let large = solver.sample(Size::new(5, 5).unwrap(), .., 1, 1).unwrap().remove(0);
    assert!(matches!(solver.solve(&large), Err(Error::Unsupported(size)) if size == large.size()));
    options.goal = "123/450".parse().unwrap();
    assert!(matches!(Solver::new(options).solve(&large), Err(Error::InvalidBoard(_))));
}
