//! Puzzles, metrics and goals drawn at random, both as options and as the plain rules that they stand for.

use crate::{
    plain_rules::{Cells, Rules},
    sandbox::{Random, Sandbox},
};

const EVERY_FIELD: &str = "--fields status,distance,moves,next,count";

/// Random rules, with a solved board and the options that ask for them.
pub struct Case {
    pub rules: Rules,
    pub solved: Cells,
    pub has_letters: bool,
    pub options: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Exact,
    Rows,
    Fringe,
    Twins,
    /// This many cells are open.
    Open(usize),
    TwinsAndOpen,
}

const GOALS: [Goal; 8] = [
    Goal::Exact,
    Goal::Rows,
    Goal::Fringe,
    Goal::Twins,
    Goal::Open(1),
    Goal::Open(2),
    Goal::Open(3),
    Goal::TwinsAndOpen,
];

impl Case {
    pub fn new(random: &mut Random, (width, height): (usize, usize), shifts: bool, multi: bool, goal: Goal) -> Case {
        let cells = width * height;
        let last: Cells = (1..=cells).map(|tile| if shifts { tile } else { tile % cells } as u8).collect();
        let is_named = matches!(goal, Goal::Rows | Goal::Fringe);
        let mut solved = if is_named { last.clone() } else { random.shuffled(last.clone()) };
        let mut open = random.shuffled((0..cells).collect());
        if matches!(goal, Goal::Twins | Goal::TwinsAndOpen) {
            let kinds = 1 + random.below(cells - 2) as u8;
            solved.iter_mut().filter(|tile| **tile > 0).for_each(|tile| *tile = 1 + *tile % kinds);
            // A goal must show a repeat for its boards to have any.
            let twin = *solved.iter().find(|&&tile| solved.iter().filter(|&&other| other == tile).count() > 1).unwrap();
            let shown: Vec<_> = (0..cells).filter(|&cell| solved[cell] == twin).take(2).collect();
            open.retain(|cell| !shown.contains(cell));
        }
        open.truncate(match goal {
            Goal::Open(count) => count,
            Goal::TwinsAndOpen => 2 + random.below(2),
            _ => 0,
        });
        let class = |cell: usize| match goal {
            _ if solved[cell] == 0 => usize::MAX,
            Goal::Rows => cell / width,
            Goal::Fringe => (cell / width).min(cell % width),
            _ => cell,
        };
        let accepted = |cell| {
            (0..cells)
                .filter(|&other| open.contains(&cell) || class(other) == class(cell))
                .map(|other| solved[other])
                .collect()
        };
        let order = ["rldu", "udlr", "lurd", "drul"][random.below(4)];
        let rules = Rules { width, height, shifts, multi, order, goal: (0..cells).map(accepted).collect() };
        let shows_tile = (0..cells).any(|cell| solved[cell] > 0 && !open.contains(&cell));
        let has_letters = !is_named && cells <= 26 && shows_tile && random.below(3) == 0;
        let mut case = Case { rules, solved, has_letters, options: String::new() };
        let written = match goal {
            Goal::Rows => "rows".into(),
            Goal::Fringe => "fringe".into(),
            _ => case.text(
                &(0..cells)
                    .map(|cell| if open.contains(&cell) { u8::MAX } else { case.solved[cell] })
                    .collect::<Cells>(),
            ),
        };
        let (puzzle, metric) = (if shifts { "shift" } else { "slide" }, if multi { "multi" } else { "single" });
        case.options = format!("--puzzle {puzzle} --metric {metric} --goal '{written}'");
        case
    }

    pub fn text(&self, cells: &[u8]) -> String {
        let word = |&tile: &u8| match tile {
            u8::MAX => "?".into(),
            0 if self.has_letters => "_".into(),
            _ if self.has_letters => char::from(b'Z' + 1 - tile).to_string(),
            _ => tile.to_string(),
        };
        cells
            .chunks(self.rules.width)
            .map(|row| row.iter().map(word).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join("/")
    }

    pub fn lines<'a>(&self, boards: impl IntoIterator<Item = &'a Cells>) -> String {
        boards.into_iter().map(|board| self.text(board) + "\n").collect()
    }

    pub fn walk(&self, random: &mut Random, moves: usize) -> Cells {
        (0..moves).fold(self.solved.clone(), |board, _| {
            let mut moves = self.rules.moves(&board);
            moves.swap_remove(random.below(moves.len())).2
        })
    }

    /// Also requires each solution to be judged optimal, in every spelling.
    pub fn assert_answers(&self, sandbox: &Sandbox, random: &mut Random, boards: &[Cells]) {
        let options = format!("{} --order {}", self.options, self.rules.order);
        let expected: String = boards.iter().map(|board| self.rules.record(board)).collect();
        let found = sandbox.feed(&format!("batch {options} {EVERY_FIELD}"), self.lines(boards));
        assert!(found.out == expected, "{options}\n{}{}{}not\n{expected}", self.lines(boards), found.err, found.out);

        let style = [
            "--spell runs",
            "--spell words",
            if self.rules.shifts { "--notation lines --spell runs" } else { "--notation tile" },
        ][random.below(3)];
        let field = ["moves", "steps"][random.below(2)];
        let replies = sandbox
            .feed(&format!("batch {options} {style} --fields board,{field} --to jsonl"), self.lines(boards))
            .ok();
        let replies = replies.replace("null", "\"unsolvable\"");
        let verdicts = sandbox.feed(
            &format!("batch {options} {style} --column board --answers {field} --to text --fields verdict"),
            &replies,
        );
        assert!(verdicts.out == "optimal\n".repeat(boards.len()), "{options} {style}\n{replies}{verdicts:?}");
    }
}

pub fn every_rule() -> impl Iterator<Item = (bool, bool, Goal)> {
    [(false, false), (false, true), (true, false), (true, true)]
        .into_iter()
        .flat_map(|(shifts, multi)| GOALS.map(|goal| (shifts, multi, goal)))
}
