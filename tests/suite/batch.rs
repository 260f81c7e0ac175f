//! A batch as a stream: order, timing, limits, and what happens when the machine refuses.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{
    plain,
    sandbox::{LOCKED, NINETEEN, Random, Run, Sandbox, assert_same_lines},
};

/// Writes each question, and requires its answer while the input is still open.
fn converse(arguments: &str, exchanges: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    let mut child = sandbox.start(arguments);
    let (mut stdin, stdout, (sender, lines)) =
        (child.stdin.take().unwrap(), child.stdout.take().unwrap(), mpsc::channel());
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
    for (question, answer) in exchanges {
        stdin.write_all(question.as_bytes()).unwrap();
        answer.lines().for_each(|line| {
            assert_eq!(lines.recv_timeout(Duration::from_secs(60)).as_deref(), Ok(line), "{question}")
        });
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_program_can_write_one_board_and_wait() {
    let hardest = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";
    let exchanges = [
        ("234150768\n", "19"),
        ("2 3 4\n1 5 0\n7 6 8\n", "19"),
        ("4 1 2\n5 0 3\n\n", "5"),
        ("1 2 3 4 4 6 7 8 0\n", "\n"),
        ("412503\n", "\n"),
        ("1 2 3\n4 5 6\n7 8 8\n", "\n"),
        (&format!("{LOCKED}\r\n"), "2"),
        // An answer does not wait for a slow board after it.
        (&format!("123456708\n{hardest}\n"), "1"),
    ];
    converse("batch --fields distance", &exchanges);
    converse(
        "batch --fields distance",
        &[("id,board\n1,234150768\n", "id,board,distance\n1,234150768,19"), ("2,\"123456708\"\n", "2,\"123456708\",1")],
    );
    converse("batch --fields distance --to text", &[("{\"board\":\"234150768\"}\n", "19")]);
    for flags in ["", "--from jsonl"] {
        converse(
            &format!("batch --strict --to text --fields status {flags}"),
            &[("{\n", "invalid"), ("[\n", "invalid")],
        );
    }
    let exchanges = [("{\"id\":1}\n", "invalid"), ("oops\n", "invalid"), ("{\"state\":\"123456708\"}\n", "solvable")];
    converse("batch --strict --to text --fields status --answers reply", &exchanges);
    converse("judge poj1077", &[("1 2 3 4 5 6 7 x 8\n", "r")]);
}

/// Stretches of one form each, with slips, grids and other puzzles among them.
fn medley(lines: usize) -> String {
    let (mut random, mut text, mut form) = (Random(7), String::new(), 0);
    for _ in 0..lines {
        let (board, odd) = (plain::text(&random.board(9), 3), random.below(400));
        form = if odd == 0 { random.below(7) } else { form };
        text += &match (odd, form) {
            (1, _) => board.replacen('3', "4", 1),
            (2, _) => board.replacen('5', "9", 1),
            (3, _) => board.replace('/', "\n"),
            (4, _) => format!("\n# {board}\n{LOCKED}"),
            (5, _) => plain::text(&random.board(12), 4),
            (6, _) => board.replace('0', "x").replace('7', "0"),
            (_, 0) => board.replace('/', " "),
            (_, 1) => board.replace([' ', '/'], ""),
            (_, 2) => board.replace('0', "x") + "\r",
            (_, 3) => format!("[[{}]]", board.replace(' ', ", ").replace('/', "], [")),
            (_, 4) => format!("3x3:{}", board.replace([' ', '/'], ",").replace('0', "9")),
            (_, 5) => board.replace('/', "\n"),
            _ => board,
        };
        text.push('\n');
    }
    text
}

#[test]
fn blocks_threads_and_the_fast_path_change_nothing() {
    let (sandbox, input) = (Sandbox::new(), medley(60_000));
    sandbox.write("in.txt", &input);
    for flags in ["", "--goal snail --order udlr --notation tile --spell upper", "--to jsonl", "--to csv"] {
        // Asking for the line keeps every record on the general path.
        let general = sandbox.feed(&format!("batch --threads 1 --fields line,status,distance,moves {flags}"), &input);
        let without_line = |line: &str| {
            line.starts_with('{')
                .then_some("{")
                .into_iter()
                .chain([line.split_once([',', '\t']).unwrap().1, "\n"])
                .collect::<String>()
        };
        let expected: String = general.out.lines().map(without_line).collect();
        let run = sandbox.run(&format!("batch in.txt --threads 4 {flags}"));
        assert_eq!(run.err.replace("in.txt", "<stdin>"), general.err);
        assert_same_lines(&run.exits(2), &expected);
        assert_same_lines(&Sandbox::new().portable().feed(&format!("batch {flags}"), &input).out, &expected);
    }
}

#[test]
fn the_fast_path_takes_no_line_that_the_reader_refuses() {
    let input = "1 2 3(4 5 6(7 x 8\n".repeat(9000) + &"1 2 3(4 5 x(7 8 6\n".repeat(9000);
    assert!(
        Sandbox::new().feed("batch --fields status", input).out
            == "solvable\n".repeat(9000) + &"invalid\n".repeat(9000)
    );
}

#[test]
fn output_goes_through_links_and_descriptors() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "234150768\n").write("log", "before\n");
    assert_eq!(
        sandbox.shell("tilebase batch in.txt -o /dev/stdout >> log; cat log").ok(),
        format!("before\n{NINETEEN}")
    );
    assert_eq!(sandbox.shell("ln -s new link; tilebase batch in.txt -o link; cat new").ok(), NINETEEN);
}

#[test]
fn how_the_input_arrives_changes_nothing() {
    let (sandbox, input, mut random) = (Sandbox::new(), format!("A title\n{}", medley(1500)), Random(8));
    let mut child = sandbox.start("batch --fields line,board");
    let (mut rest, stdin) = (input.as_bytes(), child.stdin.as_mut().unwrap());
    while let Some(piece) = rest.split_off(..rest.len().min(1 + random.below(40))).filter(|piece| !piece.is_empty()) {
        stdin.write_all(piece).unwrap();
        thread::sleep(Duration::from_micros(100));
    }
    assert_same_lines(&Run::of(child, b"").out, &sandbox.feed("batch --fields line,board", &input).out);
}

#[test]
fn only_the_first_twenty_problems_are_shown() {
    let run = Sandbox::new().feed("batch --fields status", "234150768\n112345678\n".repeat(30_000));
    assert_eq!(
        (run.err.lines().count(), run.err.lines().nth(19).unwrap().split(' ').next()),
        (21, Some("<stdin>:40:"))
    );
    assert_eq!(run.says("29980 more").exits(2), "solvable\ninvalid\n".repeat(30_000));
}

#[test]
fn input_past_the_limits_is_refused_in_bounded_memory() {
    let (sandbox, long) = (Sandbox::new(), "1 ".repeat(1 << 21));
    for (name, input) in [
        ("in.txt", format!("234150768\n{long}\n234150768\n")),
        ("in.csv", format!("id,board\n1,234150768\n2,\"{long}\"\n3,234150768\n")),
        ("in.jsonl", format!("{{\"board\":\"234150768\"}}\n{{\"board\":\"{long}\"}}\n{{\"board\":\"234150768\"}}\n")),
    ] {
        assert_eq!(
            sandbox
                .write(name, input)
                .run(&format!("batch {name} --to text --fields distance"))
                .says("limit of 1 MiB")
                .exits(2),
            "19\n\n19\n"
        );
    }
    sandbox.feed("batch", format!("1 2{}", ",".repeat(1_000_000))).exits(2);
    for command in ["batch", "batch --from csv", "batch --from jsonl", "solve"] {
        sandbox
            .shell(&format!("ulimit -v 1000000; tilebase {command} --threads 2 < /dev/zero"))
            .says("limit of 1 MiB")
            .exits(2);
    }
    sandbox
        .shell("ulimit -v 1000000; yes [ | tr -d '\\n' | head -c 900000 | tilebase batch --threads 2")
        .says("limit of 32")
        .exits(2);
    sandbox
        .shell("ulimit -v 1000000; (echo 1000000000000000000; yes) | tilebase judge uva652")
        .says("over the limit")
        .exits(2);
}

/// The most memory that a batch has held by the time it has answered this many rows.
#[cfg(target_os = "linux")]
fn peak_kib(rows: usize) -> u64 {
    let sandbox = Sandbox::new();
    let mut child = sandbox.start("batch --threads 2 --answers reply");
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let input = format!("board,reply\n{}", "234150768,ldru\n".repeat(rows));
    let writer = thread::spawn(move || stdin.write_all(input.as_bytes()).map(|()| stdin));
    assert_eq!(BufReader::new(stdout).lines().take(rows + 1).count(), rows + 1);
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(writer.join());
    child.wait().unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_input() {
    // The larger input is 30 MB, and its output three times that.
    assert!(peak_kib(2_000_000) < peak_kib(200_000) + 12_000);
}

#[test]
fn the_output_file_appears_only_when_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "234150768\n".repeat(20_000)).write("out.txt", "old");
    let listing = || sandbox.shell("ls -A; cat out.txt | head -n 1").ok();

    let mut child = sandbox.start("batch -o out.txt");
    child.stdin.as_mut().unwrap().write_all(&fs::read(sandbox.path("in.txt")).unwrap().repeat(10)).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox.shell("ulimit -f 8; tilebase batch in.txt -o out.txt").says("cannot write out.txt").exits(3);
    sandbox.run("batch in.txt missing.txt -o out.txt").says("cannot read missing.txt").exits(3);
    assert_eq!(listing(), "in.txt\nout.txt\nold");

    sandbox.run("batch in.txt -o out.txt").ok();
    assert_eq!(listing(), format!("in.txt\nout.txt\n{NINETEEN}"));
    sandbox.run("batch in.txt -o nowhere/out.txt").says("cannot write nowhere/out.txt").exits(3);
}

#[test]
fn the_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "234150768\n");
    for script in [
        "tilebase batch in.txt -o ./in.txt",
        "tilebase batch -o in.txt < in.txt",
        "ln -s in.txt link; tilebase batch in.txt -o link",
        "tilebase batch in.txt >> in.txt",
    ] {
        sandbox.shell(script).says("both the input and the output").exits(2);
    }
    assert_eq!(fs::read_to_string(sandbox.path("in.txt")).unwrap(), "234150768\n");
}

#[test]
fn a_closed_pipe_ends_silently_and_a_full_disk_does_not() {
    let sandbox = Sandbox::new();
    for command in [
        "yes 234150768 | tilebase batch",
        "tilebase sample --size 4x4 -n 99999999 --seed 1",
        "yes 23415x768 | tilebase judge poj1077",
    ] {
        let run = sandbox.shell(&format!("({command}; echo exit $? >&2) | head -n 1"));
        assert_eq!((run.err.as_str(), run.out.lines().count()), ("exit 0\n", 1));
    }
    if cfg!(target_os = "linux") {
        sandbox.shell("echo 234150768 | tilebase batch > /dev/full").says("No space left").exits(3);
        sandbox.shell("echo 234150768 | tilebase batch -o /dev/full").says("No space left").exits(3);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn little_address_space_makes_it_work_with_less_or_refuse() {
    let sandbox = Sandbox::bare();
    let names: String = (0..3000).map(|column| format!(",n{column}x")).collect();
    sandbox.write("wide.csv", format!("board{names}\n123456708\n{}", "1\n".repeat(300_000)));
    sandbox.write("in.txt", format!("{}{}\n", "234150768\n".repeat(500_000), crate::tables::FIFTEEN));
    let limited = |script: &str| sandbox.shell(&format!("ulimit -v 1000000; {script}"));
    assert_eq!(limited("tilebase batch in.txt --threads 64 | wc -l").ok(), "500001\n");
    // The reader starts late, so that the output backs up.
    assert_eq!(limited("tilebase batch wide.csv --threads 64 | (sleep 0.3; wc -l)").ok(), "300002\n");
    for size in ["4x4", "16x16"] {
        let script = format!("tilebase sample -n 1000000000 --size {size} > /dev/null");
        limited(&script).says("cannot remember 1000000000 boards").exits(3);
    }
}

#[test]
fn an_output_that_cannot_take_its_name_is_refused_at_once_or_kept() {
    let sandbox = Sandbox::new();
    for name in ["nodir/", "nodir/."] {
        sandbox.shell(&format!("yes 234150768 | tilebase batch -o {name}")).says("name of a folder").exits(3);
    }
    // The input is larger than a pipe, so the batch has started when a folder takes the name.
    let run = sandbox.shell(
        "(yes 234150768 | head -n 300000; mkdir -p out/x) | tilebase batch -o out; echo $?; cat tilebase-*.out | wc -l",
    );
    assert_eq!(run.says("the output is whole, in").ok(), "3\n300000\n");
}

/// Only root can set these up.
#[test]
#[cfg(target_os = "linux")]
fn an_output_keeps_its_owner_and_a_mount_or_a_sticky_folder_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "234150768\n").write("out", "old").write("other", "old");
    if sandbox.shell("chown 123:456 out").code != 0 {
        return eprintln!("skipped: this needs root");
    }
    assert_eq!(
        sandbox.shell("tilebase batch in.txt -o out; stat -c %u:%g out; cat out").ok(),
        format!("123:456\n{NINETEEN}")
    );
    let script = "cp $(which tilebase) .; chmod 1777 .; chmod 666 out
        yes | setpriv --reuid 77 --regid 77 --clear-groups ./tilebase batch --no-tables -o out";
    sandbox.shell(script).says("sticky folder").exits(3);
    if sandbox.shell("unshare --mount mount --bind other out").code == 0 {
        let script = "unshare --mount sh -c 'mount --bind other out; yes | tilebase batch -o out'";
        sandbox.shell(script).says("mount point").exits(3);
    }
}
