//! A right answer is `optimal` or `unreadable` whatever is wrapped around it, and nothing else.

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

    /// With a label or a fence, which outranks any draft.
    fn marked(&self, random: &mut Random) -> String {
        #[rustfmt::skip]
        let frame = choose(random, &[
            "Final answer: @", "**Final answer:** @", "So the answer is @.", "The shortest path is **@**, as promised.",
            "Solution:\n@", "```\n@\n```", "#### @", "<answer>@</answer>", "## Answer\n\n@", "Moves: @ (optimal)",
        ]);
        frame.replace('@', &self.on_a_line(random))
    }

    /// A legal walk that does not solve the board.
    fn draft(&self, random: &mut Random) -> String {
        let mut walk = Game { board: self.board.clone(), moves: String::new() };
        while walk.moves.len() < 3 {
            let longer = format!("{}{}", walk.moves, choose(random, &["u", "d", "l", "r"]));
            if plain::replay(&walk.board, 3, &longer).is_some() {
                walk.moves = longer;
            }
        }
        let moves = match random.below(3) {
            0 => walk.marked(random).replace("answer>", "draft>"),
            1 => walk.on_a_line(random),
            _ => walk.step_by_step(random),
        };
        format!(
            "First try:\n{moves}\n{}",
            choose(
                random,
                &["That fails.", "Wait, that is wrong.", "Let me try again.", "Hmm, no.", "- It does not work."]
            )
        )
    }

    fn filler(&self, random: &mut Random) -> String {
        match random.below(5) {
            0 => choose(random, &CODE).into(),
            1 => format!("The start:\n{}", picture(&self.board, random)),
            2 => format!("This gives:\n{}", picture(&plain::blank_last(9), random)),
            _ => choose(random, &PROSE).into(),
        }
    }

    fn wrapped(&self, random: &mut Random, has_drafts: bool) -> String {
        let mut parts = Vec::new();
        for _ in 0..random.below(4) {
            parts.push(if has_drafts && random.below(2) == 0 { self.draft(random) } else { self.filler(random) });
        }
        parts.push(match random.below(4) {
            0 => self.step_by_step(random),
            1 => self.on_a_line(random),
            _ => self.marked(random),
        });
        for _ in 0..random.below(3) {
            parts.push(self.filler(random));
        }
        parts.join(choose(random, &["\n", "\n\n"]))
    }
}

/// Each of many replies, with its verdict.
fn graded(seed: u64, has_drafts: bool) -> Vec<(String, String)> {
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
        let game = Game { board, moves };
        let reply = game.wrapped(&mut random, has_drafts);
        input += &format!("{}\n", serde_json::json!({ "board": game.board, "reply": reply }));
        replies.push(reply);
    }
    let verdicts = Sandbox::new().feed("batch --answers reply --extract --to text --fields verdict", input).ok();
    assert_eq!(verdicts.lines().count(), replies.len());
    replies.into_iter().zip(verdicts.lines().map(String::from)).collect()
}

#[track_caller]
fn assert_none(graded: &[(String, String)], is_bad: impl Fn(&str) -> bool) {
    let mut bad: Vec<_> = graded.iter().filter(|(_, verdict)| is_bad(verdict)).collect();
    bad.sort_by_key(|(reply, _)| reply.len());
    assert!(bad.is_empty(), "{} replies, of which the shortest are {:#?}", bad.len(), &bad[..bad.len().min(12)]);
}

#[test]
fn among_prose_code_and_boards_a_right_answer_is_optimal() {
    assert_none(&graded(1, false), |verdict| verdict != "optimal");
}

#[test]
fn after_drafts_too_a_right_answer_gets_no_wrong_grade() {
    let graded = graded(2, true);
    assert_none(&graded, |verdict| verdict != "optimal" && verdict != "unreadable");
    let optimal = graded.iter().filter(|(_, verdict)| verdict == "optimal").count();
    assert!(optimal > graded.len() * 3 / 4, "only {optimal} are optimal");
}
