//! Parallel iterators: rayon's, or in WebAssembly plain ones by the same names. Rayon would run on one thread there
//! too, but it would add a tenth to the download.

#[cfg(not(target_family = "wasm"))]
pub(crate) use rayon::prelude;

#[cfg(target_family = "wasm")]
pub(crate) mod prelude {
    use std::slice;

    pub(crate) trait SerialSlice<T> {
        fn par_iter(&self) -> slice::Iter<'_, T>;
        fn par_iter_mut(&mut self) -> slice::IterMut<'_, T>;
        fn par_chunks(&self, length: usize) -> slice::Chunks<'_, T>;
        fn par_chunks_mut(&mut self, length: usize) -> slice::ChunksMut<'_, T>;
    }

    impl<T> SerialSlice<T> for [T] {
        fn par_iter(&self) -> slice::Iter<'_, T> {
            self.iter()
        }

        fn par_iter_mut(&mut self) -> slice::IterMut<'_, T> {
            self.iter_mut()
        }

        fn par_chunks(&self, length: usize) -> slice::Chunks<'_, T> {
            self.chunks(length)
        }

        fn par_chunks_mut(&mut self, length: usize) -> slice::ChunksMut<'_, T> {
            self.chunks_mut(length)
        }
    }

    pub(crate) trait SerialIterator: IntoIterator + Sized {
        fn into_par_iter(self) -> Self::IntoIter {
            self.into_iter()
        }

        fn with_min_len(self, _length: usize) -> Self {
            self
        }

        fn for_each_init<S>(self, init: impl Fn() -> S, work: impl Fn(&mut S, Self::Item)) {
            let mut state = init();
            self.into_iter().for_each(|item| work(&mut state, item));
        }
    }

    impl<I: IntoIterator> SerialIterator for I {}
}
