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
fn the_last_of_the_first_kind_counts_even_if_an_earlier_one_is_right() {
    #[rustfmt::skip]
    assert_all("--extract", "incomplete", &[
        "<answer>uurddr</answer> No. <answer>u</answer>", "<answer>u</answer> \\boxed{uurddr}", "\\boxed{uurddr} \\boxed{u}",
        "\\boxed{u} ```uurddr```", "Answer: uurddr\nNo:\n```\nu\n```", "```uurddr```\nAnswer: u", "Answer: uurddr\nFinal answer: u",
        "Answer: u\n\nuurddr", "Try\nuurddr\nor\nuur",
    ]);
    assert_all(
        "--extract",
        "unreadable",
        &["<answer>I give up</answer>\nuurddr", "uurddr\n\nAnswer: not sure", r"\boxed{\frac{u}{u}}"],
    );
}

#[test]
fn a_label_may_be_a_phrase_a_key_or_hashes_and_words_may_follow_its_moves() {
    #[rustfmt::skip]
    assert_all("--extract", "optimal", &[
        "The optimal solution is **U U R D D R** (6 moves).", "Final answer: UURDDR, which is as short as it gets.",
        "path_found: ['Up', 'Up', 'Right', 'Down', 'Down', 'Right']\nstates_seen: 41", "[Answer]: uurddr", "So.\n#### UURDDR",
        "The moves are up, up, right, down, down, right. Each is legal.", "Move sequence: 7, 4, 1, 2, 5, 8\nTotal moves: 6",
        "Moves: U (up), D (down), L (left), R (right)\n\nuurddr", "Answer: uurddr\nThe reverse path is luuldd.",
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
    ]);
}

#[test]
fn no_reply_is_graded_on_a_fragment() {
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "Final answer: up, up, and after some thought right, down, down, right", "Answer: up, up. Then right, down, down, right.",
        "Answer: up, up, ...", "1. up\n2. up\n3. now the same trick, clockwise", "1. go north twice\n2. rddr",
        "1. up\n2. up\n4. ddr", "uur\nand then\nddr", "First moves: uur\nRemaining moves: ddr",
        "```\nuu\n```\nNow the rest:\n```\nrddr\n```", "```\nuu\n```\n0 1 3\n4 2 6\n7 5 8\n```\nrddr\n```",
        "Step 1 moves: uur\nStep 2 moves: ddr", "Solution: uurddr\nThe first two moves are up, up.",
    ]);
}

#[test]
fn a_draft_that_is_withdrawn_is_not_graded() {
    #[rustfmt::skip]
    assert_all("--extract", "unreadable", &[
        "```\nrrul\n```\nHmm, no.\nuurddr", "The answer is rrul. No, wait.\nuurddr", "rrul\nThat fails.\nI go up twice and so on.",
        "Answer: uurddr\nU U R D D R",
    ]);
    assert_all("--extract", "optimal", &["Answer: uurddr\nLet me check again, by tile.\n7 4 1 2 5 8"]);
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
