//! Values as lists of numbers, which is how a game's snapshot and a checkpoint hold them. Users store both, so the
//! layouts here stay as they are.

use super::moves::Move;

#[derive(Default)]
pub(crate) struct WordWriter(pub Vec<u32>);

impl WordWriter {
    pub fn number(&mut self, number: impl Into<u32>) {
        self.0.push(number.into());
    }

    /// Its low word, and then its high one.
    pub fn long(&mut self, long: u64) {
        self.0.extend([long as u32, (long >> 32) as u32]);
    }

    /// One more than the number of items, or 0 for no list, and then each item.
    pub fn list<T>(&mut self, items: Option<&[T]>, mut write: impl FnMut(&mut WordWriter, &T)) {
        self.number(items.map_or(0, |items| 1 + items.len() as u32));
        items.unwrap_or_default().iter().for_each(|item| write(self, item));
    }

    pub fn step(&mut self, step: &Move) {
        self.number(step.code());
    }

    pub fn moves(&mut self, moves: Option<&[Move]>) {
        self.list(moves, WordWriter::step);
    }
}

/// It reads what a writer wrote, in the same order.
pub(crate) struct WordReader<'a>(std::slice::Iter<'a, u32>);

impl<'a> WordReader<'a> {
    pub fn new(words: &'a [u32]) -> WordReader<'a> {
        WordReader(words.iter())
    }

    pub fn is_at_end(&self) -> bool {
        self.0.len() == 0
    }

    pub fn number(&mut self) -> u32 {
        *self.0.next().expect("the words are whole")
    }

    pub fn flag(&mut self) -> bool {
        self.number() == 1
    }

    pub fn long(&mut self) -> u64 {
        u64::from(self.number()) | u64::from(self.number()) << 32
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Option<Vec<T>> {
        Some((0..self.number().checked_sub(1)?).map(|_| read(self)).collect())
    }

    pub fn step(&mut self) -> Move {
        Move::from_code(self.number() as u16)
    }

    pub fn moves(&mut self) -> Option<Vec<Move>> {
        self.list(WordReader::step)
    }
}
