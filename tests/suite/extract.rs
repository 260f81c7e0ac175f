//! Taking a reply's final answer out of its prose.

use crate::{check::assert_all, sandbox::Sandbox};

#[test]
fn each_kind_of_final_answer_is_found_and_only_with_the_option() {
    #[rustfmt::skip]
    let prose = [
        "So <answer>up, up, right, down, down, right</answer>.", "<ANSWER>\n\\boxed{uurddr}\n</ANSWER>",
        "<final_answer>Answer: uurddr</final_answer>", r"Thus $\boxed{\text{UURDDR}}$.", r"\boxed {\left[7,\,4, 1, 2, 5, 8\right]}",
        r"\boxed{\uparrow\uparrow\rightarrow\downarrow\downarrow\rightarrow}", r"\boxed{U \to U \to \mathbf{R} \to DDR}",
        "Here:\n```text\nuurddr\n```\nEnjoy.", "Here: ```uurddr``` it is", "Here:\n````json\n{\"moves\": [7, 4, 1, 2, 5, 8]}\n````",
        "Hm.\n**Final answer:** UURDDR (6 moves)\nDone.", "**Answer: uurddr**", "## Final Answer:\n\n1. uu\n2. rddr\n\nDone.",
        "So the answer is uurddr.", "The answer is **uurddr**.", "Answer:**uurddr**", "The answer is: $UURDDR$", "Solution: uurddr\nMoves: 6", "It takes six.\nuurddr\nThat is all.",
        "Do this:\n1. up\n2. up\n3. rddr\nDone.", "Do this\nup\nup\nright\ndown\ndown\nright", "So\n7 4 1 2 5 8\ngives\n1 2 3\n4 5 6\n7 8 0",
        "Why:\n- it is short\n\nuurddr\n\n- and legal",
    ];
    assert_all("--extract", "optimal", &prose);
    assert_all("", "unreadable", &prose);
    assert_all("--extract", "optimal", &["uurddr", "uu\nrddr", "{\"answer\": \"uurddr\"}"]);
    assert_all("--extract", "wrong", &["Parity is odd.\nFinal answer: no solution", "Odd parity.\n-1", r"\boxed{-1}"]);
}

#[test]
fn the_last_candidate_is_graded_if_it_is_final_or_outranks_all_that_differ() {
    #[rustfmt::skip]
    assert_all("--extract", "incomplete", &[
        "<answer>uurddr</answer> No. <answer>ru</answer>", "\\boxed{uurddr} \\boxed{ru}", "Answer: uurddr\nFinal answer: ru",
        "\\boxed{uurddr}\nSo my final answer is ru.", "```uurddr```\nAnswer: ru", "The path is uurddr.\n{\"moves\": \"ru\"}",
        "I tried uurddr.\nru", "I tried uurddr. The shortest path is ru.", "Answer: uurddr, no, final answer: ru",
    ]);
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "\\boxed{ru} ```uurddr```", "Answer: ru\n\nuurddr", "Answer: ru\nSolution: uurddr", "Try\nuurddr\nor\nuur",
        "ruu\n\nuurddr", "Answer: uurddr\nThe reverse path is luuldd.", "Let us play uurddr now.", "Another solution: uurddr",
        "<answer>I give up</answer>\nuurddr", "uurddr\n\nAnswer: not sure", r"\boxed{\frac{u}{u}}",
    ]);
}

#[test]
fn the_same_moves_are_one_candidate_however_they_are_written() {
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "Move: uurddr\nAction: uurddr",
        "Answer: uurddr\nU U R D D R", "Answer: uurddr\nLet me check again, by tile.\n7 4 1 2 5 8",
        "Final answer: U2RD2R. That is, I push [7, 4, 1, 2, 5, 8].", "Answer: ru\nFinal answer: uurddr\nSo up, up, right, down, down, right it is.",
    ]);
}

#[test]
fn a_part_is_dropped_before_its_whole_or_if_it_is_short_and_ranks_lower() {
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "The top row's solution is uurd.\nThe whole path is uurddr.", "Solution: uurddr\nThe first two moves are up, up.",
        "Answer: uurddr\nThe last tiles are [5, 8]. So uurddr solves it.",
    ]);
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "Answer: uurddr\nThe key moves are uurd.", "The path is uurddr. The key moves are uu.", "Answer: uurddr\nMoves: uu",
    ]);
}

#[test]
fn options_rows_empty_tags_lengths_and_loose_numbers_are_no_candidates() {
    #[rustfmt::skip]
    let asides = [
        "The valid moves are up and right.", "Possible moves:\n- up\n- right", "The blank can go up, right or down.",
        "U, D, L, R stand for up, down, left and right.", "Row 3: [7, 8, 5]", "1 2 3\n4 5 6\n7 8", "1 2 3\n4 5 6\n7",
        "Put it in <answer></answer> or \\boxed{}.", "Moves: 6", "\\boxed{6}", "Tiles 7, 4 and 1 were in the way.",
        "The blank ends at: (2, 2)", "No solution is shorter, and it is impossible to do it in 4.", "I'll stop, as you'd wish.",
        "```python\nfor dr, dc in steps:\n    go(dr, dc)\n```",
    ];
    for aside in asides {
        assert_all(
            "--extract",
            "optimal",
            &[&format!("The path is uurddr.\n\n{aside}"), &format!("{aside}\n\nThe path is uurddr.")],
        );
    }
}

#[test]
fn a_reply_that_is_cut_off_inside_a_board_is_not_graded_on_its_last_row() {
    let whole = "4 1 3\n7 2 6\n0 5 8\nStep 1: up\n4 1 3\n0 2 6\n7 5 8\nStep 2:\nup\n0 1 3\n4 2 6\n7 5 8";
    let cuts: Vec<_> = (whole.rfind("up").unwrap() + 2..=whole.len()).map(|end| &whole[..end]).collect();
    assert_all("--extract", "incomplete", &cuts);
    assert_all("--extract", "unreadable", &["4 1 3\n7 2 6\n0 5 8\nThat leads to\n4 1", "4 1 3\n7 2"]);
}

#[test]
fn one_turn_of_an_agent_is_an_answer() {
    #[rustfmt::skip]
    assert_all("--extract", "incomplete", &[
        r#"{"action": "up"}"#, r#"I see. {"thought": "down, then left, fails", "move": "up"}"#, "<action>up</action>",
        "<move>7</move>", "Thought: 7 is misplaced.\nAction: up", "Next move: U", "The best move is up.", "left\nNo.\nNext move: U",
    ]);
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "Next move: L\nThat is a wall.\nNext move: U", "<move>left</move> No! <move>up</move>", "Action: left\nCorrection: up",
    ]);
}

#[test]
fn a_label_may_be_a_phrase_a_key_or_hashes_and_words_may_follow_its_moves() {
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "The optimal solution is **U U R D D R** (6 moves).", "Final answer: UURDDR, which is as short as it gets.",
        "path_found: ['Up', 'Up', 'Right', 'Down', 'Down', 'Right']\nstates_seen: 41", "[Answer]: uurddr", "So.\n#### UURDDR",
        "The moves are up, up, right, down, down, right. Each is legal.", "Move sequence: 7, 4, 1, 2, 5, 8\nTotal moves: 6",
        "Moves: U (up), D (down), L (left), R (right)\n\nuurddr", 
        "__Answer__: uurddr", "Answer - uurddr", "Final answer：uurddr。",
        "Solution (6 moves): uurddr", "Answer: 6 moves: U U R D D R", "The answer is uurddr. I am sure that this answer is right.",
    ]);
}

#[test]
fn steps_are_one_answer_across_boards_and_headings_and_below_a_count() {
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "6\nUP\nUP\nRIGHT\nDOWN\nDOWN\nRIGHT", "6\n7 4 1 2 5 8", "6\nuurddr", "uurddr\n6",
        "Step 1: up\n4 1 3\n0 2 6\n7 5 8\nStep 2: up\n0 1 3\n4 2 6\n7 5 8\nStep 3: rddr\n1 2 3\n4 5 6\n7 8 0",
        "## Phase 1\nuur\n## Phase 2\nddr", "| Step | Move |\n|---|---|\n| 1 | up |\n| 2 | **up** |\n| 3 | rddr |",
        "| Step | Tile |\n|---|---|\n| 1 | 7 |\n| 2 | 4 |\n| 3 | 1 |\n| 4 | 2 |\n| 5 | 5 |\n| 6 | 8 |", "7 4 1 2 5 8\n6",
        "<move>up</move><move>up</move>\n<move>rddr</move>", "Move: up\nMove: up\nMove: rddr", "Step 1 moves: uur\nStep 2 moves: ddr",
        "I play\nup\nI play\nup\nI play\nright\nI play\ndown\nI play\ndown\nI play\nright", "Answer: up, up, right,\ndown, down, right",
        "| Move | Tile |\n|---|---|\n| up | 7 |\n| up | 4 |\n| rddr | 1 |", "Move: up\nBoard: 413026758\nMove: up\nBoard: 013426758\nMove: right\nMove: down\nMove: down\nMove: right",
        "1. up\nSo far the moves are u.\n2. up\nMoves so far: uu\n3. rddr\nMoves so far: uurddr",
    ]);
}

#[test]
fn no_reply_is_graded_on_a_fragment() {
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "Final answer: up, up, and after some thought right, down, down, right", "Answer: up, up. Then right, down, down, right.",
        "Answer: up, up, ...", "Answer: [7, 4, 1", "#### Right column",
        "Answer: up, up, etc.", "The path is up, up, and so on", "First go up, up. Then finish with:\n\nrddr",
        "Moves 1-2: dr\nMoves 3-6: rddr", "1. up\n2. up\n3. now the same trick, clockwise", "1. go north twice\n2. rddr",
        "1. up\n2. up\n4. ddr", "uur\nand then\nddr", "First moves: uur\nRemaining moves: ddr",
        "```\nuu\n```\nNow the rest:\n```\nrddr\n```", "```\nuu\n```\n0 1 3\n4 2 6\n7 5 8\n```\nrddr\n```",
        "ur\nand then\nddrur", "Answer: up, up, right, down, down\nright", "Answer: up, up\nThen right.",
        "Let us go up, up,\nright, down, down, right", "up\nup\nNow the hard bit\nright\nup\nup\nleft", "Phase 2\nddr",
    ]);
}

#[test]
fn a_count_after_the_last_move_is_never_dropped() {
    let counts =
        ["twice", "x2", "(x2)", "×2", "x 2", "2x", "2 times", "two more times", "2 steps", "two cells", "and again"];
    for count in counts {
        let reply = format!("Final answer: up, up, right, down, down, right {count}, I think.");
        let verdict = &crate::check::verdicts("--extract", "413726058", &[&reply])[0];
        assert!(verdict == "unreadable" || verdict == "illegal", "{verdict}: {reply}");
    }
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "Final answer: uurddr 6 moves", "Final answer: uurddr (7 moves)", "Final answer: uurddr (checked twice)",
        "Final answer: uurddr: 1 2 3/4 5 6/7 8 0", "Final answer: uurddr, one of the shortest",
    ]);
}

#[test]
fn a_draft_that_is_withdrawn_is_not_graded() {
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "```\nrrul\n```\nHmm, no.\nuurddr", "The answer is rrul. No, wait.\nuurddr", "rrul\nThat fails.\nI go up twice and so on.",
        "Answer: uurddr\n\nKorrektur: 7 4 1 5", "Answer: uurddr\n不对，应该是uurdrd。", "Answer: uurddr\nNo, move 5 left, move 2 down.",
        "Answer: uurddr\nOn reflection it cannot be solved, sadly.", "Answer: uurddr\n```python\nbest = 'uurdrd'\n```",
        "Answer: uurddr\nBut the answer is probably 7, 4, 2.", "up\nright\nNo.\nup\nup", "## Draft\nleft\n## Correction\nup",
    ]);
}

#[test]
fn a_correction_is_seen_in_mathematics_among_numbers_and_as_steps_in_unknown_words() {
    #[rustfmt::skip]
    let corrections = [
        r"No, I mean $\text{Up} \to \text{Up} \to \text{Right} \to \text{Down} \to \text{Down}$.", "No: (7, 4, 1, 2, 5, 8)",
        "No, use UpUpRightDown.",
        "No, use 7 down, 4 down, 1 left, 2 up.", "Schritt 1: U\nSchritt 2: U\nSchritt 3: R\nSchritt 4: D\nSchritt 5: D",
        "After U:\n4 1 3\n0 2 6\n7 5 8\nAfter U:\n0 1 3\n4 2 6\n7 5 8\nAfter R:\n1 0 3\n4 2 6\n7 5 8",
    ];
    for correction in corrections {
        assert_all("--extract", "unreadable", &[&format!("Answer: rrul\n\n{correction}")]);
    }
}

#[test]
fn a_legend_or_a_check_may_follow_the_answer() {
    #[rustfmt::skip]
    let sequels = [
        "(U = up, D = down, L = left, R = right)", "Where:\n- U: up\n- D: down\n- L: left\n- R: right",
        "This sequence is optimal and leaves the blank at the bottom right.", "The top left is fine.\nSo is the right.\nNothing is left.",
        "Tile 7 goes down.\nTile 4 goes down.\nTile 1 goes left.\nTile 2 goes up.\nTile 5 goes up.\nTile 8 goes left.",
        "Check:\n1. Up: swap with 7 → [[4, 1, 3], [0, 2, 6], [7, 5, 8]]\n2. Up: swap with 4 → 013426758\n3. rddr",
    ];
    for sequel in sequels {
        assert_all("--extract", "optimal", &[&format!("Solution: uurddr\n\n{sequel}")]);
    }
}

#[test]
fn arrows_between_boards_and_moves_that_are_weighed_are_no_steps() {
    assert_all("--extract", "incomplete", &["up\n4 1 3\n0 2 6\n7 5 8\n↓\nup\n0 1 3\n4 2 6\n7 5 8"]);
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "From here:\n- Up: 5 to go\n- Right: 7 to go", "| Move | Cost |\n|---|---|\n| Up | 5 |\n| Right | 7 |",
    ]);
}

#[test]
fn thinking_is_passed_over_and_nothing_is_guessed() {
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "<think><answer>u</answer></think>uurddr", "<answer>u</answer></think>\nuurddr", "<answer>uurddr</answer><think><answer>u</answer>",
    ]);
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "<think>uurddr</think>", "<think>\n```\nuurddr\n```", "I would go up, then right.", "So <answer>uurddr", "So \\boxed{uurddr",
        "The goal is\n1 2 3\n4 5 6\n7 8 0", "Final answer:",
    ]);
}

/// Quadratic time on any of these would take minutes.
#[test]
fn huge_replies_of_unclosed_marks_are_unreadable() {
    let marks = [
        "<think>",
        "<answer>",
        "</answer>",
        "\\boxed{",
        "{ }",
        "**a",
        "answer:x",
        ":",
        "1. x ",
        "1. x\n",
        "{\"a\":[",
        "x\n",
        "so uu. ",
        "up\nx\n",
        "answer:\n",
        "[1, ",
        "] ",
        "```",
        "1 2 3\n",
        ". ",
        "x up,\n",
    ];
    let replies = marks.map(|mark| format!("{}?", mark.repeat(600_000 / mark.len())));
    assert_all("--extract", "unreadable", &replies.each_ref().map(String::as_str));
}

#[test]
fn the_option_is_suggested_once_and_only_where_it_helps() {
    let (sandbox, rows) =
        (Sandbox::new(), |reply: &str| format!("board,reply\n{}", format!("413726058,{reply}\n").repeat(50_000)));
    let advice = |flags: &str, reply| {
        sandbox.feed(&format!("batch --answers reply {flags}"), rows(reply)).err.matches("--extract").count()
    };
    assert_eq!(
        [advice("", "Answer: uu"), advice("--extract", "Answer: uu"), advice("", "No idea"), advice("", "uu")],
        [1, 0, 0, 0]
    );
    sandbox.run("check 413726058 'Answer: uu'").says("--extract").exits(1);
    sandbox.feed("batch --extract", "413726058").says("--answers").exits(2);
}

#[test]
fn a_pattern_takes_the_first_group_of_its_last_match() {
    let with_group = "--answer-pattern '=> *(.*?) *;|^(never)'";
    #[rustfmt::skip]
    assert_all(with_group, "optimal", &[
        "=> rrul; => uurddr; Final answer: uu", "<think>=> 7 4 1 2 5 8;</think>", r#"{"role": "assistant", "content": "=> uurddr;"}"#,
    ]);
    assert_all(with_group, "unreadable", &["Final answer: uurddr", "uurddr", "", "=> uurddr; => who knows;", "never"]);
    assert_all("--extract --answer-pattern '[UDLR]*'", "optimal", &["not RRUL but UURDDR, i think"]);

    let sandbox = Sandbox::new();
    sandbox.run("check --answer-pattern '(u' 413726058 u").says("`(u`").says("unclosed group").exits(2);
    sandbox.feed("batch --answer-pattern u", "413726058").says("--answer-pattern").says("--answers").exits(2);
}
