//! Parquet's *hybrid* encoding of small numbers, such as levels and places in a dictionary.
//!
//! They are cut into runs. A run is a count and one number that is repeated, or a count of groups and then eight
//! numbers of so many bits for each group, lowest bit first. The count's own lowest bit says which.

use bytes::{Buf, Bytes};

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

/// Eight numbers of that many bits fill as many bytes.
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

/// Seven bits to a byte, lowest first. A byte's top bit says that more follow.
fn write_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn read_varint(bytes: &mut Bytes) -> Option<u32> {
    let length = bytes.iter().take(5).position(|&byte| byte < 0x80)? + 1;
    Some(bytes.split_to(length).iter().rev().fold(0, |number, &byte| number << 7 | u32::from(byte & 0x7f)))
}

pub(super) struct Runs {
    /// Those after the one in hand.
    rest: Bytes,
    bits: usize,
    run: Run,
    left_in_run: usize,
}

enum Run {
    Repeated(u32),
    Packed { groups: Bytes, next_bit: usize },
}

impl Runs {
    pub fn new(bytes: Bytes, bits: usize) -> Option<Runs> {
        (bits <= 32).then_some(Runs { rest: bytes, bits, run: Run::Repeated(0), left_in_run: 0 })
    }

    /// Endless zeros, for levels that are not stored.
    pub fn zeros() -> Runs {
        Runs { rest: Bytes::new(), bits: 0, run: Run::Repeated(0), left_in_run: usize::MAX }
    }

    /// Appends what `convert` makes of the next numbers. `None` if there are too few.
    #[inline]
    pub fn read<T: Clone>(&mut self, mut count: usize, convert: impl Fn(u32) -> T, out: &mut Vec<T>) -> Option<()> {
        while count > 0 {
            if self.left_in_run == 0 {
                self.start_run()?;
            }
            let taken = count.min(self.left_in_run);
            match &mut self.run {
                Run::Repeated(number) => out.resize(out.len() + taken, convert(*number)),
                Run::Packed { groups, next_bit } => {
                    out.extend(
                        (0..taken).map(|place| convert(bits_at(groups, *next_bit + place * self.bits, self.bits))),
                    );
                    *next_bit += taken * self.bits;
                }
            }
            self.left_in_run -= taken;
            count -= taken;
        }
        Some(())
    }

    fn start_run(&mut self) -> Option<()> {
        let header = read_varint(&mut self.rest)? as usize;
        let count = header >> 1;
        if header & 1 == 0 {
            self.run = Run::Repeated(self.rest.try_get_uint_le(self.bits.div_ceil(8)).ok()? as u32);
            self.left_in_run = count;
        } else {
            let length = count.checked_mul(self.bits).filter(|&length| length <= self.rest.len())?;
            self.run = Run::Packed { groups: self.rest.split_to(length), next_bit: 0 };
            self.left_in_run = count.checked_mul(8)?;
        }
        Some(())
    }
}

#[inline]
fn bits_at(bytes: &[u8], first: usize, count: usize) -> u32 {
    let from_there = &bytes[first / 8..];
    let word = match from_there.first_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => from_there.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    (word >> (first % 8) & ((1 << count) - 1)) as u32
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

            let mut runs = Runs::new(written.into(), bits).unwrap();
            let mut read = Vec::new();
            for count in [3, numbers.len() - 3] {
                runs.read(count, |number| number as u8, &mut read).unwrap();
            }
            assert_eq!(read, numbers);
            assert!(runs.read(8, |number| number as u8, &mut read).is_none());
        }
    }
}
