//! Finds the duplicates that `pruning.rs` ships, by a breadth-first search over sequences on a board with no border.
//! That takes seconds, so only this test does it. If the files differ, it says where it has put the right ones.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use super::pruning::{self, DUPLICATES};

const LONGEST: u32 = pruning::LONGEST[2];
const SIDE: usize = 2 * LONGEST as usize + 1;

/// How far the blank goes from its start in each of the four directions.
type Reach = [i8; 4];

/// A key of 128 random bits for each tile's displacement. A position's is the sum over the tiles that are not at home.
fn keys() -> Vec<u128> {
    let half = |number: usize| u128::from(BuildHasherDefault::<DefaultHasher>::default().hash_one(number));
    (0..(SIDE * SIDE).pow(2)).map(|number| half(2 * number) << 64 | half(2 * number + 1)).collect()
}

/// The position that a sequence leads to, and its reach. `home_of` is the solved board, and is left so.
fn play(sequence: u32, steps: &[(i8, i8); 4], keys: &[u128], home_of: &mut [usize]) -> (u128, Reach) {
    let cell = |(row, column): (i8, i8)| (row + LONGEST as i8) as usize * SIDE + (column + LONGEST as i8) as usize;
    let mut blank = (0, 0);
    let mut key = 0u128;
    let mut reach = [0; 4];
    let mut visited = [cell((0, 0)); LONGEST as usize + 1];
    for later in (0..sequence.ilog2() / 2).rev() {
        let step = steps[(sequence >> (2 * later) & 3) as usize];
        let to = cell(blank);
        blank = (blank.0 + step.0, blank.1 + step.1);
        let from = cell(blank);
        let tile = home_of[cell(blank)];
        key = key.wrapping_sub(keys[tile * SIDE * SIDE + from]).wrapping_add(keys[tile * SIDE * SIDE + to]);
        home_of[to] = tile;
        visited[later as usize] = from;
        reach = std::array::from_fn(|way| reach[way].max([blank.0, -blank.0, blank.1, -blank.1][way]));
    }
    visited.into_iter().for_each(|cell| home_of[cell] = cell);
    (key, reach)
}

fn find_duplicates(undoing: usize, keys: &[u128]) -> Vec<u32> {
    let mut steps = vec![(0, 1), (1, 0), (-1, 0)];
    steps.insert(undoing, (0, -1));
    let steps = steps.try_into().unwrap();
    let mut home_of = (0..SIDE * SIDE).collect::<Vec<_>>();
    let mut reached = HashMap::from([(0, smallvec::SmallVec::<[Reach; 4]>::from_slice(&[[0; 4]]))]);
    let mut layer = vec![1u32];
    let mut duplicates = Vec::new();
    for length in 1..=LONGEST {
        let mut next = Vec::new();
        for sequence in layer.iter().flat_map(|start| (0..4).map(move |choice| start << 2 | choice)) {
            // If its end contains a duplicate, it is forbidden already.
            let marker = 1 << (2 * (length - 1));
            if layer.binary_search(&(sequence & (marker - 1) | marker)).is_err() {
                continue;
            }
            let (key, reach) = play(sequence, &steps, keys, &mut home_of);
            let earlier = reached.entry(key).or_default();
            if earlier.iter().any(|other| (0..4).all(|way| other[way] <= reach[way])) {
                duplicates.push(sequence);
            } else {
                earlier.push(reach);
                next.push(sequence);
            }
        }
        layer = next;
    }
    duplicates
}

#[test]
fn the_shipped_duplicates_are_those_that_a_search_finds() {
    let keys = keys();
    let mut wrong = Vec::new();
    for (undoing, shipped) in (1..).zip(DUPLICATES) {
        let from_zero = [vec![0], find_duplicates(undoing, &keys)].concat();
        let found: Vec<_> = from_zero.windows(2).flat_map(|pair| (pair[1] - pair[0]).to_le_bytes()).collect();
        if found != shipped {
            let path = std::env::temp_dir().join(format!("duplicates-{undoing}.bin"));
            std::fs::write(&path, found).unwrap();
            wrong.push(path);
        }
    }
    assert!(wrong.is_empty(), "the right files are {wrong:?}");
}
