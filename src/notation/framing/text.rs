//! Input that may not all be here yet.

use memchr::memchr;

/// The text so far cannot settle a question, so it must be asked again when there is more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wait;

/// An answer that no further text can change. Where that is an `Option`, `None` is a plain no.
pub(super) type Settled<T> = Result<T, Wait>;

/// Input so far, and whether that is all of it.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    pub is_complete: bool,
}

impl<'a> Text<'a> {
    /// The line that starts at `at`, without its end, and where the next one starts. `None` if it is not all here.
    pub fn line(self, at: usize) -> Option<(&'a [u8], usize)> {
        let rest = &self.bytes[at..];
        match memchr(b'\n', rest) {
            Some(length) => Some((&rest[..length], at + length + 1)),
            None => (self.is_complete && !rest.is_empty()).then_some((rest, self.bytes.len())),
        }
    }

    /// The line that starts at `at`, where the end of the input is an empty one.
    pub(super) fn line_or_end(self, at: usize) -> Settled<&'a [u8]> {
        self.line(at).map(|(line, _)| line).or(self.is_complete.then_some(&[])).ok_or(Wait)
    }
}

impl<'a> Text<'a> {
    pub fn from(self, start: usize) -> Text<'a> {
        Text { bytes: &self.bytes[start..], ..self }
    }

    /// Whether the whole input is empty, or only spaces and line ends.
    pub fn is_nothing(self) -> bool {
        self.is_complete && self.bytes.trim_ascii().is_empty()
    }

    /// The end of the last whole line.
    pub fn end_of_lines(self) -> usize {
        if self.is_complete { self.bytes.len() } else { memchr::memrchr(b'\n', self.bytes).map_or(0, |last| last + 1) }
    }
}

pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
