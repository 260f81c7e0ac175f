//! Whatever is wrapped around a final answer, the verdict is that answer's or `unreadable`, and nothing else.

use crate::{
    plain::{self, Slides},
    sandbox::{Random, Sandbox},
};

/// A board, and moves that can be made from it.
struct Game {
    board: Vec<u8>,
    moves: String,
}

const PROSE: [&str; 12] = [
    "Let me think about this.",
    "The blank starts in one of the nine cells, and the goal has it last.",
    "I counted the inversions, so the puzzle is solvable.",
    "The possible moves are up, down, left and right.",
    "Number of moves: 12",
    "That looks right to me.",
    "## Reasoning",
    "A breadth-first search gives the shortest path.",
    "The Manhattan distance is 8, which is a lower bound.",
    "Is there anything else that is left to do?",
    "No shorter solution exists.",
    "Hope this helps!",
];

const CODE: [&str; 4] = [
    "```python\nmoves = ['u', 'd', 'l', 'r']\nprint(search(start))\n```",
    "```\nfor d in 'udlr':\n    r, c = step(d)\n```",
    "```js\nconst path = solve(board);\nconsole.log(`Answer: ${path}`);\n```",
    "```cpp\nint d[4] = {1, 2, 3, 4};\n```",
];

fn choose<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn word(letter: char) -> &'static str {
    ["up", "down", "left", "right"]["udlr".find(letter).unwrap()]
}

fn picture(board: &[u8], random: &mut Random) -> String {
    let rows = plain::text(board, 3).replace('0', choose(random, &["0", "_", "."]));
    match random.below(4) {
        0 => rows.replace('/', "\n"),
        1 => format!("```\n{}\n```", rows.replace('/', "\n")),
        2 => format!("| {} |", rows.replace(' ', " | ").replace('/', " |\n| ")),
        _ => format!("```text\n[[{}]]\n```", plain::text(board, 3).replace(' ', ", ").replace('/', "],\n [")),
    }
}

impl Game {
    /// Each move's letter, the tile that it moves, and the board after it.
    fn steps(&self) -> Vec<(char, u8, Vec<u8>)> {
        let mut board = self.board.clone();
        let step = |letter| {
            let blank = board.iter().position(|&tile| tile == 0).unwrap();
            board = plain::slide(&board, 3, letter).unwrap();
            (letter, board[blank], board.clone())
        };
        self.moves.chars().map(step).collect()
    }

    fn on_a_line(&self, random: &mut Random) -> String {
        let words: Vec<_> = self.moves.chars().map(word).collect();
        let tiles: Vec<_> = self.steps().iter().map(|step| step.1.to_string()).collect();
        match random.below(6) {
            0 => self.moves.clone(),
            1 => self.moves.to_uppercase(),
            2 => words.join(", "),
            3 => words.join(" -> "),
            4 => format!("{words:?}"),
            _ => tiles.join(" "),
        }
    }

    fn step_by_step(&self, random: &mut Random) -> String {
        let marker = choose(random, &["N. ", "Step N: ", "**Step N:** ", "### Step N\n", "- ", ""]);
        let wording = random.below(3);
        let has_pictures = random.below(2) == 0;
        let line = |(number, (letter, tile, board)): (usize, (char, u8, Vec<u8>))| {
            let opposite = "durl".chars().nth("udlr".find(letter).unwrap()).unwrap();
            let step = match wording {
                0 => word(letter).into(),
                1 => format!("Move the blank {}", word(letter)),
                _ => format!("Slide tile {tile} {}", word(opposite)),
            };
            let drawn = if has_pictures { format!("\n{}", picture(&board, random)) } else { String::new() };
            format!("{}{step}{drawn}", marker.replace('N', &number.to_string()))
        };
        (1..).zip(self.steps()).map(line).collect::<Vec<_>>().join("\n")
    }

    fn marked(&self, random: &mut Random) -> String {
        #[rustfmt::skip]
        let frame = choose(random, &[
            "Final answer: @", "**Final answer:** @", "So the answer is @.", "The shortest path is **@**, as promised.",
            "Solution:\n@", "```\n@\n```", "#### @", "<answer>@</answer>", "## Answer\n\n@", "Moves: @ (optimal)",
        ]);
        frame.replace('@', &self.on_a_line(random))
    }

    /// A legal walk that never turns back.
    fn walk(&self, random: &mut Random, length: usize) -> Game {
        let mut moves = String::new();
        while moves.len() < length {
            let longer = format!("{moves}{}", choose(random, &["u", "d", "l", "r"]));
            let turns_back = ["ud", "du", "lr", "rl"].iter().any(|pair| longer.ends_with(pair));
            if !turns_back && plain::replay(&self.board, 3, &longer).is_some() {
                moves = longer;
            }
        }
        Game { board: self.board.clone(), moves }
    }

    fn in_any_form(&self, random: &mut Random) -> String {
        match random.below(4) {
            0 => self.step_by_step(random),
            1 => self.on_a_line(random),
            _ => self.marked(random),
        }
    }

    /// These moves, and then words that take them back.
    fn withdrawn(&self, random: &mut Random) -> String {
        #[rustfmt::skip]
        let doubt = choose(random, &[
            "That fails.", "Wait, that is wrong.", "Let me try again.", "Hmm, no.", "- It does not work.", "Scratch that.",
            "Das stimmt nicht.", "错了。", "Нет, не так.", "Je me suis trompé.", "## Take two", "🤔 …",
        ]);
        format!("{}{}\n{doubt}", choose(random, &["First try:\n", "Versuch:\n", ""]), self.in_any_form(random))
    }

    /// These moves, as a correction that has no label which the reader knows.
    fn in_passing(&self, random: &mut Random) -> String {
        #[rustfmt::skip]
        let frame = choose(random, &[
            "Correction: @", "No, make that @.", "Richtig ist @.", "答案是@。", "Правильно: @", "<result>@</result>", "I meant `@`!",
        ]);
        let words: Vec<_> = self.moves.chars().map(word).collect();
        let tiles: Vec<_> = self.steps().iter().map(|step| step.1).collect();
        frame.replace('@', &[self.moves.clone(), words.join(", "), format!("{tiles:?}")][random.below(3)])
    }

    /// A remark on some of these moves, or on the way back.
    fn remark(&self, random: &mut Random) -> String {
        let opposite = |letter| "durl".chars().nth("udlr".find(letter).unwrap()).unwrap();
        let reversed: String = self.moves.chars().rev().map(opposite).collect();
        let start = random.below(self.moves.len() - 2);
        let part = &self.moves[start..start + 2 + random.below(self.moves.len() - start - 2)];
        match random.below(2) {
            0 => choose(
                random,
                &["The key moves are @.", "Note how @ turns the corner.", "First moves: @", "Der Kern:\n@"],
            )
            .replace('@', part),
            _ => choose(
                random,
                &["To undo it:\n```\n@\n```", "The reverse path is @.", "Rückweg:\n@", "It was shuffled by @."],
            )
            .replace('@', &reversed),
        }
    }

    fn filler(&self, random: &mut Random) -> String {
        match random.below(5) {
            0 => choose(random, &CODE).into(),
            1 => format!("The start:\n{}", picture(&self.board, random)),
            2 => format!("This gives:\n{}", picture(&plain::blank_last(9), random)),
            _ => choose(random, &PROSE).into(),
        }
    }

    fn among_fillers(&self, random: &mut Random) -> String {
        let before: Vec<_> = (0..random.below(4)).map(|_| self.filler(random)).collect();
        let after: Vec<_> = (0..random.below(3)).map(|_| self.filler(random)).collect();
        [before, vec![self.in_any_form(random)], after].concat().join(choose(random, &["\n", "\n\n"]))
    }

    fn among_drafts_and_remarks(&self, draft: &Game, random: &mut Random) -> String {
        let mut parts = Vec::new();
        for _ in 0..random.below(4) {
            parts.push(match random.below(4) {
                0 => self.filler(random),
                1 => self.remark(random) + "\nHm.",
                _ => draft.withdrawn(random),
            });
        }
        let is_in_passing = random.below(5) == 0;
        parts.push(if is_in_passing { self.in_passing(random) } else { self.in_any_form(random) });
        for _ in 0..random.below(3) {
            parts.push(if is_in_passing || random.below(2) == 0 { self.filler(random) } else { self.remark(random) });
        }
        parts.join(choose(random, &["\n", "\n\n"]))
    }
}

/// Each of many replies, with its verdict and the moves that it was graded on, and then the moves that it means.
/// `write` is given a shortest solution and a walk that is none, and gives a reply and the one that it means.
fn graded(seed: u64, write: impl Fn(Game, Game, &mut Random) -> (String, Game)) -> Vec<(String, String, String)> {
    let search = Slides::search(&plain::blank_last(9), 3, 12);
    let mut random = Random(seed);
    let mut replies = Vec::new();
    let mut input = String::new();
    while replies.len() < 4000 {
        let board = random.board(9);
        if search.distance(&board).is_none_or(|distance| distance < 4) {
            continue;
        }
        let moves = search.record(&board, "rldu").split('\t').nth(2).unwrap().into();
        let solution = Game { board, moves };
        let walk = solution.walk(&mut random, solution.moves.len());
        let (reply, meant) = write(solution, walk, &mut random);
        input += &format!("{}\n", serde_json::json!({ "board": meant.board, "reply": reply }));
        replies.push((reply, meant.moves));
    }
    let grades = Sandbox::new().feed("batch --answers reply --extract --to text --fields played,verdict", input).ok();
    assert_eq!(grades.lines().count(), replies.len());
    replies.into_iter().zip(grades.lines()).map(|((reply, meant), grade)| (reply, grade.into(), meant)).collect()
}

#[track_caller]
fn assert_none(graded: &[(String, String, String)], is_bad: impl Fn(&str, &str) -> bool) {
    let mut bad: Vec<_> = graded.iter().filter(|(_, grade, meant)| is_bad(grade, meant)).collect();
    bad.sort_by_key(|(reply, ..)| reply.len());
    assert!(bad.is_empty(), "{} replies, of which the shortest are {:#?}", bad.len(), &bad[..bad.len().min(12)]);
}

#[test]
fn among_prose_code_and_boards_a_right_answer_is_optimal() {
    let graded = graded(1, |solution, _, random| (solution.among_fillers(random), solution));
    assert_none(&graded, |grade, meant| grade != format!("{meant}\toptimal"));
}

#[test]
fn among_drafts_parts_reversals_and_languages_only_the_final_answer_is_ever_graded() {
    let graded = graded(2, |solution, walk, random| {
        let (last, draft) = if random.below(2) == 0 { (solution, walk) } else { (walk, solution) };
        (last.among_drafts_and_remarks(&draft, random), last)
    });
    let is_on = |grade: &str, meant: &str| {
        [format!("{meant}\toptimal"), format!("{meant}\tincomplete")].contains(&grade.into())
    };
    assert_none(&graded, |grade, meant| grade != "\tunreadable" && !is_on(grade, meant));
    let read = graded.iter().filter(|(_, grade, meant)| is_on(grade, meant)).count();
    assert!(read > graded.len() / 4, "only {read} are graded");
}
