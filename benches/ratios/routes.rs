//! The router's lengths and times, with no `build`.

use std::{fs, path::PathBuf};

use crate::{
    inputs,
    measure::{Job, Ratio::Times, TILEBASE, gigabyte_hash, print_row, race},
};

fn tilebase(arguments: &str) -> Job {
    Job::new(TILEBASE, &format!("{arguments} --tables unbuilt"))
}

fn manhattan(board: &str, side: usize) -> usize {
    let tiles = board.split([' ', '/']).map(|tile| tile.parse::<usize>().unwrap());
    let homes = tiles.enumerate().filter_map(|(cell, tile)| Some((cell, tile.checked_sub(1)?)));
    homes.map(|(cell, home)| (cell / side).abs_diff(home / side) + (cell % side).abs_diff(home % side)).sum()
}

/// `lengths` has something to compare with for each board.
fn row(boards: &str, flags: &str, effort: &str, lengths: &[usize], what: &str) {
    let routing = tilebase(&format!("batch {flags} --effort {effort} --to text --fields upper -o upper.txt"));
    let [own, hash] = race(if effort == "quick" { 5 } else { 1 }, [&routing, &gigabyte_hash()]);
    let total: usize = read_lengths().iter().sum();
    let mean = total as f64 / lengths.len() as f64;
    let ratio = total as f64 / lengths.iter().sum::<usize>() as f64;
    let work = format!("a board of {boards}, `{effort}`: {mean:.1} moves, {ratio:.3}× {what}");
    print_row(&work, own.per(lengths.len()), "a gigabyte-hash", hash, Times);
}

/// The mean and the longest of the routes for the boards in `boards.txt`.
fn row_by_rule(boards: &str, flags: &str) {
    let routing = tilebase(&format!("batch boards.txt {flags} --max-distance 0 --fields upper -o upper.txt"));
    let [own, hash] = race(1, [&routing, &gigabyte_hash()]);
    let lengths = read_lengths();
    let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
    let work =
        format!("a board of {} {boards}: {mean:.1} moves, at most {}", lengths.len(), lengths.iter().max().unwrap());
    print_row(&work, own.per(lengths.len()), "a gigabyte-hash", hash, Times);
}

fn read_lengths() -> Vec<usize> {
    fs::read_to_string("upper.txt").unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

pub fn measure_other_rules() {
    for (puzzle, metric, size, effort, count) in [
        ("shift", "single", "5x5", "normal", 100),
        ("shift", "single", "5x5", "thorough", 20),
        ("shift", "single", "6x6", "normal", 50),
        ("shift", "single", "10x10", "normal", 6),
        ("shift", "single", "16x16", "normal", 4),
        ("slide", "multi", "5x5", "normal", 100),
        ("slide", "multi", "6x6", "normal", 30),
        ("slide", "multi", "10x10", "normal", 6),
    ] {
        let sample = format!("sample --puzzle {puzzle} --size {size} -n {count} --seed 1");
        fs::write("boards.txt", tilebase(&sample).output()).unwrap();
        let flags = format!("--puzzle {puzzle} --metric {metric} --effort {effort}");
        row_by_rule(&format!("random {size}, {puzzle}, {metric}, `{effort}`"), &flags);
    }
    for (puzzle, metric, (width, height), goal, moves) in [
        ("slide", "single", (8, 8), "last", 100),
        ("slide", "single", (16, 16), "last", 100),
        ("slide", "single", (4, 64), "last", 100),
        ("slide", "single", (16, 16), "fringe", 100),
        ("slide", "multi", (16, 16), "last", 40),
        ("slide", "multi", (16, 16), "last", 100),
        ("shift", "single", (16, 16), "last", 100),
        ("shift", "single", (10, 10), "last", 50),
        ("shift", "single", (10, 10), "last", 100),
    ] {
        inputs::write(
            "boards.txt",
            inputs::scrambles(width, height, puzzle == "shift", metric == "multi", moves).take(6),
        );
        let flags =
            format!("--scramble --from text --size {width}x{height} --puzzle {puzzle} --metric {metric} --goal {goal}");
        row_by_rule(&format!("shuffles of {moves} on {width}x{height}, {puzzle}, {metric}, goal {goal}"), &flags);
    }
    for (puzzle, metric) in [("slide", "single"), ("slide", "multi"), ("shift", "single")] {
        // A scramble played backwards is a solve, and a rambling one.
        let options = format!("--size 5x5 --puzzle {puzzle} --metric {metric}");
        let scramble = inputs::scrambles(5, 5, puzzle == "shift", metric == "multi", 300).next().unwrap();
        fs::write("scramble.txt", &scramble).unwrap();
        let check =
            format!("check {options} --scramble --max-distance 0 --fields detours - {}", inputs::undoing(&scramble));
        let [own, hash] = race(3, [&tilebase(&check).reading("scramble.txt"), &gigabyte_hash()]);
        print_row(
            &format!("`detours` of a 300-move 5x5 solve, {puzzle}, {metric}"),
            own,
            "a gigabyte-hash",
            hash,
            Times,
        );
    }
}

pub fn measure(blank_first: &[PathBuf], blank_last: &[PathBuf]) {
    let all_efforts = ["quick", "normal", "thorough"];
    for (files, goal, efforts) in [(blank_first, "first", &all_efforts[..]), (blank_last, "last", &all_efforts[2..])] {
        for file in files {
            let flags = format!("{} --goal {goal}", file.display());
            let published =
                tilebase(&format!("batch {flags} --keep published --fields line --to text --max-distance 0"));
            let lengths: Vec<_> =
                published.output().lines().map(|line| line.split('\t').next().unwrap().parse().unwrap()).collect();
            let name = file.file_stem().unwrap().to_string_lossy();
            efforts.iter().for_each(|effort| row(&name, &flags, effort, &lengths, "the published"));
        }
    }
    for (side, count) in [(10, 20), (16, 6)] {
        let boards = tilebase(&format!("sample --size {side}x{side} -n {count} --seed 1")).output();
        fs::write("large.txt", &boards).unwrap();
        let lengths: Vec<_> = boards.lines().map(|board| manhattan(board, side)).collect();
        for effort in ["quick", "normal"] {
            row(&format!("{count} random {side}×{side}"), "large.txt", effort, &lengths, "the Manhattan distance");
        }
    }
}
