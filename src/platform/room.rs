//! How much disk and memory the machine has to spare, so that a long build can refuse at once.

use std::{fmt, fs, io, path::Path};

use crate::error::{Error, Result};

/// A number of bytes, shown in decimal units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ByteCount(pub u64);

impl fmt::Display for ByteCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rounded = |unit: u64| self.0.saturating_add(unit / 2) / unit;
        f.pad(&match self.0 {
            ..1_000 => format!("{} B", self.0),
            1_000..1_000_000 => format!("{} kB", rounded(1_000)),
            1_000_000..1_000_000_000 => format!("{} MB", rounded(1_000_000)),
            _ => format!("{}.{:02} GB", rounded(10_000_000) / 100, rounded(10_000_000) % 100),
        })
    }
}

/// The largest file that could be written in `folder`, which need not exist yet. `None` if that is unknown.
#[cfg(unix)]
pub(crate) fn disk(folder: &Path) -> Option<ByteCount> {
    use rustix::process::{Resource, getrlimit};
    let volume = std::path::absolute(folder).ok()?.ancestors().find_map(|path| rustix::fs::statvfs(path).ok());
    let free =
        volume.filter(|volume| volume.f_blocks > 0).map(|volume| volume.f_bavail.saturating_mul(volume.f_frsize));
    [free, getrlimit(Resource::Fsize).current].into_iter().flatten().min().map(ByteCount)
}

#[cfg(not(unix))]
pub(crate) fn disk(_folder: &Path) -> Option<ByteCount> {
    None
}

/// The least of the free memory, the limits of the process's control groups, and its limit of address space.
/// `None` if all are unknown.
pub(crate) fn memory() -> Option<ByteCount> {
    let free = number_after("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [free, group_limit(Path::new("/sys/fs/cgroup"), &groups), address_space()];
    limits.into_iter().flatten().min().map(ByteCount)
}

/// The limit that `ulimit -v` sets.
pub(crate) fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

/// How much more can be mapped under that limit.
pub(crate) fn address_space_left() -> Option<u64> {
    Some(address_space()?.saturating_sub(number_after("/proc/self/status", "VmSize:")? * 1024))
}

fn number_after(path: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The lowest memory limit of a process's control group and those above it. `groups` is its `/proc/PID/cgroup`.
fn group_limit(root: &Path, groups: &str) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => (root.into(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| number_after(mount.join(group).join(file), "")).min()
    };
    groups.lines().filter_map(limit).min()
}

/// An error if less than `needed` is available. `what` is what it is needed for.
pub(crate) fn ensure_memory(needed: ByteCount, what: impl Fn() -> String) -> Result<()> {
    match memory() {
        Some(free) if free < needed => {
            Err(no_memory(what(), format!("it needs {needed} of memory, and only {free} is available")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn no_memory(what: String, why: impl ToString) -> Error {
    Error::Io { action: format!("cannot {what}"), cause: io::Error::new(io::ErrorKind::OutOfMemory, why.to_string()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_on_the_way_to_the_processs_own_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "max"),
            ("jobs/memory.max", "3000"),
            ("jobs/mine/memory.max", "5000"),
            ("jobs/small/memory.max", "1000"),
            ("memory/old/memory.limit_in_bytes", "2000"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limits = ["0::/", "0::/jobs/mine", "0::/jobs/small", "5:cpu:/jobs/small\n4:memory:/old\n0::/"];
        assert_eq!(limits.map(|groups| group_limit(root.path(), groups)), [None, Some(3000), Some(1000), Some(2000)]);
    }
}
