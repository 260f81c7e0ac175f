//! Sliding answers against a plain search and the published counts.

use crate::{
    plain::{self, Slides},
    sandbox::{Random, Sandbox, assert_same_lines},
};

pub const ALL_FIELDS: &str = "--fields status,distance,moves,next,count";

pub fn lines(boards: &[Vec<u8>], width: usize) -> String {
    boards.iter().map(|board| plain::text(board, width) + "\n").collect()
}

pub fn counts(sandbox: &Sandbox, arguments: &str) -> Vec<u64> {
    let object: serde_json::Value =
        serde_json::from_str(&sandbox.run(&format!("stats --json {arguments}")).ok()).unwrap();
    serde_json::from_value(object["counts"].clone()).unwrap()
}

#[test]
fn every_3x3_board_matches_a_plain_search() {
    let (search, boards) = (Slides::search(&plain::blank_last(9), 3, 99), plain::every_board(9));
    let (input, expected) =
        (lines(&boards, 3), boards.iter().map(|board| search.record(board, "rldu")).collect::<String>());
    let first = |fields: usize| {
        expected
            .lines()
            .map(|line| line.split('\t').take(fields).collect::<Vec<_>>().join("\t") + "\n")
            .collect::<String>()
    };
    assert_eq!(search.reached.values().map(|entry| entry.1).sum::<u64>(), 500_881);
    for sandbox in [Sandbox::bare(), Sandbox::bare().portable()] {
        assert_same_lines(&sandbox.feed(&format!("batch {ALL_FIELDS}"), &input).ok(), &expected);
        // These two take the fast path.
        assert_same_lines(&sandbox.feed("batch", &input).ok(), &first(3));
        assert_same_lines(&sandbox.feed("batch --fields status,distance --threads 3", &input).ok(), &first(2));
    }
}

#[test]
fn small_sizes_match_a_plain_search_for_every_cell_of_the_goals_blank() {
    let (sandbox, mut random) = (Sandbox::new(), Random(1));
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        for blank in 0..width * height {
            let mut goal = random.shuffled((1..width * height).map(|tile| tile as u8).collect());
            goal.insert(blank, 0);
            let order = String::from_iter(random.shuffled("udlr".chars().collect()));
            let search = Slides::search(&goal, width, 99);
            // Enough 3×3 boards that the default fields come from packed paths.
            let boards: Vec<_> = (0..2500).map(|_| random.board(goal.len())).chain([goal.clone()]).collect();
            let expected: String = boards.iter().map(|board| search.record(board, &order)).collect();
            let command = format!("batch --order {order} --goal '{}'", plain::text(&goal, width));
            assert_same_lines(&sandbox.feed(&format!("{command} {ALL_FIELDS}"), lines(&boards, width)).ok(), &expected);
            let moves: String =
                expected.lines().map(|line| line.split('\t').nth(2).unwrap().to_string() + "\n").collect();
            assert_same_lines(&sandbox.feed(&format!("{command} --fields moves"), lines(&boards, width)).ok(), &moves);
        }
    }
}

#[test]
fn larger_sizes_match_a_plain_search_near_any_goal() {
    let (sandbox, mut random) = (Sandbox::new(), Random(2));
    let sizes = [
        (5, 2, 7),
        (2, 5, 4),
        (4, 3, 6),
        (3, 4, 0),
        (6, 2, 2),
        (2, 6, 11),
        (7, 2, 3),
        (2, 7, 0),
        (5, 3, 7),
        (3, 5, 1),
        (8, 2, 15),
        (2, 8, 1),
        (4, 4, 3),
        (4, 4, 7),
        (4, 4, 10),
    ];
    for (width, height, blank) in sizes {
        let mut goal = random.shuffled((1..width * height).map(|tile| tile as u8).collect());
        goal.insert(blank, 0);
        let order = String::from_iter(random.shuffled("udlr".chars().collect()));
        let search = Slides::search(&goal, width, if width.min(height) == 2 { 22 } else { 15 });
        let boards: Vec<_> =
            search.last_layer.iter().step_by(search.last_layer.len() / 200).chain([&goal]).cloned().collect();
        let expected: String = boards.iter().map(|board| search.record(board, &order)).collect();
        let command = format!("batch {ALL_FIELDS} --order {order} --goal '{}'", plain::text(&goal, width));
        assert_same_lines(&sandbox.feed(&command, lines(&boards, width)).ok(), &expected);
    }
}

/// From the On-Line Encyclopedia of Integer Sequences (Hugo Pfoertner; 3×2 and 4×2 from Karlemo and Östergård).
#[test]
#[rustfmt::skip]
fn stats_gives_the_published_counts() {
    let sandbox = Sandbox::new();
    let a089473 = [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2];
    let a089483 = [1, 3, 5, 10, 14, 28, 42, 80, 108, 202, 278, 524, 726, 1348, 1804, 3283, 4193, 7322, 8596, 13930, 14713, 21721, 19827, 25132, 18197, 18978, 9929, 7359, 2081, 878, 126, 2];
    let a089474 = [1, 4, 8, 8, 16, 32, 60, 72, 136, 200, 376, 512, 964, 1296, 2368, 3084, 5482, 6736, 11132, 12208, 18612, 18444, 24968, 19632, 22289, 13600, 11842, 4340, 2398, 472, 148];
    let a090034 = [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1];
    let a090035 = [1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788, 985, 1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39, 19, 7, 1];
    let a090036 = [1, 2, 3, 6, 11, 19, 30, 44, 68, 112, 176, 271, 411, 602, 851, 1232, 1783, 2530, 3567, 4996, 6838, 9279, 12463, 16597, 21848, 28227, 35682, 44464, 54597, 65966, 78433, 91725, 104896, 116966, 126335, 131998, 133107, 128720, 119332, 106335, 91545, 75742, 60119, 45840, 33422, 23223, 15140, 9094, 5073, 2605, 1224, 528, 225, 75, 20, 2];
    assert_eq!(counts(&sandbox, ""), a089473);
    assert_eq!(counts(&sandbox, "--goal 123405678"), a089474);
    assert_eq!(counts(&sandbox, "--goal snail"), a089474);
    assert_eq!(counts(&sandbox, "--goal 123045678"), a089483);
    for (sizes, published) in [(["3x2", "2x3"], &a090034[..]), (["4x2", "2x4"], &a090035), (["5x2", "2x5"], &a090036)] {
        sizes.iter().for_each(|size| assert_eq!(counts(&sandbox, &format!("--size {size}")), published));
    }
    sandbox.run("stats --size 4x4").says("12 cells").exits(2);
}

/// The first boards of R. E. Korf, "Depth-first iterative-deepening", Artificial Intelligence 27 (1985).
pub const KORF: [(&str, usize); 6] = [
    ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 57),
    ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55),
    ("14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15", 59),
    ("5 12 10 7 15 11 14 0 8 2 1 13 3 4 9 6", 56),
    ("4 7 14 13 10 3 9 12 11 5 6 15 1 2 8 0", 56),
    ("14 7 1 9 12 3 6 15 8 11 2 5 10 0 4 13", 52),
];

#[test]
fn korfs_boards_get_their_published_lengths_on_any_threads() {
    let (sandbox, input) = (Sandbox::new(), KORF.map(|(board, _)| board).join("\n"));
    let output = sandbox.feed(&format!("batch --goal first --threads 1 {ALL_FIELDS}"), &input).ok();
    assert_eq!(output.lines().count(), KORF.len());
    for ((board, length), line) in KORF.iter().zip(output.lines()) {
        let fields: Vec<_> = line.split('\t').collect();
        assert_eq!((fields[1].parse(), fields[2].len()), (Ok(*length), *length));
        assert_eq!(plain::replay(&plain::cells(board), 4, fields[2]), Some((0..16).collect()));
        // Alone, a board is split among the threads, and only its first solution is sought.
        assert_eq!(
            sandbox.run(&format!("solve --goal first --threads 4 --fields moves {board}")).ok().trim(),
            fields[2]
        );
    }
    assert_eq!(
        Sandbox::new().portable().feed(&format!("batch --goal first --threads 5 {ALL_FIELDS}"), &input).ok(),
        output
    );
}

#[test]
fn solvability_is_right_for_any_width_and_goal_up_to_256_cells() {
    let (sandbox, mut random) = (Sandbox::new(), Random(3));
    for (width, height) in [(5, 5), (6, 6), (6, 3), (3, 6), (2, 9), (16, 16), (128, 2), (15, 17)] {
        let goal = random.board(width * height);
        let (mut board, mut input) = (goal.clone(), String::new());
        for _ in 0..20 {
            for _ in 0..99 {
                board = plain::slide(&board, width, ['u', 'd', 'l', 'r'][random.below(4)]).unwrap_or(board);
            }
            let swapped: Vec<_> =
                board.iter().map(|&tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile }).collect();
            input += &lines(&[board.clone(), swapped], width);
        }
        let run = sandbox
            .feed(&format!("batch --fields status --max-distance 0 --goal '{}'", plain::text(&goal, width)), input);
        assert_eq!(run.exits(2), "unsupported\nunsolvable\n".repeat(20));
    }
}

#[test]
fn a_time_limit_gives_up_on_one_board_and_goes_on() {
    let hardest = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";
    let run = Sandbox::new().feed("batch --time-limit 0.05 --fields status", format!("{hardest}\n234150768\n"));
    assert_eq!(run.says("<stdin>:1: no answer within the time limit").exits(2), "timeout\nsolvable\n");
}
