//! Walls and several blanks.

use std::{fs, path::Path};

use super::{
    inputs::{self, Random},
    measure::{Job, Ratio::Times, TILEBASE, gigabyte_hash, print_row, race},
};

const BLANK: &str = "0";
const WALL: &str = "=";

fn tilebase(arguments: &str) -> Job {
    Job::new(TILEBASE, &format!("{arguments} --tables tables"))
}

fn text(cells: &[String], width: usize) -> String {
    cells.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

/// Slides any tile into any blank, so many times.
fn wander(cells: &mut [String], width: usize, moves: usize, random: &mut Random) {
    let are_neighbours =
        |one: usize, other: usize| (one / width).abs_diff(other / width) + (one % width).abs_diff(other % width) == 1;
    for _ in 0..moves {
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == BLANK);
        let pairs = blanks.flat_map(|blank| (0..cells.len()).map(move |tile| (blank, tile)));
        let legal = Vec::from_iter(
            pairs.filter(|&(blank, tile)| are_neighbours(blank, tile) && ![BLANK, WALL].contains(&&*cells[tile])),
        );
        if let Some(&(blank, tile)) = legal.get(random.below(legal.len())) {
            cells.swap(blank, tile);
        }
    }
}

/// From 3×3 to 6×6, with about one cell in seven a wall, and tiles that are numbered by their homes.
fn walled_board(random: &mut Random) -> String {
    let (width, height) = (3 + random.below(4), 3 + random.below(4));
    let mut cells = Vec::from_iter((1..width * height).map(|tile| tile.to_string()));
    for _ in 0..cells.len() / 7 {
        let cell = random.below(cells.len());
        cells[cell] = WALL.into();
    }
    cells.push(BLANK.into());
    wander(&mut cells, width, 600, random);
    text(&cells, width)
}

/// A 4×4 board of 2 to 11 pieces and its own goal, as a row of a sheet.
fn few_pieces(random: &mut Random) -> String {
    let pieces = 2 + random.below(10);
    let mut goal = Vec::from_iter((1..=16).map(|tile| if tile <= pieces { tile.to_string() } else { BLANK.into() }));
    random.shuffle(&mut goal);
    let mut board = goal.clone();
    wander(&mut board, 4, 12, random);
    format!("{},{}", text(&board, 4), text(&goal, 4))
}

pub fn measure(walls: Option<&Path>) {
    let (hash, mut random) = (gigabyte_hash(), Random(5));
    let listed =
        |file: &Path| format!("batch {} --goal home --max-distance 0 --to text --fields board", file.display());
    let boards: Vec<String> = match walls {
        Some(file) => tilebase(&listed(file)).output().lines().map(String::from).collect(),
        None => (0..100).map(|_| walled_board(&mut random)).collect(),
    };
    let is_small = |board: &&String| board.split([' ', '/']).filter(|&cell| cell != WALL).count() <= 16;
    let small = Vec::from_iter(boards.iter().filter(is_small).cloned());
    let (count, small_count) = (boards.len(), small.len());
    inputs::write("walls.txt", boards.into_iter());
    inputs::write("small.txt", small.into_iter());
    inputs::write("few.csv", ["board,aim".into()].into_iter().chain((0..1000).map(|_| few_pieces(&mut random))));
    fs::write("two.txt", tilebase("sample --size 4x4 --blanks 2 -n 20 --seed 1").output()).unwrap();

    let [routes, exact, few, two, hash] = race(
        1,
        [
            &tilebase("batch walls.txt --goal home --max-distance 0 --fields upper -o lengths.txt"),
            &tilebase("batch small.txt --goal home"),
            &tilebase("batch few.csv --goal-column aim"),
            &tilebase("batch two.txt --blanks 2"),
            &hash,
        ],
    );
    let moves: f64 = fs::read_to_string("lengths.txt").unwrap().lines().map(|line| line.parse::<f64>().unwrap()).sum();
    for (work, own) in [
        (format!("a route round walls, of {:.1} moves on average", moves / count as f64), routes.per(count)),
        (format!("one of the {small_count} with up to 16 open cells, exactly"), exact.per(small_count)),
        ("1,000 4×4 boards of 2 to 11 pieces, up to 12 moves from their own goals".into(), few),
        ("a random 4×4 board with two blanks, exactly".into(), two.per(20)),
    ] {
        print_row(&work, own, "a gigabyte-hash", hash, Times);
    }
}
