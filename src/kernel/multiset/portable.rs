use super::ranker::{CHOOSE, MultisetRanker, Nibbles, nibble};

pub fn rank(ranker: &MultisetRanker, boards: &[Nibbles], places: &mut [u32]) {
    for (&board, place) in boards.iter().zip(places) {
        let mut sets = [0u32; 16];
        for (cell, &source) in ranker.sources[..ranker.cells].iter().enumerate() {
            sets[usize::from(ranker.labels[usize::from(nibble(board, source.into()))] & 15)] |= 1 << cell;
        }
        let mut free = u32::MAX;
        *place = ranker.radices.iter().zip(sets).fold(0, |place, (radix, set)| {
            let mut rest = set;
            let mut number = 0;
            let mut digit = 0;
            while rest != 0 {
                number += 1;
                let free_before = (free & !rest & (rest - 1)).count_ones();
                digit += u32::from(CHOOSE[free_before as usize][number]);
                rest &= rest - 1;
            }
            free &= !set;
            place * radix + digit
        });
    }
}
