//! Makes users' text safe to show in a message.

use std::path::Path;

/// Users' text for a message: in quotes, cut short, and with nothing that a terminal would act on.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 40;
    let text = text.as_ref();
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("`{}{}`", printable(&start), if text.len() > LONGEST { "…" } else { "" })
}

pub(crate) fn quote_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Escapes control characters and those that reverse the direction of text.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
