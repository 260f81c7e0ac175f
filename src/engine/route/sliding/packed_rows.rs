//! A network's rows as its file has them. Few rows need all 16 bits, so each is one byte for its *width*, and then its
//! numbers in that many bits each: two's complement, lowest bit first.

use std::array::from_fn;

use crate::kernel::network::layers::{Row, SUMS};

pub(super) fn pack(Row(numbers): &Row) -> Vec<u8> {
    let magnitudes = numbers.iter().fold(0, |bits, &number| bits | number.max(!number));
    let width = (i16::BITS - magnitudes.leading_zeros()) as usize + 1;
    let bit = |place: usize| (numbers[place / width] >> (place % width) & 1) as u8;
    let bytes = (0..SUMS * width / 8).map(|byte| (0..8).map(|place| bit(8 * byte + place) << place).sum());
    [width as u8].into_iter().chain(bytes).collect()
}

/// Takes one row off the front of the bytes.
pub(super) fn take(bytes: &mut &[u8]) -> Row {
    let width = usize::from(bytes[0]);
    let (packed, rest) = bytes[1..].split_at(SUMS * width / 8);
    *bytes = rest;
    let mut padded = [0; size_of::<Row>() + size_of::<i32>()];
    padded[..packed.len()].copy_from_slice(packed);
    Row(from_fn(|number| {
        let (byte, bit) = (number * width / 8, number * width % 8);
        let word = i32::from_le_bytes(from_fn(|place| padded[byte + place]));
        // Up to the top of the word, and down again to extend the sign.
        (word << (32 - width - bit) >> (32 - width)) as i16
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_any_width_comes_back_whole() {
        for width in 1..=16 {
            let extremes = [i16::MIN, i16::MAX, 0, -1, 0x5555].map(|number| number >> (16 - width));
            let row = Row(from_fn(|place| extremes[place % extremes.len()]));
            let packed = pack(&row);
            assert_eq!(packed.len(), 1 + SUMS * width / 8);
            let mut rest = &packed[..];
            assert_eq!((take(&mut rest).0, rest.len()), (row.0, 0));
        }
    }
}
