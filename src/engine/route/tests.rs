//! Each method alone, where the router would let another hide its faults.

use super::{
    annealing::Annealing,
    beam::{Beam, FINISHED},
    disorder::{Disorder, OnCells, Prices},
    draft::Draft,
    insertion::Insertions,
    mechanics::{Mechanics, Tiles},
    shifts::Shifts,
    slides::Slides,
};
use crate::{
    engine::search::iteration::Machine,
    kernel::Kernel,
    platform::{rng::Rng, threads::Cores},
    puzzle::{
        board::{Board, Puzzle},
        class_goal::ClassGoal,
        metric::Metric,
        moves::{Order, Run},
        size::Size,
        symbols::Symbol,
    },
};

struct Case {
    mechanics: Mechanics,
    goal: ClassGoal,
    solved: Tiles,
}

impl Case {
    /// With no more than this many different tiles.
    fn new(puzzle: Puzzle, (width, height): (usize, usize), metric: Metric, kinds: u64) -> Case {
        let size = Size::new(width, height).unwrap();
        let symbol = |cell: u64| Symbol(if cell == 0 { 0 } else { 1 + (cell - 1) % kinds });
        let symbols: Vec<_> = (0..size.cells() as u64).map(symbol).collect();
        let board = Board::of_symbols(puzzle, size, &symbols).unwrap();
        let (mechanics, goal) = (Mechanics::of(&board, metric), ClassGoal::exact(&board));
        Case { solved: mechanics.tiles(&goal.classes_of(&board)), mechanics, goal }
    }

    fn walk(&self, moves: usize, rng: &mut Rng) -> Vec<Run> {
        let Mechanics { slides, .. } = self.mechanics;
        let mut tiles = self.solved;
        let mut step = || {
            let slide = |rng: &mut Rng| rng.pick(&self.mechanics.move_set.moves(tiles.blank, Order::default()));
            let run = if slides { slide(rng) } else { rng.pick(&self.mechanics.shifts) };
            self.mechanics.play(&mut tiles, run);
            run
        };
        (0..moves).map(|_| step()).collect()
    }

    fn shuffled(&self, moves: usize, rng: &mut Rng) -> Tiles {
        self.mechanics.after(&self.solved, &self.walk(moves, rng))
    }
}

fn every_case(sizes: &[(usize, usize)]) -> impl Iterator<Item = Case> {
    let rules = [Puzzle::Slide, Puzzle::Shift].map(|puzzle| [(puzzle, Metric::Single), (puzzle, Metric::Multi)]);
    rules.into_iter().flatten().flat_map(|(puzzle, metric)| {
        let with_twins_or_not = move |size: (usize, usize)| {
            [2, size.0 * size.1 - 2, 255].map(|kinds| Case::new(puzzle, size, metric, kinds as u64))
        };
        sizes.iter().copied().flat_map(with_twins_or_not)
    })
}

fn on_a_machine(work: impl FnOnce(Machine)) {
    work(Machine { kernel: Kernel::detect(), cores: &Cores::default(), go_on: &|| Ok(()) });
}

#[test]
fn simplified_moves_lead_to_the_same_board_and_are_the_metrics_own() {
    let rng = &mut Rng::new(1, 0);
    for case in every_case(&[(2, 2), (2, 5), (4, 3), (6, 6)]) {
        let Case { mechanics, solved, .. } = &case;
        let walk = case.walk(60, rng);
        let simplified = mechanics.simplified(walk.clone());
        assert!(mechanics.after(solved, &simplified) == mechanics.after(solved, &walk));
        let steps: Vec<_> = simplified.iter().flat_map(|run| run.steps()).collect();
        assert_eq!(mechanics.metric.moves(&steps).count(), simplified.len());
        assert!(mechanics.slides || simplified.iter().all(|run| mechanics.shifts.contains(run)));
        assert!(mechanics.simplified(walk.iter().copied().chain(super::mechanics::undoing(&walk))).is_empty());
    }
}

#[test]
fn a_score_that_is_kept_up_move_by_move_is_the_boards_disorder() {
    let rng = &mut Rng::new(2, 0);
    on_a_machine(|machine| {
        for case in every_case(&[(2, 3), (5, 2), (4, 5), (8, 8)]) {
            let (mechanics, start) = (&case.mechanics, &case.shuffled(301, rng));
            let disorder = &Disorder::new(mechanics, &case.goal, rng.pick(&Prices::FOR_LIGHT));
            let beam = Beam { machine, width: 5, stall_levels: 9, most_levels: 9 };
            let descent = match mechanics.slides {
                true => {
                    let ranking = &OnCells::<64>(disorder);
                    beam.descend(&Slides::new(ranking, mechanics.outline, mechanics.metric, mechanics.cells(start)))
                }
                false => beam.descend(&Shifts::new(mechanics, disorder, start)),
            };
            let descent = descent.unwrap();
            let end = mechanics.after(start, &descent.moves);
            assert_eq!(descent.score, if end == case.solved { FINISHED } else { disorder.of_board(&end.classes) });
        }
    });
}

#[test]
fn insertions_alone_solve_any_shift_board_and_any_small_sliding_one() {
    let rng = &mut Rng::new(3, 0);
    on_a_machine(|machine| {
        for case in every_case(&[(2, 2), (3, 2), (2, 4), (3, 3), (4, 3), (5, 5), (6, 9), (2, 40)]) {
            let Case { mechanics, goal, solved } = &case;
            let count = match mechanics.size.cells() {
                ..=12 => 8,
                _ => usize::from(!mechanics.slides),
            };
            for extra in 0..count {
                let start = &case.shuffled(400 + extra, rng);
                let draft = Draft::new(mechanics, goal, start, Vec::new());
                let moves = Insertions { machine, mechanics }.finish(start, &draft, usize::MAX).unwrap().unwrap();
                assert!(mechanics.after(start, &moves) == *solved, "{:?}", mechanics.cells(start));
            }
        }
    });
}

#[test]
fn annealing_recovers_most_of_a_light_shuffle() {
    let rng = &mut Rng::new(4, 0);
    let case = Case::new(Puzzle::Shift, (14, 14), Metric::Single, 255);
    let (mechanics, start) = (&case.mechanics, &case.shuffled(40, rng));
    on_a_machine(|machine| {
        let moves = Annealing::new(mechanics, start, &case.goal.wanted).moves(machine, 100_000).unwrap();
        let draft = Draft::new(mechanics, &case.goal, start, moves);
        assert!(draft.head.moves.len() <= 44 && draft.wrong_cells() <= 6);
    });
}
