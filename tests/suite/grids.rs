//! Grids in plain text: where each ends, and what damage to one does to the others.

use crate::{
    plain,
    sandbox::{Random, Sandbox, assert_same_lines},
};

/// Ways of marking a record. Each is given the rows and the size.
type Marking = fn(&[String], (usize, usize)) -> String;

const MARKINGS: [(&str, Marking); 9] = [
    ("NumPy", |rows, _| format!("[[{}]]\n", rows.join("]\n ["))),
    ("lone brackets", |rows, _| format!("[\n  [{}]\n]\n", rows.join("],\n  ["))),
    ("flat brackets", |rows, _| format!("[{}]\n", rows.join("\n "))),
    ("calls", |rows, _| format!("array([[{}]], dtype=uint8)\n", rows.join("],\n       ["))),
    ("empty lines", |rows, _| format!("{}\n\n", rows.join("\n"))),
    ("WxH", |rows, (width, height)| format!("{width}x{height}\n{}\n", rows.join("\n"))),
    ("H W", |rows, (width, height)| format!("{height} {width}\n{}\n", rows.join("\n"))),
    ("side", |rows, (width, _)| format!("{width}\n{}\n", rows.join("\n"))),
    ("side and empty lines", |rows, (width, _)| format!("{width}\n{}\n\n", rows.join("\n"))),
];

fn rows(board: &[u8], width: usize) -> Vec<String> {
    plain::text(board, width).split('/').map(String::from).collect()
}

/// Damages the rows, but not what marks the record.
fn damage(rows: &mut Vec<String>, spare_row: String, random: &mut Random) {
    let row = random.below(rows.len());
    match random.below(7) {
        0 => _ = rows.remove(row),
        1 => rows.insert(row, rows[row].clone()),
        2 => rows.insert(random.below(rows.len() + 1), spare_row),
        3 => rows[row] = rows[row].split_once(' ').unwrap().1.into(),
        4 => rows[row] += " 1",
        5 => rows[row] = "oops".into(),
        _ => rows[row] = spare_row,
    }
}

#[test]
fn where_records_are_marked_damage_to_one_changes_no_other() {
    let (sandbox, mut random) = (Sandbox::new(), Random(12));
    for (name, mark) in MARKINGS {
        for (width, height) in [(3, 3), (4, 4), (5, 5), (3, 4), (4, 3), (3, 2), (10, 10)] {
            if name.starts_with("side") && width != height {
                continue;
            }
            let (mut input, mut sound, mut lines) = (String::new(), Vec::new(), 0);
            for number in 0..1200 {
                // With no size, a grid whose top is a square board ends there, since a program may be waiting for it.
                let is_clear = |board: &Vec<u8>| {
                    width >= height || board[..width * width].iter().any(|&tile| usize::from(tile) >= width * width)
                };
                let board = std::iter::repeat_with(|| random.board(width * height)).find(is_clear).unwrap();
                let mut grid = rows(&board, width);
                // Every fourth, and now and then two in a row.
                let is_damaged = number % 4 == 1 || number % 40 == 2;
                if is_damaged {
                    damage(&mut grid, rows(&random.board(width * height), width).remove(0), &mut random);
                }
                let record = mark(&grid, (width, height));
                if !is_damaged {
                    let first_row = record.lines().position(|line| line.contains(&grid[0])).unwrap();
                    sound.push(format!("{}\t{}", lines + 1 + first_row, plain::text(&board, width)));
                }
                lines += record.lines().count();
                input += &record;
            }
            let output = sandbox.feed("batch --fields line,board", &input).exits(2);
            let found: std::collections::HashSet<_> = output.lines().collect();
            if let Some(record) = sound.iter().find(|record| !found.contains(record.as_str())) {
                let line: usize = record.split('\t').next().unwrap().parse().unwrap();
                let around: Vec<_> =
                    input.lines().skip(line.saturating_sub(2 * height + 4)).take(3 * height + 4).collect();
                panic!("{name} {width}x{height}: {record} in\n{}", around.join("\n"));
            }
            // A closing bracket leaves no doubt, so there the damaged record is exactly one record too.
            if input.contains(']') {
                assert_eq!(output.lines().count(), 1200, "{name} {width}x{height}");
            }
        }
    }
}

#[test]
fn a_damaged_grid_is_one_bad_record() {
    let sound = "2 3 4\n1 5 0\n7 6 8\n";
    for (before, bad) in [
        ("", "[[4 1 3]\n [7 2 6]\n [0 5 8]\n [0 5 8]]\n"),
        ("", "[[4 1 3]\n [4 1 3]\n [7 2 6]\n [0 5 8]]\n"),
        ("", "[[4 1 3]\n [oops]\n [0 5 8]]\n"),
        ("", "[[oops]\n [7 2 6]\n [0 5 8]]\n"),
        ("", "[[1 2 3]\n [4 5 6]]\n"),
        ("", "1 2 3/4 5 6\n"),
        ("", "1 2 3\n4 5 6\n\n"),
        ("", "4 1 3\noops\n0 5 8\n\n"),
        ("", "4 1 3\n7 2 6\n7 2 6\n0 5 8\n\n"),
        ("", "4 1 3\n2\n0 5 8\n\n"),
        ("3\n", "3\n4 1\n7 2 6\n0 5 8\n"),
        ("3\n", "3\n4 1 3\n0 5 8\n"),
        ("3\n", "3\n4 1 3\n7 2 6\n7 2 6\n0 5 8\n"),
        ("3 3\n", "3 3\n4 1 3\noops\n0 5 8\n"),
    ] {
        let input = format!("{before}{sound}{bad}{bad}{before}{sound}");
        assert_eq!(Sandbox::new().feed("batch --fields distance", input).exits(2), "19\n\n\n19\n", "{bad}");
    }
}

#[test]
fn a_grid_with_no_blank_is_cut_short_only_after_a_larger_one_that_had_one() {
    let distances = |input: &str| Sandbox::new().feed("batch --fields distance", input).out;
    assert_eq!(
        distances("1 2 3\n4 5 6\n\n123456798\n1 2 3\n4 6 5\n\n123456708\n1 2 3\n4 5 6\n7 9 8\n"),
        "0\n1\n1\n1\n1\n"
    );
    assert_eq!(distances("123456708\n3x2\n1 2 3\n4 5 6\n"), "1\n0\n");
    // Wherever the blocks are cut, and whether or not the fast path took the boards before.
    let (mut random, mut input, mut expected) = (Random(13), String::new(), String::new());
    for _ in 0..3000 {
        let (boards, cut) = (1 + random.below(2) * random.below(300), 1 + random.below(12));
        input += &("123456708\n".repeat(boards) + &"1 2 3\n4 5 6\n\n".repeat(cut));
        expected += &("1\n".repeat(boards) + &"\n".repeat(cut));
    }
    assert_same_lines(&distances(&input), &expected);
}

#[test]
fn a_size_line_holds_across_an_empty_line_and_above_a_row_that_looks_like_a_board() {
    let solved: Vec<u8> = (0..81).collect();
    let (board, grid) = (plain::text(&solved, 9) + "\n", rows(&solved, 9).join("\n"));
    let read = |input: String| Sandbox::new().feed("batch --goal first --fields board", input).out;
    assert_same_lines(&read(format!("9\n\n{grid}\n\n9\n{grid}\n").repeat(2000)), &board.repeat(4000));
    assert_eq!(read(format!("9\n{}", "0 1 2 3 4 5 6 7 8\n".repeat(9))), "0 1 2/3 4 5/6 7 8\n".repeat(9));
}

#[test]
fn brackets_may_hold_a_stack_of_grids_or_be_spread_over_lines() {
    let distances = |input: &str| Sandbox::new().feed("batch --fields distance", input).ok();
    assert_eq!(distances("[[2 3 4]\n [1 5 0]\n [7 6 8]\n [1 2 3]\n [4 5 6]\n [7 0 8]]\n"), "19\n1\n");
    assert_eq!(distances("[[[2 3 4]\n  [1 5 0]\n  [7 6 8]]\n\n [[1 2 3]\n  [4 5 6]\n  [7 0 8]]]\n"), "19\n1\n");
    assert_eq!(distances(&"[\n [\n  2, 3, 4\n ],\n [\n  1, 5, 0\n ],\n [\n  7, 6, 8\n ]\n]\n".repeat(2)), "19\n19\n");
    assert_eq!(distances("[2, 3, 4]\n[1, 5, 0]\n[7, 6, 8]\n[1, 2, 3]\n[4, 5, 6]\n[7, 0, 8]\n"), "19\n1\n");
    assert_eq!(distances("   2  3\n1  4  5\n7  8  6\n   3  4\n1  2  5\n7  8  6\n").lines().count(), 2);
}

#[test]
fn grids_with_nothing_between_them_survive_any_cut_into_blocks() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("sample -n 40000 --seed 1").out;
    for (heading, blank) in [("", "0"), ("", "x"), ("3\n", "_")] {
        // One in a thousand has a tile twice.
        let spoil =
            |(number, board): (usize, &str)| if number % 1000 == 999 { board.replace('1', "2") } else { board.into() };
        let lines: Vec<String> = boards.lines().enumerate().map(spoil).map(|board| board.replace('0', blank)).collect();
        let grids: String = lines.iter().map(|board| format!("{heading}{}\n", board.replace('/', "\n"))).collect();
        assert!(sandbox.feed("batch", grids).out == sandbox.feed("batch", lines.join("\n")).out, "{heading}{blank}");
    }
}

#[test]
fn a_size_or_a_count_may_stand_before_a_board_in_other_ways() {
    for text in ["(3x3)2 3 4 1 5 0 7 6 8\n", "3\n2\n3\n4\n1\n5\n0\n7\n6\n8\n", "8\n-1\n2 3 4\n1 5 0\n7 6 8\n"] {
        for command in ["solve", "batch"] {
            assert_eq!(Sandbox::new().feed(&format!("{command} --fields board"), text).ok(), "2 3 4/1 5 0/7 6 8\n");
        }
    }
    let two = "2\n1\n2\n3\n0\n3\n2\n3\n4\n1\n5\n0\n7\n6\n8\n";
    assert_eq!(Sandbox::new().feed("batch --fields board", two).ok(), "1 2/3 0\n2 3 4/1 5 0/7 6 8\n");
}
