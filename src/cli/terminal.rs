//! Standard output, standard error, and progress bars. None of them panics when its stream is closed.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

use crate::{
    error::{Error, Result},
    platform::room::ByteCount,
};

/// The width of the bar on the screen, which a message must wipe first. 0 if there is none.
static BAR_WIDTH: AtomicUsize = AtomicUsize::new(0);

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    if BAR_WIDTH.load(Relaxed) > 0 && io::stdout().is_terminal() {
        wipe_bar();
    }
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Error::file("write", "the output"))
}

pub(super) fn say(message: &str) {
    say_as_is(&format!("tilebase: {message}"));
}

pub(super) fn say_as_is(line: &str) {
    write_over_bar(&format!("{line}\n"));
}

fn write_over_bar(text: &str) {
    // Spaces, because not every console reads the code that clears a line.
    let wipe = match BAR_WIDTH.swap(0, Relaxed) {
        0 => String::new(),
        width => format!("\r{:width$}\r", ""),
    };
    let _ = io::stderr().write_all((wipe + text).as_bytes());
}

/// Honours `NO_COLOR` and `CLICOLOR_FORCE`. A Windows console reads colour codes only once it is told to, and an old
/// one not at all.
pub(super) fn has_colour() -> bool {
    let is_wanted = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let reads_codes =
        || anstyle_query::windows::enable_ansi_colors() != Some(false) || anstyle_query::term_supports_ansi_color();
    is_wanted && (!io::stdout().is_terminal() || reads_codes())
}

/// Shows how far a long job is on standard error: a bar on a terminal, and elsewhere a line every few seconds.
/// It is written here because the usual library links `libm`, and loading that slows every single query by a sixth.
pub(super) struct ProgressBar {
    started: Instant,
    is_bar: bool,
    /// Milliseconds from the start.
    next_update: AtomicU64,
}

impl ProgressBar {
    pub fn new() -> ProgressBar {
        let is_bar = io::stderr().is_terminal();
        ProgressBar { started: Instant::now(), is_bar, next_update: AtomicU64::new(if is_bar { 0 } else { 2000 }) }
    }

    pub fn show_share(&self, share: f64) {
        const WIDTH: usize = 40;
        self.show(|| {
            let left = self.started.elapsed().as_secs_f64() * (1.0 - share) / share.max(0.01);
            let text = format!("{}%, about {} s left", (share * 100.0) as u32, left as u64 + 1);
            if self.is_bar {
                format!("{:░<WIDTH$} {text}", "█".repeat((share.min(1.0) * WIDTH as f64) as usize))
            } else {
                text
            }
        });
    }

    /// For input of unknown length.
    pub fn show_bytes(&self, bytes: u64) {
        self.show(|| format!("{} done", ByteCount(bytes)));
    }

    fn show(&self, text: impl FnOnce() -> String) {
        let now = self.started.elapsed().as_millis() as u64;
        if now < self.next_update.load(Relaxed) {
            return;
        }
        self.next_update.store(now + if self.is_bar { 100 } else { 3000 }, Relaxed);
        if self.is_bar {
            show_bar(&text());
        } else {
            say(&text());
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        wipe_bar();
    }
}

/// "1 move", "2 moves".
pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Shows a line that the next one replaces.
pub(super) fn show_bar(text: &str) {
    write_over_bar(text);
    BAR_WIDTH.store(text.chars().count(), Relaxed);
}

pub(super) fn wipe_bar() {
    write_over_bar("");
}
