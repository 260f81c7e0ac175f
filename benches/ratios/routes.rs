//! The router's lengths and times, with no `build`.

use std::{fs, path::PathBuf};

use crate::measure::{Job, Ratio::Times, TILEBASE, gigabyte_hash, print_row, race};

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
    let total: usize =
        fs::read_to_string("upper.txt").unwrap().lines().map(|line| line.parse::<usize>().unwrap()).sum();
    let mean = total as f64 / lengths.len() as f64;
    let ratio = total as f64 / lengths.iter().sum::<usize>() as f64;
    let work = format!("a board of {boards}, `{effort}`: {mean:.1} moves, {ratio:.3}× {what}");
    print_row(&work, own.per(lengths.len()), "a gigabyte-hash", hash, Times);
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
