//! Standard output, standard error, and progress bars. None of them panics when its stream is closed.

use std::{
    io::{self, IsTerminal, Write},
    sync::Mutex,
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};

/// The bar on the screen, which messages must not tear.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(Error::file("write", "the output"))
}

pub(super) fn say(message: &str) {
    say_as_is(&format!("tilebase: {message}"));
}

pub(super) fn say_as_is(line: &str) {
    let write = || _ = io::stderr().write_all(format!("{line}\n").as_bytes());
    match BAR.lock().ok().and_then(|bar| bar.clone()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Honours `NO_COLOR` and `CLICOLOR_FORCE`.
pub(super) fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Shown on standard error until it is dropped.
pub(super) struct Bar(pub ProgressBar);

impl Bar {
    /// `None` unless standard error is a terminal.
    pub fn new(length: Option<u64>, template: &str) -> Option<Bar> {
        io::stderr().is_terminal().then_some(())?;
        let bar = length
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(ProgressStyle::with_template(template).ok()?);
        *BAR.lock().ok()? = Some(bar.clone());
        Some(Bar(bar))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        if let Ok(mut bar) = BAR.lock() {
            *bar = None;
        }
    }
}

/// "1 move", "2 moves".
pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
