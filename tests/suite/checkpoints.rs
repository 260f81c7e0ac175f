//! `--checkpoint`: a run that is killed goes on, and gives the bytes of one that never was.

use std::{fs, process::Child, thread, time::Duration};

use crate::sandbox::Sandbox;

/// It is 68 moves away. With no table for its size, that takes seconds of one core.
const LONG: &str = "2 9 15 4 5 11/1 0 8 16 12 10/13 3 21 14 6 17/20 19 28 29 22 18/7 25 32 26 24 23/31 33 34 27 35 30";

fn lines(sandbox: &Sandbox) -> usize {
    fs::read(sandbox.path("kept")).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

/// Gives the process once it has added this many lines to the file, or `None` if it has ended first.
fn run_until(sandbox: &Sandbox, command: &str, more_lines: usize) -> Option<Child> {
    let wanted = lines(sandbox).max(1) + more_lines;
    let mut child = sandbox.start(&format!("{command} --checkpoint kept"));
    while lines(sandbox) < wanted {
        if child.try_wait().unwrap().is_some() {
            return None;
        }
        thread::sleep(Duration::from_millis(1));
    }
    Some(child)
}

fn kill_after(sandbox: &Sandbox, command: &str, more_lines: usize) {
    let mut child = run_until(sandbox, command, more_lines).expect("it has not ended yet");
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
}

fn first_bound(err: &str) -> u32 {
    err.split_once("bound ").unwrap().1[..2].parse().unwrap()
}

/// The searches that `--verbose` tells of.
fn searches(err: &str) -> usize {
    err.matches("searching ").count() - err.matches("searching on small tables").count()
}

#[test]
fn a_batch_that_is_killed_again_and_again_gives_the_same_bytes_and_searches_only_what_is_left() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", sandbox.run("sample --size 4x4 -n 200 --distance 40..44 --seed 1").ok());
    let command = "batch boards.txt --fields status,distance,moves,next,count -o out.tsv";
    sandbox.run(command).ok();
    let expected = fs::read(sandbox.path("out.tsv")).unwrap();
    fs::remove_file(sandbox.path("out.tsv")).unwrap();
    for _ in 0..4 {
        kill_after(&sandbox, command, 15);
        assert!(!sandbox.path("out.tsv").exists());
    }
    let last = sandbox.run(&format!("{command} --checkpoint kept --verbose"));
    assert!(searches(&last.err) <= 140 && last.code == 0, "{last:?}");
    assert!(fs::read(sandbox.path("out.tsv")).unwrap() == expected);
}

#[test]
fn one_long_search_that_is_killed_again_and_again_gives_the_same_bytes_from_where_it_stood() {
    let sandbox = Sandbox::new();
    let command = format!("solve --threads 1 --max-distance none --fields distance,moves,next {LONG}");
    let whole = sandbox.run(&format!("{command} --verbose"));
    for _ in 0..3 {
        kill_after(&sandbox, &command, 1);
    }
    let last = sandbox.run(&format!("{command} --checkpoint kept --verbose"));
    assert!(first_bound(&last.err) >= first_bound(&whole.err) + 8, "{last:?}");
    assert_eq!(last.ok(), whole.ok());
}

#[test]
fn a_file_that_another_run_is_using_is_refused() {
    let sandbox = Sandbox::new();
    let mut child = run_until(&sandbox, "batch", 0).unwrap();
    assert_eq!(sandbox.run("solve --checkpoint kept 123456708").says("another run is using").exits(3), "");
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox.run("solve --checkpoint kept 123456708").ok();
}

#[test]
fn damage_costs_only_the_entries_that_it_touches() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("sample --size 4x4 -n 30 --distance 50 --seed 1").ok();
    let run = || sandbox.feed("batch --checkpoint kept --verbose", &boards);
    let expected = run().ok();
    let sound = fs::read(sandbox.path("kept")).unwrap();
    // A board that takes only microseconds gets no entry.
    let not_kept = 31 - lines(&sandbox);
    assert!(not_kept < 10);
    assert_eq!(searches(&run().err), not_kept);
    for place in (0..sound.len()).step_by(sound.len() / 23) {
        let mut damaged = sound.clone();
        damaged[place] ^= 1;
        let entries_cut = sound[place..].iter().filter(|&&byte| byte == b'\n').count();
        for (bytes, most_lost) in [(&damaged[..], 2), (&sound[..place], entries_cut)] {
            sandbox.write("kept", bytes);
            let again = run();
            assert!(searches(&again.err) <= not_kept + most_lost && again.ok() == expected, "{place}");
        }
    }
    sandbox.write("kept", String::from_utf8(sound).unwrap().replace('\n', "\r\n"));
    assert_eq!(searches(&run().err), not_kept);
}

#[test]
fn one_file_serves_any_boards_rules_and_fields() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("sample --size 4x4 -n 4 --distance 46 --seed 1").ok()
        + &sandbox.run("sample --size 6x6 --seed 1").ok();
    let options = [
        "",
        "--order udlr",
        "--goal snail --max-distance 30",
        "--goal rows",
        "--metric multi",
        "--max-distance 45",
        "--fields distance,next,count",
        "--fields lower,upper,route --effort quick",
        "--fields lower,upper,route",
    ];
    let outputs = |flag: &str| options.map(|options| sandbox.feed(&format!("batch {options} {flag}"), &boards).out);
    let expected = outputs("");
    assert_eq!(outputs("--checkpoint kept"), expected);
    assert!(lines(&sandbox) > 20);
    assert_eq!(outputs("--checkpoint kept"), expected);
}

#[test]
fn a_file_that_is_no_checkpoint_of_this_format_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    for (text, cause) in [("123456708\n", "is no checkpoint"), ("86ed0e70 tilebase checkpoint 2\n", "newer format")] {
        sandbox.write("kept", text).run("solve --checkpoint kept 123456708").says(cause).exits(2);
        assert_eq!(fs::read_to_string(sandbox.path("kept")).unwrap(), text);
    }
}

/// This is a promise: if the test fails, the code is wrong, not the file. It has boards that were solved and not, and the progress of
/// the long search in the middle of a pass.
#[test]
fn format_1_is_still_read() {
    let sandbox = Sandbox::new();
    sandbox.write("kept", include_str!("../fixtures/checkpoint-1.txt"));
    let boards = include_str!("../fixtures/checkpoint-1-boards.txt");
    let command = "batch --effort quick --fields status,distance,moves,next,count,lower,route";
    let recalled = sandbox.feed(&format!("{command} --checkpoint kept --verbose"), boards);
    assert_eq!((searches(&recalled.err), recalled.out), (0, sandbox.feed(command, boards).out));
    let resumed =
        sandbox.run(&format!("solve --max-distance none --fields distance --checkpoint kept --verbose {LONG}"));
    assert_eq!((first_bound(&resumed.err), resumed.ok()), (66, "68\n".into()));
}
