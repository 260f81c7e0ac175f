//! Where a batch's output goes.

use std::{io::IsTerminal, path::PathBuf};

use super::terminal;
use crate::{
    error::{Error, Result},
    platform::output_file::OutputFile,
    records::compression::{Compression, Compressor},
};

/// A file, or else standard output.
pub(super) struct Destination(Option<(Compressor<OutputFile>, PathBuf)>);

impl Destination {
    pub fn open(path: Option<PathBuf>, compression: Option<Compression>) -> Result<Destination> {
        let Some(path) = path else { return Ok(Destination(None)) };
        let file = OutputFile::create(&path).and_then(|file| Compressor::new(file, compression));
        Ok(Destination(Some((file.map_err(Error::file("write", &path))?, path))))
    }

    pub fn is_terminal(&self) -> bool {
        self.0.is_none() && std::io::stdout().is_terminal()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.0 {
            Some((file, path)) => file.write_all(bytes).map_err(Error::file("write", path)),
            None => terminal::print(bytes),
        }
    }

    /// A file appears only now.
    pub fn finish(self) -> Result<()> {
        let Some((file, path)) = self.0 else { return Ok(()) };
        file.finish().and_then(OutputFile::commit).map_err(Error::file("write", path))
    }
}
