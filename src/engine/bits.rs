//! The engines' bit tricks. Each has no branch, so that it can stand in a loop that is vectorised or hard to predict.

/// Zero for zero. Negating flips every bit above the lowest that is set.
#[inline(always)]
pub(super) fn lowest_bit(word: u32) -> u32 {
    word & word.wrapping_neg()
}

/// Those of `word` that are no lower than `bit`, which is one bit. None if it is zero.
#[inline(always)]
pub(super) fn bits_from(word: u32, bit: u32) -> u32 {
    word & bit.wrapping_neg()
}

/// Subtracting one clears the lowest bit that is set, and sets only those below it.
#[inline(always)]
pub(super) fn without_lowest_bit(word: u64) -> u64 {
    word & word.wrapping_sub(1)
}

/// The next larger number with as many bits set, by *Gosper's hack*. Adding the lowest bit carries the lowest run of
/// ones into one higher bit, and the rest of that run drops to the bottom.
pub(super) fn next_combination(word: u32) -> u32 {
    let carried = word + lowest_bit(word);
    let rest_of_run = (word ^ carried) >> (word.trailing_zeros() + 2);
    carried | rest_of_run
}

/// The lowest bit of each byte, the first byte's lowest. The product shifts each into its place in the top byte, and no
/// two of its terms meet, so nothing carries.
#[inline(always)]
pub(super) fn gather_low_bits(bytes: u64) -> u8 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const SHIFTS: u64 = 0x0102_0408_1020_4080;
    ((bytes & LOW_BITS).wrapping_mul(SHIFTS) >> 56) as u8
}

/// The place of the first that is true, or 32 if none is.
#[inline(always)]
pub(super) fn first_true(flags: impl DoubleEndedIterator<Item = bool>) -> usize {
    flags.rev().fold(0u32, |set, flag| set << 1 | u32::from(flag)).trailing_zeros() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_trick_agrees_with_a_plain_loop() {
        for word in 1..1 << 12 {
            let bits: Vec<u32> = (0..12).map(|place| word & 1 << place).filter(|&bit| bit != 0).collect();
            assert_eq!(lowest_bit(word), bits[0]);
            assert_eq!(without_lowest_bit(word.into()), u64::from(word - bits[0]));
            assert_eq!(bits_from(word, 16), bits.iter().filter(|&&bit| bit >= 16).sum::<u32>());
            assert_eq!(Some(next_combination(word)), (word + 1..).find(|next| next.count_ones() == word.count_ones()));
            assert_eq!(1 << first_true((0..12).map(|place| word & 1 << place != 0)), bits[0]);
        }
        assert_eq!([lowest_bit(0), bits_from(7, 0), first_true([false].into_iter()) as u32], [0, 0, 32]);
    }

    #[test]
    fn low_bits_are_gathered_whatever_the_other_bits_are() {
        for byte in 0..=u8::MAX {
            let spread = std::array::from_fn(|place| byte >> place & 1 | 0xfe);
            assert_eq!(gather_low_bits(u64::from_le_bytes(spread)), byte);
        }
    }
}
