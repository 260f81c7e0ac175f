//! `tilebase tables`

use std::{fs, path::PathBuf};

use super::{
    exit::{Exit, report},
    options::Machine,
    terminal::print,
};
use crate::{
    error::{Error, Result, bad_request},
    escape::{quote, quote_path},
    platform::{room::ByteCount, whole_file},
    puzzle::size::Size,
    solver::Options,
    store::catalogue::TableId,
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

fn is_called(id: TableId, name: &str) -> bool {
    let is_size = |size: Size| id.shape().is_some_and(|shape| [size, size.transposed()].contains(&shape.size()));
    name == id.file_name()
        || name.parse().is_ok_and(is_size)
        || id == TableId::Shift && name.eq_ignore_ascii_case("shift")
}

impl Arguments {
    pub fn run(self, machine: &Machine) -> Result<Exit> {
        let store = machine.solver(&Options::default()).store;
        let (folder, action) = (store.folder()?, self.action.unwrap_or(Action::List));
        whole_file::remove_litter(folder);
        let mut stored: Vec<(TableId, PathBuf)> = TableId::all().map(|id| (id, folder.join(id.file_name()))).collect();
        stored.retain(|(_, path)| path.symlink_metadata().is_ok());
        if let Action::Verify { names, .. } | Action::Remove { names } = &action {
            if let Some(name) = names.iter().find(|name| !TableId::all().any(|id| is_called(id, name))) {
                return Err(bad_request!(
                    "{} names no table: give a size of up to 16 cells, `shift`, or a file's name",
                    quote(name)
                ));
            }
            stored.retain(|&(id, _)| names.is_empty() || names.iter().any(|name| is_called(id, name)));
        }
        print(format!("{} in {}\n", if stored.is_empty() { "no such tables" } else { "tables" }, quote_path(folder)))?;

        let mut exit = Exit::Done;
        for (id, path) in stored {
            let state = match action {
                Action::List => Ok(format!("{:>7}  {id}", ByteCount(path.metadata().map_or(0, |found| found.len())))),
                Action::Verify { deep, .. } => store.verify(id, deep).map(|found| {
                    if !found {
                        "gone"
                    } else if deep {
                        "sound, and every entry proved"
                    } else {
                        "sound"
                    }
                    .into()
                }),
                Action::Remove { .. } => {
                    fs::remove_file(&path).map_err(Error::file("remove", &path)).map(|()| "removed".into())
                }
            };
            match state {
                Ok(state) => print(format!("  {:26}{state}\n", id.file_name()))?,
                Err(error) => exit = report(&error),
            }
        }
        Ok(exit)
    }
}
