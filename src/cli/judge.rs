//! `tilebase judge`

use std::path::PathBuf;

use super::{exit::Exit, options, terminal::print};
use crate::{
    batch::{formats::contest::Contest, input::source::Source},
    error::Result,
    session::door::Session,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 2 3 4 1 5 x 7 6 8 | tilebase judge poj1077
  tilebase judge hdu4531 cases.in")]
pub(super) struct Arguments {
    /// The problem
    name: Contest,
    /// Its input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    input: options::InputOptions,
}

impl Arguments {
    pub fn run(self, Session { solver, .. }: Session) -> Result<Exit> {
        let source = Source::open(&self.file.unwrap_or("-".into()), self.input.encoding)?;
        self.name.judge(&solver, source, &mut |answers| print(answers))?;
        Ok(Exit::Done)
    }
}
