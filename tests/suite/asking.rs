//! What is said of a board depends on nothing but the board and its rules, and asking for more never gives less.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use tilebase::{Board, Event, Game, Goal, Metric, Options, Puzzle, Solver, Tables};

use crate::{
    far::walk,
    plain,
    random_rules::{self, Case},
    sandbox::{Random, Sandbox},
};

const EXACT_FIELDS: [&str; 4] = ["distance", "moves", "next", "count"];

/// One board's fields, by name.
type Record = serde_json::Value;

fn records(sandbox: &Sandbox, options: &str, boards: &str) -> Vec<Record> {
    let run = sandbox.feed(&format!("batch --to jsonl {options}"), boards);
    assert_eq!(run.out.lines().count(), boards.lines().count(), "{options}: {}", run.err);
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_keeps(less: &Record, more: &Record, context: &str) {
    let context = format!("{context}\n{less}\n{more}");
    assert!(less["status"] != "solvable" || more["status"] == "solvable", "{context}");
    for field in EXACT_FIELDS {
        assert!(less[field].is_null() || less[field] == more[field], "{field} of {context}");
    }
    let [lower, upper] = ["lower", "upper"].map(|field| less[field].as_u64().zip(more[field].as_u64()));
    assert!(
        lower.is_none_or(|(less, more)| less <= more) && upper.is_none_or(|(less, more)| less >= more),
        "{context}"
    );
    let bounds_meet = !more["lower"].is_null() && more["lower"] == more["upper"];
    assert!(!bounds_meet || more["status"] == "solvable" && more["distance"] == more["lower"], "{context}");
}

/// The same rules as the case's options.
fn solver_for(case: &Case, sandbox: &Sandbox) -> Solver {
    let mut options = Options::default();
    options.tables = Tables::Folder(sandbox.tables.clone());
    options.metric = if case.rules.multi { Metric::Multi } else { Metric::Single };
    options.puzzle = Some(if case.rules.shifts { Puzzle::Shift } else { Puzzle::Slide });
    options.goal = case.options.split('\'').nth(1).unwrap().parse().unwrap();
    Solver::new(options)
}

/// Each walk is about as long as the default search can follow, so some boards are solved and some are not.
#[test]
fn more_fields_or_effort_lose_no_value_and_a_game_agrees() {
    use random_rules::Goal::{Exact, Fringe, Rows};
    let (sandbox, mut random) = (Sandbox::new(), Random(29));
    let mut statuses = Vec::new();
    for (shifts, multi, moves) in [(false, false, 220), (false, true, 26), (true, false, 9), (true, true, 7)] {
        for _ in 0..2 {
            let size = [(6, 4), (3, 7), (6, 6), (2, 12), (9, 3)][random.below(5)];
            let goal = if shifts { [Rows, Fringe][random.below(2)] } else { [Exact, Rows, Fringe][random.below(3)] };
            let case = Case::new(&mut random, size, shifts, multi, goal);
            let boards = case.lines(&[moves / 2, moves, 3 * moves / 2].map(|moves| case.walk(&mut random, moves)));
            let ask =
                |more: &str| records(&sandbox, &format!("{} --fields status,distance{more}", case.options), &boards);
            let least = ask("");
            let quick = ask(",moves,next,lower,upper --effort quick");
            let most = ask(",moves,next,count,lower,upper");
            let solver = solver_for(&case, &sandbox);
            for (place, board) in boards.lines().enumerate() {
                let context = format!("{} '{board}'", case.options);
                assert_keeps(&least[place], &quick[place], &context);
                assert_keeps(&quick[place], &most[place], &context);
                let game = Game::new(&solver, solver.read(board).unwrap()).unwrap();
                let [lower, upper] =
                    ["lower", "upper"].map(|field| most[place][field].as_u64().map(|moves| moves as u32));
                assert!(game.lower() <= upper && lower <= game.upper(), "{context}: {game:?}");
                statuses.push(least[place]["status"].clone());
            }
        }
    }
    assert!(
        ["solvable", "unsupported"].iter().all(|wanted| statuses.iter().filter(|status| status == wanted).count() >= 3)
    );
}

/// The first estimate is the distance, but there are too many ways to start for the search to find a solution.
#[test]
fn bounds_that_meet_are_the_distance_and_so_is_an_answer_that_meets_the_lower_one() {
    let shuffle = "L1x5 L2x4 L3x5 L4x6 L5x5 L6x5 L7x4 L8x4 L9x4 L10x5 L11x6 L14x4 L15x5 L16x5 U9 U11";
    let answer = shuffle.rsplit(' ').collect::<Vec<_>>().join(" ").replace('L', "R").replace('U', "D");
    let options = format!("--puzzle shift --size 16x16 --scramble --effort quick '{shuffle}'");
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&format!("solve --fields status,distance {options}")).ok(), "unsupported\t\n");
    let with_route = sandbox.run(&format!("solve --fields status,distance,moves,lower,upper {options}"));
    assert_eq!(with_route.ok(), "solvable\t69\t\t69\t69\n");
    sandbox.run(&format!("solve {options}")).says("solvable in 69 moves; the route is a shortest one").ok();
    assert_eq!(sandbox.run(&format!("check --fields verdict,distance {options} '{answer}'")).ok(), "optimal\t69\n");
    assert_eq!(sandbox.run(&format!("check --fields verdict {options} '{answer} L1 R1'")).ok(), "solves\n");
    let bounded =
        sandbox.run(&format!("check --max-distance 60 --fields verdict,status,lower,upper {options} '{answer}'"));
    assert_eq!(bounded.ok(), "solves\tunsupported\t69\t69\n");
}

#[test]
fn a_time_limit_keeps_what_was_found_by_then() {
    // Its 20 shifts can be made in trillions of orders.
    let shuffle: Vec<_> = (1..=10).map(|row| format!("L{row}x2")).collect();
    let command = format!("solve --puzzle shift --size 10x10 --scramble --max-distance none '{}'", shuffle.join(" "));
    let run = Sandbox::new().run(&format!("{command} --time-limit 2 --fields status,distance,count,next"));
    let next: Vec<_> = (1..=10).map(|row| format!("R{row}")).collect();
    assert_eq!(run.ok(), format!("solvable\t20\t\t{}\n", next.join(" ")));
}

#[test]
fn easy_boards_make_no_table_that_takes_long_and_many_do() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(30));
    let mut rows = String::from("board,goal\n");
    for (width, height) in [(8, 2), (2, 7), (5, 3), (4, 4), (4, 3), (5, 2), (5, 5), (8, 8)] {
        let goal = random.board(width * height);
        rows +=
            &format!("{},{}\n", plain::text(&walk(&goal, width, 16, &mut random), width), plain::text(&goal, width));
    }
    for rules in ["", "--metric multi"] {
        let statuses = sandbox.feed(&format!("batch --goal-column goal --to text --fields status {rules}"), &rows);
        assert_eq!(statuses.ok(), "solvable\n".repeat(8));
    }
    sandbox.run("solve --puzzle shift 231456789").ok();
    assert_eq!(sandbox.stored(), [""; 0]);

    // The rent is the table's, so boards pay it together even if no two have one goal.
    let mut rows = String::from("board,goal\n");
    for _ in 0..2000 {
        let goal = [vec![0], random.shuffled((1..10).collect())].concat();
        rows += &format!("{},{}\n", plain::text(&walk(&goal, 5, 4, &mut random), 5), plain::text(&goal, 5));
    }
    sandbox.feed("batch --goal-column goal", rows).ok();
    assert_eq!(sandbox.stored(), ["2x5-blank0-complete.tbl"]);
}

fn in_memory() -> Solver {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    Solver::new(options)
}

#[test]
fn a_goals_own_table_is_made_once_and_only_for_a_far_board() {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let solver = in_memory().with_events(|event| {
        if matches!(event, Event::Building { share: 1.0, .. }) {
            MADE.fetch_add(1, Relaxed);
        }
    });
    let goal: Goal = "1 2 3 ? ?/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?".parse().unwrap();
    let near: Board = plain::text(&plain::blank_last(25), 5).parse().unwrap();
    assert_eq!(Game::new(&solver.with_goal(goal.clone()), near).unwrap().upper(), Some(0));
    assert_eq!(MADE.load(Relaxed), 0);
    let far: Board = plain::text(&(0..25).rev().collect::<Vec<u8>>(), 5).parse().unwrap();
    let distances = [(); 3].map(|()| solver.with_goal(goal.clone()).distance(&far).unwrap());
    assert!(distances[0] > Some(40) && distances == [distances[0]; 3]);
    assert_eq!(MADE.load(Relaxed), 1);
}

#[test]
fn the_making_of_one_table_holds_up_no_other() {
    let (has_started, started) = mpsc::channel();
    let (finish, may_finish) = mpsc::channel::<()>();
    let may_finish = Mutex::new(may_finish);
    let solver = in_memory().with_events(move |event| {
        if matches!(event, Event::Building { table, share: 0.0, .. } if table.contains("4x4")) {
            _ = has_started.send(());
            _ = may_finish.lock().unwrap().recv();
        }
    });
    thread::scope(|scope| {
        let hard = scope.spawn(|| {
            solver.with_goal(Goal::FIRST).distance(&"14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap())
        });
        started.recv().unwrap();
        // With one lock for all tables, this would wait for ever.
        let _watchdog = Sandbox::bare();
        assert_eq!(solver.distance(&"867254301".parse().unwrap()).unwrap(), Some(31));
        drop(finish);
        assert_eq!(hard.join().unwrap().unwrap(), Some(57));
    });
}

/// The one call is eighty spells long, which is worth four moves or more. So spells that each started afresh would never get
/// as far. A slow or busy machine only makes them take more turns.
#[test]
fn short_spells_of_thought_add_up() {
    let solver = in_memory();
    let board = solver.sample("6x6".parse().unwrap(), .., 1, 1).unwrap().remove(0);
    let mut at_once = Game::new(&solver, board).unwrap();
    let mut in_spells = at_once.clone();
    let at_first = at_once.lower();
    at_once.think(Duration::from_millis(800)).unwrap();
    let has_caught_up = (0..10_000).any(|_| {
        in_spells.think(Duration::from_millis(10)).unwrap();
        in_spells.lower() >= at_once.lower()
    });
    assert!(at_once.lower() > at_first && has_caught_up, "{at_first:?}, {at_once:?}, {in_spells:?}");
}

#[test]
fn a_batch_whose_searches_mostly_fail_is_told_once_how_to_skip_them() {
    let sandbox = Sandbox::new();
    let far = sandbox.run("sample --puzzle shift --size 6x6 -n 4 --seed 1").ok();
    let near = sandbox.run("solve --puzzle shift --size 6x6 --scramble --fields board L1 U2").ok();
    let hints = |flags: &str, boards: &str| {
        let command = format!("batch --puzzle shift --effort quick --fields upper {flags}");
        sandbox.feed(&command, boards).err.matches("--max-distance 0").count()
    };
    assert_eq!([hints("", &far), hints("--max-distance 0", &far), hints("", &near.repeat(9))], [1, 0, 0]);
}
