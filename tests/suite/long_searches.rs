//! Searches that are long enough to ask the router, to be watched, and to be interrupted.

use std::{
    io::{BufRead, BufReader, Read},
    os::unix::process::ExitStatusExt,
    process::{Child, ChildStderr},
};

use crate::{
    plain,
    sandbox::{BINARY, Run, Sandbox},
};

/// Number 88 of R. E. Korf (1985), which takes 65 moves.
const LONG: &str = "--goal first 15 2 12 11 14 13 9 5 1 3 8 7 0 10 6 4";
/// A random 6×6 board, whose search never ends.
const ENDLESS: &str =
    "9 34 15 1 25 7/6 32 23 2 18 16/35 0 26 31 20 28/24 19 14 3 17 8/5 21 12 11 29 22/4 33 30 27 10 13";

/// The bound and the positions of each pass in search of the distance.
fn passes(log: &str) -> Vec<(u32, u64)> {
    let pass = |line: &str| {
        let (bound, rest) = line.strip_prefix("tilebase:   bound ")?.split_once(": ")?;
        Some((bound.parse().ok()?, rest.split(' ').next()?.parse().ok()?))
    };
    log.lines().filter_map(pass).collect()
}

fn last_bound(log: &str) -> u32 {
    passes(log).last().unwrap().0
}

#[test]
fn a_route_spares_the_last_pass_wherever_any_shortest_solution_will_do() {
    let sandbox = Sandbox::new();
    let ask = |options: &str| sandbox.run(&format!("solve --verbose {options} {LONG}"));
    for (fields, answer) in [("distance", "65\n"), ("distance,lower", "65\t65\n")] {
        let run = ask(&format!("--fields {fields}")).says("a route takes 65 moves");
        assert_eq!((last_bound(&run.err), &*run.ok()), (63, answer));
    }

    let any = ask("--order any --fields moves");
    let board = plain::cells(LONG.strip_prefix("--goal first ").unwrap());
    assert_eq!((last_bound(&any.err), any.out.trim().len()), (63, 65));
    assert_eq!(plain::replay(&board, 4, any.out.trim()), Some((0..16).collect()));

    let first = ask("--fields moves");
    assert_eq!(last_bound(&first.err), 65);
    let checked = sandbox.run(&format!("check --order any --fields moves --goal first '{}' u", plain::text(&board, 4)));
    assert_eq!(checked.exits(1), first.out);
}

#[test]
fn a_long_search_starts_from_the_better_end_and_gives_the_same_answers() {
    let board = "1 2 4 8 3 6/7 14 10 0 5 18/13 9 15 16 17 11/19 20 21 23 24 12/25 26 27 28 35 22/31 32 33 34 30 29";
    let sandbox = Sandbox::new();
    let ask = |options: &str| sandbox.run(&format!("solve --verbose --fields distance,moves,next,count {options}"));
    // With its work limited, as by default, a search keeps to the board's end.
    let from_board = ask(&format!("'{board}'"));
    let from_goal = ask(&format!("--max-distance 60 '{board}'")).says("bound 41 for `moves`");
    let last_pass = |run: &Run| run.err.lines().find(|line| line.contains("bound 42: ")).unwrap().to_string();
    assert!(last_pass(&from_goal).contains("from the goal") && !from_board.err.contains("from the goal"));
    assert_eq!(from_goal.out, from_board.out);

    // With its ends swapped, the same tree is the smaller.
    let swapped = ask(&format!("--max-distance 60 --goal '{board}' '{}'", plain::text(&plain::blank_last(36), 6)));
    assert!(!last_pass(&swapped).contains("from the goal"));
    assert!(swapped.out.split('\t').step_by(3).eq(from_board.out.split('\t').step_by(3)), "distance and count");
}

#[test]
fn any_is_the_default_order_where_one_is_needed() {
    let sandbox = Sandbox::new();
    for command in ["solve --fields next 234150768", "solve --all 234150768", "batch --fields next"] {
        let ask = |order| sandbox.feed(&format!("{command} --order {order}"), "234150768\n").ok();
        assert_eq!(ask("any"), ask("rldu"));
        assert_ne!(ask("any"), ask("udlr"));
    }
}

#[test]
fn verbose_names_the_tables_and_each_pass_and_changes_no_answer() {
    let sandbox = Sandbox::new();
    let command = "solve --fields moves,next,count 5 1 9 3/14 0 12 7/2 6 15 4/13 11 10 8";
    let quiet = sandbox.run(command);
    let verbose =
        sandbox.run(&format!("{command} --verbose")).says("4x4-blank0-small.tbl").says("bound 38 for `count`");
    assert_eq!((&*quiet.err, &quiet.out), ("", &verbose.out));
    let passes = passes(&verbose.err);
    assert!(passes.len() > 1 && passes.windows(2).all(|pair| pair[1].0 == pair[0].0 + 2), "{passes:?}");
    assert!(passes[0].1 > 0 && last_bound(&verbose.err) == 38);
    sandbox.run("solve --verbose --no-tables 123456708").says("table in memory").ok();
    sandbox.run("solve --verbose --metric multi 5 1 2 3/0 6 7 4/9 10 11 8/13 14 15 12").says("bound 3: ").ok();
}

/// Starts the endless search, and sends it a signal once it has a route. `disposition` is an option of `env`,
/// which keeps this from depending on how the tests were started.
fn interrupted(sandbox: &Sandbox, disposition: &str, signal: i32) -> (Child, BufReader<ChildStderr>) {
    let arguments = [disposition, BINARY, "solve", "--verbose", "--max-distance", "none", ENDLESS];
    let mut child = sandbox.program("env").args(arguments).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap());
    log.by_ref().lines().map(Result::unwrap).find(|line| line.contains("a route takes")).unwrap();
    sandbox.shell(&format!("kill -{signal} {}", child.id())).ok();
    (child, log)
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_search_says_its_bounds_and_dies_by_the_signal() {
    for signal in [2, 15] {
        let (mut child, log) = interrupted(&Sandbox::new(), "--default-signal=INT,TERM", signal);
        let last = log.lines().map(Result::unwrap).last().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        let bounds = last.strip_prefix(&format!("tilebase: interrupted: {ENDLESS} takes ")).expect(&last);
        let (lower, upper) = bounds.strip_suffix(" moves").unwrap().split_once(" to ").unwrap();
        let [lower, upper] = [lower, upper].map(|bound| bound.parse::<u32>().unwrap());
        assert!(100 < lower && lower < upper && upper < 250, "{last}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_background_job_goes_on_ignoring_the_signal() {
    let (mut child, log) = interrupted(&Sandbox::new(), "--ignore-signal=INT", 2);
    let later_passes = log.lines().map(Result::unwrap).filter(|line| line.contains("bound")).take(1).count();
    child.kill().unwrap();
    assert_eq!((later_passes, child.wait().unwrap().signal()), (1, Some(9)));
}

#[test]
fn a_batch_of_hard_boards_soon_starts_each_on_the_table_and_goes_back_for_easy_ones() {
    let sandbox = Sandbox::new();
    let hard = sandbox.run("sample --size 4x4 -n 8 --seed 1").ok();
    let easy = sandbox.run("sample --size 4x4 -n 100 --distance 12 --seed 1").ok();
    let run = sandbox.feed("batch --threads 1 --verbose --fields distance", hard + &easy);
    let searches: Vec<_> = run.err.split("searching ").skip(1).filter(|search| search.contains("bound")).collect();
    let starts_on_table: Vec<_> = searches.iter().map(|search| !search.contains("without tables")).collect();
    assert_eq!([0, 7, 107].map(|board| starts_on_table[board]), [false, true, false]);
    assert!(searches[7].contains("best first"), "{}", searches[7]);
}
