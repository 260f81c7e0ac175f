//! Sampling: uniform, without repeats unless they are allowed, and fixed by the seed.

use std::collections::{HashMap, HashSet};

use tilebase::{Options, Size, Solver, Tables};

use crate::sandbox::Sandbox;

#[test]
fn draws_are_uniform() {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    let (solver, size) = (Solver::new(options), Size::new(3, 2).unwrap());
    // 360 boards in all, and 23 + 25 + 28 at these distances. The bounds are chi-squared's at one in a thousand.
    for (range, boards, bounds) in [(0..=u32::MAX, 360, 282.0..448.0), (10..=12, 76, 42.0..119.0)] {
        let mut times = HashMap::new();
        for seed in 0..100 * boards {
            // The third, so that refusing repeats is tested too.
            *times.entry(solver.sample(size, range.clone(), 3, seed).unwrap().remove(2)).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = times.values().map(|times| (times - 100.0) * (times - 100.0) / 100.0).sum();
        assert!(times.len() as u64 == boards && bounds.contains(&chi_squared), "{chi_squared}");
    }
}

/// These are a promise: if this test fails, the code is wrong, not the boards.
#[test]
fn a_seed_gives_the_same_boards_in_every_release() {
    for line in include_str!("../fixtures/samples.tsv").lines() {
        let (flags, boards) = line.split_once('\t').unwrap();
        let expected = boards.replace('\t', "\n") + "\n";
        assert_eq!(Sandbox::new().run(&format!("sample -n 2 --seed 2026 {flags}")).ok(), expected, "{flags}");
        let more = Sandbox::new().run(&format!("sample -n 5 --seed 2026 --threads 3 --no-tables {flags}")).ok();
        assert!(more.starts_with(&expected), "{flags}");
    }
}

#[test]
fn boards_are_what_was_asked_for_and_all_different() {
    let sandbox = Sandbox::new();
    let cases = [
        ("", "--distance 20", "solvable\t20"),
        ("--goal snail", "--distance 30", "solvable\t30"),
        ("--size 2x5 --goal first", "--distance 50", "solvable\t50"),
        ("--size 4x4", "--distance 7", "solvable\t7"),
        ("--size 4x4", "--distance 41", "solvable\t41"),
        ("--size 5x3 --goal first", "--distance 30", "solvable\t30"),
        ("--size 5x5 --goal snail", "--distance 9", "solvable\t9"),
        ("--size 6x8", "--distance 30", "solvable\t30"),
        ("--size 4x4", "--unsolvable", "unsolvable\t"),
        ("--size 7x6", "", "unsupported\t"),
        ("--size 4x4 --metric multi", "--distance 8", "solvable\t8"),
        ("--size 4x4 --metric multi", "--distance 17", "solvable\t17"),
        ("--size 4x4 --puzzle shift", "--distance 7", "solvable\t7"),
        ("--size 5x5 --puzzle shift", "--distance 6", "solvable\t6"),
        ("--size 7x4 --puzzle shift --metric multi --goal rows", "--distance 3", "solvable\t3"),
        ("--size 6x6 --goal fringe", "--distance 20", "solvable\t20"),
        ("--size 5x3 --goal rows", "--distance 35", "solvable\t35"),
        ("--puzzle shift", "--distance 5", "solvable\t5"),
        ("--puzzle shift", "--unsolvable", "unsolvable\t"),
        ("--puzzle shift --goal RRRGGGBBB", "--distance 3", "solvable\t3"),
    ];
    for (shared, flags, record) in cases {
        let boards = sandbox.run(&format!("sample -n 100 --seed 3 {shared} {flags}")).ok();
        assert_eq!(boards.lines().collect::<HashSet<_>>().len(), 100);
        assert_eq!(
            sandbox.feed(&format!("batch --fields status,distance {shared}"), boards).out,
            format!("{record}\n").repeat(100),
            "{shared} {flags}"
        );
    }
    let distances =
        sandbox.feed("batch --fields distance", sandbox.run("sample -n 200 --distance 9..11 --seed 1").ok()).ok();
    assert_eq!(distances.lines().collect::<HashSet<_>>(), ["9", "10", "11"].into());
}

#[test]
fn all_lists_every_board_at_a_distance() {
    assert_eq!(
        Sandbox::new().run("sample --distance 31 --all").ok().lines().collect::<HashSet<_>>(),
        ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].into()
    );
    assert_eq!(Sandbox::new().run("sample --size 4x4 --distance 3 --all").ok().lines().count(), 10);
}

#[test]
fn too_much_is_refused_with_the_number_that_exist() {
    let sandbox = Sandbox::new();
    for (flags, message) in [
        ("-n 222 --distance 30", "is 221"),
        ("-n 13 --size 2x2", "is 12"),
        ("--distance 32", "is 0"),
        ("-n 5 --size 4x4 --distance 2", "is 4"),
        ("--size 4x4 --distance 79", "out of reach"),
        ("--puzzle shift --distance 9", "out of reach"),
        ("--size 5x5 --distance 61", "beyond the limit of 60 moves"),
        ("--size 5x5 --distance 30 --max-distance 29", "beyond the limit of 29 moves"),
        ("--size 4x4 --puzzle shift --distance 19", "out of reach"),
        ("--size 6x6 --puzzle shift --distance 40", "beyond the default search"),
        ("--distance 9..3", "empty"),
    ] {
        assert_eq!(sandbox.run(&format!("sample {flags}")).says(message).exits(2), "");
    }
    sandbox.run("sample --puzzle shift --goal RRRGGGBBB --distance 1 -n 7").says("is 6").exits(2);
}

#[test]
fn a_seed_that_was_chosen_is_shown() {
    let run = Sandbox::new().run("sample -n 3");
    let seed = run.err.split_whitespace().last().unwrap();
    assert_eq!(Sandbox::new().run(&format!("sample -n 3 --seed {seed}")).ok(), run.out);
}

/// Each way of drawing at a distance: from a table, a census, a list of near boards, and by solving.
#[test]
fn each_draws_as_many_at_each_distance_and_repeats_lets_it_draw_any_number() {
    let sandbox = Sandbox::new();
    for (rules, size, nearest, farthest) in [
        ("", "3x3", 0, 31),
        ("--metric multi", "3x2", 1, 20),
        ("", "4x4", 1, 18),
        ("", "6x5", 9, 12),
        ("--puzzle shift", "3x3", 1, 3),
    ] {
        let draw = |options: &str| sandbox.run(&format!("sample {rules} --size {size} --seed 1 --each {options}"));
        // Where all the boards are counted, a range stops by itself.
        let end = if farthest >= 20 { String::new() } else { farthest.to_string() };
        let boards = draw(&format!("-n 5 --repeats --distance {nearest}..{end}")).ok();
        let expected: String = (nearest..=farthest).map(|distance| format!("{distance}\n").repeat(5)).collect();
        assert_eq!(sandbox.feed(&format!("batch {rules} --fields distance"), &boards).ok(), expected, "{size}");
        assert!(boards.ends_with(&draw(&format!("-n 5 --repeats --distance {farthest} --threads 1")).ok()));

        let different = draw(&format!("-n 2 --distance {}..{}", nearest.max(1), farthest - 1)).ok();
        assert_eq!(HashSet::<&str>::from_iter(different.lines()).len(), 2 * (farthest - nearest.max(1)));
    }
}

#[test]
fn a_draw_at_each_distance_that_cannot_be_met_prints_nothing() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("-n 3 --distance 29..31", "at distance 31 is 2; allow repeats"),
        ("-n 3 --distance 1..9 --size 4x4", "at distance 1 is 2"),
        ("--repeats --distance 32..40", "at distance 32 is 0\n"),
        ("--repeats --distance 71.. --size 4x4", "out of reach"),
        ("--repeats --all --distance 3", "--all"),
        ("", "--distance"),
    ] {
        assert_eq!(sandbox.run(&format!("sample --seed 1 --each {options}")).says(cause).exits(2), "");
    }
}

#[test]
fn repeated_draws_are_uniform_and_the_library_gives_the_commands_boards() {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    options.each = true;
    options.repeats = true;
    let boards = Solver::new(options).sample(Size::THREE_BY_THREE, 4..=5, 4096, 7).unwrap();
    let printed = Sandbox::new().run("sample -n 4096 --distance 4..5 --each --repeats --seed 7").ok();
    assert!(printed.lines().eq(boards.iter().map(ToString::to_string)));
    let mut times = HashMap::new();
    boards[..4096].iter().for_each(|board| *times.entry(board).or_insert(0.0) += 1.0);
    // 16 boards, and chi-squared's bounds at one in a thousand.
    let chi_squared: f64 = times.values().map(|times| (times - 256.0) * (times - 256.0) / 256.0).sum();
    assert!(times.len() == 16 && (3.4..37.7).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn at_most_gives_all_that_there_are() {
    let sandbox = Sandbox::new();
    for rules in ["", "--size 4x4", "--size 6x6", "--size 5x5 --metric multi", "--size 2x3 --puzzle shift"] {
        let stats = sandbox.run(&format!("stats --json --max-distance 4 {rules}")).ok();
        let counts: Vec<usize> =
            serde_json::from_str(&stats[stats.find('[').unwrap()..=stats.find(']').unwrap()]).unwrap();
        let boards = sandbox.run(&format!("sample -n 9 --distance 0..4 --each --at-most --seed 1 {rules}")).ok();
        let expected: String =
            (0..=4).map(|distance| format!("{distance}\n").repeat(counts[distance].min(9))).collect();
        assert_eq!(sandbox.feed(&format!("batch --fields distance {rules}"), &boards).ok(), expected, "{rules}");
        assert_eq!(HashSet::<&str>::from_iter(boards.lines()).len(), boards.lines().count());
    }
    // These distances share one stream of boards.
    let each = |range: &str| sandbox.run(&format!("sample -n 2 --size 4x4 --each --seed 1 --distance {range}")).ok();
    assert_eq!(each("46..48"), each("46") + &each("47") + &each("48"));
    // This is too far to be listed for a draw of a few.
    let boards = sandbox.run("sample -n 500000 --size 4x4 --distance 17 --at-most --seed 1").ok();
    assert_eq!(HashSet::<&str>::from_iter(boards.lines()).len(), 231_844);
    assert_eq!(sandbox.run("sample -n 3 --distance 32 --at-most --seed 1").ok(), "");
}

/// The counts are those of sequence A089473 of the OEIS.
#[test]
fn near_boards_are_counted_at_any_size_that_fits() {
    let sandbox = Sandbox::new();
    let counts = "[1,2,4,10,24,54,107,212,446,946,1948,3938,7808,15544,30821,60842,119000,231844,447342]";
    assert!(
        sandbox.run("stats --size 4x4 --max-distance 18 --json").ok().starts_with(&format!("{{\"counts\":{counts},"))
    );
    assert!(sandbox.run("stats --size 16x16 --puzzle shift --max-distance 1").ok().contains("65 boards up to 1 move"));
    assert_eq!(sandbox.run("stats --max-distance 40").ok(), sandbox.run("stats").ok());
    sandbox.run("stats --size 5x5 --max-distance 40").says("of memory").exits(3);
    sandbox.run("stats --size 4x4").says("maximum distance").exits(2);
}

/// A biased draw of such boards gave 45.6. Uniform ones have a mean of 42.4 and a standard deviation of about 3.
#[test]
fn far_boards_are_no_farther_by_manhattan_distance_than_they_should_be() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("sample --size 4x4 --distance 60.. -n 30 --seed 1");
    assert!(!run.err.contains("uniform"), "{}", run.err);
    let estimates = sandbox.feed("batch --max-distance 0 --fields manhattan", run.out).out;
    let mean = estimates.lines().map(|line| line.parse::<f64>().unwrap()).sum::<f64>() / 30.0;
    assert!((41.0..44.8).contains(&mean), "{mean}");
    sandbox.run("sample --size 5x4 --distance 55 --seed 1").says("not drawn uniformly").exits(0);
}

/// On the way, the router's own search finds a shorter stretch, with too few nodes left to put it in move order.
#[test]
fn a_draw_with_no_time_limit_does_not_time_out() {
    let boards = Sandbox::bare().run("sample --size 8x2 --distance 60..70 -n 30 --seed 1").ok();
    assert_eq!(boards.lines().count(), 30);
}
