//! Easy work from an empty folder, which should wait for no table, and what a route adds to a search that fails.

use std::{fs, time::Instant};

use tilebase::{Game, Goal, Metric, Notation, Options, Puzzle, Solver, Tables};

use crate::{
    inputs::{self, Random},
    measure::{Job, Ratio::Times, TILEBASE, Timing, gigabyte_hash, print_row, race},
};

fn from_empty(arguments: &str) -> Job {
    Job::new(TILEBASE, &format!("{arguments} --tables empty")).without("empty")
}

fn text(cells: &[usize], width: usize) -> String {
    let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    cells.chunks(width).map(row).collect::<Vec<_>>().join("/")
}

/// A board of any size up to 8×8, and a random goal that is up to 20 moves from it.
fn easy_board(random: &mut Random) -> String {
    let (width, height) = (2 + random.below(7), 2 + random.below(7));
    let mut goal: Vec<usize> = (0..width * height).collect();
    (1..goal.len()).for_each(|last| goal.swap(last, random.below(last + 1)));
    let mut board = goal.clone();
    let mut blank = board.iter().position(|&tile| tile == 0).unwrap();
    let mut before = blank;
    for _ in 0..1 + random.below(20) {
        let steps_apart = |cell: usize| (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width);
        let ways: Vec<_> = (0..board.len()).filter(|&cell| steps_apart(cell) == 1 && cell != before).collect();
        (before, blank) = (blank, ways[random.below(ways.len())]);
        board.swap(before, blank);
    }
    format!("{},{}", text(&board, width), text(&goal, width))
}

/// The longest that a game takes to start four moves from its goal, and its rules.
fn slowest_start() -> (f64, String) {
    let four_tiles = "1 2 3 4 ?/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?";
    let mut times = Vec::new();
    for (puzzle, shuffle) in [(Puzzle::Slide, "U2 L2 D R"), (Puzzle::Shift, "L1 U2 R3 D1")] {
        for metric in [Metric::Single, Metric::Multi] {
            for size in ["3x3", "4x3", "4x4", "5x3", "5x5", "7x7"] {
                for goal in ["last", "rows", "fringe"].into_iter().chain((size == "5x5").then_some(four_tiles)) {
                    let mut options = Options::default();
                    (options.puzzle, options.metric) = (Some(puzzle), metric);
                    options.tables = Tables::Folder("empty".into());
                    let solver = Solver::new(options);
                    let board = solver.read_scramble(shuffle, size.parse().unwrap(), Notation::Blank).unwrap();
                    let solver = solver.with_goal(goal.parse::<Goal>().unwrap());
                    _ = fs::remove_dir_all("empty");
                    let started = Instant::now();
                    let Ok(game) = Game::new(&solver, board) else { continue };
                    times.push((started.elapsed().as_secs_f64(), format!("{size} {puzzle:?} {metric:?} to {goal}")));
                    assert_eq!(game.lower(), game.upper());
                }
            }
        }
    }
    times.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
}

pub fn measure() {
    let mut random = Random(5);
    inputs::write("easy.csv", ["board,goal".into()].into_iter().chain((0..200).map(|_| easy_board(&mut random))));
    let easy = from_empty("batch easy.csv --goal-column goal");
    let [own, hash] = race(5, [&easy, &gigabyte_hash()]);
    easy.output();
    let bytes: u64 = fs::read_dir("empty").unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum();
    let work = format!("200 boards up to 20 moves from goals of their own, which store {:.1} MB", bytes as f64 / 1e6);
    print_row(&work, own, "a gigabyte-hash", hash, Times);

    let (seconds, rules) = slowest_start();
    let start = Timing { seconds, peak_bytes: 0, against_other: None };
    print_row(&format!("the slowest start of a game near its goal: {rules}"), start, "a gigabyte-hash", hash, Times);

    for rules in ["--metric multi", "--puzzle shift"] {
        let board = from_empty(&format!("sample --size 10x10 --seed 1 {rules}")).output();
        let [searched, routed] = ["distance", "distance,route --effort quick"]
            .map(|fields| from_empty(&format!("solve {rules} --fields {fields} {board}")));
        let [searched, routed] = race(5, [&searched, &routed]);
        let extra = Timing { seconds: (routed.seconds - searched.seconds).max(0.0), against_other: None, ..routed };
        print_row(
            &format!("the default search of a random 10×10 board, `{rules}`"),
            searched,
            "a gigabyte-hash",
            hash,
            Times,
        );
        print_row("what a `quick` route adds to that", extra, "a gigabyte-hash", hash, Times);
    }
}
