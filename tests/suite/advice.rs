//! What a person is told about a board that is unsolvable, mistyped, or given without the option that it needs.

use crate::sandbox::Sandbox;

fn first_line(arguments: &str) -> String {
    Sandbox::new().run(&format!("solve {arguments}")).exits(1).lines().next().unwrap().into()
}

fn refusal(arguments: &str) -> String {
    let run = Sandbox::new().run(arguments);
    assert_eq!((run.code, &*run.out), (2, ""), "{arguments}");
    run.err
}

#[test]
fn an_unsolvable_board_is_told_which_goal_it_suits() {
    Sandbox::new().run("solve 134802765").says("unsolvable for this goal; it is solvable with --goal snail").exits(1);
    Sandbox::new().run("solve --goal snail 123456780").says("--goal last or --goal first").exits(1);
}

#[test]
fn two_swapped_tiles_are_named_before_any_other_goal() {
    let report = Sandbox::new().run("solve 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0").exits(1);
    assert!(report.starts_with("unsolvable: no moves can swap just two tiles, here 14 and 15, so check the typing;"));
    Sandbox::new().run("solve --blank 8 --goal 012345678 102345678").says("here 0 and 1").exits(1);
    Sandbox::new().run("check 213456780 lr").says("here 1 and 2").exits(1);
}

#[test]
fn over_three_by_three_the_typing_is_doubted_before_the_goal() {
    let doubt =
        "unsolvable: check the typing, since it would be solvable with any two tiles swapped, which no moves can do";
    let board = "'5 1 9 3/14 0 12 7/2 6 15 4/13 11 8 10'";
    for options in ["", "--metric multi"] {
        let expected = format!("{doubt}; as it stands, it is solvable with --goal first");
        assert_eq!(first_line(&format!("{options} {board}")), expected);
    }
    for board in [
        "BACD/EFGH/IJKL/MN_O",
        "--goal home '2 1 3/4 5 6/8 0 9'",
        "--goal '1 2 3 4/5 6 7 8/9 10 ? ?' '2 3 1 4/5 6 7 8/10 9 11 0'",
    ] {
        assert!(first_line(board).starts_with(doubt), "{board}");
    }
    let run = Sandbox::new().run(&format!("solve --fields status {board}"));
    assert_eq!(run.says(doubt).exits(1), "unsolvable\n");
}

#[test]
fn two_swapped_tiles_are_named_under_every_rule() {
    for (board, tiles) in [
        ("ABC/DEF/HG_", "G and H"),
        ("--goal home '2 1 3/4 5 6/0 8 9'", "1 and 2"),
        ("--goal '81 64 58/41 33 27/20 14 _' '64 81 58/41 33 27/20 14 _'", "81 and 64"),
        ("--goal '1 2 3/4 5 6/7 8 ?' 123465780", "5 and 6"),
        ("--puzzle shift 213/456/789", "1 and 2"),
        ("--puzzle shift --metric multi ABCDE/FGHIJ/KLMNO/PQRST/UVWYX", "X and Y"),
    ] {
        let cause = format!("unsolvable: no moves can swap just two tiles, here {tiles}, so check the typing");
        assert!(first_line(board).starts_with(&cause), "{}", first_line(board));
    }
}

#[test]
fn an_unsolvable_shift_board_gets_its_cause() {
    let cause = first_line("--puzzle shift 231/456/798");
    assert!(cause.starts_with("unsolvable: check the typing") && cause.ends_with("only where a side is even)"));
    for (board, cause) in [
        ("OOOO0 RRRR1 OOOO0/OOOO0 OOOO1 OOOO0/OOOO0 RRRR1 OOOO0", "leave only column 1, column 3 free"),
        ("RRRR1 OOOO0 OOOO0/OOOO0 OOOO1 OOOO0/OOOO0 OOOO0 RRRR1", "lock every row and column"),
        ("RRGG0 OOOO0 OOOO0/OOOO0 OOOO0 OOOO0/OOOO0 OOOO0 OOOO0", "no shifts of these tiles"),
    ] {
        assert!(first_line(board).contains(cause), "{}", first_line(board));
    }
}

#[test]
fn a_mistyped_board_is_told_which_tiles_are_wrong() {
    for (arguments, cause) in [
        ("--puzzle shift 223/456/789", "tile 2 appears twice and tile 1 is missing; if that is meant, give the goal"),
        ("--puzzle shift 012/345/677", "tile 7 appears twice and tile 8 is missing"),
        ("--puzzle shift '1 2 3/4 5 6/7 8 19'", "tile 19 is not in the goal and tile 9 is missing"),
        ("--puzzle shift BBCDE/FGHIJ/KLMNO/PQRST/UVWXY", "tile B appears twice and tile A is missing"),
        ("--puzzle shift 123/45/789", "row 2 has 2 cells, but row 1 has 3"),
        ("--puzzle shift ABCDE/FGHI/KLMNO/PQRST/UVWXY", "row 2 has 4 cells, but row 1 has 5"),
        (
            "--puzzle shift --goal AAA/BBB/CCC AAB/BBB/CCC",
            "tile B appears 4 times (the goal has 3) and tile A appears twice (the goal has 3)\n",
        ),
        ("--puzzle shift --goal 123/???/??? 124/456/789", "the goal names: tile 3 is missing"),
        ("--goal RATE/YOUR/MIND/PAL_ RATE/YOUR/MIND/PLL_", "tile L appears twice and tile A appears once"),
        // Few of its tiles are the default goal's, so it is no slip.
        ("--puzzle shift RGB/RGB/RGB", "give the goal with --goal"),
    ] {
        let message = refusal(&format!("solve {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn letters_with_no_blank_are_pointed_to_the_shift_puzzle() {
    let sandbox = Sandbox::new();
    for board in [
        "BCA/DEF/GHI",
        "bcadefghi",
        "B C A D E F G H I",
        "'B C D A/E F G H/I J K L/M N O P'",
        "BCDEA/FGHIJ/KLMNO/PQRST/UVWXY",
        "--goal RRRGGGBBB RGBRGBRGB",
    ] {
        assert!(refusal(&format!("solve {board}")).ends_with("give --puzzle shift\n"), "{board}");
        sandbox.run(&format!("solve --puzzle shift {board}")).ok();
    }
    sandbox.feed("solve", "B C A\nD E F\nG H I\n").says("--puzzle shift").exits(2);
    for other in ["--puzzle slide BCA/DEF/GHI", "hello/world", "--goal snial 123456780", "ABC/DEF/GG_"] {
        assert!(!refusal(&format!("solve {other}")).contains("--puzzle shift"), "{other}");
    }
}

#[test]
fn a_goal_or_a_board_that_a_space_cuts_short_is_told_to_use_quotes() {
    for arguments in [
        "solve --goal 1 2 3 8 0 4 7 6 5 134802765",
        "solve 134802765 --goal=1 2 3/8 0 4/7 6 5",
        "solve --goal 123 804 765 134802765",
        "solve --goal RATE YOUR MIND PAL_ RATE/YOUR/MIND/PLA_",
        "solve --goal [[1, 2, 3], [8, 0, 4], [7, 6, 5]] 134802765",
        "check --goal 1 2 3 8 0 4 7 6 5 134802765 ruld",
        "batch --goal 1 2 3 8 0 4 7 6 5",
        "sample --goal 1 2 3 8 0 4 7 6 5",
    ] {
        assert!(refusal(arguments).contains("a goal with spaces needs quotes"), "{arguments}");
    }
    assert!(refusal("check 1 2 3 4 5 6 7 0 8 r").contains("a board with spaces needs quotes"));
    for arguments in [
        "solve --goal snial 1 2 3 4 5 6 7 8 0",
        "solve --goal last 1234 5678 9abc dee0",
        "solve --goal '1 2 3/4 5' 1 2 3 4 5 6 7 8 0",
        "check 113456780 r l r",
    ] {
        assert!(!refusal(arguments).contains("quotes"), "{arguments}");
    }
}
