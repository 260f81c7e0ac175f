//! What a batch gives back, a stretch of its input at a time.

use crate::{
    batch::{
        formats::columnar::labels::Part,
        output::{hints::Hints, summary::totals::Totals},
    },
    error::Result,
    notation::syntax::Guess,
};

/// Problems beyond this many are only counted.
pub(crate) const PROBLEMS_SHOWN: u64 = 20;

/// `FILE:LINE: …`
#[derive(Debug)]
pub(crate) enum Remark {
    /// On the first board of the stretch that took this guess.
    Guess(Guess, String),
    /// On one of the first few records that got no answer.
    Problem(String),
}

/// The results for a stretch of the input.
#[derive(Default)]
pub(crate) struct Results {
    pub bytes: Vec<u8>,
    /// In typed output, this stands for the bytes.
    pub part: Option<Part>,
    /// Whether the output is to be one JSON list.
    pub starts_list: bool,
    /// In a summary, these stand for the bytes.
    pub totals: Totals,
    /// What was skipped or assumed.
    pub notes: Vec<String>,
    /// On single records, in their order.
    pub remarks: Vec<Remark>,
    pub problem_count: u64,
    pub hints: Hints,
    /// Bytes of input that this stands for.
    pub consumed: u64,
    /// Of those, the bytes that the fast path took.
    #[cfg(test)]
    pub fast_bytes: usize,
}

impl Results {
    /// The bytes of output that it holds.
    pub(in crate::batch) fn weight(&self) -> u64 {
        (self.bytes.len() + self.part.as_ref().map_or(0, Part::bytes)) as u64
    }
}

/// Takes results in the order of the input.
pub(crate) trait Sink: Send + 'static {
    fn accept(&mut self, results: &Results) -> Result<()>;
}
