//! Routes and scrambles under every puzzle, metric and goal, replayed by the plain rules.

use crate::{
    plain_rules::Cells,
    random_rules::{Case, Goal, every_rule},
    sandbox::{LOCKED, Random, Sandbox, assert_same_lines},
};

fn ask(sandbox: &Sandbox, case: &Case, boards: &[Cells], flags: &str) -> String {
    sandbox.feed(&format!("batch {} --fields lower,upper,route {flags}", case.options), case.lines(boards)).ok()
}

/// Each board's bounds, once its route has been replayed.
fn bounds(case: &Case, boards: &[Cells], output: &str) -> Vec<(usize, usize)> {
    assert_eq!(output.lines().count(), boards.len());
    let replayed = |(line, board): (&str, &Cells)| {
        let [lower, upper, route] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (end, moves) = case.rules.replay(board, route);
        assert!(case.rules.is_solved(&end) && upper == moves.to_string(), "{} {board:?}: {line}", case.options);
        (lower.parse().unwrap(), moves)
    };
    output.lines().zip(boards).map(replayed).collect()
}

#[test]
fn a_random_board_of_any_size_gets_a_route_that_threads_and_the_kernel_do_not_change() {
    let (sandbox, mut random) = (Sandbox::new(), Random(40));
    for (number, (shifts, multi, goal)) in every_rule().enumerate() {
        let large = [(16, 15), (2, 60), (33, 3), (9, 9)][number / 8];
        let size = if number % 8 == number / 8 { large } else { (2 + random.below(7), 5 + random.below(4)) };
        let case = Case::new(&mut random, size, shifts, multi, goal);
        let boards = [1500, 1501, 9].map(|moves| case.walk(&mut random, moves));
        let flags = "--max-distance 0 --effort quick";
        let output = ask(&sandbox, &case, &boards, &format!("{flags} --threads 1"));
        assert!(bounds(&case, &boards, &output).into_iter().all(|(lower, upper)| lower <= upper));
        assert_same_lines(&ask(&Sandbox::new().portable(), &case, &boards, &format!("{flags} --threads 3")), &output);
    }
}

#[test]
fn the_bounds_hold_the_distance_under_every_rule() {
    let (sandbox, mut random) = (Sandbox::new(), Random(41));
    for (shifts, multi, goal) in every_rule() {
        let small = [(2, 2), (2, 3), (3, 2), (4, 2)][random.below(4)];
        let larger = [(3, 3), (5, 5), (3, 7), (6, 4)][random.below(4)];
        for (size, moves) in [(small, 100), (larger, if shifts { 3 } else { 7 })] {
            let case = Case::new(&mut random, size, shifts, multi, goal);
            let boards = [moves, moves - 1].map(|moves| case.walk(&mut random, moves));
            let output = ask(&sandbox, &case, &boards, "--max-distance 0");
            for ((lower, upper), board) in bounds(&case, &boards, &output).into_iter().zip(&boards) {
                let distance: usize = case.rules.record(board).split('\t').nth(1).unwrap().parse().unwrap();
                assert!(lower <= distance && upper == distance, "{} {board:?}: {output}", case.options);
            }
        }
    }
}

#[test]
fn more_effort_gives_no_longer_a_route_and_threads_share_one_board() {
    let (sandbox, mut random) = (Sandbox::new(), Random(42));
    for (shifts, multi, goal, most) in
        [(true, false, Goal::Exact, 30), (false, true, Goal::Exact, 66), (true, true, Goal::Rows, 20)]
    {
        let case = Case::new(&mut random, (5, 5), shifts, multi, goal);
        let board = [case.walk(&mut random, 1000)];
        let outputs =
            ["quick", "normal", "thorough"].map(|effort| ask(&sandbox, &case, &board, &format!("--effort {effort}")));
        let [quick, normal, thorough] = outputs.each_ref().map(|output| bounds(&case, &board, output)[0]);
        assert!(quick.1 >= normal.1 && normal.1 >= thorough.1 && thorough.1 <= most, "{outputs:?}");
        assert!(quick.0 > 3 && quick.0 <= thorough.0, "{outputs:?}");
        assert_eq!(ask(&sandbox, &case, &board, "--threads 1"), outputs[1]);
    }
}

#[test]
fn a_light_shuffle_comes_back_about_as_short() {
    let (sandbox, mut random) = (Sandbox::new(), Random(43));
    for (size, shifts, multi, goal, moves) in [
        ((4, 63), false, false, Goal::Exact, 100),
        ((10, 10), false, false, Goal::Fringe, 100),
        ((12, 12), false, false, Goal::Open(3), 100),
        ((16, 15), false, true, Goal::Exact, 25),
        ((16, 15), true, false, Goal::Exact, 50),
    ] {
        let case = Case::new(&mut random, size, shifts, multi, goal);
        let board = [case.walk(&mut random, moves)];
        let (_, upper) = bounds(&case, &board, &ask(&sandbox, &case, &board, "--max-distance 0"))[0];
        assert!(10 * upper <= 13 * moves, "{}: {upper}", case.options);
    }
}

#[test]
fn asking_for_a_route_loses_no_exact_answer() {
    let (sandbox, mut random) = (Sandbox::new(), Random(44));
    for (shifts, multi, goal, moves) in
        [(true, false, Goal::Exact, 13), (false, true, Goal::Exact, 30), (false, false, Goal::Rows, 90)]
    {
        let case = Case::new(&mut random, (5, 5), shifts, multi, goal);
        let boards = case.lines(&[(); 3].map(|()| case.walk(&mut random, moves)));
        let distances = |fields: &str| -> Vec<String> {
            let output = sandbox.feed(&format!("batch {} --fields {fields}", case.options), &boards).out;
            output.lines().map(|line| line.split('\t').next().unwrap().into()).collect()
        };
        let alone = distances("distance");
        assert!(alone.iter().any(|distance| !distance.is_empty()));
        assert_eq!([distances("distance,route"), distances("distance,route --effort quick")], [alone.clone(), alone]);
    }
}

#[test]
fn a_board_of_colours_beyond_the_bound_has_a_route() {
    let run = Sandbox::new().feed("batch --max-distance 1 --fields status,lower,upper,route,scramble", LOCKED);
    assert_eq!(run.ok(), "unsupported\t2\t2\tL3 D1\t\n");
}

#[test]
fn a_scramble_is_read_back_as_its_board_unless_the_goal_is_loose() {
    let (sandbox, mut random) = (Sandbox::new(), Random(45));
    // One open cell leaves one board, but a scramble cannot say which symbol is there.
    for (shifts, multi, goal) in every_rule().filter(|&(.., goal)| goal != Goal::Open(1)) {
        let size = [(2, 4), (5, 5), (6, 3)][random.below(3)];
        let case = Case::new(&mut random, size, shifts, multi, goal);
        let board = case.lines([&case.walk(&mut random, 201)]);
        let styles =
            if shifts { ["--notation loopover", "--spell runs"] } else { ["--notation tile", "--notation numbers"] };
        let is_exact = goal == Goal::Exact;
        let style = if is_exact { styles[random.below(2)] } else { "" };
        let options = format!("{} {style} --max-distance 0 --effort quick", case.options);
        let record = sandbox.feed(&format!("batch {options} --fields board,scramble"), &board).ok();
        let (board, scramble) = record.split_once('\t').unwrap();
        if is_exact {
            let read = sandbox.feed(&format!("batch {options} --scramble --from text --fields board"), scramble).ok();
            assert_eq!(read.trim_end(), board, "{options}");
        } else {
            assert_eq!(scramble, "\n", "{options}");
        }
    }
}
