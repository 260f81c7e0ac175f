//! A log of keys and their words, which only ever grows. A key's last sound line counts, and any other line is passed over.

use std::{
    collections::HashMap,
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use crate::{
    error::{Error, Result, bad_request},
    escape::quote_path,
    platform::{clock, control::Control},
};

const TITLE: &str = "tilebase checkpoint";
const VERSION: u32 = 1;
/// The title has the same checksum in every version, and an entry one that only its own version gives.
const TITLE_SEED: u32 = 0;
/// A line for less work than this is held back if others were written less than this before.
const BETWEEN_WRITES: Duration = Duration::from_millis(5);
/// The disk gets them this often, in case the machine itself stops.
const BETWEEN_SYNCS: Duration = Duration::from_secs(3);

pub(in crate::solver) struct CheckpointFile {
    path: PathBuf,
    file: File,
    /// What earlier runs wrote. This run's own entries are not kept in memory.
    earlier: HashMap<Box<str>, Box<str>>,
    pending: Mutex<Pending>,
}

/// A run's hold on its checkpoint, which no other run may use until this is dropped.
///
/// The file itself may stay open for longer: in a batch's threads, which nothing waits for, or in a forked child.
#[must_use]
pub struct CheckpointLock(pub(in crate::solver) Arc<CheckpointFile>);

#[derive(Default)]
struct Pending {
    lines: Vec<u8>,
    written_at: Option<Duration>,
    synced_at: Duration,
    /// After a write has failed, or the lock has been given up.
    is_closed: bool,
}

fn checksum(seed: u32, text: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(text.as_bytes());
    hasher.finalize()
}

fn line_of(seed: u32, text: &str) -> String {
    format!("{:08x} {text}\n", checksum(seed, text))
}

/// `None` unless its checksum holds. A line's end may have become Windows's.
fn text_of(seed: u32, line: &[u8]) -> Option<&str> {
    let (sum, text) = str::from_utf8(line).ok()?.trim_end_matches(['\r', '\n']).split_once(' ')?;
    (u32::from_str_radix(sum, 16).ok()? == checksum(seed, text)).then_some(text)
}

impl CheckpointFile {
    /// Makes the file if there is none. One that is no checkpoint is left as it is.
    pub fn open(path: &Path) -> Result<CheckpointLock> {
        let name = quote_path(path);
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(bad_request!("{name} cannot be a checkpoint, since it is no plain file"));
        }
        let file =
            File::options().read(true).append(true).create(true).open(path).map_err(Error::file("open", path))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Error::file("use", path)(io::Error::other("another run is using this checkpoint"))
            }
            TryLockError::Error(cause) => Error::file("lock", path)(cause),
        })?;

        let title = line_of(TITLE_SEED, &format!("{TITLE} {VERSION}"));
        let mut earlier = HashMap::new();
        let mut has_title = false;
        let mut is_checkpoint = true;
        let mut ends_a_line = true;
        let mut reader = BufReader::new(&file);
        let mut line = Vec::new();
        for number in 0.. {
            line.clear();
            if reader.read_until(b'\n', &mut line).map_err(Error::file("read", path))? == 0 {
                break;
            }
            ends_a_line = line.ends_with(b"\n");
            if let Some((key, words)) = text_of(VERSION, &line).and_then(|text| text.split_once('\t')) {
                earlier.insert(key.into(), words.into());
            } else if let Some(version) = text_of(TITLE_SEED, &line).and_then(|text| text.strip_prefix(TITLE)) {
                if version.trim().parse() != Ok(VERSION) {
                    return Err(bad_request!(
                        "{name} is a checkpoint of a newer format; upgrade tilebase, or name another file"
                    ));
                }
                has_title = true;
            } else if number == 0 {
                is_checkpoint = is_like(&line, title.as_bytes());
            }
        }
        if !is_checkpoint && !has_title && earlier.is_empty() {
            return Err(bad_request!("{name} is no checkpoint; name one, or a file that does not exist yet"));
        }
        let opening = [if ends_a_line { "" } else { "\n" }, if has_title { "" } else { &title }].concat();
        (&file).write_all(opening.as_bytes()).map_err(Error::file("write", path))?;
        let pending = Pending { synced_at: clock::now(), ..Pending::default() };
        Ok(CheckpointLock(Arc::new(CheckpointFile { path: path.into(), file, earlier, pending: Mutex::new(pending) })))
    }

    pub fn has_earlier_entries(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// What an earlier run last wrote for this key.
    pub fn get(&self, key: &str) -> Option<Vec<u32>> {
        self.earlier.get(key)?.split(' ').map(|word| word.parse().ok()).collect()
    }

    /// `work` is the time that the words took to find. A file that cannot be written is no reason to lose the run's own
    /// output, so that is only a warning.
    pub fn put(&self, key: &str, words: &[u32], work: Duration, control: &Control) {
        let mut text = format!("{key}\t");
        push_numbers(&mut text, words.iter().copied());
        let line = line_of(VERSION, &text);
        let now = clock::now();

        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        if pending.is_closed {
            return;
        }
        pending.lines.extend(line.bytes());
        if work < BETWEEN_WRITES && pending.written_at.is_some_and(|then| now < then + BETWEEN_WRITES) {
            return;
        }
        pending.written_at = Some(now);
        let mut result = (&self.file).write_all(&pending.lines);
        pending.lines.clear();
        pending.is_closed = result.is_err();
        let needs_sync = result.is_ok() && now >= pending.synced_at + BETWEEN_SYNCS;
        if needs_sync {
            pending.synced_at = now;
            drop(pending);
            result = self.file.sync_data();
        }
        if let Err(error) = result {
            control.warn(&format!("{}; going on without it", Error::file("write the checkpoint", &self.path)(error)));
        }
    }
}

impl Drop for CheckpointLock {
    fn drop(&mut self) {
        let mut pending = self.0.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.is_closed = true;
        // These lines are a few milliseconds' work, which the next run can do again.
        _ = (&self.0.file).write_all(&pending.lines);
        _ = self.0.file.unlock();
    }
}

/// Joins them by spaces.
pub(super) fn push_numbers(text: &mut String, numbers: impl Iterator<Item = u32>) {
    for (place, number) in numbers.enumerate() {
        text.extend((place > 0).then_some(' '));
        text.push_str(itoa::Buffer::new().format(number));
    }
}

/// Whether a first line could be the title, cut short or damaged. A crash may leave zeros.
fn is_like(line: &[u8], title: &[u8]) -> bool {
    let is_zeros = line.iter().all(|&byte| byte == 0);
    let matching = line.iter().zip(title).filter(|(one, other)| one == other).count();
    is_zeros || title.starts_with(line.trim_ascii_end()) && !line.trim_ascii().is_empty() || 2 * matching > title.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_outlives_its_run_neither_holds_the_file_nor_writes_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        let control = Control::default();
        let lock = CheckpointFile::open(&path).unwrap();
        let straggler = lock.0.clone();
        straggler.put("written", &[1], Duration::ZERO, &control);
        straggler.put("held back", &[2], Duration::ZERO, &control);
        assert!(CheckpointFile::open(&path).is_err());

        drop(lock);
        straggler.put("late", &[3], Duration::MAX, &control);
        let next = CheckpointFile::open(&path).unwrap();
        assert_eq!(["written", "held back", "late"].map(|key| next.0.get(key)), [Some(vec![1]), Some(vec![2]), None]);
    }
}
