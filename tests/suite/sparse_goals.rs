//! Goals that name few tiles of a large board, against a plain search in which the other tiles look alike.

use crate::{
    plain,
    plain_rules::{Cells, Rules},
    sandbox::{Random, Sandbox, assert_same_lines},
};

const OTHER: u8 = 9;

#[test]
fn they_are_solved_exactly_from_their_table_at_any_distance() {
    let (sandbox, mut random) = (Sandbox::new(), Random(50));
    // The named tiles, and how many of them the goal leaves open.
    for ((width, height), named, open) in
        [((5, 5), &[1][..], 0), ((2, 30), &[1], 0), ((6, 3), &[1, 1, 2], 0), ((3, 7), &[1, 1, 1], 1)]
    {
        for (shifts, multi) in [(false, false), (false, true), (true, false), (true, true)] {
            let mut tiles: Cells = named.iter().copied().chain((!shifts).then_some(0)).collect();
            tiles.resize(width * height, OTHER);
            let solved = random.shuffled(tiles);
            let mut shown: Vec<_> =
                solved.iter().map(|&tile| Some(tile).filter(|&tile| tile != 0 && tile != OTHER)).collect();
            shown.iter_mut().filter(|cell| cell.is_some()).take(open).for_each(|cell| *cell = None);
            // A goal must show a repeat for its boards to have any.
            shown
                .iter_mut()
                .zip(&solved)
                .filter(|(_, tile)| **tile == OTHER)
                .take(2)
                .for_each(|(cell, _)| *cell = Some(OTHER));
            let goal = shown.iter().map(|cell| cell.map_or(solved.clone(), |tile| vec![tile])).collect();
            let rules = Rules { width, height, shifts, multi, order: "dlur", goal };
            let written: Cells = shown.iter().map(|cell| cell.unwrap_or(u8::MAX)).collect();
            let options = format!(
                "--puzzle {} --metric {} --order dlur --goal '{}' --fields status,distance,moves,next,count --verbose",
                if shifts { "shift" } else { "slide" },
                if multi { "multi" } else { "single" },
                plain::text(&written, width).replace("255", "?"),
            );
            let boards: Vec<_> = (0..3).map(|_| random.shuffled(solved.clone())).collect();
            let lines: String = boards.iter().map(|board| plain::text(board, width) + "\n").collect();
            let expected: String = boards.iter().map(|board| rules.record(board)).collect();
            // So many boards are worth the table, but for one tile, which two multi-tile shifts bring home.
            let is_near = shifts && multi && named.len() == 1;
            let run = sandbox.feed(&format!("batch {options}"), lines.repeat(100));
            assert!(run.err.contains("table for this goal") || is_near, "{options}");
            assert_same_lines(&run.ok(), &expected.repeat(100));
        }
    }
}

#[test]
fn one_numbered_tile_comes_home_from_beyond_the_usual_bound() {
    let sandbox = Sandbox::new();
    let mut board = plain::blank_last(256);
    board.swap(0, 254);
    let goal = plain::text(&[vec![1], vec![255; 255]].concat(), 16).replace("255", "?");
    let ask = |flags: &str| sandbox.feed(&format!("batch --goal '{goal}' {flags}"), plain::text(&board, 16));
    let plainly: Cells = board.iter().map(|&tile| tile.min(2)).collect();
    let cells = [vec![vec![1]], vec![vec![0, 2]; 255]].concat();
    let rules = Rules { width: 16, height: 16, shifts: false, multi: false, order: "rldu", goal: cells };
    let expected = rules.record(&plainly);
    assert_eq!(ask("--fields status,distance,moves,next,count").ok(), expected);
    let distance = expected.split('\t').nth(1).unwrap();
    assert_eq!(
        ask("--max-distance 60 --fields status,lower,upper").ok(),
        format!("unsupported\t{distance}\t{distance}\n")
    );
}
