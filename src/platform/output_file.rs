//! A file that the user names for output. It appears only when it is whole, unless it is a device or a pipe.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use tempfile::TempPath;

use super::whole_file::{SUFFIX, WholeFile, folder_of};
use crate::escape::quote_path;

const MOST_LINKS: usize = 40;

pub(crate) enum OutputFile {
    Whole(WholeFile),
    Direct(File),
}

impl OutputFile {
    /// Follows links, and fails now if the file could not take its name later.
    pub fn create(path: &Path) -> io::Result<OutputFile> {
        let name = path.as_os_str().as_encoded_bytes();
        if name.strip_suffix(b".").unwrap_or(name).last().is_some_and(|&last| std::path::is_separator(last.into())) {
            return Err(io::Error::other("that is the name of a folder"));
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
            if is_descriptor || path.symlink_metadata().is_ok_and(|old| !old.is_file() && !old.is_symlink()) {
                return File::options().append(true).open(&path).map(OutputFile::Direct);
            }
            let Ok(target) = path.read_link() else { break };
            path = folder_of(&path).join(target);
        }
        match File::options().append(true).open(&path) {
            Ok(old) => ensure_replaceable(&old, folder_of(&path))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        WholeFile::replace(&path).map(OutputFile::Whole)
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            OutputFile::Whole(file) => file.commit_or(|draft, error| Err(keep_aside(draft, error))),
            OutputFile::Direct(_) => Ok(()),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            OutputFile::Whole(file) => file.write_all(bytes).map(|()| bytes.len()),
            OutputFile::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives a finished draft a name that no writer takes for litter, and adds that to the error.
fn keep_aside(draft: TempPath, error: io::Error) -> io::Error {
    let name = draft.file_name().unwrap_or_default().to_string_lossy().trim_start_matches('.').replace(SUFFIX, ".out");
    let kept = draft.with_file_name(name);
    match draft.persist_noclobber(&kept) {
        Ok(()) => io::Error::new(error.kind(), format!("{error}; the output is whole, in {}", quote_path(&kept))),
        Err(_) => error,
    }
}

/// Fails if the system will refuse to rename another file over this one, which is in `folder`.
#[cfg(unix)]
fn ensure_replaceable(old: &File, folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    let user = rustix::process::geteuid().as_raw();
    let owner = old.metadata()?.uid();
    let folder = folder.metadata()?;
    let obstacle = if is_mount_point(old) {
        "it is a mount point"
    } else if folder.mode() & STICKY != 0 && ![0, owner, folder.uid()].contains(&user) {
        "it is another user's, in a sticky folder"
    } else {
        return Ok(());
    };
    Err(io::Error::other(format!("{obstacle}, so it cannot be replaced whole; name another file, or redirect with >")))
}

#[cfg(not(unix))]
fn ensure_replaceable(_old: &File, _folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Only Linux mounts single files.
#[cfg(unix)]
fn is_mount_point(_file: &File) -> bool {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, StatxAttributes, StatxFlags, statx};
        let found = statx(_file, "", AtFlags::EMPTY_PATH, StatxFlags::empty());
        found.is_ok_and(|found| found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
    }
    #[cfg(not(target_os = "linux"))]
    false
}
