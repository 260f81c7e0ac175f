//! Verdicts, and the round trip from what is printed to what is read.

use proptest::{prelude::*, test_runner::RngSeed};
use tilebase::{Board, Size};

use crate::{
    plain::{self, Slides},
    sandbox::{LOCKED, Random, Sandbox, assert_same_lines},
};

const REVIEW: &str = "--fields verdict,excess,illegal_step,mistake_step,remaining";

#[track_caller]
fn review(arguments: &str, expected: &str, code: i32) {
    assert_eq!(
        Sandbox::new()
            .run(&format!("check {REVIEW} {arguments}"))
            .exits(code)
            .trim_end_matches('\n')
            .replace('\t', ","),
        expected,
        "{arguments}"
    );
}

#[test]
fn random_answers_are_judged_as_a_plain_replay_judges_them() {
    let (search, mut random) = (Slides::search(&plain::blank_last(8), 4, 99), Random(9));
    let (mut input, mut expected) = (String::from("board,reply\n"), String::new());
    while expected.len() < 60_000 {
        let board = random.board(8);
        let Some(distance) = search.distance(&board) else { continue };
        let (mut at, mut reply, mut illegal, mut mistake) = (board.clone(), String::new(), None, None);
        for step in 1..=distance + 2 * random.below(3) {
            let letter = search
                .next(&at, "udlr")
                .chars()
                .last()
                .filter(|_| random.below(30) > 0)
                .unwrap_or(['u', 'd', 'l', 'r'][random.below(4)]);
            reply.push(letter);
            match plain::slide(&at, 4, letter) {
                Some(next) if illegal.is_none() => at = next,
                _ => illegal = illegal.or(Some(step)),
            }
            mistake =
                mistake.or((illegal.is_some() || search.distance(&at).unwrap() + step != distance).then_some(step));
        }
        let remaining = search.distance(&at).unwrap();
        let wasted = illegal.map_or(reply.len(), |step| step - 1) + remaining - distance;
        let excess = (remaining == 0 && illegal.is_none()).then(|| reply.len() - distance);
        let verdict = illegal.map_or(
            excess.map_or("incomplete", |excess| if excess == 0 { "optimal" } else { "longer" }),
            |_| "illegal",
        );
        let [excess, illegal, mistake] =
            [excess, illegal, mistake].map(|value| value.map_or(String::new(), |value| value.to_string()));
        input += &format!("{},{reply}\n", plain::text(&board, 4));
        expected += &format!("{verdict}\t{excess}\t{illegal}\t{mistake}\t{remaining}\t{wasted}\n");
    }
    assert!(["optimal", "longer", "incomplete", "illegal"].iter().all(|verdict| expected.contains(verdict)));
    assert_same_lines(
        &Sandbox::new().feed(&format!("batch --answers reply --to text {REVIEW},wasted"), input).ok(),
        &expected,
    );
}

#[test]
fn every_solution_is_optimal_in_every_notation_and_spelling() {
    let sandbox = Sandbox::new();
    let samples = ["", "--size 2x4", "--size 4x3 --distance 25..30", "--size 4x4 --distance 0..30", "--puzzle shift"];
    let boards: String =
        samples.iter().map(|flags| sandbox.run(&format!("sample -n 25 --seed 1 {flags}")).ok()).collect();
    for notation in ["blank", "tile", "numbers"] {
        for spell in ["lower", "upper", "words", "runs"] {
            let solved = sandbox
                .feed(&format!("batch --to csv --fields board,moves --notation {notation} --spell {spell}"), &boards)
                .ok();
            let judged = sandbox
                .feed(&format!("batch --answers moves --to text --fields board,verdict --notation {notation}"), solved)
                .ok();
            assert_same_lines(&judged, &boards.replace('\n', "\toptimal\n"));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_printed_board_reads_back_the_same(width in 2usize..20, height in 2usize..13, seed: u64) {
        let board = Board::new(Size::new(width, height).unwrap(), &Random(seed).board(width * height)).unwrap();
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }

    #[test]
    fn a_printed_shift_board_reads_back_the_same(tiles: [([u8; 4], bool); 9]) {
        let colours = |triangles: [u8; 4]| String::from_iter(triangles.map(|byte| ['R', 'G', 'B', 'O'][usize::from(byte % 4)]));
        let text = tiles.map(|(triangles, is_fixed)| format!("{}{} ", colours(triangles), u8::from(is_fixed))).concat();
        let board: Board = text.parse().unwrap();
        prop_assert_eq!(board.to_string().replace('/', " "), text.trim_end());
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn answers_are_read_as_people_write_them() {
    for answer in [
        "luuldrdr",
        "LUULDRDR.",
        "'Left, up, UP, left, down, right, down, right'",
        "'[\"l\",\"u\",\"u\",\"l\",\"d\",\"r\",\"d\",\"r\"]'",
        "LU2LDRDR",
        "l u u l d r d r",
        "'l->u->u->l->d->r->d->r'",
        "←↑↑←↓→↓→",
        "￩￪￪￩￬￫￬￫",
        "⬅️⬆️⬆️⬅️⬇️➡️⬇️➡️",
        "'L (left), U (up), U, L, D, R, D, then R'",
        "'8 5 4 2 1 4 5 8'",
        "85421458",
        "8-5-4-2-1-4-5-8",
    ] {
        review(&format!("243156780 {answer}"), "optimal,0,,,0", 0);
    }
    review("--blank 8 132045678 '7 4 3 1 0 3 4 7'", "optimal,0,,,0", 0);
    for prose in ["'I would go left'", "'(2,1) (2,2)'", "'8 (2)'", "l0", "'unsolvable, I think'"] {
        review(&format!("243156780 {prose}"), "unreadable,,,,", 1);
    }
}

#[test]
fn each_verdict_has_its_fields_and_exit_code() {
    let large = plain::text(&plain::slide(&plain::blank_last(25), 5, 'l').unwrap(), 5);
    review("243156780 lrluuldrdr", "longer,2,,2,0", 0);
    review("243156780 ''", "incomplete,,,,8", 1);
    review("123456780 ''", "optimal,0,,,0", 0);
    review("123456708 rr", "illegal,,2,2,0", 1);
    review("243156780 U999999999999999999999", "illegal,,3,2,8", 1);
    review("243156780 '8 1'", "illegal,,2,2,7", 1);
    review("243156780 unsolvable", "wrong,,,,", 1);
    review("123456870 UNSOLVABLE", "optimal,,,,", 0);
    review("123456870 lu", "incomplete,,,1,", 1);
    review(&format!("'{large}' r"), "optimal,0,,,0", 0);
    review(&format!("'{large}' unsolvable"), "wrong,,,,", 1);
    review(&format!("'{LOCKED}' 'l3 d1'"), "optimal,0,,,0", 0);
    review(&format!("'{LOCKED}' 'L3 L3 R3 D1'"), "longer,2,,2,0", 0);
    review(&format!("'{LOCKED}' 'L3 D2'"), "illegal,,2,2,1", 1);
    review("112345678 lu", ",,,,", 2);
}

#[test]
fn an_answer_in_the_opposite_convention_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.run("check 243156780 rddrulul").says("--notation tile").exits(1);
    sandbox.run("check --json --notation tile 243156780 luuldrdr").says("--notation blank").exits(1);
    sandbox
        .feed("batch --answers reply", "board,reply\n243156780,rddrulul\n")
        .says("1 failed answer would be right")
        .ok();
}

#[test]
fn an_answer_or_a_scramble_in_any_other_notation_has_that_named() {
    let sandbox = Sandbox::new();
    let answers = [("blank", "L3"), ("lines", "R31"), ("loopover", "-1R2")];
    for (right, answer) in answers {
        for (given, _) in answers.into_iter().filter(|&(given, _)| given != right) {
            let options = format!("--puzzle shift --notation {given}");
            let hint = format!("--notation {right}");
            // Our own moves are read beside those of lines.
            if (given, right) == ("lines", "blank") {
                sandbox.run(&format!("check {options} 123456978 {answer}")).ok();
                continue;
            }
            sandbox.run(&format!("check {options} -- 123456978 {answer}")).says(&hint).exits(1);
            for flags in ["", "--summary", "--extract"] {
                let rows = format!("board,reply\n123456978,{answer}\n123456978,{answer}\n");
                sandbox
                    .feed(&format!("batch {options} --answers reply {flags}"), rows)
                    .says("2 failed")
                    .says(&hint)
                    .ok();
            }
            sandbox.run(&format!("solve {options} --scramble --size 3x3 -- {answer}")).says(&hint).exits(2);
        }
    }
    sandbox.run("solve --scramble --size 3x3 rd").says("--notation tile").exits(2);
    sandbox.run("check --goal CAT/DOG/UP_ CAT/DOG/_UP 'U P'").says("--notation numbers").exits(1);
    assert!(!sandbox.run("check --json --puzzle shift 123456978 R32").err.contains("--notation"));
}

/// The verdict on each answer to one board.
pub fn verdicts(flags: &str, board: &str, answers: &[&str]) -> Vec<String> {
    let line = |answer: &&str| format!("{}\n", serde_json::json!({ "board": board, "reply": answer }));
    let input: String = answers.iter().map(line).collect();
    let run = Sandbox::new().feed(&format!("batch --answers reply --to text --fields verdict {flags}"), input);
    run.ok().lines().map(String::from).collect()
}

#[test]
fn no_character_of_an_answer_is_skipped_unread() {
    let unread = [
        ">", ">>>", "->", "> r", "r >", "r >> d", "r, > d", "r'", "r' d", "r d '", "5, -6", "→ 5 6", "r <- d",
        "np.oops",
    ];
    for (answer, verdict) in unread.iter().zip(verdicts("", "123405786", &unread)) {
        assert_eq!(verdict, "unreadable", "{answer}");
    }
    let read = [
        "r > d",
        "r-->d",
        "(r) -> (d)",
        "right → down",
        "→ down",
        "→, down",
        "→ ↓",
        "→1d",
        "5 → 6",
        "5>6",
        "'rd'",
        "['r', 'd']",
        "[np.int64(5), np.uint8(6)]",
        "[np.float64(5.0), numpy.float32(6.0)]",
        "[np.str_('r'), np.str_('down')]",
        "array([5, 6], dtype=uint8)",
        r#"["\u2192", "\u2193"]"#,
        r#""r\nd""#,
    ];
    for (answer, verdict) in read.iter().zip(verdicts("", "123405786", &read)) {
        assert_eq!(verdict, "optimal", "{answer}");
    }
    assert_eq!(
        verdicts("", "123046758", &["right, →, down", "r → d → r", "→ down →", "→2↓"]),
        ["incomplete", "optimal", "optimal", "incomplete"]
    );
}

#[test]
fn a_prime_reverses_a_shift_unless_it_closes_a_quote() {
    let right = ["R1", "L1'", "L1’", "R1''", "'R1'", "['R1']", "[\"L1'\"]", "'L1''", "left 1'", "→1", "R1 → D2 → D2'"];
    let found = verdicts("--puzzle shift", "231456789", &right);
    assert_eq!(found, [vec!["optimal"; 10], vec!["longer"]].concat());
    assert_eq!(
        verdicts("--puzzle shift", "231456789", &["R1'", "'L1'", "R'1"]),
        ["incomplete", "incomplete", "unreadable"]
    );
}

/// Requires one verdict of each answer to the board that `uurddr` solves, by the tiles 7 4 1 2 5 8.
#[track_caller]
pub fn assert_all(flags: &str, verdict: &str, answers: &[&str]) {
    let graded = answers.iter().zip(verdicts(flags, "413726058", answers));
    let others: Vec<_> =
        graded.filter(|(_, found)| found != verdict).map(|(answer, found)| format!("{found}: {answer:.300}")).collect();
    assert!(others.is_empty(), "these are not {verdict}: {others:#?}");
}

#[test]
fn lists_emphasis_and_counts_are_read() {
    #[rustfmt::skip]
    assert_all("", "optimal", &[
        "1. up\n2. up\n3. right\n4. down\n5. down\n6. right", "1) 7 2) 4 3) 1 4) 2 5) 5 6) 8", "1. U2.\n1. R.\n1. D2R.",
        "Step 1: up up\nStep 2: **right**\nStep 3: ddr", "(1) uu (2) rddr", "**1.** uu\n**2.** rddr",
        "* up\n* up\n* rddr", "• uur.\n• ddr.", "+ 7\n+ 4\n+ 1 2 5 8", "**UURDDR**", "*uurddr*.", "__u__ _u_ rddr",
        "Move up, move up, move right, down, down, and right.", "7, 4, 1, 2, 5 and 8", "uurddr (6 moves)",
        "**uurddr.** [6 steps total].", "2U R 2D R", "2UR2DR", "[7.0, 4.0, 1.00, 2.0, 5.0, 8.0]", "[7. 4. 1. 2. 5. 8.]",
    ]);
    #[rustfmt::skip]
    assert_all("", "unreadable", &[
        "2. up\n3. up", "1. up\n3. up", "1. 4. 7. 8.", "* up\nup", "**uurddr", "7*4", "u*u*r", "and up", "up and up right",
        "up and", "u and u and r", "move", "move, up", "(6 moves)", "uurddr 6 moves", "uu (2 moves) rddr", "2U R D2 R", "2 up",
        "0U", "7.5", "7.04",
    ]);
}

#[test]
fn an_object_is_read_if_it_shows_which_list_has_the_moves() {
    #[rustfmt::skip]
    assert_all("", "optimal", &[
        r#"{"plan": ["up", "up", "right", "down", "down", "right"], "length": 6}"#, r#"{'Moves': 'uurddr', 'why': "it's, [so"}"#,
        r#"{"why": "a \"b\"", "board": [4, 1, 3], "solution": [7, 4, 1, 2, 5, 8]}"#, r#"{"u", "u", "rddr"}"#,
    ]);
    #[rustfmt::skip]
    assert_all("", "unreadable", &[
        r#"{"a": ["u"], "b": ["u"]}"#, r#"{"moves": ["u"], "path": ["u"]}"#, r#"{"why": "uurddr"}"#, r#"{"moves": ["u"]"#,
        r#"{"moves": null}"#, r#"{"moves": ["u"]} and more"#,
    ]);
}

#[test]
fn a_sequence_of_boards_is_read_with_or_without_the_first() {
    let mut boards = vec![plain::cells("4 1 3 7 2 6 0 5 8")];
    "uurddr".chars().for_each(|way| boards.push(plain::slide(&boards[boards.len() - 1], 3, way).unwrap()));
    let rows: Vec<_> = boards.iter().map(|board| plain::text(board, 3)).collect();
    let numbered: String = (0..).zip(&rows).map(|(step, board)| format!("Step {step}:\n{board}\n")).collect();
    let packed = rows.join(" -> ").replace(" -> ", ">").replace([' ', '/'], "");
    let right = [
        rows.join(" -> "),
        rows[1..].join("\n\n").replace('/', "\n").replace('0', "_"),
        rows.join(" → ").replace('0', "."),
        format!("{boards:?}"),
        packed.replace('0', "x"),
        packed.clone() + " (6 moves).",
        numbered,
    ];
    assert_all("", "optimal", &right.each_ref().map(String::as_str));
    assert_all("--notation tile", "optimal", &[&packed]);
    assert_all("", "incomplete", &[&rows[0], &rows[..3].join(", ")]);
    assert_all("", "unreadable", &[&packed[..packed.len() - 2]]);
    review(&format!("413726058 '{} {} {}'", rows[0], rows[1], rows[3]), "illegal,,2,2,5", 1);
    review(&format!("413726058 '{} {}'", rows[1], rows[2].replace('8', "9")), "illegal,,2,2,5", 1);
    review("--blank 8 012345687 '012345687 012345678'", "optimal,0,,,0", 0);
    review("--puzzle shift 231456789 '231456789 > 123456789'", "optimal,0,,,0", 0);
    let shifted = "OOOO0 RRRR1 OOOO0/OOOO0 OOOO0 OOOO0/RRRR0 OOOO0 OOOO0";
    review(&format!("'{LOCKED}' '{LOCKED} > {shifted}'"), "incomplete,,,,1", 1);
}

#[test]
fn a_tile_or_a_blank_is_not_taken_for_a_list_marker() {
    assert_eq!(
        verdicts("--goal first", "102345678", &["1.\n", "(1) ", ". 1 2 3 4 5 6 7 8", "- 012345678"]),
        ["optimal"; 4]
    );
}

#[test]
fn the_short_ways_to_say_that_there_is_no_solution_are_read() {
    #[rustfmt::skip]
    assert_all("", "wrong", &[
        "-1", "[-1]", "No solution.", "NO_SOLUTION", "**Impossible**", "This puzzle is not solvable.", "It can’t be solved",
        "There is no valid sequence of moves", "The board is unsolvable!",
    ]);
    assert_all(
        "",
        "unreadable",
        &["no", "No moves", "not unsolvable", "No solution?", "None", "-1 2", "-2", "solvable"],
    );
}

#[test]
fn played_and_end_show_the_answer_up_to_its_last_legal_move() {
    let input = "board,reply\n413726058,7 4 9\n413726058,\n413726058,what\n413726058,-1\n11,u\n";
    let run = Sandbox::new().feed("batch --answers reply --to text --fields played,end --spell words", input);
    assert_eq!(run.exits(2), "up up\t0 1 3/4 2 6/7 5 8\n\t4 1 3/7 2 6/0 5 8\n\t\n\t\n\t\n");
    let run = Sandbox::new().run("check --json --fields played,end --puzzle shift 231456789 R1 R9");
    assert_eq!(run.exits(1), "{\"played\":\"R1\",\"end\":\"1 2 3/4 5 6/7 8 9\"}\n");
}
