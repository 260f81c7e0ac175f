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
        "\\boxed{u} ```uurddr```", "```uurddr``` or ```u```\nAnswer: uurddr", "Answer: uurddr\nFinal answer: u",
        "Answer: u\n\nuurddr", "Try\nuurddr\nor\nuur",
    ]);
    assert_all(
        "--extract",
        "unreadable",
        &["<answer>I give up</answer>\nuurddr", "uurddr\n\nAnswer: not sure", r"\boxed{\frac{u}{u}}"],
    );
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
