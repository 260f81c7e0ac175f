//! How much disk and memory the machine has to spare, so that a long build can refuse at once.

use std::{fmt, fs, path::Path};

/// A number of bytes, shown in decimal units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ByteCount(pub u64);

impl fmt::Display for ByteCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self.0 {
            ..1_000 => format!("{} B", self.0),
            1_000..1_000_000 => format!("{:.0} kB", self.0 as f64 / 1e3),
            1_000_000..1_000_000_000 => format!("{:.0} MB", self.0 as f64 / 1e6),
            _ => format!("{:.2} GB", self.0 as f64 / 1e9),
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

/// The least of the free memory, a container's limit and the process's limit. `None` if all are unknown.
pub(crate) fn memory() -> Option<ByteCount> {
    let number = |path: &str, label: &str| -> Option<u64> {
        let text = fs::read_to_string(path).ok()?;
        text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
    };
    let limits = [
        number("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024),
        number("/sys/fs/cgroup/memory.max", ""),
        number("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
        number("/proc/self/limits", "Max address space"),
    ];
    limits.into_iter().flatten().min().map(ByteCount)
}
