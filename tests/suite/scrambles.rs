//! Boards that are written as the moves that shuffle the goal.

use crate::{
    plain,
    sandbox::{Random, Sandbox},
};

#[test]
fn a_scramble_gives_the_board_of_a_plain_replay() {
    let mut random = Random(4);
    let goal = plain::blank_last(12);
    let mut scrambles = String::new();
    let mut boards = String::new();
    for length in 1..60 {
        let mut moves = String::new();
        while moves.len() < length {
            moves.push(['u', 'd', 'l', 'r'][random.below(4)]);
            if plain::replay(&goal, 4, &moves).is_none() {
                moves.pop();
            }
        }
        scrambles += &format!("{moves}\n");
        boards += &format!("{}\n", plain::text(&plain::replay(&goal, 4, &moves).unwrap(), 4));
    }
    assert_eq!(Sandbox::new().feed("batch --scramble --size 4x3 --fields board", scrambles).ok(), boards);
}

#[test]
fn a_scramble_follows_the_notation_the_goal_and_the_puzzle() {
    for (arguments, board) in [
        ("--size 3x3 L2 U", "1 2 3/0 5 6/4 7 8"),
        ("--size 3x3 --notation tile 'R2 D'", "1 2 3/0 5 6/4 7 8"),
        ("--size 3x3 --notation numbers 8 7 4", "1 2 3/0 5 6/4 7 8"),
        ("--size 3x3 --goal first rd", "1 4 2/3 0 5/6 7 8"),
        ("--goal '1 2 3/4 5 0' u", "1 2 0/4 5 3"),
        ("--size 3x2 --puzzle shift 'L1 D3'", "2 3 6/4 5 1"),
        ("--size 3x2 --puzzle shift --notation loopover -- -1R0 1C2", "2 3 6/4 5 1"),
    ] {
        assert_eq!(Sandbox::new().run(&format!("solve --fields board --scramble {arguments}")).ok().trim_end(), board);
    }
}

#[test]
fn a_column_of_scrambles_is_found_and_a_bad_one_keeps_its_place() {
    let run = Sandbox::new()
        .feed("batch --scramble --size 3x3 --fields status,distance", "id,scramble\n1,L2 U\n2,L R R\n3,oops\n4,lu\n");
    assert_eq!(
        run.says(":3: move 3 of the scramble cannot be made").exits(2),
        "id,scramble,status,distance\n1,L2 U,solvable,3\n2,L R R,invalid,\n3,oops,invalid,\n4,lu,solvable,2\n"
    );
}

#[test]
fn moves_and_the_option_each_point_to_what_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.run("solve 'D2 R U'").says("--scramble").exits(2);
    sandbox.run("solve --scramble lu").says("--size").exits(2);
}
