//! What only some systems have or forbid: files with no name, owners, and files that cannot be renamed over.

use std::{
    fs::{File, Metadata},
    io,
    path::Path,
};

#[cfg(target_os = "linux")]
fn handle(file: &File) -> String {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file))
}

/// A file in `folder` that has no name, and so vanishes if its writer dies.
#[cfg(target_os = "linux")]
pub(super) fn create_unnamed(folder: &Path) -> Option<File> {
    use rustix::fs::{Mode, OFlags};
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
    Path::new(&handle(&file)).exists().then_some(file)
}

#[cfg(target_os = "linux")]
pub(super) fn link_unnamed(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD};
    Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn create_unnamed(_folder: &Path) -> Option<File> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(super) fn link_unnamed(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Gives `file` the owner and group of the one it replaces, or as much of that as this user may.
#[cfg(unix)]
pub(super) fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
pub(super) fn keep_owner(_file: &File, _old: &Metadata) {}

/// Fails if the system will refuse to rename another file over this one, which is in `folder`.
#[cfg(all(unix, feature = "cli"))]
pub(super) fn ensure_replaceable(old: &File, folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    let (user, owner, folder) = (rustix::process::geteuid().as_raw(), old.metadata()?.uid(), folder.metadata()?);
    let obstacle = if is_mount_point(old) {
        "it is a mount point"
    } else if folder.mode() & STICKY != 0 && ![0, owner, folder.uid()].contains(&user) {
        "it is another user's, in a sticky folder"
    } else {
        return Ok(());
    };
    Err(io::Error::other(format!("{obstacle}, so it cannot be replaced whole; name another file, or redirect with >")))
}

#[cfg(all(not(unix), feature = "cli"))]
pub(super) fn ensure_replaceable(_old: &File, _folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Only Linux mounts single files.
#[cfg(all(unix, feature = "cli"))]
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
