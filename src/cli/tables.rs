//! `tilebase tables`

use super::{
    exit::{Exit, report},
    terminal::print,
};
use crate::{
    error::Result, escape::quote_path, platform::room::ByteCount, session::door::Session, solver::admin::TableFile,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase tables list
  tilebase tables verify --deep
  tilebase tables remove 4x4")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show what is stored, and where
    #[command(after_help = "Example:\n  tilebase tables list")]
    List,
    /// Check every checksum
    #[command(after_help = "Example:\n  tilebase tables verify --deep 3x3")]
    Verify {
        /// A size, `shift`, or a table's file name [default: all]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Also prove each entry against its neighbours
        #[arg(long)]
        deep: bool,
    },
    /// Delete tables
    #[command(after_help = "Example:\n  tilebase tables remove 4x4")]
    Remove {
        /// A size, for all its tables and goals; `shift`; or a table's file name
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
}

impl Arguments {
    pub fn run(self, Session { solver, .. }: Session) -> Result<Exit> {
        let action = self.action.unwrap_or(Action::List);
        let stored = match &action {
            Action::List => solver.stored_tables(&[])?,
            Action::Verify { names, .. } | Action::Remove { names } => solver.stored_tables(names)?,
        };
        let heading = if stored.is_empty() { "no such tables" } else { "tables" };
        print(format!("{heading} in {}\n", quote_path(solver.table_folder()?)))?;

        let mut exit = Exit::Done;
        for table in stored {
            match action.apply(&table) {
                Ok(state) => print(format!("  {:25} {state}\n", table.name()))?,
                Err(error) => exit = report(&error),
            }
        }
        Ok(exit)
    }
}

impl Action {
    /// Says how that left the table.
    fn apply(&self, table: &TableFile) -> Result<String> {
        Ok(match *self {
            Action::List => format!("{:>7}  {table}", ByteCount(table.path.metadata().map_or(0, |found| found.len()))),
            Action::Verify { deep, .. } if !table.verify(deep)? => "gone".into(),
            Action::Verify { deep: true, .. } => "sound, and every entry proved".into(),
            Action::Verify { deep: false, .. } => "sound".into(),
            Action::Remove { .. } => table.remove().map(|()| "removed".into())?,
        })
    }
}
