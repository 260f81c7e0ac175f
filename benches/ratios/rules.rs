//! Multi-tile moves, loose goals and the 4×4 shift puzzle.

use std::{fs, path::Path};

use super::{
    inputs,
    measure::{
        Job,
        Ratio::{Faster, Times},
        TILEBASE, gigabyte_hash, print_row, race,
    },
};

fn tilebase(arguments: &str, folder: &str) -> Job {
    Job::new(TILEBASE, &format!("{arguments} --tables {folder}"))
}

/// Writes the boards of `file`, or else random ones, and counts them.
fn write_boards(name: &str, file: Option<&Path>, flags: &str, count: usize) -> usize {
    let random = format!("sample --size 4x4 -n {count} --seed 1 {flags}");
    let listed = |file: &Path| format!("batch {} {flags} --max-distance 0 --to text --fields board", file.display());
    let boards = tilebase(&file.map_or(random, listed), "tables").output();
    fs::write(name, &boards).unwrap();
    boards.lines().count()
}

pub fn measure(slides: Option<&Path>, shifts: Option<&Path>, slidy: Option<&Path>) {
    let hash = gigabyte_hash();
    let slide_count = write_boards("slides.txt", slides, "", 20);
    let shift_count = write_boards("shifts.txt", shifts, "--puzzle shift", 50);
    let slidy = slidy.map(|program| {
        move |flags: &str| {
            Job::shell(&format!("XDG_CACHE_HOME=$PWD/slidy {} solve {flags} < slides.txt", program.display()))
        }
    });

    for (name, flags, file, count) in [
        ("multi-tile", "--metric multi", "slides.txt", slide_count),
        ("shift", "--puzzle shift", "shifts.txt", shift_count),
    ] {
        let batch = |folder| tilebase(&format!("batch {file} {flags} -o {folder}.txt"), folder);
        let [build, unbuilt, hash] = race(
            1,
            [&tilebase(&format!("build 4x4 {flags} --force"), "tables"), &batch("fresh").without("fresh"), &hash],
        );
        let [built] = race(9, [&batch("tables")]);
        assert_eq!(fs::read("tables.txt").unwrap(), fs::read("fresh.txt").unwrap());
        print_row(&format!("`build 4x4 {flags}`"), build, "a gigabyte-hash", hash, Times);
        print_row(&format!("a 4×4 {name} board"), built.per(count), "a gigabyte-hash", hash, Times);
        print_row("the same from an empty folder", unbuilt.per(count), "a gigabyte-hash", hash, Times);
        if let Some(slidy) = slidy.filter(|_| file == "slides.txt") {
            let [first] = race(1, [&slidy("-m mtm").without("slidy")]);
            let [own, theirs] = race(3, [&batch("tables"), &slidy("-m mtm")]);
            let their_build = super::Timing { seconds: first.seconds - theirs.seconds, ..first };
            print_row(&format!("{count} such boards, tables built"), own, "slidy", theirs, Faster);
            print_row("building those tables", build, "slidy's build", their_build, Faster);
        }
    }
    let rows = tilebase("batch slides.txt --goal rows", "fresh").without("fresh");
    let (baseline, theirs, form) = slidy
        .map_or(("a gigabyte-hash", hash.clone(), Times), |slidy| ("slidy", slidy("-l rows").without("slidy"), Faster));
    let [own, theirs] = race(1, [&rows, &theirs]);
    print_row(&format!("{slide_count} 4×4 boards to `rows`, from an empty folder"), own, baseline, theirs, form);

    let solvable = tilebase("sample -n 181440 --seed 1", "tables").output();
    inputs::write("million.txt", solvable.lines().map(String::from).cycle().take(1_000_000));
    let [own, hash] = race(5, [&tilebase("batch million.txt --metric multi", "tables"), &hash]);
    print_row("1 M solvable 3×3 boards, `--metric multi`, with moves", own, "a gigabyte-hash", hash, Times);
}
