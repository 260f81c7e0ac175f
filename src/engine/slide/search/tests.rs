//! Pruning, heuristics and ends must change nothing but the work.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    num::NonZeroUsize,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{additive::Additive, manhattan::Manhattan, moves::SlideMoves, perimeter::Perimeter, tally::FRONT};
use crate::{
    engine::{
        halt::Halt,
        search::{
            iteration::Machine,
            progress::{Keeper, Progress},
            share::Share,
            state::{Ends, Search, UpperBound},
            tree::Pruning,
        },
        slide::{
            alignment::TableShape,
            pattern_database::{choice::Tier, layout::PatternLayout, library::Library, tests::generated},
        },
    },
    kernel::Kernel,
    platform::{event::SearchStep, rng::Rng, threads::Cores},
    puzzle::{
        moves::{Direction, Move, MoveList, Order},
        outcome::{Solution, Wants},
        size::Size,
        slide::SlideBoard,
        words::{WordReader, WordWriter},
    },
    table::shelf::Shelf,
};

const ALLOWANCE: u64 = 1 << 40;

/// The solution, and the nodes that it took to find the distance.
fn solve(board: &SlideBoard, goal: &SlideBoard, order: Order, pruning: Pruning, wants: Wants) -> (Solution, u64) {
    let cores = Cores::new(NonZeroUsize::new(1));
    let move_generator = SlideMoves::new(goal.size(), order);
    let machine = Machine { kernel: Kernel::detect(), cores: &cores, go_on: &|| Ok(()) };
    let mut search = Search::new(machine, wants);
    search.pruning = pruning;
    search.nodes_left = Some(ALLOWANCE);
    let solution = Manhattan::new(goal, order).search(&mut search, &move_generator, board, Perimeter::NONE).unwrap();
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

/// Each board's distance and number of shortest solutions, by a breadth-first search, as far as some thousands.
struct Plain {
    reached: HashMap<SlideBoard, (u16, u64)>,
    last_layer: Vec<SlideBoard>,
}

fn after(board: &SlideBoard, direction: Direction) -> Option<SlideBoard> {
    let mut next = board.clone();
    next.slide(direction).map(|_| next)
}

impl Plain {
    fn new(goal: &SlideBoard, boards: usize) -> Plain {
        let mut reached = HashMap::from([(goal.clone(), (0, 1))]);
        let mut last_layer = vec![goal.clone()];
        while reached.len() < boards {
            for board in std::mem::take(&mut last_layer) {
                let (distance, ways) = reached[&board];
                for next in Direction::ALL.into_iter().filter_map(|direction| after(&board, direction)) {
                    let entry = reached.entry(next.clone()).or_insert_with(|| {
                        last_layer.push(next);
                        (distance + 1, 0)
                    });
                    entry.1 += if entry.0 > distance { ways } else { 0 };
                }
            }
        }
        Plain { reached, last_layer }
    }

    fn solution(&self, board: &SlideBoard, order: Order) -> Solution {
        let closer = |board: &SlideBoard| {
            let is_closer = |next| self.reached.get(&next).is_some_and(|own| own.0 < self.reached[board].0);
            Vec::from_iter(order.directions.into_iter().filter(|&way| after(board, way).is_some_and(is_closer)))
        };
        let mut rest = board.clone();
        let moves = std::iter::from_fn(|| closer(&rest).first().copied().inspect(|&way| _ = rest.slide(way)));
        Solution {
            moves: Some(moves.map(Move::from).collect()),
            next: Some(closer(board).into_iter().map(|way| Move::from(way).into()).collect()),
            count: Some(self.reached[board].1),
            ..Solution::at(self.reached[board].0)
        }
    }

    /// Some of the farthest, half of them with several shortest solutions, and the goal's neighbours.
    fn boards(&self, rng: &mut Rng) -> Vec<SlideBoard> {
        let mut boards = self.last_layer.clone();
        rng.shuffle(&mut boards);
        let with_several = boards.iter().filter(|&board| self.reached[board].1 > 1).take(4);
        let near = self.reached.iter().filter(|(_, own)| own.0 <= 1).map(|(board, _)| board);
        boards[..4].iter().chain(with_several).chain(near).cloned().collect()
    }
}

/// Holds `run` to the plain search from each end, for the first solution and for any. Gives the nodes from the board.
fn assert_agrees(
    plain: &Plain,
    board: &SlideBoard,
    order: Order,
    run: impl Fn(&mut Search, &SlideMoves) -> Result<Solution, Halt>,
) -> u64 {
    let expected = plain.solution(board, order);
    let machine = Machine { kernel: Kernel::detect(), cores: &Cores::new(NonZeroUsize::new(1)), go_on: &|| Ok(()) };
    let moves = SlideMoves::new(board.size(), order);
    let solve = |ends, wants, takes_any_moves| {
        // Those from the board, and those from the goal.
        let nodes = [Cell::new(0), Cell::new(0)];
        let count_nodes = |step| {
            if let SearchStep::Iterated(iterated) = step {
                nodes[usize::from(iterated.is_from_goal)].update(|nodes| nodes + iterated.nodes);
            }
        };
        let mut search = Search::new(machine, wants);
        search.ends = ends;
        search.tell = &count_nodes;
        search.takes_any_moves = takes_any_moves;
        // Even a short search is then walked best first.
        search.is_likely_long = takes_any_moves;
        (run(&mut search, &moves).unwrap(), nodes.each_ref().map(Cell::get))
    };
    let everything = Wants::MOVES | Wants::NEXT | Wants::COUNT;
    let (from_board, [nodes, _]) = solve(Ends::Better, everything, false);
    let (from_goal, [_, nodes_from_goal]) = solve(Ends::Goal, everything, false);
    assert_eq!([&from_board, &from_goal], [&expected; 2], "{board:?}");
    assert_eq!(nodes_from_goal > 0, expected.distance.moves() > 0);

    for ends in [Ends::Goal, Ends::Better] {
        let (any, _) = solve(ends, Wants::MOVES | Wants::NEXT, true);
        let steps = any.moves.unwrap();
        let end = steps.iter().try_fold(board.clone(), |board, step| after(&board, step.direction())).unwrap();
        assert_eq!(
            (plain.reached[&end].0, steps.len() as u32, any.next),
            (0, expected.distance.moves(), expected.next.clone())
        );
    }
    nodes
}

fn random_goal(size: Size, blank: usize, rng: &mut Rng) -> (SlideBoard, Order) {
    let mut cells: Vec<u8> = (1..size.cells() as u8).collect();
    rng.shuffle(&mut cells);
    cells.insert(blank, 0);
    let mut order = Order::default();
    rng.shuffle(&mut order.directions);
    (SlideBoard::from_cells(size, &cells).unwrap(), order)
}

/// A library of random partitions of a goal of this shape.
fn random_library(shape: TableShape, tiles: usize, partitions: usize, rng: &mut Rng) -> PatternLayout {
    let cells = 0..shape.size().cells();
    let mut homes = Vec::from_iter(cells.clone().filter(|&cell| cell != shape.blank()));
    let mut pictures = Vec::<String>::new();
    for _ in 0..partitions {
        rng.shuffle(&mut homes);
        for pattern in homes.chunks(tiles) {
            let mark = |cell| {
                if cell == shape.blank() {
                    'b'
                } else if pattern.contains(&cell) {
                    '#'
                } else {
                    '.'
                }
            };
            pictures.push(cells.clone().map(mark).collect());
        }
    }
    PatternLayout::of(shape, Tier::Library, &Vec::from_iter(pictures.iter().map(String::as_str)))
}

/// Tables are made only for the lowest cell that symmetry can take a blank to. With the blank in every cell, on boards
/// of both orientations, each symmetry is some goal's only way to them. The patterns are weak, so nodes have much
/// slack.
#[test]
fn a_library_agrees_with_a_plain_search_under_each_symmetry_and_from_each_end() {
    let mut rng = Rng::new(1, 0);
    for (width, height, tiles, partitions, boards) in [(3, 3, 2, 8, 120_000), (3, 4, 3, 1, 9_000), (4, 4, 3, 4, 9_000)]
    {
        let size = Size::new(width, height).unwrap();
        let layouts: Vec<_> =
            TableShape::all_of(size).map(|own| random_library(own, tiles, partitions, &mut rng)).collect();
        let tables: Vec<_> = layouts.iter().map(generated).collect();
        let library = Library::new(&Vec::from_iter(&layouts));
        let shelf = Shelf::new(tables.iter());
        let sizes = [size, size.transposed()].into_iter().take(if width == height { 1 } else { 2 });
        for (size, blank) in sizes.flat_map(|size| (0..size.cells()).map(move |blank| (size, blank))) {
            assert!(partitions == 1 || library.views(size, blank).partitions.len() >= FRONT);
            let (goal, order) = random_goal(size, blank, &mut rng);
            let plain = Plain::new(&goal, boards);
            let additive =
                Additive::new(rng.pick(&[Kernel::detect(), Kernel::PORTABLE]), &library, &shelf, &goal).unwrap();
            for board in plain.boards(&mut rng) {
                assert_agrees(&plain, &board, order, |search, moves| search.run(&additive, moves, &board));
            }
        }
    }
}

#[test]
fn manhattan_distance_agrees_with_a_plain_search_from_each_end_and_a_perimeter_saves_work() {
    let mut rng = Rng::new(2, 0);
    for (width, height, blank) in [(3, 3, 1), (7, 2, 13), (4, 4, 5), (6, 6, 35)] {
        let (goal, order) = random_goal(Size::new(width, height).unwrap(), blank, &mut rng);
        let plain = Plain::new(&goal, 170_000);
        let manhattan = Manhattan::new(&goal, order);
        let boards = plain.boards(&mut rng);
        let [without, with] = [Perimeter::NONE, &Perimeter::new(&goal)].map(|perimeter| {
            let nodes = |board| {
                assert_agrees(&plain, board, order, |search, moves| manhattan.search(search, moves, board, perimeter))
            };
            boards.iter().map(nodes).sum::<u64>()
        });
        assert!(with < without, "{width}x{height}");
    }
}

/// Each spell ends after a few looks at the clock, wherever the search then is.
#[test]
fn a_search_that_is_often_stopped_finds_the_same_solution_for_little_more_work() {
    let goal = SlideBoard::in_order(Size::new(4, 4).unwrap(), 0);
    // Numbers 12 and 19 of R. E. Korf (1985).
    for (cells, distance) in [
        ([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], 45),
        ([7, 11, 8, 3, 14, 0, 6, 15, 1, 4, 13, 9, 5, 12, 2, 10], 46),
    ] {
        let board = SlideBoard::from_cells(goal.size(), &cells).unwrap();
        let moves = SlideMoves::new(goal.size(), Order::default());
        let manhattan = Manhattan::new(&goal, Order::default());
        let (whole, whole_nodes) = solve(&board, &goal, Order::default(), Pruning::Long, Wants::MOVES);
        assert_eq!(whole.distance.moves(), distance);
        for (threads, ends) in [(1, Ends::Better), (1, Ends::Goal), (3, Ends::Better), (3, Ends::Goal)] {
            let polls = AtomicU64::new(0);
            let go_on = &|| if polls.fetch_add(1, Relaxed) % 4 == 3 { Err(Halt::Timeout) } else { Ok(()) };
            let machine = Machine { kernel: Kernel::detect(), cores: &Cores::new(NonZeroUsize::new(threads)), go_on };
            let mut search = Search { ends, takes_any_moves: true, ..Search::new(machine, Wants::MOVES) };
            let mut spells =
                (1..1000).map(|spell| (spell, manhattan.search(&mut search, &moves, &board, Perimeter::NONE)));
            let (spell, found) = spells.find(|(_, result)| *result != Err(Halt::Timeout)).expect("it gets further");
            let found = found.unwrap();
            assert!(spell > 3 && found.distance == whole.distance, "{spell} spells");
            if (threads, ends) == (1, Ends::Better) {
                assert!(search.expanded < 2 * whole_nodes, "{} against {whole_nodes}", search.expanded);
            }
            let end =
                found.moves.unwrap().iter().try_fold(board.clone(), |board, step| after(&board, step.direction()));
            assert_eq!(end.as_ref(), Some(&goal));
        }
    }
}

struct FixedRoute(RefCell<MoveList>);

impl UpperBound for FixedRoute {
    fn solution(&self, _: Machine, _: u16, _: u64) -> Result<MoveList, Halt> {
        Ok(self.0.borrow().clone())
    }

    fn improve(&self, moves: MoveList) {
        assert!(moves.len() < self.0.borrow().len());
        self.0.replace(moves);
    }
}

/// Number 1 of R. E. Korf (1985) takes 57 moves. Routes that are too long make the search meet solutions under its bound.
#[test]
fn iterations_under_a_route_are_skipped_unless_someone_follows_them() {
    let goal = SlideBoard::in_order(Size::new(4, 4).unwrap(), 0);
    let board = SlideBoard::from_cells(goal.size(), &[14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3]).unwrap();
    let machine = Machine { kernel: Kernel::detect(), cores: &Cores::default(), go_on: &|| Ok(()) };
    let moves = SlideMoves::new(goal.size(), Order::default());
    let manhattan = Manhattan::new(&goal, Order::default());
    let any = || Search { takes_any_moves: true, ..Search::new(machine, Wants::MOVES) };
    let shortest = manhattan.search(&mut any(), &moves, &board, Perimeter::NONE).unwrap().moves.unwrap();
    let bounds = |excess: usize, is_followed: bool| {
        let there_and_back = [shortest[0], shortest[0].reversed()].into_iter().cycle().take(excess);
        let route = FixedRoute(RefCell::new(there_and_back.chain(shortest.iter().copied()).collect()));
        let bounds = RefCell::new(Vec::new());
        let tell = &|step| {
            if let SearchStep::Iterated(iterated) = step {
                bounds.borrow_mut().extend(iterated.field.is_none().then_some(iterated.bound));
            }
        };
        // As if the iterations so far had been long.
        let mut search = Search { upper_bound: Some(&route), is_followed, tell, ..any() };
        search.progress.proved = 53;
        search.progress.last_iteration_nodes = 200_000;
        let steps = manhattan.search(&mut search, &moves, &board, Perimeter::NONE).unwrap().moves.unwrap();
        let end = steps.iter().try_fold(board.clone(), |board, step| after(&board, step.direction()));
        assert_eq!((steps.len(), end.as_ref()), (57, Some(&goal)));
        bounds.take()
    };
    assert_eq!(bounds(0, true), [53, 55]);
    assert_eq!(bounds(0, false), [55]);
    assert_eq!(bounds(2, false)[0], 57);
    assert!(bounds(4, false).contains(&59));
}

/// It is due at every few looks, and keeps the words of each progress.
#[derive(Default)]
struct EagerKeeper {
    looks: AtomicU64,
    kept: Mutex<Vec<Vec<u32>>>,
}

impl Keeper for EagerKeeper {
    fn is_due(&self) -> bool {
        self.looks.fetch_add(1, Relaxed) >= 4
    }

    fn keep(&self, progress: &Progress) {
        let mut words = WordWriter::default();
        progress.write(&mut words);
        self.kept.lock().unwrap().push(words.0);
        self.looks.store(0, Relaxed);
    }
}

/// Number 19 of R. E. Korf (1985). Its solutions are longer than a prefix, so some share one.
#[test]
fn every_field_is_the_same_from_any_progress_that_was_saved() {
    let goal = SlideBoard::in_order(Size::new(4, 4).unwrap(), 0);
    let board = SlideBoard::from_cells(goal.size(), &[7, 11, 8, 3, 14, 0, 6, 15, 1, 4, 13, 9, 5, 12, 2, 10]).unwrap();
    let moves = SlideMoves::new(goal.size(), Order::default());
    let manhattan = Manhattan::new(&goal, Order::default());
    let wants = Wants::MOVES | Wants::NEXT | Wants::COUNT;
    let (expected, _) = solve(&board, &goal, Order::default(), Pruning::Long, wants);
    for (threads, ends) in [(1, Ends::Better), (3, Ends::Better), (3, Ends::Goal)] {
        let machine =
            Machine { kernel: Kernel::detect(), cores: &Cores::new(NonZeroUsize::new(threads)), go_on: &|| Ok(()) };
        let nodes_from = |progress: Progress, keeper: Option<&dyn Keeper>| {
            let mut search = Search { ends, progress, keeper, ..Search::new(machine, wants) };
            assert_eq!(manhattan.search(&mut search, &moves, &board, Perimeter::NONE).unwrap(), expected);
            search.expanded
        };
        let keeper = EagerKeeper::default();
        nodes_from(Progress::default(), Some(&keeper));
        let kept = keeper.kept.into_inner().unwrap();
        assert!(kept.len() > 10, "{}", kept.len());
        let some = kept.iter().rev().step_by(kept.len() / 8);
        let nodes: Vec<_> = some.map(|words| nodes_from(Progress::read(&mut WordReader::new(words)), None)).collect();
        assert!(3 * nodes[0] < nodes[nodes.len() - 1], "{nodes:?}");
    }
}

#[test]
fn shares_do_the_work_of_one_iteration_between_them() {
    let cores = Cores::new(NonZeroUsize::new(1));
    let machine = Machine { kernel: Kernel::detect(), cores: &cores, go_on: &|| Ok(()) };
    let order = Order::default();
    let goal = SlideBoard::in_order(Size::new(4, 4).unwrap(), 15);
    let board = SlideBoard::from_cells(goal.size(), &[5, 1, 9, 3, 14, 0, 12, 7, 2, 6, 15, 4, 13, 11, 10, 8]).unwrap();
    let (manhattan, moves) = (Manhattan::new(&goal, order), SlideMoves::new(goal.size(), order));
    let run = |number, count, bound| {
        let share = Some(Share { number, count, bound, is_from_goal: false });
        let mut search = Search { share, ..Search::new(machine, Wants::DISTANCE) };
        let ending = manhattan.search(&mut search, &moves, &board, Perimeter::NONE);
        (ending.map(|solution| solution.distance.moves()), search.expanded)
    };
    let (_, whole) = run(0, 1, 36);
    let shares = [0, 1, 2, 3, 4].map(|number| run(number, 5, 36));
    assert!(shares.iter().all(|(ending, nodes)| *ending == Err(Halt::TooFar { at_least: 38 }) && *nodes < whole));
    // Every share expands the top of the tree, and one that has no path expands nothing else.
    let (_, top) = run(0, u32::MAX, 36);
    assert!(5 * top < whole, "{top} of {whole}");
    assert_eq!(shares.iter().map(|(_, nodes)| nodes - top).sum::<u64>(), whole - top);
    assert_eq!(run(0, 1, 37), (Err(Halt::TooFar { at_least: 38 }), 0));
    assert!((0..5).any(|number| run(number, 5, 38).0 == Ok(38)));
}
