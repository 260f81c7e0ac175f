//! The folder that tables are kept in.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

use super::catalogue::TableId;
use crate::{
    error::{Error, Result, bad_request},
    escape::quote_path,
    platform::{memory, whole_file::WholeFile},
    table::{container::Table, fault::Fault},
};

/// In a browser's WebAssembly every table is in memory. Saying so early keeps the code for files out of its download.
const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Where a solver keeps its tables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tables {
    /// In the folder that `TILEBASE_TABLES` names, or else in the user's cache folder.
    #[default]
    Cache,
    /// In this folder.
    Folder(PathBuf),
    /// No file is read or written. Small sliding tables are generated when first needed, and each shift board is
    /// searched afresh.
    InMemory,
}

impl Tables {
    /// The same choice, with the folder that the environment names, if it names one, in place of the default.
    pub(crate) fn or_from_environment(self) -> Tables {
        let named = || std::env::var_os("TILEBASE_TABLES").filter(|path| !path.is_empty());
        match self {
            Tables::Cache => named().map_or(Tables::Cache, |path| Tables::Folder(path.into())),
            chosen => chosen,
        }
    }
}

pub(super) enum Folder {
    At {
        path: PathBuf,
        /// Whether a command would need `--tables` to find the folder.
        is_named: bool,
    },
    /// The default folder was asked for, and there is no home to put it in.
    Unknown,
    Unwanted,
}

impl Folder {
    pub fn new(tables: &Tables) -> Folder {
        if !HAS_FILES {
            return Folder::Unwanted;
        }
        match tables.clone().or_from_environment() {
            Tables::Folder(path) => Folder::At { path, is_named: *tables != Tables::Cache },
            Tables::InMemory => Folder::Unwanted,
            Tables::Cache => etcetera::choose_base_strategy().map_or(Folder::Unknown, |home| Folder::At {
                path: home.cache_dir().join("tilebase"),
                is_named: false,
            }),
        }
    }

    pub fn is_wanted(&self) -> bool {
        HAS_FILES && !matches!(self, Folder::Unwanted)
    }

    pub fn path(&self) -> Result<&Path> {
        match self {
            Folder::At { path, .. } => Ok(path),
            Folder::Unwanted => Err(bad_request!("this needs a folder of tables, but tables are to stay in memory")),
            Folder::Unknown => Err(Error::Io {
                action: "cannot find a folder for tables (name one in TILEBASE_TABLES)".into(),
                cause: io::Error::new(ErrorKind::NotFound, "there is no home folder"),
            }),
        }
    }

    /// A command line to advise, with the option that makes it work on this folder.
    pub fn command(&self, command: &str) -> String {
        let Folder::At { path, is_named: true } = self else { return command.into() };
        let shown = quote_path(path);
        let is_one_word = shown.chars().all(|c| c.is_alphanumeric() || "/\\._-:".contains(c));
        if is_one_word {
            format!("{command} --tables {shown}")
        } else {
            format!("{command} --tables '{}'", shown.replace('\'', r"'\''"))
        }
    }

    pub fn file(&self, id: TableId) -> Result<PathBuf> {
        Ok(self.path()?.join(id.file_name()))
    }

    /// Maps a table's file. `None` if there is no such file.
    pub fn read(&self, id: TableId) -> Result<Option<Table>, Fault> {
        #[cfg(feature = "hosted")]
        if let Some(payload) = (crate::platform::host::Host::get().take_table)(&id.file_name()) {
            return Ok(Some(Table::generated(id.kind().identity(), payload.into())));
        }
        let Some(path) = self.file(id).ok().filter(|_| HAS_FILES) else { return Ok(None) };
        match path.metadata() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            // Opening a named pipe would wait for a writer.
            Ok(found) if !found.is_file() => return Err(Fault::NoTable),
            _ => {}
        }
        let is_searched = matches!(id, TableId::Patterns(_) | TableId::Relabelled(_));
        let bytes = File::open(path).and_then(|file| memory::map(&file, is_searched)).map_err(Fault::Unreadable)?;
        Table::stored(id.kind().identity(), bytes).map(Some)
    }

    /// Starts a table's file, which takes the place of any other only when [`Folder::write`] has made it whole.
    pub fn create(&self, id: TableId) -> Result<WholeFile> {
        let folder = self.path()?;
        let path = self.file(id)?;
        fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
        WholeFile::replace(&path).map_err(Error::file("write", &path))
    }

    /// Writes a table into the file from [`Folder::create`], and puts that in place. Runs on the caller's pool.
    pub fn write(&self, id: TableId, table: &Table, mut file: WholeFile) -> Result<()> {
        let written = table.to_file().iter().try_for_each(|part| file.write_large(part));
        written.and_then(|()| file.commit()).map_err(Error::file("write", self.file(id)?))
    }
}
