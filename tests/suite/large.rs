//! The tables that take seconds and gigabytes: `cargo test --release -- --ignored`.

use crate::{
    damage::assert_survives,
    plain,
    sandbox::{Sandbox, assert_same_lines},
    slide::{KORF, counts},
    tables::assert_standard,
};

/// Builds the table, and requires the same bytes from it as from the small one.
fn assert_same_as_small(sandbox: &Sandbox, size: &str, flags: &str, boards: &str) {
    let command = format!("batch --fields status,distance,moves,next,count {flags}");
    let small = sandbox.feed(&command, boards).ok();
    sandbox.run(&format!("tables remove {size}")).ok();
    sandbox.run(&format!("build {size} {flags}")).says("of memory").ok();
    assert_same_lines(&sandbox.feed(&command, boards).ok(), &small);
    assert!(sandbox.stored().iter().all(|name| !name.contains("small")));
    sandbox.run("tables verify --deep").says("every entry proved").ok();
}

fn sample(flags: &str) -> String {
    Sandbox::new().run(&format!("sample --seed 1 {flags}")).ok()
}

/// OEIS A090166 (data from Karlemo and Östergård).
#[test]
#[ignore = "builds a large table"]
fn the_complete_4x3_table_has_the_published_counts_and_survives_damage() {
    #[rustfmt::skip]
    let published = [1, 2, 4, 9, 20, 37, 63, 122, 232, 431, 781, 1392, 2494, 4442, 7854, 13899, 24215, 41802, 71167, 119888, 198363, 323206, 515778, 811000, 1248011, 1885279, 2782396, 4009722, 5621354, 7647872, 10065800, 12760413, 15570786, 18171606, 20299876, 21587248, 21841159, 20906905, 18899357, 16058335, 12772603, 9515217, 6583181, 4242753, 2503873, 1350268, 643245, 270303, 92311, 27116, 5390, 1115, 86, 18];
    let (sandbox, in_memory) = (Sandbox::bare(), sample("--size 4x3 --distance 53 --all"));
    assert_eq!(counts(&sandbox, "--size 3x4"), published);
    assert_eq!(sandbox.stored(), [""; 0]);
    let boards = sample("--size 4x3 -n 2000") + &sample("--size 3x4 -n 2000") + &in_memory;
    assert_same_as_small(&sandbox, "4x3", "", &boards);
    assert_eq!(counts(&sandbox, "--size 4x3"), published);
    assert_eq!(sandbox.run("sample --size 4x3 --distance 53 --all").ok(), in_memory);
    assert_survives(&sandbox, "3x4-blank0-complete.tbl", &boards, 2, false);
    sandbox.run("build 4x3 --force --threads 1").ok();
    assert_standard(&sandbox);
    assert_same_as_small(&Sandbox::bare(), "4x3", "--goal snail", &sample("--size 4x3 -n 1000 --goal snail"));
}

/// OEIS A090167, which gives the first 39.
#[test]
#[ignore = "builds a large table"]
fn the_complete_6x2_table_has_the_published_counts() {
    #[rustfmt::skip]
    let published = [1, 2, 3, 6, 11, 20, 36, 60, 95, 155, 258, 426, 688, 1106, 1723, 2615, 3901, 5885, 8851, 13205, 19508, 28593, 41179, 58899, 83582, 118109, 165136, 228596, 312542, 423797, 568233, 755727, 994641, 1296097, 1667002, 2119476, 2660415, 3300586, 4038877];
    let sandbox = Sandbox::bare();
    assert_same_as_small(
        &sandbox,
        "6x2",
        "",
        &(sample("--size 6x2 -n 1000") + &sample("--size 2x6 --distance 79..80 --all")),
    );
    let found = counts(&sandbox, "--size 6x2");
    assert_eq!((&found[..39], found.len()), (&published[..], 81));
    assert_standard(&sandbox);
}

#[test]
#[ignore = "builds a large table"]
fn the_large_4x4_table_prints_what_the_small_one_does_and_survives_damage() {
    let (sandbox, boards) = (
        Sandbox::bare(),
        KORF.map(|(board, _)| format!("{board}\n")).concat() + &sample("--size 4x4 -n 40 --goal first"),
    );
    assert_same_as_small(&sandbox, "4x4", "--goal first", &boards);
    assert_standard(&sandbox);
    assert_survives(&sandbox, "4x4-blank0-large.tbl", &sample("--size 4x4 -n 40"), 2, false);

    // Only a hard board reads the extra table, and a folder without one gives the same answer.
    let transposed = "1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0";
    let (command, extra) =
        (format!("solve --fields distance,moves {transposed}"), sandbox.tables.join("4x4-blank0-extra.tbl"));
    let answer = sandbox.run(&command).ok();
    assert!(answer.starts_with("72\t"));
    let mut spoilt = std::fs::read(&extra).unwrap();
    spoilt.iter_mut().skip(1 << 20).step_by(4096).for_each(|byte| *byte ^= 1);
    std::fs::write(&extra, spoilt).unwrap();
    sandbox.run(&command).says("extra.tbl").says("build 4x4").exits(3);
    std::fs::remove_file(extra).unwrap();
    assert_eq!(sandbox.run(&command).ok(), answer);
    sandbox.run("build 4x4").says("already").ok();
    assert_standard(&sandbox);
}

#[test]
#[ignore = "builds large tables"]
fn the_other_large_tables_print_what_the_small_ones_do() {
    for (size, flags) in [("5x3", ""), ("7x2", ""), ("8x2", "--distance 60..70")] {
        let sandbox = Sandbox::bare();
        assert_same_as_small(&sandbox, size, "", &sample(&format!("--size {size} -n 30 {flags}")));
        assert_standard(&sandbox);
    }
}

/// Boards 25, 38 and 40 of R. E. Korf and A. Felner, "Disjoint pattern database heuristics", Artificial
/// Intelligence 134 (2002).
pub const KORF_AND_FELNER: [(&str, usize); 3] = [
    ("3 17 9 8 24 1 11 12 14 0 5 4 22 13 16 21 15 6 7 10 20 23 2 18 19", 81),
    ("10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16", 96),
    ("2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23", 82),
];

#[test]
#[ignore = "builds a large table"]
fn the_5x5_library_gives_the_published_lengths_and_prints_what_the_small_table_does() {
    let (sandbox, flags) = (Sandbox::bare(), "--goal first --max-distance none");
    let (command, near) = (
        format!("batch --fields distance,moves,next,count {flags}"),
        sample("--size 5x5 --goal first --distance 50 -n 30"),
    );
    let small = sandbox.feed(&command, &near).ok();
    sandbox.run("build 5x5").says("of memory").ok();
    assert_same_lines(&sandbox.feed(&command, &near).ok(), &small);
    assert_standard(&sandbox);
    sandbox.run("tables verify --deep 5x5-blank0-small.tbl").says("every entry proved").ok();
    for (board, length) in KORF_AND_FELNER {
        let moves = sandbox.run(&format!("solve --fields moves {flags} {board}")).ok();
        assert_eq!(moves.trim().len(), length);
        assert_eq!(plain::replay(&plain::cells(board), 5, moves.trim()), Some((0..25).collect()));
        // Backwards, the goal's blank is in no corner, and no table has been built for it.
        let solved = plain::text(&Vec::from_iter(0..25), 5);
        let back = format!("solve --verbose --fields distance --max-distance none --goal '{board}' '{solved}'");
        assert_eq!(sandbox.run(&back).says("5x5-library.tbl").ok(), format!("{length}\n"));
    }

    // A folder without the library gives the same answer.
    let command = format!("solve --fields moves {flags} {}", KORF_AND_FELNER[2].0);
    let answer = sandbox.run(&command).ok();
    let library = sandbox.tables.join("5x5-library.tbl");
    let mut spoilt = std::fs::read(&library).unwrap();
    spoilt.iter_mut().skip(4096 + 100).step_by(4096).for_each(|byte| *byte ^= 1);
    std::fs::write(&library, spoilt).unwrap();
    sandbox.run(&command).says("5x5-library.tbl").says("build 5x5").exits(3);
    sandbox.run("tables remove 5x5-library.tbl").ok();
    assert_eq!(sandbox.run(&command).ok(), answer);
}

/// From the results of lightln2's SlidingTilesSolver.
#[test]
#[ignore = "builds a large table"]
fn multi_tile_4x3_has_the_published_counts_and_the_search_agrees_with_its_complete_table() {
    #[rustfmt::skip]
    let published = [1, 5, 12, 30, 72, 180, 431, 1058, 2418, 5711, 12858, 29630, 65053, 145090, 303771, 640141, 1260032, 2476812, 4490822, 7999853, 12981931, 20265326, 28065825, 36086638, 39470660, 37460934, 27258384, 14584710, 4854329, 939300, 93345, 5229, 204, 5];
    assert_eq!(counts(&Sandbox::bare(), "--size 4x3 --metric multi"), published);
    assert_same_as_small(
        &Sandbox::bare(),
        "4x3",
        "--metric multi",
        &(sample("--size 4x3 -n 1000") + &sample("--size 3x4 -n 1000")),
    );
}

#[test]
#[ignore = "builds large tables"]
fn the_large_tables_of_the_other_rules_give_the_answers_of_the_small_ones() {
    let near = sample("--size 4x4 -n 30 --distance 30..40");
    for (flags, boards) in [
        ("--metric multi", near),
        ("--goal rows", sample("--size 4x4 -n 30")),
        ("--puzzle shift", sample("--size 4x4 -n 4 --puzzle shift")),
    ] {
        let sandbox = Sandbox::bare();
        let command = format!("batch --fields status,distance,moves,next {flags}");
        let small = sandbox.feed(&command, &boards).ok();
        sandbox.run(&format!("build 4x4 {flags}")).ok();
        assert_same_lines(&sandbox.feed(&command, &boards).ok(), &small);
        assert_standard(&sandbox);
    }
}
