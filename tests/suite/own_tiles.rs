//! Sliding boards whose tiles are not 1, 2, …: a picture's numbers, any numbers, and letters in order.

use tilebase::{Game, Goal, Options, Solver, Tables};

use crate::{
    plain::{self, Slides},
    sandbox::{Random, Sandbox, assert_same_lines},
};

const FIELDS: &str = "--fields status,distance,moves,next,count";

/// A picture's goal, with its gap in this cell.
fn picture(cells: u8, gap: u8) -> Vec<u8> {
    (0..cells).map(|cell| if cell == gap { 0 } else { cell + 1 }).collect()
}

/// The board after some random steps, of which those that leave it are passed over.
fn walk(board: &[u8], width: usize, steps: usize, random: &mut Random) -> Vec<u8> {
    let step = |board: Vec<u8>, _| plain::slide(&board, width, ['u', 'd', 'l', 'r'][random.below(4)]).unwrap_or(board);
    (0..steps).fold(board.to_vec(), step)
}

/// The board with a name for each tile.
fn written(board: &[u8], width: usize, between: [&str; 2], name: impl Fn(u8) -> String) -> String {
    let row = |row: &[u8]| row.iter().map(|&tile| name(tile)).collect::<Vec<_>>().join(between[0]);
    board.chunks(width).map(row).collect::<Vec<_>>().join(between[1])
}

#[test]
fn pictures_with_every_gap_share_a_batch() {
    let (sandbox, mut random) = (Sandbox::new(), Random(1));
    for (cells, width) in [(6, 2), (9, 3), (12, 3), (25, 5)] {
        let searches: Vec<_> = (0..cells).map(|gap| Slides::search(&picture(cells, gap), width, 8)).collect();
        // Long runs with the gap last start the fast path, which must then leave the other boards alone.
        let count = if cells == 9 { 6000 } else { 100 };
        let (mut lines, mut grids, mut expected) = (String::new(), String::new(), String::new());
        for number in 0..count {
            let gap = if number % 2000 < 100 { random.below(cells.into()) as u8 } else { cells - 1 };
            let board = walk(&picture(cells, gap), width, 8, &mut random);
            lines += &(plain::text(&board, width) + "\n");
            grids += &(plain::text(&board, width).replace('/', "\n") + if cells == 9 { "\n" } else { "\n\n" });
            expected += &searches[usize::from(gap)].record(&board, "rldu");
        }
        // The top of a tall grid may be a board by itself.
        let height = usize::from(cells) / width;
        let size = if height > width { format!("--size {width}x{height}") } else { String::new() };
        for (input, size) in [(lines, ""), (grids, &size)] {
            assert_same_lines(&sandbox.feed(&format!("batch --goal home {size} {FIELDS}"), input).ok(), &expected);
        }
    }
}

#[test]
fn a_picture_keeps_its_numbers_under_every_rule() {
    let sandbox = Sandbox::new();
    let solve = |rest: &str| sandbox.run(&format!("solve --goal home {rest}"));
    let fields = "--fields distance,moves,manhattan,scramble,board";
    assert_eq!(
        solve(&format!("--metric multi --notation numbers {fields} 230/456/789")).ok(),
        "1\t3 2\t2\t2 3\t2 3 0/4 5 6/7 8 9\n"
    );
    assert_eq!(solve("--blank 5 --notation numbers --fields moves,board 123/465/789").ok(), "6\t1 2 3/4 6 0/7 8 9\n");
    solve("123/456/908").says("1 2 3/4 5 6/0 8 9 (home)").exits(1);

    let tiles = |cell: usize| if cell == 1 { 0 } else { cell.max(1) + 1 };
    let largest = (0..256).map(|cell| tiles(cell).to_string()).collect::<Vec<_>>().join(" ");
    let found = solve(&format!("--fields moves,board '{largest}'")).ok();
    assert_eq!(found.replace('/', " "), format!("l\t{largest}\n"));
}

#[test]
fn home_is_advised_and_is_refused_where_it_means_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("solve '2 0 3 4/5 6 7 8/9 10 11 12'").says("--goal home").exits(2);
    assert!(!sandbox.run("solve 123/456/990").err.contains("home"));
    assert!(!sandbox.run("solve --goal first 213/456/780").out.contains("home"));
    for (command, cause) in [
        ("sample", "from a board"),
        ("stats", "from a board"),
        ("build 3x3", "from a board"),
        ("solve --scramble --size 3x3 ul", "from a board"),
        ("solve --puzzle shift 12/34", "sliding boards"),
        ("solve '1 2 3/4 5 6/7 10 0'", "tile 10 names no cell"),
        ("solve 123/456/990", "tile 9 appears twice"),
        ("solve --blank 8 012/345/678", "0 can only be the blank"),
    ] {
        sandbox.run(&format!("{command} --goal home")).says(cause).exits(2);
    }
}

#[test]
fn a_game_of_a_picture_ends_with_the_gap_in_its_own_cell() {
    let mut options = Options::default();
    options.tables = Tables::Folder(Sandbox::new().tables);
    options.goal = Goal::HOME;
    let solver = Solver::new(options);
    let mut game = Game::new(&solver, solver.read("1 2 3/4 6 9/7 8 0").unwrap()).unwrap();
    let route = game.route().unwrap().to_vec();
    game.play(route).unwrap();
    assert!(game.is_solved());
    assert_eq!((game.moves().len(), game.board().to_string()), (2, "1 2 3/4 0 6/7 8 9".into()));
}

#[test]
fn any_numbers_are_tiles_if_the_goal_has_them() {
    let (sandbox, mut random) = (Sandbox::new(), Random(2));
    for (cells, width, smallest, largest) in [(4, 2, 100, 999), (9, 3, 10, 99), (9, 3, 100, 999), (20, 4, 1, 999)] {
        let numbers = random.shuffled((smallest..=largest).collect());
        let name = |tile: u8| if tile == 0 { "0".into() } else { numbers[usize::from(tile)].to_string() };
        let goal = random.board(cells);
        let search = Slides::search(&goal, width, 8);
        let boards: Vec<_> = (0..20).map(|_| walk(&goal, width, 8, &mut random)).collect();
        let expected: String = boards.iter().map(|board| search.record(board, "rldu")).collect();
        let all = |between, end: &str| -> String {
            boards.iter().map(|board| written(board, width, between, name) + end).collect()
        };
        let goal = written(&goal, width, [" ", "/"], name);
        for between in [[" ", "/"], [",", ";"], [" ", "\n"]] {
            assert_eq!(sandbox.feed(&format!("batch --goal '{goal}' {FIELDS}"), all(between, "\n")).ok(), expected);
        }
        let lines = all([" ", "/"], "\n");
        assert_eq!(sandbox.feed(&format!("batch --goal '{goal}' --fields board"), &lines).ok(), lines);
        let sheet = format!("board,goal\n{}", all([" ", "/"], &format!(",{goal}\n")));
        let labelled = sandbox.feed("batch --goal-column goal --fields distance", sheet).ok();
        let distances = labelled.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse().ok());
        assert!(distances.eq(boards.iter().map(|board| search.distance(board))), "{labelled}");
    }
}

#[test]
fn moves_and_pictures_name_the_users_own_numbers() {
    let sandbox = Sandbox::new();
    let question = "--goal '81 640 58/41 333 27/20 14 _' '81 640 58/_ 41 27/20 333 14'";
    sandbox.run(&format!("solve --notation numbers --steps {question}")).says("41 333 14").says(" 20 333  14").ok();
    for (answer, verdict) in [
        ("41 333 14", "optimal"),
        ("move 41 left, move 333 up, move 14 left", "optimal"),
        ("81 640 58/41 _ 27/20 333 14 -> 81 640 58/41 333 27/20 _ 14", "incomplete"),
        ("4 7 1", "illegal"),
    ] {
        assert_eq!(sandbox.run(&format!("check --fields verdict {question} '{answer}'")).out.trim(), verdict);
    }
    let moves = "solve --notation numbers --fields moves --blank 50 --goal '10 70/90 50' '10 70/50 90'";
    assert_eq!(sandbox.run(moves).ok(), "90\n");
    assert_eq!(sandbox.run("solve --fields moves --goal '500 500/7 0' '500 500/0 7'").ok(), "r\n");

    sandbox.run("solve '81 64/0 41'").says("write out the goal").exits(2);
    sandbox.run("solve --goal '81 64/41 0' '81 64/0 42'").says("not those of the goal").exits(2);
    sandbox.run("solve --goal '81 64/41 0' '81 81/0 41'").says("tile 81 appears twice").exits(2);
    sandbox.run("solve --goal '1 2/1000 0' '1 2/1000 0'").says("limit of 999").exits(2);
}

#[test]
fn each_record_may_have_home_or_numbers_of_its_own() {
    let records = r#"{"board": [[1,2,3],[4,5,6],[8,0,9]], "goal": "home"}
{"board": [[700,5],[null,9]], "goal": [[700,5],[9,null]]}
{"board": "123456708", "goal": "last"}
{"board": "123456809", "goal": "last"}
"#;
    let found = Sandbox::new().feed("batch --goal-column goal --fields moves --to csv", records).exits(2);
    let moves: Vec<_> = found.lines().skip(1).map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(moves, ["l", "r", "r", "\"\""]);
}

#[test]
fn letters_in_order_need_no_goal() {
    let (sandbox, mut random) = (Sandbox::new(), Random(3));
    let (letters, digits_first) = ("_ABCDEFGHIJKLMNOPQRSTUVWXYZ", ".123456789abcdefghijklmnopqrstuvwxyz");
    let sizes = [(2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 5)].map(|size| (size, letters));
    for ((width, height), alphabet) in sizes.into_iter().chain([((5, 5), digits_first), ((6, 6), digits_first)]) {
        let name = |tile: u8| alphabet[usize::from(tile)..][..1].to_string();
        let goal = plain::blank_last(width * height);
        let search = Slides::search(&goal, width, 10);
        let boards: Vec<_> = (0..30).map(|_| walk(&goal, width, 10, &mut random)).collect();
        let expected: String = boards.iter().map(|board| search.record(board, "rldu")).collect();
        for between in [["", "/"], [" ", "/"], ["", "\n"], [" ", "\n"], [", ", "],\n["]] {
            let (open, close) = if between[0] == ", " { ("[[", "]]") } else { ("", "") };
            let end = if width == height { "\n" } else { "\n\n" };
            let record = |board: &Vec<u8>| [open, &written(board, width, between, name), close, end].concat();
            let input: String = boards.iter().map(record).collect();
            assert_eq!(sandbox.feed(&format!("batch {FIELDS}"), &input).out, expected, "{input}");
        }
    }
}

#[test]
fn letters_are_shown_and_taken_as_letters() {
    let sandbox = Sandbox::new();
    let solve = |board: &str| sandbox.feed("solve --notation numbers --fields moves,board", board);
    assert_eq!(solve("Easy\nA B C\nD E F\nG H I\nJ _ K\n").ok(), "K\tA B C/D E F/G H I/J _ K\n");
    assert_eq!(solve("123456789ABCDE0F").ok(), "15\t1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n");
    assert_eq!(solve("1 2 3/4 5 6/7 b 8").ok(), "8\t1 2 3/4 5 6/7 0 8\n");
    assert_eq!(sandbox.run("check --notation numbers --fields verdict ABC/DEF/_GH 'G H'").ok(), "optimal\n");
    let sheet = sandbox.feed("batch --fields moves", "id,start\n1,ABCDEFG_H\n").ok();
    assert_eq!(sheet, "id,start,moves\n1,ABCDEFG_H,r\n");
    solve("ABC/DEF/GG_").says("H is missing").exits(2);
    solve(",a,b,c,d,e,f,g,h").exits(2);
}

#[test]
fn a_slip_in_a_grid_of_letters_spoils_one_record() {
    let grids = "ABCD\nEFGH\nIJKL\nMNN_\nABCD\nEFGH\nIJKL\nMN_O\nABCD\nEFGH\nIJZL\nMNO_\nABC\nDEF\nGHI\nJK_\n";
    let statuses = Sandbox::new().feed("batch --fields line,status", grids).exits(2);
    assert_eq!(statuses, "1\tinvalid\n5\tsolvable\n9\tinvalid\n13\tsolvable\n");
}
