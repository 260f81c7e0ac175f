//! Multi-tile moves, loose goals and shift boards of any size, against a plain search and published counts.

use std::collections::BTreeSet;

use crate::{
    plain,
    plain_rules::Cells,
    random_rules::{Case, Goal, every_rule},
    sandbox::{Random, Sandbox, assert_same_lines},
    slide::counts,
};

#[test]
fn any_small_board_gets_the_answers_of_a_plain_search() {
    let (sandbox, mut random) = (Sandbox::new(), Random(1));
    for (shifts, multi, goal) in every_rule() {
        for (size, count) in
            [((2, 2), 6), ([(2, 3), (3, 2)][random.below(2)], 12), ([(4, 2), (2, 4), (3, 3)][random.below(3)], 2)]
        {
            let case = Case::new(&mut random, size, shifts, multi, goal);
            let board = |random: &mut Random| {
                if size == (3, 3) {
                    case.walk(random, if shifts { 4 } else { 60 })
                } else {
                    random.shuffled(case.solved.clone())
                }
            };
            let boards: Vec<_> = (0..count).map(|_| board(&mut random)).collect();
            case.assert_answers(&sandbox, &mut random, &boards);
        }
    }
}

#[test]
fn near_large_boards_get_the_answers_of_a_plain_search() {
    let (sandbox, mut random) = (Sandbox::new(), Random(2));
    for (shifts, multi, goal) in every_rule() {
        for size in [
            [(4, 3), (2, 6), (4, 4), (3, 4)][random.below(4)],
            [(5, 3), (2, 7), (5, 4), (6, 5), (7, 7), (2, 9)][random.below(6)],
        ] {
            let case = Case::new(&mut random, size, shifts, multi, goal);
            let moves = if shifts {
                4 - usize::from(size.0 * size.1 > 12) - usize::from(size.0 > 5)
            } else if multi {
                6
            } else {
                16
            };
            let boards: Vec<_> = (0..4).map(|_| case.walk(&mut random, moves)).collect();
            case.assert_answers(&sandbox, &mut random, &boards);
        }
    }
}

/// With no room to search, only the parity rules can tell.
#[test]
fn solvability_counts_and_samples_agree_with_a_plain_search_over_every_board() {
    let (sandbox, mut random) = (Sandbox::new(), Random(3));
    let small = every_rule().flat_map(|rule| [(2, 2), (2, 3), (3, 2)].map(|size| (size, rule)));
    let larger = [
        ((4, 2), false, Goal::Open(2)),
        ((2, 4), true, Goal::Exact),
        ((3, 3), false, Goal::Open(2)),
        ((3, 3), true, Goal::Open(1)),
        ((3, 3), true, Goal::Open(2)),
    ];
    for (size, (shifts, multi, goal)) in small.chain(larger.map(|(size, shifts, goal)| (size, (shifts, false, goal)))) {
        let case = Case::new(&mut random, size, shifts, multi, goal);
        let orders = plain::every_board(case.solved.len() as u8);
        let boards: BTreeSet<Cells> =
            orders.iter().map(|order| order.iter().map(|&cell| case.solved[usize::from(cell)]).collect()).collect();
        let (boards, options) = (Vec::from_iter(boards), format!("{} --size {}x{}", case.options, size.0, size.1));
        let distances = case.rules.distances(&boards);
        let tried = || boards.iter().step_by(1 + boards.len() / 2000);
        let status = |board| {
            distances
                .get(board)
                .map_or("unsolvable\n", |&distance| if distance == 0 { "solvable\n" } else { "unsupported\n" })
        };
        let found = sandbox.feed(&format!("batch {options} --max-distance 0 --fields status"), case.lines(tried())).out;
        assert!(found == tried().map(status).collect::<String>(), "{options}");

        // Open cells are filled with tiles of tilebase's own choosing.
        if goal == Goal::TwinsAndOpen {
            continue;
        }
        let mut expected = vec![0; distances.values().max().unwrap() + 1];
        distances.values().for_each(|&distance| expected[distance] += 1);
        assert_eq!(counts(&sandbox, &options), expected, "{options}");
        if !(case.has_letters || shifts && matches!(goal, Goal::Open(_))) {
            let distance = random.below(expected.len());
            let listed = sandbox.run(&format!("sample {options} --distance {distance} --all")).ok();
            let at_distance = boards.iter().filter(|board| distances.get(*board) == Some(&distance));
            assert!(BTreeSet::from_iter(listed.lines()) == case.lines(at_distance).lines().collect(), "{options}");
        }
        for (flag, exist) in [("", distances.len()), ("--unsolvable", boards.len() - distances.len())] {
            if boards.len() < 1000 {
                let drawn = sandbox.run(&format!("sample {options} --seed 1 {flag} -n {exist}")).ok();
                let statuses = sandbox.feed(&format!("batch {options} --fields status"), drawn).ok();
                assert_eq!(
                    statuses,
                    if flag.is_empty() { "solvable\n" } else { "unsolvable\n" }.repeat(exist),
                    "{options}"
                );
                sandbox
                    .run(&format!("sample {options} --seed 1 {flag} -n {}", exist + 1))
                    .says("number of such boards")
                    .exits(2);
            }
        }
    }
}

/// From the results of lightln2's SlidingTilesSolver.
#[test]
fn multi_tile_moves_give_the_published_counts() {
    let sandbox = Sandbox::new();
    #[rustfmt::skip]
    let published: [(&str, &[u64]); 3] = [
        ("3x2", &[1, 3, 4, 6, 8, 12, 15, 18, 22, 30, 36, 45, 42, 30, 28, 24, 18, 9, 5, 3, 1]),
        ("3x3", &[1, 4, 8, 16, 32, 64, 127, 244, 454, 856, 1576, 2854, 5117, 8588, 13466, 19739, 26558, 31485, 30985, 23494, 11751, 3390, 589, 41, 1]),
        ("5x2", &[1, 5, 8, 20, 32, 80, 127, 300, 458, 960, 1458, 3055, 4540, 8780, 12694, 23520, 33370, 57200, 77373, 119315, 151791, 204225, 235617, 256305, 246642, 178775, 120853, 49655, 20885, 4530, 1229, 440, 113, 30, 8, 5, 1]),
    ];
    for (size, published) in published {
        assert_eq!(counts(&sandbox, &format!("--size {size} --metric multi")), published);
    }
    sandbox.run("stats --size 4x4 --metric multi").says("no complete table fits").exits(2);
}

#[test]
fn a_run_is_judged_as_one_move() {
    let sandbox = Sandbox::new();
    let judge = |question: &str| {
        sandbox.run(&format!("check --fields verdict,excess,illegal_step,mistake_step,remaining,played {question}")).out
    };
    for (question, expected) in [
        ("--metric multi 123456078 'r r'", "optimal\t0\t\t\t0\trr"),
        ("--metric multi 123456078 8", "optimal\t0\t\t\t0\trr"),
        ("123456078 8", "illegal\t\t1\t1\t2\t"),
        ("123456078 '123456078 > 123456780'", "illegal\t\t1\t1\t2\t"),
        ("--metric multi 123456078 uuddrr", "longer\t2\t\t1\t0\tuuddrr"),
        ("--metric multi 023156478 ddrrr", "illegal\t\t2\t2\t1\tdd"),
        ("--metric multi 023156478 ddrud", "incomplete\t\t\t2\t1\tddrud"),
        ("--puzzle shift 3412/5678 R1x2", "optimal\t0\t\t\t0\tR1 R1"),
        ("--puzzle shift --metric multi 3412/5678 'L1 R1 L1 L1'", "optimal\t0\t\t\t0\tL1 R1 L1 L1"),
        ("--puzzle shift 3412/5678 'L1 L3'", "illegal\t\t2\t2\t1\tL1"),
        ("--puzzle shift --notation lines 2341/5678 R13", "optimal\t0\t\t\t0\tR13"),
        ("--puzzle shift --notation lines --goal RRRR/GGGG/BBBB RRRR/GGGG/BBBB R11’", "longer\t1\t\t1\t0\tR13"),
        ("--puzzle shift --goal '100 200/300 400' '200.0 100.0/300.0 400.0' R1", "optimal\t0\t\t\t0\tR1"),
        ("--puzzle shift --goal RRRGGGBBB RRRGGGBBB 'RRRGGGBBB > RRRGGGBBB'", "illegal\t\t1\t1\t0\t"),
        ("--goal '? ? ?/? ? None' 123/405 r", "optimal\t0\t\t\t0\tr"),
        ("--goal AB/C_ 'A B/None C' r", "optimal\t0\t\t\t0\tr"),
        ("--goal 112/330 112/303 3", "unreadable\t\t\t\t\t"),
        ("--goal DLR/UA_ --notation numbers DL_/UAR R", "optimal\t0\t\t\t0\tR"),
    ] {
        assert_eq!(judge(question), format!("{expected}\n"), "{question}");
    }
}

#[test]
fn what_does_not_go_together_is_refused() {
    let sandbox = Sandbox::new();
    for (question, why) in [
        ("--goal 112/330 --notation numbers 112/303", "repeats a tile"),
        ("--puzzle shift --fields moves --max-distance 1 231564789", "beyond the search's bound"),
        ("--notation lines 123456780", "only shift boards"),
        ("--puzzle shift --notation lines --goal ABCDEFGHIJ/KLMNOPQRST ABCDEFGHIJ/KLMNOPQRST", "nine rows"),
        ("--goal 112/330 122/303", "not those of the goal"),
        ("--goal 'AB?/???' CAD/EF_", "lacks some tile"),
        ("--goal ABC/DE_ ABC/DZ_", "letter of the goal"),
        ("--goal '1 2 30/? ? ?/? ? ?' 123456780", "no tile 30"),
        ("--goal '1 2 3/? ? ?/? ? ?' 123446780", "appears twice"),
        ("--goal '0 0 ?/? ? ?' 123/450", "the goal has 2"),
        ("--goal rows OOOO0OOOO0OOOO0/OOOO0OOOO0OOOO0/OOOO0OOOO0OOOO0", "no other goal"),
    ] {
        sandbox.run(&format!("solve {question}")).says(why).exits(2);
    }
    sandbox.run("build 4x4 --goal '1234/????/????/????'").says("made in memory").exits(2);
}

#[test]
fn grids_and_goal_columns_are_read_in_the_goals_terms() {
    let sandbox = Sandbox::new();
    let distances =
        |options: &str, input: &str| sandbox.feed(&format!("batch --to text --fields distance {options}"), input).ok();
    assert_eq!(
        distances("--goal RATE/YOUR/MIND/PAL_", "board\nR A T E\nY O U R\nM I N D\nP A . L\nrate\nyour\nmin-\npald\n"),
        "1\n1\n"
    );
    assert_eq!(distances("--goal 111/111/220", "1 1 1\n1 1 1\n2 0 2\n1 1 1\n1 1 1\n0 2 2\n"), "1\n2\n");
    assert_eq!(
        distances("--puzzle shift", &"2 3 4 5 1\n6 7 8 9 10\n\n10 2 3\n1 5 6\n4 8 9\n7 11 12\n".repeat(2)),
        "1\n1\n1\n1\n"
    );
    assert_eq!(distances("--puzzle shift", "2 1\n3 4\n5 6\n7 8\n1 2\n4 3\n"), "1\n1\n");
    assert_eq!(
        distances("--column b --goal-column g", "b,g\nAB/_C,AB/C_\n11/02,11/20\n213/450,2??/??0\n123/405,last\n"),
        "1\n1\n0\n1\n"
    );
}

#[test]
fn an_answer_may_name_the_last_line_of_the_longest_board() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("sample --puzzle shift --size 2x128 --seed 1").ok();
    assert_eq!(
        sandbox.feed("check --puzzle shift --max-distance 1 --fields status,verdict - 'L128 D2x64'", board).exits(1),
        "unsupported\tincomplete\n"
    );
}

#[test]
fn their_tables_are_stored_proved_repaired_and_removed() {
    let sandbox = Sandbox::bare();
    for (options, name) in [
        ("--metric multi --size 3x3", "3x3-blank0-multi-small.tbl"),
        ("--puzzle shift --size 4x3", "3x4-shift-small.tbl"),
    ] {
        let boards = sandbox.run(&format!("sample {options} -n 40 --seed 1")).ok();
        let answers = sandbox.feed(&format!("batch {options}"), &boards).ok();
        assert_eq!(sandbox.stored(), [name]);
        assert_same_lines(
            &Sandbox::bare().portable().feed(&format!("batch {options} --no-tables --threads 1"), &boards).ok(),
            &answers,
        );
        sandbox.run("tables verify --deep").says("every entry proved").ok();
        crate::tables::assert_standard(&sandbox);
        crate::damage::assert_survives_with(&sandbox, name, options, &boards, 3, true);
        sandbox.run(&format!("tables remove {}", &name[..3])).says(name).ok();
    }
    sandbox.run("build --size 4x4 --goal fringe").says("4x4-fringe-small.tbl").ok();
    sandbox.run("tables list").says("complete 4x4 fringe table").ok();
}
