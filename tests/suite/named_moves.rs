//! Moves that name what moves, and numbers that are no tiles.

use crate::{
    check::{assert_all, verdicts},
    sandbox::Sandbox,
};

#[test]
fn the_name_says_whose_direction_it_is_in_every_notation() {
    let right = [
        "Move 7 down, move 4 down, move 1 left, move 2 up, move 5 up, move 8 left",
        "slide tile 7 down\nslide tile 4 down\nslide tile 1 left\nslide tile 2 up\nslide tile 5 up\nslide tile 8 left",
        "1. Move the blank up\n2. Move the blank up\n3. Move the empty space to the right\n4. Blank down\n5. Move 0 down\n6. Move 8 left",
        "Move the blank up, up, right, down, down and right.",
        "Move tile 7 into the gap; move tile 4; tile 1 left; tile 2 upwards; tile 5 ↑; then tile 8 to the left",
    ];
    for notation in ["blank", "tile", "numbers"] {
        assert_all(&format!("--notation {notation}"), "optimal", &right);
    }
}

#[test]
fn a_tile_that_cannot_go_that_way_is_illegal() {
    assert_all("", "illegal", &["Move 7 up", "slide tile 7 left", "Move 3 down", "Move 9 down", "move the blank left"]);
    assert_all("", "incomplete", &["Move 7 down", "Move 5 left"]);
}

#[test]
fn numbers_that_count_up_are_steps() {
    let from_one = "Move 1 up, move 2 up, move 3 right, move 4 down, move 5 down, move 6 right";
    let from_zero = "Move 0 up\nMove 1 up\nMove 2 right\nMove 3 down\nMove 4 down\nMove 5 right";
    assert_all("", "optimal", &[from_one, from_zero]);
}

#[test]
fn no_word_of_a_named_move_is_skipped_unread() {
    #[rustfmt::skip]
    assert_all("", "unreadable", &[
        "Move 7 down twice", "do not move the blank up", "move the blank", "Move 7 down or move 5 left", "move 7 down, left",
        "move 7 to 0", "shift row 1 left",
    ]);
}

#[test]
fn a_shift_may_name_its_line() {
    let answers = ["Shift row 1 right", "rotate row 1 to the left", "move column 1 right", "shift row 0 right"];
    assert_eq!(verdicts("--puzzle shift", "231456789", &answers), ["optimal", "incomplete", "illegal", "unreadable"]);
}

#[test]
fn a_line_may_come_before_its_direction_and_a_move_may_have_a_count() {
    let board = "1 2 3 4 5/8 9 10 6 7/11 12 13 14 15";
    let right = ["R2 R, R2 R", "row 2 right by 2", "Shift R2 to the right by 2 cells.", "right 2 by 2"];
    assert_eq!(verdicts("--puzzle shift", board, &right), ["optimal"; 4]);
    let others = ["R2 L by 3", "C2 D", "C2 L", "R2 right by 0", "R2 right by", "R0 R"];
    let expected = ["longer", "incomplete", "illegal", "unreadable", "unreadable", "unreadable"];
    assert_eq!(verdicts("--puzzle shift", board, &others), expected);

    let by_blank = "Move the blank up by 2 steps, right, down by 2, right";
    assert_all("", "optimal", &["up by 2, right, down by 2, right", by_blank]);
    assert_all("--notation tile", "optimal", &[by_blank]);
    assert_all("", "unreadable", &["Move 7 down by 2", "up by", "by 2 up", "7 by 2"]);
}

#[test]
fn a_swap_names_the_blank_and_one_tile() {
    let swaps = "Swap the blank with 7; swap 4 with the empty space; exchange 0 and 1; swap tile 2 and 0, \
                 then switch the gap with tile 5 and swap the blank with 8";
    assert_all("", "optimal", &[swaps]);
    assert_all("", "illegal", &["swap the blank with 3"]);
    assert_all("", "unreadable", &["swap 7 with 5", "swap the blank with 0", "swap 7", "swap the blank with 7 twice"]);
}

#[test]
fn a_list_with_the_blanks_own_number_is_action_codes() {
    assert_all("", "unreadable", &["[0, 0, 1, 2, 2, 1]", "0 0 3 1 1 3", "003113", "7 4 1 0"]);
    assert_all("", "optimal", &["07 04 01 02 05 08"]);
    assert_eq!(verdicts("--blank 8", "302615847", &["6 3 0 1 4 7", "6 8"]), ["optimal", "unreadable"]);
    assert_eq!(verdicts("", "413726958", &["7 4 1 2 5 8", "7 9"]), ["optimal", "unreadable"]);

    let sandbox = Sandbox::new();
    sandbox.run("check 413726058 [0,0,1,2]").says("action codes").exits(1);
    let run = sandbox.feed("batch --answers reply", format!("board,reply\n{}", "413726058,0 0 1\n".repeat(3)));
    assert_eq!(run.err.matches("action codes").count(), 1);
}

#[test]
fn loopovers_moves_are_read_and_written() {
    let sandbox = Sandbox::new();
    let loopover = "--puzzle shift --notation loopover";
    let solve = |board: &str| sandbox.run(&format!("solve {loopover} --fields moves '{board}'")).ok();
    assert_eq!(solve("2 3 1/4 5 6/7 8 9"), "1R0\n");
    assert_eq!(solve("1 2 9/4 5 3/7 8 6"), "-1C2\n");
    assert_eq!(solve("1 2 3 4 5/9 10 6 7 8"), "-2R1\n");
    let answers = ["1R0", "-2R0", "2R0", "1r0, 3C1", "1R3", "0R0", "1R"];
    assert_eq!(
        verdicts(loopover, "231456789", &answers),
        ["optimal", "longer", "incomplete", "longer", "illegal", "unreadable", "unreadable"]
    );
    let with_no_count = ["R0", "R2'", "['R2'']", "-R0 -R0", "R1", "R0'", "R3'", "no solution"];
    assert_eq!(
        verdicts(loopover, "231456789", &with_no_count),
        ["optimal", "optimal", "optimal", "longer", "incomplete", "incomplete", "illegal", "wrong"]
    );
    assert_eq!(verdicts(loopover, "1 2 3 8/5 6 7 4", &["C0'", "C1'"]), ["optimal", "incomplete"]);
    assert_eq!(verdicts(loopover, "231456789", &["L1 L1", "right 1", "shift row 1 right"]), ["unreadable"; 3]);
    sandbox.run("solve --notation loopover 123456708").says("shift boards").exits(2);

    let boards = sandbox.run("sample -n 40 --seed 1 --puzzle shift --size 4x2").ok();
    let solved = sandbox.feed(&format!("batch {loopover} --to csv --fields board,moves"), boards).ok();
    let judged = sandbox.feed(&format!("batch {loopover} --answers moves --to text --fields verdict"), solved).ok();
    assert_eq!(judged, "optimal\n".repeat(40));
}
