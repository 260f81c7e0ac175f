//! The stretches of an answer that could have been shorter.

use serde_json::{Value, json};

use crate::{
    random_rules::{Case, Goal, every_rule},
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
    assert_eq!(by_number.exits(1), "2-3:; 4-10:8 6 5 8 6\n");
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

#[test]
fn the_report_bounds_the_fewest_moves_of_a_far_board() {
    let sandbox = Sandbox::new();
    for options in ["", "--metric multi", "--puzzle shift", "--goal rows"] {
        let board = sandbox.run(&format!("sample --size 5x5 --seed 1 {options}")).ok();
        let options = format!("{options} --effort quick --max-distance 0");
        let fields = sandbox.feed(&format!("solve {options} --fields lower,upper,route"), &board).ok();
        let [lower, upper, route] = fields.trim().split('\t').collect::<Vec<_>>()[..] else { panic!("{fields}") };
        let report = sandbox.feed(&format!("check {options} - unsolvable"), &board).exits(1);
        assert!(report.contains(&format!("\nfewest    {lower} to {upper} moves\nroute     {route}\n")), "{report}");

        // The detours of a quick route may lower the upper bound.
        let report = sandbox.feed(&format!("check {options} - {route}"), &board).ok();
        let shortened = report.split_once("\nshortened ").map(|(_, rest)| rest.split(' ').next().unwrap());
        let best = shortened.unwrap_or(upper);
        let headline = format!("solves: it solves the board in {upper} moves; the fewest are {lower} to {best}");
        assert!(report.starts_with(&headline), "{report}");
        assert_eq!(report.contains("\nroute "), shortened.is_some(), "{report}");
    }
    let report = sandbox.run("check --max-distance 1 123056478 drlrr").ok();
    assert!(
        report.starts_with("solves: it solves the board in 5 moves; the fewest are 3: 2 too many\nroute     drr\n")
    );
}

#[test]
fn the_report_names_the_tiles_that_a_detour_moves() {
    let sandbox = Sandbox::new();
    for (arguments, lines) in [
        // Twice round a block, where once the other way would do.
        ("123485760 uldruldr", "moves 1 to 8 could be these 4: lurd\n          saves 4; moves tiles 5 6 8\n"),
        ("ABC/DHE/GF_ uldruldr", "moves 1 to 8 could be these 4: lurd\n          saves 4; moves tiles E F H\n"),
        (
            "--puzzle shift BCA/DEF/GHI L1 L1",
            "moves 1 to 2 could be this one: R1\n          saves 1; moves tiles A B C\n",
        ),
    ] {
        sandbox.run(&format!("check {arguments}")).says(lines).ok();
    }
}

#[test]
fn the_report_lists_the_three_that_save_most_and_totals_the_rest() {
    let (sandbox, mut random) = (Sandbox::new(), Random(33));
    let (mut has_met_others, mut has_met_undone) = (false, false);
    for (shifts, multi) in [(false, false), (false, true), (true, false), (true, true)] {
        let case = Case::new(&mut random, (5, 5), shifts, multi, Goal::Open(24));
        let mut board = case.solved.clone();
        let mut steps = String::new();
        // The walk goes on until the one cell that the goal names is right.
        for count in 0.. {
            let mut choices = case.rules.moves(&board);
            let next = choices.swap_remove(random.below(choices.len()));
            steps += &next.1;
            board = next.2;
            if count > 800 && case.rules.is_solved(&board) {
                break;
            }
        }
        let start = case.text(&case.solved);
        let check =
            |flags| sandbox.feed(&format!("check {} --effort quick {flags} - {steps}", case.options), &start).ok();
        let record: Value = serde_json::from_str(&check("--json --fields detours")).unwrap();
        let (mut savings, mut undone) = (Vec::new(), Vec::new());
        for detour in record["detours"].as_array().unwrap() {
            let length = (detour["last"].as_u64().unwrap() + 1 - detour["first"].as_u64().unwrap()) as usize;
            match count_moves(detour["moves"].as_str().unwrap(), shifts, multi) {
                0 => undone.push(length),
                fewer => savings.push(length - fewer),
            }
        }
        savings.sort_unstable_by(|one, other| other.cmp(one));

        let report = check("");
        let saving = |line: &str| line.trim().strip_prefix("saves ")?.split(';').next()?.parse().ok();
        let (largest, smaller) = savings.split_at(savings.len().min(3));
        assert_eq!(report.lines().filter_map(saving).collect::<Vec<usize>>(), largest, "{report}");
        if smaller.len() > 1 {
            let total: usize = smaller.iter().sum();
            let line = format!("\nothers    {} more detours would save {total} moves\n", smaller.len());
            assert!(report.contains(&line), "{report}");
            has_met_others = true;
        }
        if undone.len() > 1 {
            let total: usize = undone.iter().sum();
            assert!(report.contains(&format!("\nundone    {total} moves in {} stretches (", undone.len())), "{report}");
            has_met_undone = true;
        }
    }
    assert!(has_met_others && has_met_undone);
}

#[test]
fn stretches_that_only_undo_themselves_share_one_line() {
    let report = Sandbox::new().run("check 413/726/058 urlurdudlrdr").ok();
    let lines: Vec<_> = report.lines().filter(|line| line.contains("left out") || line.starts_with("detour")).collect();
    assert!(matches!(lines[..], [line] if line.starts_with("undone    6 moves in ")), "{report}");
}

fn count_moves(steps: &str, shifts: bool, multi: bool) -> usize {
    let steps: Vec<_> = if shifts { steps.split_whitespace().collect() } else { steps.matches(|_| true).collect() };
    let line = |step: &str| step.replace('R', "L").replace('U', "D");
    steps.chunk_by(|one, other| multi && line(one) == line(other)).count()
}
