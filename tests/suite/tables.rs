//! Building, storing and finding tables, in folders that help and in folders that do not.

use std::{
    fs,
    io::Write,
    os::unix::fs::PermissionsExt,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use sha2::{Digest, Sha256};

use crate::sandbox::{BINARY, LOCKED, NINETEEN, Run, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const EIGHT: &str = "3x3-blank0-complete.tbl";
const FAR_FIFTEEN: &str = "13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2";
const FAR_ELEVEN: &str = "0 3 2 1/8 7 6 5/4 11 10 9";
pub const FIFTEEN: &str = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12";

/// Requires every stored table to be the one that `tables/SHA256SUMS` names.
#[track_caller]
pub fn assert_standard(sandbox: &Sandbox) {
    let sums = fs::read_to_string(Path::new(ROOT).join("tables/SHA256SUMS")).unwrap();
    assert!(!sandbox.stored().is_empty());
    for name in sandbox.stored() {
        let line = format!("{:x}  {name}", Sha256::digest(fs::read(sandbox.tables.join(&name)).unwrap()));
        assert!(sums.lines().any(|standard| standard == line), "{line}");
    }
}

#[test]
fn the_script_builds_tables_that_answer_from_a_read_only_folder() {
    let sandbox = Sandbox::bare();
    let script = sandbox
        .program(Path::new(ROOT).join("build-tables.sh"))
        .env("TILEBASE_BIN", BINARY)
        .env_remove("TILEBASE_TABLES")
        .args(["--tables", "tables"])
        .spawn();
    Run::of(script.unwrap(), b"").says("export TILEBASE_TABLES=/").ok();
    assert_eq!(sandbox.stored(), [EIGHT, "shift.tbl"]);

    // Root writes anywhere, so the proof that nothing was rebuilt is that the files are the same files.
    let state = || sandbox.shell("ls -lid tables/*; ls -A tables; find tables -newer stamp").ok();
    fs::set_permissions(&sandbox.tables, fs::Permissions::from_mode(0o555)).unwrap();
    sandbox.write("stamp", "");
    let (before, run) = (state(), sandbox.feed("batch", format!("234150768\n{LOCKED}\n")));
    assert_eq!((run.out, run.err, state()), (format!("{NINETEEN}solvable\t2\tL3 D1\n"), String::new(), before));
    fs::set_permissions(&sandbox.tables, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn tables_are_the_same_bytes_on_any_threads_and_kernel_and_every_entry_is_proved() {
    for (sandbox, threads) in [(Sandbox::bare(), 1), (Sandbox::bare(), 3), (Sandbox::bare().portable(), 2)] {
        sandbox.run(&format!("build 2x2 3x2 4x2 3x3 5x2 shift --threads {threads}")).ok();
        // These are far enough to be worth their small tables.
        sandbox.feed(&format!("batch --threads {threads}"), format!("{FAR_FIFTEEN}\n{FAR_ELEVEN}\n")).ok();
        assert_standard(&sandbox);
        if threads == 3 {
            assert_eq!(sandbox.run("tables verify --deep").ok().matches("every entry proved").count(), 8);
        }
    }
}

/// Written by format version 1. They must open, whole, in every later release.
#[test]
fn released_tables_keep_opening() {
    let sandbox = Sandbox::bare();
    let fixtures = Path::new(ROOT).join("tests/fixtures/format-1");
    sandbox.shell(&format!("cp -r '{}' tables", fixtures.display())).ok();
    let run = sandbox.feed("batch", "4 1 2/5 0 3\n1 2 3/4 5 6/0 7 8/10 11 9\n");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("solvable\t5\tlurrd\nsolvable\t3\trrd\n", ""));
    assert_eq!(sandbox.run("tables verify --deep").ok().matches("every entry proved").count(), 2);
    sandbox.shell(&format!("diff -r '{}' tables", fixtures.display())).ok();
}

#[test]
fn build_list_and_remove_do_what_they_say() {
    let sandbox = Sandbox::bare();
    sandbox.run("build 4x4 --dry-run").says("196 MB of disk and 1.64 GB of memory").ok();
    let for_any_goal = sandbox.run("build 5x5 --goal snail --dry-run").says("library needs 544 MB of disk").ok();
    assert!(["blank12-large", "blank0-large", "5x5-library"].iter().all(|name| for_any_goal.contains(name)));
    sandbox.run("solve --no-tables 234150768").ok();
    sandbox.run(&format!("solve --no-tables '{LOCKED}'")).ok();
    assert!(!sandbox.tables.exists());
    sandbox.run("build 3x2 3x3").says("built").ok();
    sandbox.run("build 2x3 --goal first").says("already built").ok();
    sandbox.run("build 3x3 --goal snail").ok();
    assert!(!sandbox.run("build 3x3 --force").ok().contains("already"));
    sandbox.run("tables list").says("3x3-blank4-complete.tbl").says("287 kB").ok();
    fs::write(sandbox.tables.join("notes.txt"), "mine").unwrap();
    sandbox.run("tables remove 3x3").ok();
    assert_eq!(sandbox.stored(), ["2x3-blank0-complete.tbl", "notes.txt"]);
    for refused in
        ["tables remove notes.txt", "tables remove ../tables", "build 6x6", "build oops", "build --no-tables"]
    {
        sandbox.run(refused).exits(2);
    }
}

#[test]
fn eight_first_queries_at_once_all_succeed() {
    let sandbox = Sandbox::bare();
    sandbox.write("0", format!("{LOCKED}\n").repeat(20)).write("1", "123456078\n".repeat(20));
    let children: Vec<_> = (0..8).map(|i| sandbox.start(&format!("batch --fields distance {}", i % 2))).collect();
    for child in children {
        let run = Run::of(child, b"");
        assert_eq!((run.out, run.err), ("2\n".repeat(20), String::new()));
    }
    assert_eq!(sandbox.stored(), [EIGHT, "shift.tbl"]);
    assert_standard(&sandbox);
}

#[test]
fn a_build_killed_at_any_moment_leaves_the_old_table_and_no_lasting_litter() {
    let sandbox = Sandbox::bare();
    sandbox.run("build 5x2 shift").ok();
    fs::write(sandbox.tables.join(".tilebase-Dead00.partial"), "left by a writer on a system without unnamed files")
        .unwrap();
    let started = Instant::now();
    sandbox.run("build 5x2 shift --force").ok();
    let whole_build = started.elapsed();
    let mut killed_while_running = 0;
    for thirtieths in 0..30 {
        let mut child = sandbox.start("build 5x2 shift --force");
        thread::sleep(whole_build * thirtieths / 30);
        child.kill().unwrap();
        let has_finished = child.wait().unwrap().success();
        killed_while_running += u32::from(thirtieths > 0 && !has_finished);
        assert_eq!(sandbox.run("tables verify").ok().matches("sound").count(), 2);
    }
    assert!(killed_while_running > 0);
    assert_eq!(sandbox.stored(), ["2x5-blank0-complete.tbl", "shift.tbl"]);
}

#[test]
fn a_batch_reads_on_while_its_table_is_rebuilt_or_removed() {
    let (sandbox, boards) = (Sandbox::bare(), Sandbox::new().run("sample --size 5x2 -n 300 --seed 1").ok());
    let expected = sandbox.feed("batch", &boards).ok();
    let mut child = sandbox.start("batch");
    for (third, change) in
        boards.as_bytes().chunks(boards.len() / 3).zip(["build 5x2 --force", "tables remove 5x2", "build 5x2"])
    {
        child.stdin.as_mut().unwrap().write_all(third).unwrap();
        sandbox.run(change).ok();
    }
    assert_eq!(Run::of(child, b"").ok(), expected);
}

#[test]
fn without_a_place_to_write_queries_work_in_memory_and_say_so_once() {
    let sandbox = Sandbox::bare();
    sandbox.write("in.txt", format!("234150768\n{LOCKED}\n")).write("file", "");
    for script in [
        "tilebase batch in.txt --tables file/tables",
        "ulimit -f 8; tilebase batch in.txt",
        "unset TILEBASE_TABLES XDG_CACHE_HOME; HOME=$PWD/file tilebase batch in.txt",
    ] {
        let run = sandbox.shell(script);
        assert_eq!(run.err.matches("keeping tables in memory").count(), 1, "{script}: {}", run.err);
        assert_eq!(run.ok(), format!("{NINETEEN}solvable\t2\tL3 D1\n"));
    }
    assert_eq!(sandbox.stored(), [""; 0]);
    sandbox.run("build --tables file/tables").says("cannot create").exits(3);
    sandbox
        .shell("unset TILEBASE_TABLES XDG_CACHE_HOME; HOME=$PWD tilebase build 2x2")
        .says(".cache/tilebase/2x2")
        .ok();
}

#[test]
fn a_build_without_the_room_refuses_at_once() {
    let sandbox = Sandbox::bare();
    sandbox.shell("ulimit -f 1000; tilebase build 4x3").says("needs 360 MB of disk, and only 1 MB").exits(3);
    if cfg!(target_os = "linux") {
        sandbox
            .shell("ulimit -v 1000000; tilebase build 4x4 --threads 2")
            .says("needs 1.64 GB of memory, and only 1.02 GB")
            .exits(3);
    }
    assert_eq!(sandbox.stored(), [""; 0]);
}

#[test]
fn a_slow_search_mentions_the_build_once() {
    let hardest = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\n";
    let sandbox = Sandbox::new();
    let mut child = sandbox.start("batch");
    child.stdin.as_mut().unwrap().write_all(hardest.repeat(9).as_bytes()).unwrap();
    let mut stderr = std::io::BufReader::new(child.stderr.take().unwrap());
    let mut said = String::new();
    std::io::BufRead::read_line(&mut stderr, &mut said).unwrap();
    thread::sleep(Duration::from_millis(300));
    child.kill().unwrap();
    child.wait().unwrap();
    std::io::Read::read_to_string(&mut stderr, &mut said).unwrap();
    assert_eq!(said.matches("run `tilebase build 4x4`").count(), 1, "{said}");
}

#[test]
fn a_draft_that_a_writer_holds_is_not_taken_for_litter() {
    let sandbox = Sandbox::bare();
    fs::create_dir(&sandbox.tables).unwrap();
    let mut draft = fs::File::create(sandbox.tables.join(".tilebase-Live00.partial")).unwrap();
    draft.write_all(b"so far").and_then(|()| draft.lock()).unwrap();
    sandbox.run("tables list").ok();
    assert_eq!(sandbox.stored().len(), 1);
    // A shared lock is another sweeper's. NFS gives no other kind on a file that is open for reading.
    draft.unlock().and_then(|()| draft.lock_shared()).unwrap();
    sandbox.run("tables list").ok();
    assert_eq!(sandbox.stored(), [""; 0]);
}

/// The library is too large to make here, and is never opened, so an empty file stands in for it.
#[test]
#[cfg(target_os = "linux")]
fn an_optional_table_that_there_is_no_room_for_is_left_out() {
    let sandbox = Sandbox::bare();
    // Number 38 of R. E. Korf and A. Felner (2002), whose distance is 96.
    let board = "10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16";
    let solve = format!("tilebase solve --threads 1 --goal first --max-distance 92 --fields status {board}");
    assert_eq!(sandbox.shell(&format!("mkdir tables; touch tables/5x5-library.tbl; {solve}")).says("library").code, 3);
    let limited = sandbox.shell(&format!("ulimit -v 600000; {solve}"));
    assert_eq!(limited.says("no room for the 5x5 pattern library").exits(2), "unsupported\n");
}
