//! Sliding boards with walls or several blanks, against a plain breadth-first search.

use std::collections::{HashMap, VecDeque};

use crate::sandbox::{Random, Sandbox, assert_same_lines};

const BLANK: u8 = 0;
const WALL: u8 = 255;
const ANY: u8 = 254;
/// The blank's ways in the order that the tests ask for, each with its rows, its columns and the way that the tile goes.
const WAYS: [(char, isize, isize, char); 4] =
    [('u', -1, 0, 'd'), ('d', 1, 0, 'u'), ('l', 0, -1, 'r'), ('r', 0, 1, 'l')];

type Board = Vec<u8>;

struct Rules {
    width: usize,
    /// A solved board. The goal shows `?` in its `loose` cells.
    solved: Board,
    loose: Vec<usize>,
    is_multi: bool,
}

impl Rules {
    /// Numbers the open cells of a drawing, where `=` is a wall, and puts the blanks anywhere.
    fn drawn(drawing: &str, blanks: usize, random: &mut Random) -> Rules {
        let is_wall: Vec<_> = drawing.chars().filter(|&mark| mark != '/').map(|mark| mark == '=').collect();
        let tiles = is_wall.iter().filter(|&&is_wall| !is_wall).count() - blanks;
        let mut pieces = random.shuffled((1..=tiles as u8).chain(vec![BLANK; blanks]).collect());
        let solved = is_wall.iter().map(|&is_wall| if is_wall { WALL } else { pieces.pop().unwrap() }).collect();
        Rules { width: drawing.find('/').unwrap(), solved, loose: Vec::new(), is_multi: false }
    }

    fn scattered(width: usize, height: usize, walls: usize, random: &mut Random) -> Rules {
        let marks = random.shuffled((0..width * height).map(|cell| if cell < walls { '=' } else { '.' }).collect());
        let rows: Vec<_> = marks.chunks(width).map(String::from_iter).collect();
        Rules::drawn(&rows.join("/"), 1, random)
    }

    fn cells_where(&self, is_wanted: impl Fn(u8) -> bool) -> Vec<usize> {
        (0..self.solved.len()).filter(|&cell| is_wanted(self.solved[cell])).collect()
    }

    fn has_several_blanks(&self) -> bool {
        self.cells_where(|tile| tile == BLANK).len() > 1
    }

    fn text(&self, board: &[u8]) -> String {
        let word = |&tile: &u8| match tile {
            WALL => "=".to_owned(),
            ANY => "?".to_owned(),
            tile => tile.to_string(),
        };
        let rows = board.chunks(self.width).map(|row| row.iter().map(word).collect::<Vec<_>>().join(" "));
        rows.collect::<Vec<_>>().join("/")
    }

    fn lines(&self, boards: &[Board]) -> String {
        boards.iter().map(|board| self.text(board) + "\n").collect()
    }

    fn flags(&self) -> String {
        let mut goal = self.solved.clone();
        self.loose.iter().for_each(|&cell| goal[cell] = ANY);
        format!("--goal '{}' --metric {}", self.text(&goal), if self.is_multi { "multi" } else { "single" })
    }

    /// Each legal move as `moves` spells it, in move order, with the board that it leads to.
    fn moves(&self, board: &[u8]) -> Vec<(String, Board)> {
        let has_several_blanks = self.has_several_blanks();
        let mut moves = Vec::new();
        for start in (0..board.len()).filter(|&cell| board[cell] == BLANK) {
            for (way, rows, columns, tile_way) in WAYS {
                let (mut after, mut blank, mut name) = (board.to_vec(), start, String::new());
                while let Some(cell) = self.tile_beside(&after, blank, rows, columns) {
                    name += &if has_several_blanks { format!("{}{tile_way}", after[cell]) } else { way.into() };
                    after.swap(blank, cell);
                    blank = cell;
                    moves.push((name.clone(), after.clone()));
                    if !self.is_multi {
                        break;
                    }
                }
            }
        }
        moves
    }

    fn tile_beside(&self, board: &[u8], cell: usize, rows: isize, columns: isize) -> Option<usize> {
        let column = (cell % self.width).checked_add_signed(columns).filter(|&column| column < self.width)?;
        let beside = (cell / self.width).checked_add_signed(rows)? * self.width + column;
        board.get(beside).filter(|&&tile| tile != WALL && tile != BLANK).map(|_| beside)
    }

    fn goal_boards(&self) -> Vec<Board> {
        let mut boards = vec![self.solved.clone()];
        for (place, &cell) in self.loose.iter().enumerate() {
            let swapped = |board: &Board, other: usize| {
                let mut board = board.clone();
                board.swap(cell, other);
                board
            };
            let others = &self.loose[place..];
            boards = boards.iter().flat_map(|board| others.iter().map(|&other| swapped(board, other))).collect();
        }
        boards
    }

    /// Each board up to this many moves away, with its distance and its number of shortest solutions.
    fn search(&self, farthest: usize) -> HashMap<Board, (usize, u64)> {
        let mut found: HashMap<_, _> = self.goal_boards().into_iter().map(|board| (board, (0, 1))).collect();
        let mut queue = VecDeque::from(self.goal_boards());
        while let Some(board) = queue.pop_front().filter(|board| found[board].0 < farthest) {
            let (distance, count) = found[&board];
            for (_, after) in self.moves(&board) {
                let known = found.entry(after).or_insert_with_key(|after| {
                    queue.push_back(after.clone());
                    (distance + 1, 0)
                });
                known.1 += if known.0 > distance { count } else { 0 };
            }
        }
        found
    }

    /// The fields `status`, `distance`, `moves` and `count`.
    fn record(&self, found: &HashMap<Board, (usize, u64)>, board: &Board) -> String {
        let Some(&(distance, count)) = found.get(board) else { return "unsolvable\t\t\t\n".into() };
        let (mut board, mut names) = (board.clone(), Vec::new());
        for left in (0..distance).rev() {
            let is_closer = |after: &Board| found.get(after).is_some_and(|known| known.0 == left);
            let (name, after) = self.moves(&board).into_iter().find(|(_, after)| is_closer(after)).unwrap();
            names.push(name);
            board = after;
        }
        format!("solvable\t{distance}\t{}\t{count}\n", names.join(if self.has_several_blanks() { " " } else { "" }))
    }

    fn shuffled(&self, random: &mut Random) -> Board {
        let open = self.cells_where(|tile| tile != WALL);
        let mut board = self.solved.clone();
        for (&cell, from) in open.iter().zip(random.shuffled(open.clone())) {
            board[cell] = self.solved[from];
        }
        board
    }

    fn walked(&self, steps: usize, random: &mut Random) -> Board {
        (0..steps).fold(self.solved.clone(), |board, _| {
            random.shuffled(self.moves(&board)).pop().map_or(board, |(_, after)| after)
        })
    }

    fn replay(&self, board: &[u8], route: &str) -> Board {
        let names: Vec<String> = match self.has_several_blanks() {
            true => route.split_whitespace().map(Into::into).collect(),
            false => route.chars().map(Into::into).collect(),
        };
        names.iter().fold(board.to_vec(), |board, name| {
            self.moves(&board).into_iter().find(|(legal, _)| legal == name).expect("the move is legal").1
        })
    }

    fn assert_exact(&self, sandbox: &Sandbox, random: &mut Random) {
        let found = self.search(usize::MAX);
        let mut boards: Vec<_> = (0..12).map(|_| self.shuffled(random)).collect();
        boards.extend((0..12).map(|number| self.walked(number * number * 3, random)));
        boards.extend(found.iter().map(|(board, &(distance, _))| (distance, board)).max().map(|far| far.1.clone()));
        self.assert_records(sandbox, &found, &boards);
    }

    fn assert_records(&self, sandbox: &Sandbox, found: &HashMap<Board, (usize, u64)>, boards: &[Board]) {
        let command = format!("batch --order udlr --fields status,distance,moves,count {}", self.flags());
        println!("{command}");
        let expected: String = boards.iter().map(|board| self.record(found, board)).collect();
        assert_same_lines(&sandbox.feed(&command, self.lines(boards)).ok(), &expected);
    }

    /// Boards that a walk reaches must have a route, and so must any other that is called solvable.
    fn assert_routed(&self, sandbox: &Sandbox, random: &mut Random) {
        let boards = [self.walked(20_000, random), self.walked(12, random), self.shuffled(random)];
        let command = format!("batch --max-distance 0 --fields status,lower,upper,route {}", self.flags());
        println!("{command}");
        let records = sandbox.feed(&command, self.lines(&boards)).ok();
        assert_eq!(records.lines().count(), boards.len());
        for ((board, record), most_moves) in boards.iter().zip(records.lines()).zip([Some(20_000), Some(12), None]) {
            let [status, lower, upper, route] = record.split('\t').collect::<Vec<_>>()[..] else { panic!("{record}") };
            if status == "unsolvable" && most_moves.is_none() {
                continue;
            }
            assert_eq!(self.replay(board, route), self.solved, "{}", self.text(board));
            let [lower, upper] = [lower, upper].map(|bound| bound.parse::<usize>().unwrap());
            assert!(lower <= upper.min(most_moves.unwrap_or(upper)), "{record}");
        }
    }
}

/// A ring, a ring with a chord, a dead end, rooms that share a cell or a passage, and a tile that is walled in.
const SMALL_OUTLINES: [&str; 7] = [
    "..../.==./....",
    ".../.=./.../=.=",
    ".==/.../.../==.",
    "..=/.../=..",
    "..=../.....",
    "..==/..../==..",
    ".=../=.../==..",
];

#[test]
fn boards_with_walls_have_the_answers_of_a_plain_search() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(1));
    for round in 0..70 {
        let (width, height) = [(3, 3), (4, 3), (5, 2), (3, 4)][random.below(4)];
        let mut rules = match SMALL_OUTLINES.get(round / 4) {
            Some(drawing) => Rules::drawn(drawing, 1, &mut random),
            None => Rules::scattered(width, height, width * height - 7 - random.below(2), &mut random),
        };
        let tiles = random.shuffled(rules.cells_where(|tile| tile != WALL && tile != BLANK));
        match round % 4 {
            1 => rules.is_multi = true,
            2 => rules.solved[tiles[0]] = rules.solved[tiles[1]],
            3 => rules.loose = random.shuffled(rules.cells_where(|tile| tile != WALL))[..3].to_vec(),
            _ => {}
        }
        rules.assert_exact(&sandbox, &mut random);
    }
}

#[test]
fn boards_with_several_blanks_have_the_answers_of_a_plain_search() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(2));
    let outlines = [("../..", 2), (".../...", 2), ("..../....", 3), (".../.../...", 4), ("..../..../..../....", 13)];
    let walled = [(".../.=./...", 2), ("..../.==./....", 5), ("=../.../...", 2), ("...../.=.=./.....", 9)];
    for (drawing, blanks) in outlines.into_iter().chain(walled) {
        Rules::drawn(drawing, blanks, &mut random).assert_exact(&sandbox, &mut random);
    }
}

#[test]
fn every_solvable_board_gets_a_route() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(3));
    let outlines = [
        ("....../.====./.====./.====./......", 1),
        ("......./.==.==./.==.==./.......", 1),
        ("...=.../......./...=...", 1),
        ("...../.=.=./...../.=.=./.....", 1),
        ("....../.====./.====./.====./......", 3),
        ("......./.==.==./.==.==./.......", 2),
        ("...../...../...../...../.....", 2),
        ("=...../....../..=.../....../......", 9),
    ];
    for (drawing, blanks) in outlines {
        Rules::drawn(drawing, blanks, &mut random).assert_routed(&sandbox, &mut random);
    }
    for (width, height, walls) in [(5, 5, 4), (6, 4, 5), (6, 6, 8), (7, 3, 2), (8, 8, 12)] {
        Rules::scattered(width, height, walls, &mut random).assert_routed(&sandbox, &mut random);
    }
}

#[test]
fn near_boards_that_are_too_large_for_a_table_have_the_answers_of_a_plain_search() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(4));
    let outlines = [("..../.=../..../....", 1, 18), ("..../..../..../....", 2, 9), ("...../.=.../...=./.....", 3, 8)];
    for (drawing, blanks, farthest) in outlines {
        let rules = Rules::drawn(drawing, blanks, &mut random);
        let found = rules.search(farthest);
        let mut boards = Vec::from_iter(found.keys().cloned());
        boards.sort();
        rules.assert_records(&sandbox, &found, &random.shuffled(boards)[..50]);
    }
}

/// These are too far for a plain search. But each goal has patterns of its own, and a wrong one would not err alike.
#[test]
fn a_far_board_is_as_far_from_its_goal_as_that_is_from_it() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(6));
    for (drawing, blanks, steps) in [("=.../..../..../....", 1, 9_000), ("..../..../..../....", 2, 200)] {
        for _ in 0..2 {
            let there = Rules::drawn(drawing, blanks, &mut random);
            let back = Rules { solved: there.walked(steps, &mut random), loose: Vec::new(), ..there };
            let distance = |rules: &Rules, board: &[u8]| {
                sandbox.feed(&format!("batch --fields distance {}", rules.flags()), rules.text(board)).ok()
            };
            let moves: usize = distance(&there, &back.solved).trim().parse().unwrap();
            assert!(moves > 20);
            assert_eq!(distance(&back, &there.solved), format!("{moves}\n"));
        }
    }
}

#[test]
fn a_sample_lists_the_boards_that_a_plain_search_finds() {
    let (sandbox, mut random) = (Sandbox::bare(), Random(5));
    for (drawing, blanks) in [("=../.../...", 1), (".../.=./...", 1), ("..=/.../=..", 1), (".../...", 2)] {
        let rules = Rules::drawn(drawing, blanks, &mut random);
        let found: HashMap<_, _> =
            rules.search(usize::MAX).iter().map(|(board, known)| (rules.text(board), known.0)).collect();
        let listed = sandbox.run(&format!("sample --distance 5 --all {}", rules.flags())).ok();
        assert_eq!(listed.lines().count(), found.values().filter(|&&distance| distance == 5).count());
        assert!(listed.lines().all(|board| found[board] == 5), "{listed}");
        let drawn = sandbox.run(&format!("sample -n 20 --seed 1 {}", rules.flags())).ok();
        assert_eq!(drawn.lines().filter(|&board| found.contains_key(board)).count(), 20);
    }
}

#[test]
fn bad_boards_and_moves_get_their_causes() {
    let sandbox = Sandbox::bare();
    for (arguments, cause) in [
        ("--goal '1 2 3/4 = 5/6 7 0' '1 2 3/= 4 5/6 7 0'", "wall"),
        ("'1 2 3/4 5 6/0 7 0'", "--blanks"),
        ("--blanks 2 '1 2 3/4 5 6/0 0 0'", "3 blanks"),
        ("--blanks 2 --metric multi '1 2 3/4 5 6/0 7 0'", "multi"),
        ("--blanks 2 '1 2 =/3 4 5/= 0 0'", "in two"),
        ("--goal '1 1 2/3 0 0' '1 2 1/3 0 0'", "tile 1 is repeated"),
        ("--goal 'A A B/C _ _' 'A B A/C _ _'", "tile A is repeated"),
    ] {
        sandbox.run(&format!("solve {arguments}")).says(cause).exits(2);
    }
    for (arguments, record) in
        [("'1 2 3/4 = 5/6 0 7' u", "illegal\t1\n"), ("--blanks 2 '1 2 3/4 5 6/0 7 0' '7l 1d'", "illegal\t2\n")]
    {
        assert_eq!(sandbox.run(&format!("check --fields verdict,illegal_step {arguments}")).exits(1), record);
    }
}

#[test]
fn the_notation_that_is_named_is_the_one_in_use() {
    let shown = Sandbox::bare().run("solve --blanks 2 --notation numbers '1 2 3/4 5 6/0 7 0'").ok();
    assert!(shown.contains(": 7l\n") && shown.contains("notation  a tile, then the way that it goes\n"), "{shown}");
}

#[test]
fn a_board_is_not_blamed_for_its_blanks_when_its_own_goal_is_bad() {
    let sheet = "board,aim\n1 2 3/4 0 0,1 1 3/4 0 0\n";
    Sandbox::bare().feed("batch --goal-column aim", sheet).says("tile 1 is repeated");
}

#[test]
fn a_board_of_one_blank_among_boards_of_several_has_their_notation() {
    let sandbox = Sandbox::bare();
    let boards = "123456078\n".repeat(3_000);
    assert_eq!(sandbox.feed("batch --blanks 2 --fields moves,next", &boards).ok(), "7l 8l\t7l\n".repeat(3_000));
    let sheet = "board,reply\n123456078,7l 8l\n123456708,8 left\n123056470,4u 7l\nABC/_DE,Dl El\n";
    let verdicts = sandbox.feed("batch --blanks 2 --answers reply --fields verdict --to text", sheet).ok();
    assert_eq!(verdicts, "optimal\n".repeat(4));
    assert_eq!(sandbox.run("check --blanks 2 --fields verdict 123456708 r").exits(1), "unreadable\n");
}

#[test]
fn a_row_of_blanks_is_no_border_however_it_is_drawn() {
    for row in ["| _ | _ | _ |", "| - | - | - |", "| . | . | . |", "|   |   |   |"] {
        let grid = format!("| 1 | 2 | 3 |\n|---|---|---|\n{row}\n| 4 | 5 | 6 |\n");
        for command in ["solve", "batch"] {
            let read = Sandbox::bare().feed(&format!("{command} --blanks 3 --fields board"), &grid).ok();
            assert_eq!(read, "1 2 3/0 0 0/4 5 6\n", "{command}: {row}");
        }
    }
}
