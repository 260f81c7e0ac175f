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
        let excess = (remaining == 0 && illegal.is_none()).then(|| reply.len() - distance);
        let verdict = illegal.map_or(
            excess.map_or("incomplete", |excess| if excess == 0 { "optimal" } else { "longer" }),
            |_| "illegal",
        );
        let [excess, illegal, mistake] =
            [excess, illegal, mistake].map(|value| value.map_or(String::new(), |value| value.to_string()));
        input += &format!("{},{reply}\n", plain::text(&board, 4));
        expected += &format!("{verdict}\t{excess}\t{illegal}\t{mistake}\t{remaining}\n");
    }
    assert!(["optimal", "longer", "incomplete", "illegal"].iter().all(|verdict| expected.contains(verdict)));
    assert_same_lines(
        &Sandbox::new().feed(&format!("batch --answers reply --to text {REVIEW}"), input).ok(),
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
    fn a_printed_shift_board_reads_back_the_same(text in "([RGBO]{4}[01] ){9}") {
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
        "'8 5 4 2 1 4 5 8'",
        "85421458",
        "8-5-4-2-1-4-5-8",
    ] {
        review(&format!("243156780 {answer}"), "optimal,0,,,0", 0);
    }
    review("--blank 8 132045678 '7 4 3 1 0 3 4 7'", "optimal,0,,,0", 0);
    for prose in [
        "'move the blank left'",
        "'1. left'",
        "'1) 8 2) 5'",
        "'(2,1) (2,2)'",
        "'8 (2)'",
        "l0",
        "-1",
        "'unsolvable, I think'",
    ] {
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

/// The verdict on each answer to one board.
fn verdicts(flags: &str, board: &str, answers: &[&str]) -> Vec<String> {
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
