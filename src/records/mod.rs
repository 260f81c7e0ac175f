//! Many boards in, one record out for each, in order.
//!
//! `source` decodes an input; `layout` works out its format from its first lines; `feed` cuts it into blocks of whole
//! records; `pipeline` spreads those over threads and puts the results back in order; `worker` answers one.

pub(crate) mod columns;
pub(crate) mod contest;
pub(crate) mod delimited;
pub(crate) mod fast_path;
pub(crate) mod feed;
pub(crate) mod flaw;
pub(crate) mod format;
pub(crate) mod framing;
pub(crate) mod header;
pub(crate) mod jsonl;
pub(crate) mod layout;
pub(crate) mod pipeline;
pub(crate) mod readers;
pub(crate) mod source;
pub(crate) mod worker;
pub(crate) mod writer;

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use format::Format;

use crate::{
    error::Result,
    fields::Field,
    kernel::inputs::Frames,
    notation::{spelling::Style, syntax::Syntax},
    solver::handle::Solver,
};

/// Problems beyond this many are only counted.
pub(crate) const PROBLEMS_SHOWN: usize = 20;

/// What the user asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub syntax: Syntax,
    pub style: Style,
    pub fields: Vec<Field>,
    pub from: Option<Format>,
    pub to: Option<Format>,
    pub column: Option<String>,
    pub goal_column: Option<String>,
    pub answers: Option<String>,
    pub keep: Vec<String>,
    pub strict: bool,
    pub no_header: bool,
}

impl Request {
    fn names_columns(&self) -> bool {
        self.column.is_some() || self.goal_column.is_some() || self.answers.is_some() || !self.keep.is_empty()
    }
}

/// The results for a stretch of the input.
#[derive(Debug, Default)]
pub(crate) struct Results {
    pub bytes: Vec<u8>,
    /// What was skipped or assumed.
    pub notes: Vec<String>,
    /// `FILE:LINE: reason` for the first few records that got no answer.
    pub problems: Vec<String>,
    pub problem_count: u64,
    /// Answers that fail, but would solve their boards under the opposite notation.
    pub opposite_count: u64,
    /// Bytes of input that this stands for.
    pub consumed: u64,
}

/// Takes results in the order of the input.
pub(crate) trait Sink: Send + 'static {
    fn accept(&mut self, results: &Results) -> Result<()>;
}

/// What every thread of a batch shares.
struct Batch {
    solver: Solver,
    request: Request,
    frames: OnceLock<Option<Frames>>,
}

/// Opens the next input, or says that there is none.
pub(crate) type Inputs = Box<dyn Iterator<Item = Result<source::Source>> + Send>;

/// Each path is opened in its turn; `-` is standard input.
pub(crate) fn inputs(paths: Vec<PathBuf>) -> Inputs {
    Box::new(paths.into_iter().map(|path| source::Source::open(&path)))
}

pub(crate) fn run<S: Sink>(solver: Solver, request: Request, inputs: Inputs, sink: S) -> Result<S> {
    pipeline::run(Arc::new(Batch { solver, request, frames: OnceLock::new() }), feed::Feed::new(inputs), sink)
}
