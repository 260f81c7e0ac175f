//! What a batch gives back, a stretch of its input at a time.
use super::{columnar::labels::Part, request::Request, summary::totals::Totals};
use crate::{advice::ACTION_CODES, error::Result, notation::syntax::Guess};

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

/// Signs that the replies were read under the wrong options.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    /// Answers that fail, but would solve their boards under the opposite notation.
    pub opposites: u64,
    /// Whether some unreadable reply has a final answer that could be extracted.
    pub has_final_answers: bool,
    pub has_action_codes: bool,
}

impl Hints {
    pub fn add(&mut self, other: Hints) {
        self.opposites += other.opposites;
        self.has_final_answers |= other.has_final_answers;
        self.has_action_codes |= other.has_action_codes;
    }

    pub fn messages(self, request: &Request) -> Vec<String> {
        let mut messages = Vec::new();
        if self.opposites > 0 {
            let (plural, advice) =
                (if self.opposites == 1 { "" } else { "s" }, request.style.suggest_opposite(request.spell()));
            messages.push(format!("{} failed answer{plural} would be right {advice}", self.opposites));
        }
        if self.has_final_answers {
            let option = request.option("extract");
            messages.push(format!("some unreadable replies have a final answer among other text: try {option}"));
        }
        if self.has_action_codes {
            // Those of the other answers that lack the blank's number have been taken for tiles.
            messages.push(format!("trust no verdict here: some answers look like {ACTION_CODES}"));
        }
        messages
    }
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
    pub(super) fn weight(&self) -> u64 {
        (self.bytes.len() + self.part.as_ref().map_or(0, Part::bytes)) as u64
    }
}

/// Takes results in the order of the input.
pub(crate) trait Sink: Send + 'static {
    fn accept(&mut self, results: &Results) -> Result<()>;
}
