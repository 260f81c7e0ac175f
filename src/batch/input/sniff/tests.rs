//! Starts of inputs, and what each is taken for.

use super::sniff;
use crate::{
    batch::{
        input::schema::{Dialect, Schema, Sniffed},
        request::{Format, Request},
    },
    notation::framing::text::Text,
};

/// `flags` are the command's, as `name=value`; `named=csv` is a file's extension.
fn sniffed(flags: &str, input: &str, is_complete: bool) -> String {
    let mut request = Request::default();
    let mut suggested = None;
    for flag in flags.split_whitespace() {
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        let format = || clap::ValueEnum::from_str(value, false).ok();
        match name {
            "named" => suggested = Format::of_extension(format!("in.{value}").as_ref()),
            "from" => request.from = format(),
            "column" => request.column = Some(value.into()),
            "goal" => request.goal_column = Some(value.into()),
            "answers" => request.answers = Some(value.into()),
            "strict" => request.strict = true,
            "no-header" => request.no_header = true,
            _ => panic!("{flag}"),
        }
    }
    match sniff(&request, suggested, Text { bytes: input.as_bytes(), is_complete }) {
        Ok(Some(sniffed)) => describe(&sniffed),
        Ok(None) => "wait".into(),
        Err(_) => "refused".into(),
    }
}

fn describe(Sniffed { schema: Schema { dialect, columns, .. }, titles, notes, .. }: &Sniffed) -> String {
    let mut words = vec![match dialect {
        Dialect::Text => "text".into(),
        Dialect::Words => "words".into(),
        Dialect::Json => "json".into(),
        Dialect::Sheet { separator, header: Some(_), .. } => format!("sheet{}", separator.escape_ascii()),
        Dialect::Sheet { separator, header: None, .. } => format!("headless{}", separator.escape_ascii()),
    }];
    match columns.board[..] {
        [] => {}
        [one] => words.push(columns.names[one].clone()),
        [first, .., last] => words.push(format!("{}..{}", columns.names[first], columns.names[last])),
    }
    words.extend(titles.iter().map(|_| "title".into()).chain(notes.iter().map(|_| "note".into())));
    words.join(" ")
}

#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("", "413726058\n", "text"),
    ("", "4 1 3\n7 2 6\n0 5 8\n", "text"),
    ("", "4,1,3,7,2,6,0,5,8\n", "text"),
    ("", "Week 3\n20\n413726058\n", "text title title"),
    ("", "# a comment\n413726058\n", "text"),
    ("", "113726058\n413726058\n", "text"),
    ("", "id,board\n1,413726058\n", "sheet, board"),
    ("", "id\tpuzzle\n1\t413726058\n", "sheet\\t puzzle"),
    ("", "{\"state\": [4,1,3,7,2,6,0,5,8]}\n", "json state"),
    ("", "{\"id\": 1}\n{\"id\": 2, \"board\": \"413726058\"}\n", "json board"),
    ("", "[{\"board\": \"413726058\"}]\n", "refused"),
    ("named=csv", "Export\n\nnr;layout\n1;413726058\n", "sheet; layout title note"),
    ("named=csv", "9,413726058\n", "headless, column_2 note"),
    ("named=csv", "c0,c1,c2,c3,c4,c5,c6,c7,c8,n\n4,1,3,7,2,6,0,5,8,6\n", "sheet, c0..c8"),
    ("named=csv", "0,1,2,3,4,5,6,7,8\n4,1,3,7,2,6,0,5,8\n", "sheet, 0..8 note"),
    ("named=csv no-header", "0,1,2,3,4,5,6,7,8\n", "headless, column_1..column_9"),
    ("named=csv", "a,b\n413726058,123456780\n", "refused"),
    ("named=csv goal=b", "a,b\n413726058,123456780\n", "sheet, a"),
    ("named=csv from=text", "id,board\n413726058\n", "text title"),
    ("named=jsonl", "[4,1,3,7,2,6,0,5,8]\n", "json"),
    ("named=jsonl strict", "{\n", "json"),
    ("strict", "{\n", "text"),
    ("strict", "id,board\n1,oops\n", "sheet, board"),
    ("", "0,1,2,3,4,5,6,7,8\n", "text note"),
    ("", ",0,1,2,3,4,5,6,7,8\n", "text note"),
    ("", "0 1 2 3 4 5 6 7 8\n", "text"),
    ("", "#N/A\n413726058\n", "text"),
    ("named=csv", "#N/A\n413726058\n", "headless, column_1"),
    ("named=csv", "\"\"\n413726058\n", "headless, column_1"),
    ("named=csv", "1,#N/A\n2,413726058\n", "headless, column_2 note"),
    ("named=csv", ",0\n0,413726058\n", "sheet, 0 note"),
    ("named=jsonl", "null\n[4,1,3,7,2,6,0,5,8]\n", "json"),
    ("column=2..10", "nr board\n 1  4 1 3 7 2 6 0 5 8  6\n", "words column_2..column_10 title"),
    ("column=2..10", "1\t4 1 3 7 2 6 0 5 8\n", "words column_2..column_10"),
    ("column=1", "413726058 6\n", "words column_1"),
    ("column=2", "1\t413726058\n", "headless\\t column_2"),
    ("column=2", "id,board\n1,413726058\n", "sheet, board"),
    ("column=1 from=text", "4 1 3 7 2 6 0 5 8\n", "text"),
    ("column=1", "4 1 3 7 2 6 0 5 8\n", "headless, column_1"),
    ("from=text answers=reply", "413726058\n", "refused"),
];

#[test]
fn each_start_is_taken_for_what_it_is() {
    for (flags, input, expected) in CASES {
        assert_eq!(sniffed(flags, input, true), *expected, "{flags} {input:?}");
    }
}

#[test]
fn a_guess_is_made_once_a_board_is_in_and_never_changes_before() {
    for (flags, input, expected) in CASES {
        assert_eq!(sniffed(flags, input, false), *expected, "{flags} {input:?}");
        for end in (0..input.len()).filter(|&end| input.is_char_boundary(end)) {
            let early = sniffed(flags, &input[..end], false);
            assert!(early == "wait" || early == *expected, "{flags} {:?}: {early}", &input[..end]);
        }
    }
}
