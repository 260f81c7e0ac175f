//! Holds the fast path to the general one, and proves that it ran.

use std::io::Cursor;

use clap::{Args, FromArgMatches};

use super::{
    results::{Results, Sink},
    threads::run_batch,
};
use crate::{
    Goal, MaxDistance, Metric, Options, Size, Solver, Tables, Wants,
    batch::{input::source::Source, request::Request},
    error::Result,
    notation::spelling::Style,
};

impl Sink for Results {
    fn accept(&mut self, results: &Results) -> Result<()> {
        self.bytes.extend(&results.bytes);
        for field in results.part.iter().flat_map(|part| &part.fields) {
            self.bytes.extend([&field.column.definitions[..], &field.column.values].concat());
        }
        self.problem_count += results.problem_count;
        self.fast_bytes += results.fast_bytes;
        Ok(())
    }
}

/// A heading, a record and the blank. In the record, `#` is a cell, `$` a number and `%` a reply.
type Form = (&'static str, &'static str, char);

/// What is put into one record in some hundreds.
const SLIPS: [&[u8]; 14] =
    [b"\"", b"\"\"", b",", b"\r", b"\n", b" ", b"\t", b"0", b"#", b"\\", b"\\n", b"\xff", "é".as_bytes(), b".5"];

fn input(solver: &Solver, (heading, record, blank): Form) -> Vec<u8> {
    let mut text = heading.as_bytes().to_vec();
    for (number, board) in solver.sample(Size::THREE_BY_THREE, .., 12_000, 1).unwrap().into_iter().enumerate() {
        let answer = solver.answer(&board, Wants::MOVES).unwrap();
        let moves = Style::default().path_text(&board.clone().into(), answer.moves().unwrap());
        let reply =
            [&moves, &moves[moves.len() / 3..], &format!("{moves}ud"), "unsolvable", "what"][number % 5].to_string();
        // Some are unsolvable, and a few are invalid.
        let mut cells = board.cells().unwrap().to_vec();
        cells.swap(0, number % 3);
        cells[4] = if number % 999 == 500 { cells[5] } else { cells[4] };
        let symbol = |tile: u8| if tile == 0 { blank } else { char::from(b'0' + tile) }.to_string();
        let line = cells.into_iter().fold(record.to_string(), |line, tile| line.replacen('#', &symbol(tile), 1));
        let mut line = line.replace('$', &(number * 7).to_string()).replace('%', &reply).into_bytes();
        let slip = SLIPS[number / 151 % SLIPS.len()];
        let would_stop_the_batch = record.starts_with('{') && str::from_utf8(slip).is_err();
        if number % 151 == 150 && !would_stop_the_batch {
            let at = number / 3 % line.len();
            line.splice(at..at, slip.iter().copied());
        }
        text.extend(line);
    }
    text
}

#[track_caller]
fn compare(forms: &[Form], options: &[&str]) {
    compare_under(Options::default(), forms, options);
}

#[track_caller]
fn compare_under(rules: Options, forms: &[Form], options: &[&str]) {
    let options_of_fast = Options { tables: Tables::InMemory, threads: 1.try_into().ok(), ..rules };
    // No 3×3 board is beyond this bound, but a solver that has one never packs its paths.
    let general_solver = Solver::new(Options { max_distance: MaxDistance::Moves(99), ..options_of_fast.clone() });
    let solver = Solver::new(options_of_fast);
    for &form in forms {
        let input = input(&solver, form);
        for options in options {
            let command =
                Request::augment_args(clap::Command::new("").no_binary_name(true)).arg(clap::arg!(--goal <GOAL>));
            let request = Request::from_arg_matches(&command.get_matches_from(options.split_whitespace())).unwrap();
            let [fast, general] = [&solver, &general_solver].map(|solver| {
                let inputs = Box::new(
                    [Source::new(None, Box::new(Cursor::new(input.clone())), encoding_rs::UTF_8, &[])].into_iter(),
                );
                run_batch(
                    solver.clone(),
                    request.clone().settled(solver.extraction()).unwrap(),
                    inputs,
                    Results::default(),
                )
                .unwrap()
            });
            let case = format!("{form:?} {options}");
            assert!(fast.fast_bytes > input.len() * 2 / 3 && general.fast_bytes == 0, "{case}: {}", fast.fast_bytes);
            assert!(fast.bytes == general.bytes && fast.problem_count == general.problem_count, "{case}");
        }
    }
}

const FIELDS: [&str; 6] = [
    "",
    "--to jsonl",
    "--fields next",
    "--to csv --fields route,next,upper,lower",
    "--fields line,board,count,next",
    "--to parquet --fields status,distance,moves,next",
];

#[test]
fn the_fast_path_agrees_with_the_general_one_on_lines_and_grids() {
    let forms = [
        ("", "#########\n", '0'),
        ("", "###/###/###\n", '-'),
        ("", "# # # # # # # # #\r\n", 'x'),
        ("", "3x3:#,#,#,#,#,#,#,#,#\n", '9'),
        ("", "[[#, #, #], [#, #, #], [#, #, #]]\n", '_'),
        ("", "# # #\n# # #\n# # #\n", '0'),
        ("", "###\n###\n###\n\n", '0'),
        ("", "3\n# # #\n# # #\n# # #\n\n", '.'),
        ("", "[[# # #]\n [# # #]\n [# # #]]\n", '0'),
    ];
    compare(&forms, &FIELDS);
}

#[test]
fn the_fast_path_agrees_with_the_general_one_on_words() {
    let options = ["--column 2..10", "--column 2..10 --answers 11"];
    compare(&[("", "$ # # # # # # # # # %\n", '0')], &options);
}

#[test]
fn the_fast_path_agrees_with_the_general_one_on_sheets_and_json() {
    let forms = [
        ("id,board,reply\n", "$,#########,%\n", '0'),
        ("reply;id;board\r\n", "\"%\";;\"#,#,#,#,#,#,#,#,#\"\r\n", 'x'),
        ("board\tnote\treply\r\n", "###/###/###\t\"a \"\"$\"\"\nb\"\t%\r\n", '0'),
        ("c1,c2,c3,c4,c5,c6,c7,c8,c9,reply\n", "#,#,#,#,#,#,#,#,#,%\n", '0'),
        ("", "{\"id\":$,\"board\":[#,#,#,#,#,#,#,#,#],\"reply\":\"%\"}\n", '0'),
        ("", "{\"reply\": \"\\n%\", \"status\": {\"v1\": [$, null]}, \"board\": \"#########\", \"p\": -$.5} \r\n", '0'),
    ];
    compare(&forms, &FIELDS);
    compare(&forms, &["--answers reply", "--answers reply --to tsv --fields remaining,played"]);
    compare(&[("", "{\"id\":$,\"meta\":{\"q\":\"#########\"}}\n", '0')], &["--column meta.q"]);
}

#[test]
fn the_fast_path_agrees_with_the_general_one_under_other_rules() {
    for (metric, goal) in
        [(Metric::Multi, Goal::LAST), (Metric::Single, Goal::ROWS), (Metric::Single, "123/456/7?0".parse().unwrap())]
    {
        let rules = Options { metric, goal, ..Options::default() };
        compare_under(rules, &[("id,board,reply\n", "$,#########,%\n", '0')], &["", "--answers reply"]);
    }
}
