//! Finds `\boxed{…}`, and takes the LaTeX in it to plain text.

use std::ops::Range;

use memchr::{memchr2_iter, memmem};

use crate::notation::plain::leading;

const BOX: &[u8] = b"\\boxed";
/// Commands that only change how their argument looks, or leave space.
const SILENT: [&str; 12] =
    ["text", "textbf", "texttt", "textrm", "textit", "mathrm", "mathbf", "mathtt", "left", "right", "quad", "qquad"];
const SYMBOLS: [(&str, &str); 6] =
    [("uparrow", "↑"), ("downarrow", "↓"), ("leftarrow", "←"), ("rightarrow", "→"), ("to", "->"), ("Rightarrow", "->")];

/// The contents of the box that closes last.
pub(super) fn last_box(text: &[u8]) -> Option<Range<usize>> {
    let first = memmem::find(text, BOX)?;
    let mut open = Vec::new();
    let mut last = None;
    for at in memchr2_iter(b'{', b'}', &text[first..]).map(|at| first + at) {
        if text[at] == b'{' {
            open.push(at);
        } else if let Some(start) = open.pop().filter(|&start| text[..start].trim_ascii_end().ends_with(BOX)) {
            last = Some(start + 1..at);
        }
    }
    last
}

/// An unknown command stays as it is, which makes the answer unreadable.
pub(super) fn to_plain(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let name = &rest[..if *first == b'\\' { leading(rest, |byte| byte.is_ascii_alphabetic()) } else { 0 }];
        let symbol = SYMBOLS.iter().find(|(known, _)| known.as_bytes() == name);
        let (written, length): (&[u8], _) = match (first, rest.first(), symbol) {
            (b'{' | b'}' | b'$', ..) => (b"", 1),
            (b'~', ..) => (b" ", 1),
            (b'\\', _, Some((_, symbol))) => (symbol.as_bytes(), 1 + name.len()),
            (b'\\', ..) if SILENT.iter().any(|known| known.as_bytes() == name) => (b" ", 1 + name.len()),
            (b'\\', Some(b' ' | b',' | b';' | b':' | b'!' | b'\\' | b'{' | b'}' | b'(' | b')' | b'[' | b']'), _) => {
                (b" ", 2)
            }
            _ => (&text[..1 + name.len()], 1 + name.len()),
        };
        plain.extend_from_slice(written);
        text = &text[length..];
    }
    plain
}
