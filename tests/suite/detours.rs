//! The stretches of an answer that could have been shorter.

use serde_json::{Value, json};

use crate::{
    random_rules::{Case, every_rule},
    sandbox::{LOCKED, Random, Sandbox},
};

#[test]
fn each_leads_between_the_same_boards_in_fewer_moves_under_every_rule() {
    let (sandbox, mut random) = (Sandbox::new(), Random(60));
    for (shifts, multi, goal) in every_rule() {
        let size = [(2, 3), (3, 3), (4, 2), (5, 4), (9, 8)][random.below(5)];
        let case = Case::new(&mut random, size, shifts, multi, goal);
        let rules = &case.rules;
        let mut boards = vec![case.walk(&mut random, 30)];
        let mut moves = Vec::<String>::new();
        while moves.len() < 80 {
            let mut choices = rules.moves(&boards[moves.len()]);
            let next = choices.swap_remove(random.below(choices.len()));
            let joined = moves.last().cloned().unwrap_or_default() + &next.1;
            // Otherwise the metric would take it for a part of the last move.
            if rules.replay(&boards[moves.len().max(1) - 1], &joined).1 == moves.len().min(1) + 1 {
                moves.push(next.1);
                boards.push(next.2);
            }
        }
        let command =
            format!("check {} --max-distance 0 --json --fields detours,shortened - {}", case.options, moves.concat());
        let record: Value = serde_json::from_str(&sandbox.feed(&command, case.text(&boards[0])).out).unwrap();

        let mut expected = String::new();
        let mut done = 0;
        for detour in record["detours"].as_array().unwrap() {
            let [first, last] = ["first", "last"].map(|name| detour[name].as_u64().unwrap() as usize);
            let instead = detour["moves"].as_str().unwrap();
            let (end, count) = rules.replay(&boards[first - 1], instead);
            assert!(first > done && end == boards[last] && count <= last - first, "{command}: {detour}");
            expected += &format!("{} {instead} ", moves[done..first - 1].concat());
            done = last;
        }
        expected += &moves[done..].concat();
        assert!(done > 0, "{command}");
        assert_eq!(record["shortened"].as_str().unwrap().replace(' ', ""), expected.replace(' ', ""));
    }
}

#[test]
fn they_are_written_in_the_notation_and_only_for_a_legal_answer() {
    let sandbox = Sandbox::new();
    // The blank goes twice round a block, which once the other way would do, and later comes straight back.
    let sheet = "board,reply\n123456780,luRDluRD lldu\n123456780,luRDluRD llrr\n123456708,r\n123456708,what\n";
    let ask =
        |flags: &str| sandbox.feed(&format!("batch --answers reply --fields detours,shortened {flags}"), sheet).ok();
    assert_eq!(ask("--to text"), "\t\n1-8:uldr; 9-12:\tuldr\n\tr\n\t\n");
    let records: Vec<Value> = ask("--to jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let detours: Vec<_> = records.iter().map(|record| record["detours"].clone()).collect();
    let found = json!([{"first": 1, "last": 8, "moves": "uldr"}, {"first": 9, "last": 12, "moves": ""}]);
    assert_eq!(detours, [Value::Null, found, json!([]), Value::Null]);
    let by_number = sandbox.run("check --notation numbers --fields detours 123456078 7 8 8 5 6 8 5 6 8 5");
    assert_eq!(by_number.exits(1), "3-10:6 5 8 6\n");
    sandbox.run("solve --fields detours 123456708").says("detours").exits(2);
}

#[test]
fn none_moves_a_locked_line() {
    let run = Sandbox::new().run(&format!("check --fields verdict,detours,shortened '{LOCKED}' R3 R3 D1"));
    assert_eq!(run.ok(), "longer\t1-2:L3\tL3 D1\n");
}

#[test]
fn the_report_shows_those_of_a_solve_whose_distance_is_unknown() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("sample --size 5x5 --seed 1").ok();
    let route = sandbox.feed("solve --fields route", &board).ok();
    let report = sandbox.feed(&format!("check - dududu {route}"), &board).ok();
    let moves = route.trim().len();
    assert!(report.starts_with("solves") && report.contains(" could be left out\n"), "{report}");
    assert!(report.contains(&format!("shortened {moves} moves in place of {}\n", moves + 6)), "{report}");
}

/// The blank snakes along the rows, and makes two detours in each: twice round a square, and a step straight back.
#[test]
fn those_far_apart_on_a_large_board_are_all_found_but_none_past_the_limit() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("sample --size 16x16 --distance 0").ok();
    let row = |along: &str, round: &str| [along.repeat(7), round.repeat(2), along.repeat(8), "u".into()].concat();
    let snake = row("l", "uldr") + &row("r", "urdl");
    let detours = |moves: String| {
        let sheet = format!("board,reply\n{},{moves}\n", board.trim());
        let output = sandbox.feed("batch --answers reply --effort quick --to text --fields detours", sheet).ok();
        output.matches(':').count()
    };
    assert_eq!(detours(snake.repeat(7)), 2 * 14);
    assert_eq!(detours("lr".repeat(5_000) + &snake.repeat(7)), 1);
}
