//! Numbers the different values of a chunk, for as long as they are few, as those of most fields are.

/// So a value's number is a byte.
const MOST_VALUES: usize = 256;
const MOST_BYTES: usize = 32 << 10;
/// The hash table is never more than a quarter full.
const SLOT_BITS: u32 = 10;

pub(super) struct Dictionary {
    /// In the order of their numbers.
    values: Vec<Box<[u8]>>,
    bytes: usize,
    /// Open addressing: each has a value's number, or is free.
    slots: Box<[Option<u8>; 1 << SLOT_BITS]>,
}

impl Dictionary {
    pub fn new() -> Dictionary {
        Dictionary { values: Vec::new(), bytes: 0, slots: Box::new([None; _]) }
    }

    pub fn values(&self) -> &[Box<[u8]>] {
        &self.values
    }

    /// Each value's number. `None` if there is no room for some, and then none is added.
    pub fn number_all<'a>(&mut self, values: impl Iterator<Item = &'a [u8]>) -> Option<Vec<u8>> {
        let known = self.values.len();
        let numbers: Option<Vec<u8>> = values.map(|value| self.number(value)).collect();
        if numbers.is_none() {
            self.values.drain(known..).for_each(|value| self.bytes -= value.len());
            self.slots.iter_mut().for_each(|slot| _ = slot.take_if(|number| usize::from(*number) >= known));
        }
        numbers
    }

    #[inline]
    fn number(&mut self, value: &[u8]) -> Option<u8> {
        let mut slot = first_slot(value);
        while let Some(number) = self.slots[slot] {
            if *self.values[usize::from(number)] == *value {
                return Some(number);
            }
            slot = (slot + 1) % self.slots.len();
        }
        if self.values.len() == MOST_VALUES || self.bytes + value.len() > MOST_BYTES {
            return None;
        }
        self.slots[slot] = Some(self.values.len() as u8);
        self.bytes += value.len();
        self.values.push(value.into());
        self.slots[slot]
    }
}

/// Fibonacci hashing of a value's last eight bytes. Values that end alike only take longer to find.
#[inline]
fn first_slot(value: &[u8]) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let word = match value.last_chunk() {
        Some(&last) => u64::from_le_bytes(last),
        None => value.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    (word.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize
}
