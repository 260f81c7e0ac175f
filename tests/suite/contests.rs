//! Each contest's exact input and output.

use crate::sandbox::{LOCKED, Sandbox};

#[test]
fn each_problem_is_answered_in_its_own_format() {
    let (sandbox, locked) = (Sandbox::new(), LOCKED.replace('/', "\r\n"));
    let judge = |name: &str, input: &str| sandbox.feed(&format!("judge {name}"), input).ok();
    assert_eq!(
        judge("poj1077", " 2  3  4\n1  5  x  7  6  8 12345678x\n21345678x"),
        "ldruullddrurdllurrd\n\nunsolvable\n"
    );
    assert_eq!(judge("uva652", "2\n\n2 3 4 1 5 x 7 6 8\n\n2 1 3 4 5 6 7 8 x\n"), "ldruullddrurdllurrd\n\nunsolvable\n");
    assert_eq!(
        judge("hdu3567", "2\n12X453786\n12345678X\n564178X23\n7568X4123\n"),
        "Case 1: 2\ndd\nCase 2: 8\nurrulldr\n"
    );
    assert_eq!(judge("hdu4531", &format!("2\r\n{locked}\r\n{}", "RGBO0 ".repeat(9))), "Case #1: 2\nCase #2: -1\n");
    let input = "2\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
    assert_eq!(judge("uva10181", input), "RD\nThis puzzle is not solvable.\n");
    assert!(judge("poj1077", &"1234567x8 ".repeat(200_000)) == "r\n".repeat(200_000));
}

#[test]
fn a_fault_is_named_after_the_answers_before_it() {
    let sandbox = Sandbox::new();
    for (name, input, message) in [
        ("uva652", "3\n1234567x8\n", "<stdin>:3: the input ends after 1 of 3 cases"),
        ("poj1077", "1234567x8\n1 2 3", "<stdin>:2: the input ends in the middle of case 2"),
        ("poj1077", "1234567x8\n\n1134567x8", "<stdin>:3: case 2: tile 1 appears twice"),
        ("poj1077", "1234567x8 \0", "case 2: `\\u{0}` is neither"),
        ("uva652", "1\n1234567x8\n1234567x8", "<stdin>:3: the count is 1, but more follows"),
    ] {
        assert_eq!(sandbox.feed(&format!("judge {name}"), input).says(message).exits(2), "r\n");
    }
    sandbox.feed("judge hdu4531", "").says("before the number of cases").exits(2);
    sandbox.feed("judge hdu4531", format!("1\n{}", "RGBY0 ".repeat(9))).says("<stdin>:2: case 1: `Y`").exits(2);
    sandbox.run("judge poj1077 --goal first").exits(2);
}
