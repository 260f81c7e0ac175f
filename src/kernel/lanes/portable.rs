//! Lanes in plain Rust.

use super::group::{GROUP, Group, MOST_SLICES, Slices, each_lane};

#[inline(always)]
pub fn gather(words: &[u32], places: &Group) -> Group {
    each_lane(|lane| words[(places[lane] as usize).min(words.len() - 1)])
}

#[inline(always)]
pub fn point<'a, W>(slices: &Slices<'a, W>, which: &Group, places: &Group) -> [&'a W; GROUP] {
    std::array::from_fn(|lane| {
        let number = which[lane] as usize % MOST_SLICES;
        &slices.slices[number][places[lane].min(slices.lasts[number]) as usize]
    })
}

#[inline(always)]
pub fn compress<const GROUPS: usize, const COLUMNS: usize>(
    flags: &[Group; GROUPS],
    count: usize,
    columns: &mut [[Group; GROUPS]; COLUMNS],
) -> usize {
    let mut kept = 0;
    for column in columns {
        let column = column.as_flattened_mut();
        kept = 0;
        for (lane, flag) in flags.as_flattened()[..count].iter().enumerate() {
            column[kept % column.len()] = column[lane];
            kept += (flag >> 31) as usize;
        }
    }
    kept
}

#[inline(always)]
pub fn find_byte(bytes: &[u8; 32], byte: u8) -> u32 {
    // With no early exit, this is vectorised.
    (0..32).zip(bytes).map(|(place, &own)| if own == byte { place } else { 32u8 }).fold(32, u8::min).into()
}
