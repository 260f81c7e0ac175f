//! Text that is not UTF-8 is decoded as its mark or the user says, and never by a guess.

use std::fs;

use crate::sandbox::Sandbox;

/// The second title is `Иван` in Windows-1251.
const CELL: &[u8] = b"title,board\nplain,123456780\n\xc8\xe2\xe0\xed,123456708\n";
/// The second column is `имя` in Windows-1251.
const HEADER: &[u8] = b"# a comment\nboard,\xe8\xec\xff\n123456708,plain\n";
const OBJECT: &[u8] =
    b"{\"title\":\"plain\",\"board\":123456780}\n{\"title\":\"\xc8\xe2\xe0\xed\",\"board\":123456708}\n";

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_named_encoding_is_decoded_unless_there_is_a_mark() {
    let sandbox = Sandbox::new();
    let text = "title,board\nplain,123456780\nИван,123456708\n";
    let marked = format!("\u{feff}{text}");
    for (label, file) in [
        ("windows-1251", CELL.to_vec()),
        ("CP1251", OBJECT.to_vec()),
        ("utf-16le", utf_16(text)),
        ("windows-1251", utf_16(&marked)),
        ("utf-16be", marked.clone().into_bytes()),
    ] {
        let run = sandbox.feed(&format!("batch --encoding {label} --to jsonl --keep title --fields distance"), file);
        assert_eq!(run.ok(), "{\"title\":\"plain\",\"distance\":0}\n{\"title\":\"Иван\",\"distance\":1}\n", "{label}");
    }
    for label in ["cyrillik", "iso-2022-kr"] {
        sandbox.feed(&format!("batch --encoding {label}"), CELL).says(label).says("WHATWG").exits(2);
    }
}

#[test]
fn every_command_that_reads_needs_the_option_for_utf_16_with_no_mark() {
    let sandbox = Sandbox::new();
    let board = utf_16("1 2 3 4 5 6 7 x 8\n");
    for (command, expected) in [
        ("solve --fields moves", "r\n"),
        ("check - r --fields verdict", "optimal\n"),
        ("batch --fields moves", "r\n"),
        ("judge poj1077", "r\n"),
    ] {
        assert_eq!(sandbox.feed(&format!("{command} --encoding utf-16le"), &board).ok(), expected);
        // A contest has its own reader, which shows the first character that it cannot take.
        let cause = if command.starts_with("judge") { r"`\u{0}`" } else { "--encoding" };
        sandbox.feed(command, &board).says(cause).exits(2);
    }
}

#[test]
fn other_bytes_pass_from_sheet_to_sheet_and_are_escaped_in_plain_text() {
    let sandbox = Sandbox::new();
    for (file, flags, expected) in [
        (CELL, "", &b"title,board,distance\nplain,123456780,0\n\xc8\xe2\xe0\xed,123456708,1\n"[..]),
        (CELL, "--to tsv --keep title", b"title\tdistance\nplain\t0\n\xc8\xe2\xe0\xed\t1\n"),
        (HEADER, "--keep 2", b"\xe8\xec\xff,distance\nplain,1\n"),
        (CELL, "--to text --keep title", b"plain\t0\n\\xc8\\xe2\\xe0\\xed\t1\n"),
        (HEADER, "--to jsonl --keep board", b"{\"board\":\"123456708\",\"distance\":1}\n"),
        (CELL, "--to jsonl", b"{\"distance\":0}\n{\"distance\":1}\n"),
    ] {
        sandbox.feed(&format!("batch --fields distance -o out {flags}"), file).ok();
        assert_eq!(fs::read(sandbox.path("out")).unwrap(), expected, "{flags}");
    }
}

#[test]
fn other_bytes_that_would_become_text_stop_the_batch_at_their_line() {
    let sandbox = Sandbox::new();
    // So many like records start the fast path, which must not take the last.
    let with_more_records = |file: &[u8]| {
        let lines: Vec<_> = file.split_inclusive(|&byte| byte == b'\n').collect();
        let [heading @ .., plain, last] = &lines[..] else { unreachable!() };
        [heading.concat(), plain.repeat(50_001), last.to_vec()].concat()
    };
    for (file, flags, line) in [
        (CELL, "--to jsonl --keep title", 3),
        (CELL, "--to json --keep title", 3),
        (CELL, "--to parquet --keep title", 3),
        (CELL, "--summary --by title", 3),
        (&with_more_records(CELL), "--to parquet --keep title", 50_003),
        (HEADER, "--to jsonl --keep 2", 2),
        (OBJECT, "", 2),
        (&with_more_records(OBJECT), "", 50_002),
        (b"\xe9 123456708\n", "--column 2 --keep 1 --to jsonl", 1),
        (b"board,about\n123456708,\"{\"\"a\"\":1}\"\n123456708,\"{\"\"a\"\":\"\"\xe9\"\"}\"\n", "--keep about.a", 3),
    ] {
        let run = sandbox.feed(&format!("batch -o out {flags}"), file);
        run.says(&format!("<stdin>:{line}: this is not UTF-8")).says("--encoding").exits(2);
        assert!(!sandbox.path("out").exists(), "{flags}");
    }
}

#[test]
fn a_json_line_that_is_cut_inside_a_character_is_one_bad_record() {
    let input = b"{\"board\":123456708}\n{\"title\":\"\xc3\n{\"board\":123456780}\n";
    let run = Sandbox::new().feed("batch --to text --fields status", input);
    assert_eq!(run.says("<stdin>:2: the line is not UTF-8").exits(2), "solvable\ninvalid\nsolvable\n");
}
