//! Boards of over 16 cells, and the bound on the search.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use tilebase::{Cancel, Error, Event, MaxDistance, Options, Solver, Tables};

use crate::{
    plain::{self, Slides},
    sandbox::{Random, Sandbox, assert_same_lines},
    slide::{ALL_FIELDS, lines},
};

/// A board that the blank has wandered away from, never straight back.
pub fn walk(goal: &[u8], width: usize, moves: usize, random: &mut Random) -> Vec<u8> {
    let mut path = vec![goal.to_vec()];
    while path.len() <= moves {
        let next = plain::slide(&path[path.len() - 1], width, ['u', 'd', 'l', 'r'][random.below(4)]);
        path.extend(next.filter(|next| path.len() < 2 || *next != path[path.len() - 2]));
    }
    path.pop().unwrap()
}

/// The solved board with three tiles cycled in the corner that is farthest from the blank.
pub fn cycled(width: usize) -> String {
    let mut board = plain::blank_last(width * width);
    board[..3].rotate_left(1);
    plain::text(&board, width)
}

#[test]
fn random_sizes_goals_and_orders_match_a_plain_search() {
    let (sandbox, mut random) = (Sandbox::new(), Random(20));
    let random_sizes: Vec<_> = (0..8).map(|_| (3 + random.below(9), 6 + random.below(6))).collect();
    for (width, height) in
        [(5, 5), (9, 2), (16, 16), (2, 128), (128, 2), (40, 6), (3, 80)].into_iter().chain(random_sizes)
    {
        let (goal, order) =
            (random.board(width * height), String::from_iter(random.shuffled("udlr".chars().collect())));
        let search = Slides::search(&goal, width, if width.min(height) == 2 { 18 } else { 10 });
        let mut boards: Vec<_> = search.last_layer.iter().step_by(search.last_layer.len() / 100).cloned().collect();
        boards.extend(search.last_layer.iter().filter(|&board| search.reached[board].1 > 1).take(50).cloned());
        boards.extend([walk(&goal, width, 1, &mut random), goal.clone()]);
        let expected: String = boards.iter().map(|board| search.record(board, &order)).collect();
        let command = format!("batch {ALL_FIELDS} --order {order} --goal '{}'", plain::text(&goal, width));
        assert_same_lines(&sandbox.feed(&command, lines(&boards, width)).ok(), &expected);
    }
}

/// These are too far for the plain search, so each answer is held to those of the boards next to it.
#[test]
fn far_answers_agree_with_their_neighbours_on_any_threads_and_kernel() {
    let mut random = Random(21);
    for (width, height, moves) in [(5, 5, 56), (6, 6, 40), (3, 7, 40), (16, 16, 40)] {
        let goal = plain::blank_last(width * height);
        let around = |board: Vec<u8>| "rldu".chars().map(move |way| (way, plain::slide(&board, width, way)));
        for board in (0..4).map(|_| walk(&goal, width, moves, &mut random)) {
            let (ways, mut boards): (Vec<_>, Vec<_>) =
                around(board.clone()).filter_map(|(way, next)| Some((way, next?))).unzip();
            boards.push(board.clone());
            let command = format!("batch {ALL_FIELDS} --max-distance none");
            let output = Sandbox::new().feed(&command, lines(&boards, width)).ok();
            let records: Vec<Vec<_>> = output.lines().map(|line| line.split('\t').collect()).collect();
            let (own, number) = (&records[ways.len()], |text: &str| text.parse::<usize>().unwrap());
            assert_eq!(plain::replay(&board, width, own[2]).as_ref(), Some(&goal));
            assert!(records[..ways.len()].iter().all(|next| number(next[1]).abs_diff(number(own[1])) == 1));
            let closer: Vec<_> =
                ways.iter().zip(&records).filter(|(_, next)| number(next[1]) < number(own[1])).collect();
            assert_eq!(own[2], format!("{}{}", closer[0].0, closer[0].1[2]));
            assert_eq!(own[3], String::from_iter(closer.iter().map(|(way, _)| **way)));
            assert_eq!(number(own[4]), closer.iter().map(|(_, next)| number(next[4])).sum::<usize>());
            let alone =
                format!("solve --max-distance none --threads 4 --fields moves,next '{}'", plain::text(&board, width));
            assert_eq!(Sandbox::new().portable().run(&alone).ok(), format!("{}\t{}\n", own[2], own[3]));
        }
    }
}

#[test]
fn the_bound_includes_its_own_distance_at_every_size() {
    let sandbox = Sandbox::new();
    for size in ["3x3", "4x4", "5x5", "7x9"] {
        let boards = sandbox.run(&format!("sample --size {size} --distance 24 -n 3000 --seed 1")).ok();
        let statuses = |bound| sandbox.feed(&format!("batch --fields status --max-distance {bound}"), &boards);
        assert_eq!(statuses(24).ok(), "solvable\n".repeat(3000));
        assert_eq!(statuses(23).says("--max-distance").exits(2), "unsupported\n".repeat(3000));
    }
    for bad in ["-1", "far", "1.5"] {
        sandbox.run(&format!("solve --max-distance {bad} 123456780")).says("--max-distance").exits(2);
    }
}

#[test]
fn by_default_a_large_board_gets_a_fixed_amount_of_work_and_little_past_sixty_moves() {
    let (sandbox, goal) = (Sandbox::bare(), plain::blank_last(256));
    let away = |moves| plain::text(&plain::replay(&goal, 128, &"l".repeat(moves)).unwrap(), 128);
    let input = format!("{}\n{}\n{}\n{}\n", away(60), away(61), away(127), cycled(16));
    let run = sandbox.feed("batch --fields status,distance", input);
    assert_eq!(run.exits(2), "solvable\t60\nsolvable\t61\nsolvable\t127\nunsupported\t\n");
    let far = sandbox.run("sample --size 6x6 --seed 1").ok();
    let log = sandbox.feed("solve --verbose --fields status", far).err;
    let positions = log.lines().filter_map(|line| line.split(": ").nth(2)?.split(' ').next()?.parse::<u64>().ok());
    assert!((1..5_000).contains(&positions.sum::<u64>()), "{log}");
    assert_eq!(
        sandbox.run(&format!("solve --max-distance none --fields moves '{}'", away(127))).ok().trim(),
        "r".repeat(127)
    );
    let run = sandbox.run(&format!("solve --max-distance none --time-limit 0.05 --fields status '{}'", cycled(16)));
    assert_eq!(run.exits(2), "timeout\n");
    assert_eq!(sandbox.stored(), [""; 0]);
}

#[test]
fn near_and_plainly_far_5x5_boards_need_no_table() {
    let sandbox = Sandbox::bare();
    let near = sandbox.run("sample --size 5x5 --distance 0..20 -n 50 --seed 1").ok();
    assert_eq!(sandbox.feed("batch --fields status", near).ok(), "solvable\n".repeat(50));
    let reversed: Vec<u8> = (1..25).rev().chain([0]).collect();
    assert_eq!(sandbox.feed("batch --fields status", plain::text(&reversed, 5)).exits(2), "unsupported\n");
    assert_eq!(sandbox.stored(), [""; 0]);
}

#[test]
fn check_and_all_work_on_a_large_board() {
    let (sandbox, goal) = (Sandbox::new(), plain::blank_last(36));
    // Half a turn of the corner's three tiles can go either way round.
    let board = plain::text(&plain::replay(&goal, 6, "uldrul").unwrap(), 6);
    assert_eq!(sandbox.run(&format!("solve --all '{board}'")).ok(), "rdlurd\ndruldr\n");
    let review = |answer: &str, flags: &str| {
        sandbox.run(&format!("check --fields verdict,excess,mistake_step,remaining {flags} '{board}' {answer}"))
    };
    assert_eq!(review("druldr", "").ok(), "optimal\t0\t\t0\n");
    assert_eq!(review("drlruldr", "").ok(), "longer\t2\t3\t0\n");
    assert_eq!(review("dl", "").exits(1), "incomplete\t\t2\t6\n");
    assert_eq!(review("dlu", "--max-distance 6").exits(1), "incomplete\t\t2\t\n");
    assert_eq!(review("druldr", "--max-distance 5").ok(), "solves\t\t\t0\n");
}

#[test]
fn a_long_search_reports_rising_bounds_and_can_be_cancelled() {
    let (cancel, bounds) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (seen, stop) = (bounds.clone(), cancel.clone());
    let mut options = Options::default();
    options.max_distance = MaxDistance::Unlimited;
    let solver = Solver::new(options).with_cancel(&cancel).with_events(move |event| {
        if let Event::Searching { lower, .. } = event {
            let mut seen = seen.lock().unwrap();
            seen.push(lower);
            if seen.len() == 2 {
                stop.cancel();
            }
        }
    });
    assert!(matches!(solver.distance(&cycled(16).parse().unwrap()), Err(Error::Cancelled)));
    assert!(matches!(bounds.lock().unwrap()[..], [first, second] if second == first + 2));
}

/// The table is held up for the whole limit, so no limit would be enough if that counted. A slow machine needs a longer one.
#[test]
fn the_time_limit_does_not_count_the_building_of_a_table() {
    let board = "2 6 5 14 4/1 11 7 8 10/16 17 3 9 15/21 13 18 0 24/22 23 12 20 19".parse().unwrap();
    let is_solved_after_building = |limit: Duration| {
        let is_held_up = Arc::new(AtomicBool::new(false));
        let has_built = is_held_up.clone();
        let mut options = Options::default();
        options.tables = Tables::InMemory;
        options.time_limit = Some(limit);
        let solver = Solver::new(options).with_events(move |event| {
            if matches!(event, Event::Building { .. }) && !is_held_up.swap(true, Relaxed) {
                thread::sleep(limit);
            }
        });
        solver.solve(&board).is_ok_and(|moves| moves.unwrap().len() == 50) && has_built.load(Relaxed)
    };
    assert!([1, 8, 64].map(Duration::from_secs).into_iter().any(is_solved_after_building));
}

#[test]
fn a_lower_bound_does_not_depend_on_the_boards_before_it() {
    let four_by_four = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";
    for (board, rules, copies) in [
        ("867254301", "--goal '1 2 3/4 5 6/? ? ?' --max-distance 20", 3000),
        (four_by_four, "--goal '1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?' --max-distance 24", 300),
        (four_by_four, "--goal '1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?' --metric multi --max-distance 9", 300),
    ] {
        let flags = format!("{rules} --effort quick --fields status,lower");
        let alone = Sandbox::new().feed(&format!("batch {flags}"), board).ok();
        assert!(alone.starts_with("unsupported"), "{alone}");
        let together = Sandbox::new().feed(&format!("batch {flags}"), format!("{board}\n").repeat(copies)).ok();
        assert_same_lines(&together, &alone.repeat(copies));
    }
}

#[test]
fn a_far_board_gets_one_plain_sentence_which_names_the_route_if_none_is_shown() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("sample --size 5x5 --seed 1").ok();
    let report = sandbox.feed("solve", &board);
    assert_eq!(report.err, "tilebase: the board is too far to search, so the route is not proven shortest\n");
    assert!(report.exits(2).contains("\nroute  "));
    for command in ["solve --json", "solve --all", "batch", "batch --max-distance 70 --time-limit 0"] {
        sandbox.feed(command, &board).says("--fields route").exits(2);
    }
    assert!(!sandbox.run("solve --puzzle shift --max-distance 1 231564789").says("bound").err.contains("route"));
}
