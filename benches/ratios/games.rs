//! The slowest call of whole games in which the player often strays, with no `build`.

use std::time::Instant;

use tilebase::{Direction, Game, Goal, Metric, Move, Options, Puzzle, Solver, Tables};

use crate::{
    inputs::Random,
    measure::{Ratio::Times, Timing, gigabyte_hash, print_row, race},
};

const GAMES: usize = 3;
const MOST_STRAYS: usize = 30;
const SIZES: [&str; 5] = ["3x3", "4x4", "5x5", "6x6", "7x7"];

/// The seconds of each call. A seed always gives the same game.
fn play(solver: &Solver, size: &str, seed: u64) -> Vec<f64> {
    let board = solver.sample(size.parse().unwrap(), .., 1, seed).unwrap().remove(0);
    let mut random = Random(seed);
    let started = Instant::now();
    let mut game = Game::new(solver, board).unwrap();
    let mut times = vec![started.elapsed().as_secs_f64()];
    let mut strays = 0;
    while let Some(hint) = game.hint() {
        let way = [Direction::Up, Direction::Down, Direction::Left, Direction::Right][random.below(4)];
        let line = 1 + random.below(game.board().size().width()) as u8;
        let stray = if game.board().cells().is_some() { way.into() } else { Move::of_line(way, line).unwrap() };
        let is_stray = strays < MOST_STRAYS && random.below(4) == 0;
        strays += usize::from(is_stray);
        let started = Instant::now();
        match is_stray {
            true if strays % 5 == 0 => _ = game.undo().unwrap(),
            true => _ = game.play([stray]),
            false => game.play(hint.steps()).unwrap(),
        }
        times.push(started.elapsed().as_secs_f64());
    }
    times
}

pub fn measure() {
    for (rules, puzzle, metric, goal) in [
        ("sliding", Puzzle::Slide, Metric::Single, Goal::LAST),
        ("sliding, multi-tile", Puzzle::Slide, Metric::Multi, Goal::LAST),
        ("sliding to `fringe`", Puzzle::Slide, Metric::Single, Goal::FRINGE),
        ("shift", Puzzle::Shift, Metric::Single, Goal::LAST),
        ("shift to `rows`, multi-tile", Puzzle::Shift, Metric::Multi, Goal::ROWS),
    ] {
        let mut options = Options::default();
        (options.puzzle, options.metric, options.goal) = (Some(puzzle), metric, goal);
        options.tables = Tables::Folder("unbuilt".into());
        let solver = Solver::new(options);
        // Each game is played twice, and each call's quicker time counts. That leaves out the making of tables.
        let slowest = |size: &str, seed: u64| {
            let twice = play(&solver, size, seed).into_iter().zip(play(&solver, size, seed));
            twice.map(|(one, other)| one.min(other)).fold(0.0, f64::max)
        };
        let by_size = SIZES.map(|size| (size, (0..GAMES as u64).map(|seed| slowest(size, seed)).fold(0.0, f64::max)));
        let (size, seconds) = by_size.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
        let [hash] = race(1, [&gigabyte_hash()]);
        let own = Timing { seconds, peak_bytes: 0, against_other: None };
        print_row(&format!("the slowest call: {rules}, which is on {size}"), own, "a gigabyte-hash", hash, Times);
    }
}
