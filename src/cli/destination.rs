//! Where a batch's output goes.

use std::{io::IsTerminal, path::PathBuf};

use super::terminal;
use crate::{
    batch::input::{
        compression::{Compression, Compressor},
        undecoded::escape_undecoded,
    },
    error::{Error, Result},
    escape::printable,
    platform::output_file::OutputFile,
};

pub(super) enum Destination {
    File(Box<Compressor<OutputFile>>, PathBuf),
    /// Standard output, where that is a terminal. Users' cells must not act on it.
    Terminal,
    Stream,
}

impl Destination {
    /// With no path, it is standard output.
    pub fn open(path: Option<PathBuf>, compression: Option<Compression>) -> Result<Destination> {
        let Some(path) = path else {
            return Ok(if std::io::stdout().is_terminal() { Destination::Terminal } else { Destination::Stream });
        };
        let file = OutputFile::create(&path).and_then(|file| Compressor::new(file, compression));
        Ok(Destination::File(file.map_err(Error::file("write", &path))?.into(), path))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Destination::Terminal)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Destination::File(file, path) => file.write_all(bytes).map_err(Error::file("write", path)),
            Destination::Terminal => terminal::print(printable_lines(&escape_undecoded(bytes))),
            Destination::Stream => terminal::print(bytes),
        }
    }

    /// A file appears only now.
    pub fn finish(self) -> Result<()> {
        let Destination::File(file, path) = self else { return Ok(()) };
        file.finish().and_then(OutputFile::commit).map_err(Error::file("write", path))
    }
}

/// As [`printable`], but tabs and line ends stay.
fn printable_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.replace("\r\n", "\n").split('\n').map(line).collect::<Vec<_>>().join("\n")
}
