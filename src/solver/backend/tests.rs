//! The walk of an iteration must change nothing but the work, under any heuristic.

use std::{cell::RefCell, num::NonZeroUsize};

use crate::{
    Board, Goal, Metric, Options, Puzzle, Size, Solver, Tables, Wants,
    engine::search::{iteration::Machine, state::Search},
    platform::{
        control::Control,
        event::{Iterated, SearchStep},
        rng::Rng,
    },
    puzzle::moves::Order,
};

fn walk(from: &Board, moves: usize, metric: Metric, rng: &mut Rng) -> Board {
    let mut board = from.clone();
    for _ in 0..moves {
        let run = rng.pick(&board.move_set(metric).moves(board.blank(), Order::default()));
        assert!(run.steps().all(|step| board.play(step)));
    }
    board
}

/// The plain search is the one in move order, which other tests hold to a breadth-first search. A frontier of 40 nodes soon
/// overflows, so that the search goes on depth first, on threads where they are allowed.
#[test]
fn best_first_and_its_hand_over_agree_with_the_plain_search_under_each_heuristic() {
    let mut rng = Rng::new(3, 0);
    for (puzzle, metric, goal, (width, height), uses_table) in [
        (Puzzle::Slide, Metric::Single, Goal::LAST, (4, 3), false),
        (Puzzle::Slide, Metric::Single, Goal::FIRST, (5, 3), true),
        (Puzzle::Slide, Metric::Multi, Goal::LAST, (4, 3), false),
        (Puzzle::Slide, Metric::Multi, Goal::LAST, (4, 3), true),
        (Puzzle::Slide, Metric::Single, Goal::FRINGE, (5, 4), false),
        (Puzzle::Shift, Metric::Single, Goal::LAST, (4, 3), false),
        (Puzzle::Shift, Metric::Single, Goal::LAST, (4, 4), true),
        (Puzzle::Shift, Metric::Multi, Goal::LAST, (5, 4), false),
    ] {
        let threads = NonZeroUsize::new(3);
        let options =
            Options { goal, metric, puzzle: Some(puzzle), tables: Tables::InMemory, threads, ..Options::default() };
        let solver = Solver::new(options);
        let (solved, plan) = solver.solved(Size::new(width, height).unwrap()).unwrap();
        let store = &solver.runtime.store;
        let table = uses_table.then(|| store.get(plan.backend.slot(store).unwrap(), &Control::default()).unwrap());
        let machine = Machine { kernel: store.kernel, cores: &store.cores, go_on: &|| Ok(()) };
        let (mut solved_best_first, mut handed_over) = (0, 0);
        for _ in 0..12 {
            let wants = Wants::MOVES | Wants::NEXT;
            let mut board = solved.clone();
            // The walk goes on until its board takes several iterations.
            let plain = loop {
                board = walk(&board, 2, metric, &mut rng);
                let mut search = Search::new(machine, wants);
                let plain = plan.backend.search(table.as_slice(), &board, &mut search).unwrap();
                if search.progress.last_iteration_nodes > 100 {
                    break plain;
                }
            };
            for most_in_frontier in [usize::MAX, 40] {
                let iterations = RefCell::new(Vec::<Iterated>::new());
                let tell = &|step| {
                    if let SearchStep::Iterated(iterated @ Iterated { field: None, .. }) = step {
                        iterations.borrow_mut().push(iterated);
                    }
                };
                let mut search = Search::new(machine, wants);
                search = Search { takes_any_moves: true, is_likely_long: true, most_in_frontier, tell, ..search };
                let found = plan.backend.search(table.as_slice(), &board, &mut search).unwrap();
                assert_eq!((found.distance(), found.next()), (plain.distance(), plain.next()), "{board}");
                let steps = found.moves().unwrap();
                assert!(plan.target.is_met(&board.after_all(steps).unwrap()), "{board}");
                assert_eq!(metric.count(steps), plain.distance().unwrap().moves(), "{board}");

                let walks: Vec<_> = iterations.take().iter().map(|iterated| iterated.is_best_first).collect();
                solved_best_first += usize::from(walks.ends_with(&[true]));
                handed_over += usize::from(walks.contains(&true) && walks.ends_with(&[false]));
            }
        }
        assert!(solved_best_first > 0 && handed_over > 0, "{solved} {metric:?}: {solved_best_first}, {handed_over}");
    }
}
