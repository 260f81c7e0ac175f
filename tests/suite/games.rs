//! Games, played beside the plain rules.

use std::time::Duration;

use tilebase::{
    Board, Cancel, Direction, Error, Game, Goal, Metric, Move, Notation, Options, Puzzle, Solver, Spell, Tables,
};

use crate::{
    random_rules::{Case, every_rule},
    sandbox::{LOCKED, Random, Sandbox},
};

const FARTHEST: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

fn solver(change: impl FnOnce(&mut Options)) -> Solver {
    let mut options = Options::default();
    options.tables = Tables::Folder(Sandbox::new().tables);
    change(&mut options);
    Solver::new(options)
}

fn solver_for(case: &Case) -> Solver {
    solver(|options| {
        let puzzle = if case.rules.shifts { Puzzle::Shift } else { Puzzle::Slide };
        options.puzzle = Some(puzzle);
        options.metric = if case.rules.multi { Metric::Multi } else { Metric::Single };
        options.goal = Goal::read(case.options.split('\'').nth(1).unwrap(), puzzle).unwrap();
    })
}

fn bounds(game: &Game) -> (u32, u32) {
    (game.lower().unwrap(), game.upper().unwrap())
}

fn spelt(board: &Board, steps: &[Move]) -> String {
    board.format_moves(steps, Notation::Blank, Spell::Lower).unwrap()
}

#[test]
fn hints_lead_to_the_goal_whatever_strays_under_every_rule() {
    let mut random = Random(70);
    for (shifts, multi, goal) in every_rule() {
        for size in [[(2, 3), (3, 2)][random.below(2)], [(5, 5), (6, 4), (2, 9), (3, 7)][random.below(4)]] {
            let case = Case::new(&mut random, size, shifts, multi, goal);
            let solver = solver_for(&case);
            let mut cells = case.walk(&mut random, 300);
            let start = solver.read(&case.text(&cells)).unwrap();
            let mut game = Game::new(&solver, start.clone()).unwrap();
            let mut strays_left = 6;
            while let Some(hint) = game.hint() {
                let (before, (lower, upper)) = (game.clone(), bounds(&game));
                let is_stray = strays_left > 0 && random.below(4) == 0;
                let mut choices = case.rules.moves(&cells);
                let text = match is_stray {
                    true => choices.swap_remove(random.below(choices.len())).1,
                    false => spelt(game.board(), &Vec::from_iter(hint.steps())),
                };
                strays_left -= usize::from(is_stray);
                game.play(game.board().parse_moves(&text, Notation::Blank).unwrap()).unwrap();
                assert!(bounds(&game).1 < upper + 2 * u32::from(is_stray), "{} {before:?}", case.options);
                if is_stray && random.below(3) == 0 {
                    assert!(game.undo().unwrap());
                    assert_eq!((game.board(), game.moves()), (before.board(), before.moves()));
                    assert!(bounds(&game).0 >= lower && bounds(&game).1 <= upper);
                    continue;
                }
                let moves;
                (cells, moves) = case.rules.replay(&cells, &text);
                assert_eq!((moves, game.is_solved()), (1, case.rules.is_solved(&cells)));
                assert!(bounds(&game).0 <= bounds(&game).1 && lower <= bounds(&game).1 + 1);
                if cells.len() <= 6 {
                    let distance = case.rules.record(&cells).split('\t').nth(1).unwrap().parse().unwrap();
                    assert_eq!(bounds(&game), (distance, distance));
                }
            }
            assert!(game.is_solved() && bounds(&game) == (0, 0), "{}", case.options);
            assert_eq!(solver.play(&start, &spelt(&start, game.moves()), Notation::Blank).unwrap().end, *game.board());
        }
    }
}

#[test]
fn an_illegal_turn_changes_nothing_and_a_legal_one_is_undone_whole() {
    let [up, right] = [Direction::Up, Direction::Right].map(Move::from);
    let mut game = Game::new(&solver(|_| ()), "413/726/058".parse().unwrap()).unwrap();
    for turn in [vec![up; 3], vec![], vec![Move::shift(Direction::Up, 1).unwrap()]] {
        assert!(matches!(game.play(turn), Err(Error::BadRequest(_))));
    }
    assert!(game.moves().is_empty() && !game.undo().unwrap());
    game.play([right, right]).unwrap();
    assert_eq!(bounds(&game), (8, 8));
    assert!(game.undo().unwrap());
    assert_eq!((game.board().to_string(), bounds(&game)), ("4 1 3/7 2 6/0 5 8".into(), (6, 6)));
}

#[test]
fn a_board_of_colours_keeps_its_locks_and_an_unsolvable_one_has_no_hint() {
    let solver = solver(|_| ());
    let mut game = Game::new(&solver, LOCKED.parse().unwrap()).unwrap();
    assert!(game.play(["L1".parse().unwrap()]).is_err());
    game.play(["R3".parse().unwrap()]).unwrap();
    while let Some(hint) = game.hint() {
        game.play(hint.steps()).unwrap();
    }
    assert!(game.is_solved() && game.moves().len() <= 3);

    let mut game = Game::new(&solver, "213456780".parse().unwrap()).unwrap();
    game.play([Direction::Up.into()]).unwrap();
    game.think(Duration::MAX).unwrap();
    assert_eq!((game.lower(), game.upper(), game.hint(), game.is_solved()), (None, None, None, false));
}

#[test]
fn thought_closes_the_bounds_or_ends_with_its_time_or_is_cancelled() {
    // The second board of R. E. Korf (1985).
    let first = solver(|options| options.goal = Goal::FIRST);
    let mut game = Game::new(&first, "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6".parse().unwrap()).unwrap();
    game.think(Duration::MAX).unwrap();
    assert_eq!(bounds(&game), (55, 55));

    let solver = solver(|_| ());
    let mut game = Game::new(&solver, FARTHEST.parse().unwrap()).unwrap();
    for milliseconds in [0, 1, 50] {
        let before = bounds(&game);
        game.think(Duration::from_millis(milliseconds)).unwrap();
        let (lower, upper) = bounds(&game);
        assert!((before.0..80).contains(&lower) && (80..=before.1).contains(&upper));
    }
    let cancel = Cancel::new();
    let mut game = Game::new(&solver.with_cancel(&cancel), FARTHEST.parse().unwrap()).unwrap();
    cancel.cancel();
    assert!(matches!(game.think(Duration::MAX), Err(Error::Cancelled)) && game.hint().is_some());
}

#[test]
fn a_game_of_over_16_cells_makes_no_table() {
    let sandbox = Sandbox::bare();
    let solver = solver(|options| options.tables = Tables::Folder(sandbox.tables.clone()));
    let mut game = Game::new(&solver, solver.sample("5x5".parse().unwrap(), .., 1, 1).unwrap().remove(0)).unwrap();
    game.think(Duration::from_millis(100)).unwrap();
    while let Some(hint) = game.hint() {
        game.play(hint.steps()).unwrap();
    }
    assert!(game.is_solved() && sandbox.stored().is_empty());
}
