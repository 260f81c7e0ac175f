//! Parquet's *hybrid* encoding of small numbers, such as levels and places in a dictionary.
//!
//! They are cut into runs. A run is a count and one number that is repeated, or a count of groups and then eight
//! numbers of so many bits for each group, lowest bit first. The count's own lowest bit says which.

pub(super) fn bits_for(greatest: u8) -> usize {
    (u8::BITS - greatest.leading_zeros()) as usize
}

/// Writes the numbers as one run.
pub(super) fn write(numbers: &[u8], bits: usize, out: &mut Vec<u8>) {
    let Some(&first) = numbers.first() else { return };
    if numbers.iter().all(|&number| number == first) {
        write_varint(numbers.len() << 1, out);
        out.push(first);
    } else {
        write_varint(numbers.len().div_ceil(8) << 1 | 1, out);
        pack(numbers, bits, out);
    }
}

/// Packs each number into `bits` bits, so that eight numbers fill `bits` bytes.
pub(super) fn pack(numbers: &[u8], bits: usize, out: &mut Vec<u8>) {
    let (groups, rest) = numbers.as_chunks::<8>();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0)));
    for group in groups.iter().chain(&last) {
        let packed = group.iter().rev().fold(0, |packed, &number| packed << bits | u64::from(number));
        // A copy of fixed length is far quicker than one of just the bytes that count.
        out.extend_from_slice(&packed.to_le_bytes());
        out.truncate(out.len() - (8 - bits));
    }
}

/// Writes a number seven bits to a byte, lowest first. A byte's top bit says that more follow.
fn write_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_as_in_parquets_specification() {
        for (numbers, bits, expected) in [
            (&[0, 1, 2, 3, 4, 5, 6, 7][..], 3, &[3, 0b1000_1000, 0b1100_0110, 0b1111_1010][..]),
            (&[1, 0, 0, 0, 0, 0, 0, 0, 0, 1], 1, &[5, 1, 2]),
            (&[5; 100], 3, &[0xc8, 1, 5]),
        ] {
            let mut written = Vec::new();
            write(numbers, bits, &mut written);
            assert_eq!(written, expected);
        }
    }
}
