//! Random numbers that a seed fixes for ever: ChaCha8's stream is specified, and the draws from it are made here.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

#[doc(hidden)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Each stream of a seed is independent, so that threads can take one each.
    pub fn new(seed: u64, stream: u64) -> Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Rng(generator)
    }

    /// Exactly uniform: a draw that would favour some results is made again.
    pub fn below_u64(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// As [`Rng::below_u64`]: a draw of as many bits as the bound has is made until it is under that.
    pub(crate) fn below_u128(&mut self, bound: u128) -> u128 {
        loop {
            let bits = u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64());
            let number = bits >> bound.leading_zeros();
            if number < bound {
                return number;
            }
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
