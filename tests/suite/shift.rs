//! Shift answers against a plain search.

use crate::{
    plain::{self, Tile},
    sandbox::{LOCKED, Random, Sandbox, assert_same_lines},
};

/// A solved picture: colours spread from four triangles, a whole tile or an edge at a time.
fn picture(random: &mut Random) -> [Tile; 9] {
    loop {
        let mut tiles = [*b"RRRR0"; 9];
        for _ in 0..400 {
            let (mut changed, cell, colour) = (tiles, random.below(9), b"RGBO"[random.below(4)]);
            let sides =
                if random.below(3) == 0 { 0..4 } else { Some(random.below(4)).map(|side| side..side + 1).unwrap() };
            changed[cell][sides].fill(colour);
            if plain::colours_connect(&changed) {
                tiles = changed;
            }
        }
        if tiles.iter().any(|tile| tile[0] != tiles[0][0]) {
            return tiles;
        }
    }
}

fn scrambled(mut tiles: [Tile; 9], moves: usize, random: &mut Random) -> [Tile; 9] {
    for _ in 0..moves {
        tiles = plain::shift(tiles, plain::SHIFTS[random.below(12)], |tile| tile[4] == b'1').unwrap_or(tiles);
    }
    tiles
}

#[test]
fn every_lock_pattern_matches_a_plain_search_in_every_mode() {
    let (mut random, mut boards) = (Random(4), Vec::new());
    for fixed in (0..512).chain([0; 12]).chain((0..27).map(|cell| 1 << (cell % 9))) {
        let mut tiles = picture(&mut random);
        (0..9).filter(|cell| fixed >> cell & 1 == 1).for_each(|cell| tiles[cell][4] = b'1');
        tiles = scrambled(tiles, 40, &mut random);
        if random.below(4) == 0 {
            tiles[random.below(9)][random.below(4)] = b"RGBO"[random.below(4)];
        }
        boards.push(tiles);
    }
    let input: Vec<u8> = boards.iter().flat_map(|tiles| tiles.join(&b' ').into_iter().chain([b'\n'])).collect();
    let expected: String = boards.iter().map(|&tiles| plain::shift_record(tiles, plain::colours_connect)).collect();
    assert!(expected.contains("unsolvable") && expected.contains("solvable\t5"));
    for sandbox in [Sandbox::bare(), Sandbox::bare().portable()] {
        for flags in ["--threads 1", "--threads 3", "--no-tables --threads 1", "--no-tables --threads 3"] {
            assert_same_lines(
                &sandbox.feed(&format!("batch --fields status,distance,moves,next,count {flags}"), &input).ok(),
                &expected,
            );
        }
    }
    // Alone, a board has its layers searched in parallel.
    for (board, expected) in input.split(|&byte| byte == b'\n').zip(expected.lines()).skip(512).take(12) {
        let run = Sandbox::new().feed("solve --no-tables --threads 3 --fields status,distance,moves,next,count", board);
        assert_eq!(run.out.trim_end_matches('\n'), expected);
    }
}

#[test]
fn a_fixed_tile_locks_its_column_as_well_as_its_row() {
    assert_eq!(Sandbox::new().feed("batch", LOCKED).ok(), "solvable\t2\tL3 D1\n");
}

#[test]
fn nine_different_symbols_have_the_known_counts() {
    let input: String = plain::every_board(9)
        .iter()
        .map(|board| board.iter().map(|tile| char::from(b'1' + tile)).chain(['\n']).collect::<String>())
        .collect();
    let mut counts = [0; 10];
    for line in Sandbox::new().feed("batch --puzzle shift --fields distance", input).ok().lines() {
        counts[line.parse().unwrap_or(9)] += 1;
    }
    assert_eq!(counts, [1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475, 181_440]);
}

#[test]
fn repeated_symbols_are_solved_when_they_equal_the_goal() {
    let (sandbox, mut random) = (Sandbox::new(), Random(5));
    for goal in ["RRRGGGBBB", "AABBCCDDE"] {
        let goal_tiles: [Tile; 9] = std::array::from_fn(|cell| [goal.as_bytes()[cell], 0, 0, 0, b'0']);
        let tiles = scrambled(goal_tiles, 30, &mut random);
        let board = tiles.map(|tile| tile[0].to_ascii_lowercase());
        let run = sandbox
            .feed(&format!("batch --puzzle shift --goal {goal} --fields status,distance,moves,next,count"), board);
        assert_eq!(run.ok(), plain::shift_record(tiles, |tiles| *tiles == goal_tiles));
    }
    sandbox.run("solve --puzzle shift RGBRGBRGB").says("--goal").exits(2);
}

#[test]
fn bad_shift_boards_name_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.feed("batch", LOCKED.replace("RRRR1", "RRXR1")).says("<stdin>:1: `X` in `RRXR1` is no colour").exits(2);
    sandbox.feed("batch", LOCKED.replace("RRRR1", "RRRR2")).says("`RRRR2` is no tile").exits(2);
    sandbox.feed("batch", LOCKED.replace("RRRR1 ", "")).says("9 tiles, not 8").exits(2);
}
