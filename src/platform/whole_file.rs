//! Files that appear under their name only when they are whole.
//!
//! The bytes go to a file with no name where the system has those, so that a killed writer leaves nothing. Elsewhere,
//! and for the instant before the rename, the file is `.tilebase-XXXXXX.partial`. Its writer holds a lock on it, and
//! the next writer in that folder removes any that nobody holds.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use tempfile::{Builder, TempPath};

use super::{files, threads};

const PREFIX: &str = ".tilebase-";
pub(super) const SUFFIX: &str = ".partial";

pub(crate) struct WholeFile {
    file: File,
    /// `None` while it has no name.
    draft: Option<TempPath>,
    path: PathBuf,
}

impl WholeFile {
    /// Takes the place of whatever has this name, and touches nothing else.
    pub fn replace(path: &Path) -> io::Result<WholeFile> {
        let old = path.symlink_metadata().ok().filter(fs::Metadata::is_file);
        let path = std::path::absolute(path)?;
        let folder = folder_of(&path);
        remove_litter(folder);
        let (file, draft) = match files::create_unnamed(folder) {
            Some(file) => (file, None),
            None => {
                let (file, name) = draft_name().make_in(folder, |name| File::create_new(name))?.into_parts();
                (file, Some(name))
            }
        };
        // Without locks a draft is never taken for litter, and an owner or a mode that cannot be kept is no failure.
        let _ = file.try_lock();
        if let Some(old) = old {
            files::keep_owner(&file, &old);
            let _ = file.set_permissions(old.permissions());
        }
        Ok(WholeFile { file, draft, path })
    }

    /// As `write_all`, while another thread has the disk take what is written so far. That halves the wait in `commit`.
    pub fn write_large(&mut self, bytes: &[u8]) -> io::Result<()> {
        const CHUNK: usize = 16 << 20;
        if bytes.len() <= CHUNK {
            return self.write_all(bytes);
        }
        let mut file = &self.file;
        // The system caches a write in huge pages only where it covers them whole.
        let (first, rest) = bytes.split_at(CHUNK - (file.stream_position()? % CHUNK as u64) as usize);
        let (written, news) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            let syncer = threads::spawn_in(scope, move || news.iter().try_for_each(|()| file.sync_data()))?;
            let mut chunks = [first].into_iter().chain(rest.chunks(CHUNK));
            let outcome = chunks.try_for_each(|chunk| file.write_all(chunk).map(|()| _ = written.try_send(())));
            drop(written);
            outcome.and(threads::join(syncer))
        })
    }

    /// Gives it its name, even if readers have the old file mapped.
    pub fn commit(self) -> io::Result<()> {
        let path = self.path.clone();
        self.commit_or(|draft, error| unless_mapped(error, || swap_in(draft, &path)))
    }

    /// If the file cannot have its name, `refused` is given the finished draft and the reason.
    pub(super) fn commit_or(self, refused: impl FnOnce(TempPath, io::Error) -> io::Result<()>) -> io::Result<()> {
        let folder = folder_of(&self.path);
        self.file.sync_all()?;
        let draft = match self.draft {
            Some(draft) => draft,
            None => draft_name().make_in(folder, |name| files::link_unnamed(&self.file, name))?.into_temp_path(),
        };
        draft.persist(&self.path).or_else(|refusal| refused(refusal.path, refusal.error))?;
        // The file is whole either way; this only makes its new name survive a power cut, where folders can be synced.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Removes a file, even if readers have it mapped.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| unless_mapped(error, || move_aside(path).map(drop)))
}

/// Windows denies replacing or removing a file that is mapped, but allows renaming it.
fn unless_mapped(error: io::Error, by_renaming: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    const ERROR_USER_MAPPED_FILE: i32 = 1224;
    let is_denied =
        error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(ERROR_USER_MAPPED_FILE);
    if cfg!(windows) && is_denied { by_renaming().or(Err(error)) } else { Err(error) }
}

/// Gives a file a draft's name. It is removed when that is dropped, or as litter once its readers have gone.
fn move_aside(path: &Path) -> io::Result<TempPath> {
    if path.symlink_metadata()?.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok(draft_name().make_in(folder_of(path), |name| fs::rename(path, name))?.into_temp_path())
}

/// Replaces a file by two renames. If the second fails, the old file has its name back.
fn swap_in(draft: TempPath, path: &Path) -> io::Result<()> {
    let old = move_aside(path)?;
    draft.persist(path).map_err(|refusal| {
        let _ = old.persist(path);
        refusal.error
    })
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn draft_name() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    builder
}

/// Removes the drafts of writers that died.
pub(crate) fn remove_litter(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        // An empty one may belong to a writer that is about to lock it.
        let is_old = |found: fs::Metadata| {
            let age = found.modified().ok().and_then(|time| time.elapsed().ok());
            found.is_file() && (found.len() > 0 || age.is_some_and(|age| age.as_secs() > 60))
        };
        // A shared lock is enough to show that no writer holds one, and NFS gives no other on a file open for reading.
        if is_draft
            && entry.metadata().is_ok_and(is_old)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock_shared().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::memory;

    #[test]
    fn a_mapped_file_is_replaced_by_renaming_or_else_keeps_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let draft = folder.path().join("draft");
        fs::write(&path, "old").unwrap();
        let mapped = memory::map(&File::open(&path).unwrap(), false).unwrap();

        assert!(swap_in(TempPath::try_from_path(&draft).unwrap(), &path).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        fs::write(&draft, "new").unwrap();
        swap_in(TempPath::try_from_path(&draft).unwrap(), &path).unwrap();
        assert_eq!((&mapped[..], &fs::read(&path).unwrap()[..]), (&b"old"[..], &b"new"[..]));

        remove(&path).unwrap();
        drop(mapped);
        remove_litter(folder.path());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
