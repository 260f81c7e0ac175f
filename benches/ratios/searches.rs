//! Exact searches: of many random boards, and of a few far ones.

use std::{fs, path::PathBuf};

use super::{
    Arguments, inputs,
    measure::{Job, Ratio::Times, TILEBASE, gigabyte_hash, print_row, race},
    tilebase,
};

/// Prints the mean nodes of a batch's boards, from a run of its own. That has `--verbose`, so it skips no pass.
pub fn print_nodes(batch: &str) {
    let log = Job::shell(&format!("{TILEBASE} {batch} --tables tables --verbose 2>&1 >/dev/null")).output();
    let passes = log.lines().filter_map(|line| line.split_once(" position")?.0.rsplit_once(' '));
    let nodes: u64 = passes.map(|(_, nodes)| nodes.parse::<u64>().unwrap()).sum();
    let boards = log.matches("tilebase: searching ").count() as u64;
    println!("| its nodes a board | {} | | | | |", nodes / boards);
}

pub fn labels(arguments: &Arguments) {
    tilebase("build 4x4").output();
    fs::write("random.txt", tilebase("sample --size 4x4 -n 10000 --seed 1").output()).unwrap();
    for flags in ["--fields distance", "--order any", "--order rldu", "--fields distance,next"] {
        let batch = format!("batch random.txt {flags}");
        let [own, hash] = race(3, [&tilebase(&batch), &gigabyte_hash()]);
        print_row(&format!("10,000 random 4×4 boards, `{flags}`"), own, "a gigabyte-hash", hash, Times);
        print_nodes(&batch);
    }
    let batch = "batch random.txt --fields distance";
    let kept = Job::shell(&format!("rm -f kept && exec {TILEBASE} {batch} --tables tables --checkpoint kept"));
    let [kept, plain] = race(5, [&kept, &tilebase(batch)]);
    print_row("the first of those with `--checkpoint`", kept, "without it", plain, Times);

    let Some(file) = &arguments.solves else { return };
    for effort in ["quick", "normal"] {
        let flags = "--answers solve --notation tile --fields shortened";
        let [own, hash] =
            race(1, [&tilebase(&format!("batch {} {flags} --effort {effort}", file.display())), &gigabyte_hash()]);
        print_row(&format!("`shortened` for the long solves, `{effort}`"), own, "a gigabyte-hash", hash, Times);
    }
}

pub fn far(arguments: &Arguments) {
    let row = |work: &str, job: Job| {
        let [own, hash] = race(1, [&job, &gigabyte_hash()]);
        print_row(work, own, "a gigabyte-hash", hash, Times);
    };
    let unbuilt = |flags: &str| Job::new(TILEBASE, &format!("batch {flags} --tables unbuilt"));
    let sample =
        |name: &str, flags: &str| fs::write(name, tilebase(&format!("sample --seed 1 {flags}")).output()).unwrap();

    tilebase("build 4x4").output();
    if let Some(file) = &arguments.farthest {
        row("the farthest 4×4 boards", tilebase(&format!("batch {}", file.display())));
        print_nodes(&format!("batch {}", file.display()));
        row("the same, `--fields distance`", tilebase(&format!("batch {} --fields distance", file.display())));
    }
    row("the transposed 4×4 board", tilebase("solve 1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0"));
    row("a 4×4 board on which the large table does badly", tilebase("solve 0 15 8 3 12 11 7 4 14 10 6 5 9 13 2 1"));
    sample("near.txt", "--size 4x4 --distance 15..25 -n 200000");
    row("200,000 4×4 boards 15 to 25 moves away", tilebase("batch near.txt"));
    sample("random.txt", "--size 4x4 -n 2000");
    row("2,000 random 4×4 boards, no `build`", unbuilt("random.txt"));
    sample("random.txt", "--size 5x5 -n 100000");
    row("100,000 random 5×5 boards, default bound, no `build`", unbuilt("random.txt"));
    for side in [5, 6, 8, 16] {
        inputs::write("walks.txt", inputs::walks(side, 60).take(100));
        let work = format!("100 walks of 60 moves on {side}×{side}, `--max-distance 60`, no `build`");
        row(&work, unbuilt("walks.txt --max-distance 60"));
    }
    if let Some(file) = &arguments.twenty_four {
        row("`build 5x5`", tilebase("build 5x5 --force"));
        let batch = |file: &PathBuf| format!("batch {} --goal first --max-distance none", file.display());
        row("the 5×5 boards, `--fields distance`", tilebase(&format!("{} --fields distance", batch(file))));
        print_nodes(&format!("{} --fields distance", batch(file)));
        row("the same with moves, `--order any`", tilebase(&format!("{} --order any", batch(file))));
        if let Some(file) = &arguments.in_order {
            row("the easiest of them, with the first moves in order", tilebase(&batch(file)));
        }
    }
}
