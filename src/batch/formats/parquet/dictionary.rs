//! Numbers the different values of a chunk, for as long as they are few, as those of most fields are.

/// The most values in a dictionary, so that a value's number is a byte.
const MOST_VALUES: usize = 256;
const MOST_BYTES: usize = 32 << 10;
/// The hash table is never more than a quarter full.
const SLOT_BITS: u32 = 10;

pub(super) struct Dictionary {
    /// The values, in the order of their numbers.
    values: Vec<(Outline, Box<[u8]>)>,
    bytes: usize,
    /// A hash table with open addressing. Each slot has a value's number, or is free.
    slots: Box<[Option<u8>; 1 << SLOT_BITS]>,
}

/// A value's length and its two ends. That is all of a short one, and is compared without a call.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Outline {
    length: usize,
    first: u64,
    last: u64,
}

impl Outline {
    const LONGEST_WHOLE: usize = 16;

    #[inline(always)]
    fn of(value: &[u8]) -> Outline {
        let (first, last) = match (value.first_chunk(), value.last_chunk()) {
            (Some(&first), Some(&last)) => (u64::from_le_bytes(first), u64::from_le_bytes(last)),
            _ => (value.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
        };
        Outline { length: value.len(), first, last }
    }

    /// The slot to try first, by Fibonacci hashing.
    #[inline(always)]
    fn first_slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        (self.first.wrapping_add(self.last).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize
    }
}

impl Dictionary {
    pub fn new() -> Dictionary {
        Dictionary { values: Vec::new(), bytes: 0, slots: Box::new([None; _]) }
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &[u8]> {
        self.values.iter().map(|(_, value)| &**value)
    }

    /// Each value's number, or `None` if there is no room for some.
    pub fn number_all<'a>(&mut self, values: impl Iterator<Item = &'a [u8]>, capacity: usize) -> Option<Vec<u8>> {
        let mut numbers = Vec::with_capacity(capacity);
        for value in values {
            numbers.push(self.number(value)?);
        }
        Some(numbers)
    }

    /// Forgets all but the first values. No more may be numbered.
    pub fn truncate(&mut self, count: usize) {
        self.values.truncate(count);
    }

    #[inline(always)]
    fn number(&mut self, value: &[u8]) -> Option<u8> {
        let outline = Outline::of(value);
        let mut slot = outline.first_slot();
        while let Some(number) = self.slots[slot] {
            let (known_outline, known) = &self.values[usize::from(number)];
            if *known_outline == outline && (value.len() <= Outline::LONGEST_WHOLE || **known == *value) {
                return Some(number);
            }
            slot = (slot + 1) % self.slots.len();
        }
        self.insert(slot, value)
    }

    #[cold]
    fn insert(&mut self, slot: usize, value: &[u8]) -> Option<u8> {
        if self.values.len() == MOST_VALUES || self.bytes + value.len() > MOST_BYTES {
            return None;
        }
        self.slots[slot] = Some(self.values.len() as u8);
        self.bytes += value.len();
        self.values.push((Outline::of(value), value.into()));
        self.slots[slot]
    }
}
