//! Takes the LaTeX in a box or a formula to plain text.

use crate::notation::plain::leading;

/// Commands that only change how their argument looks, or leave space.
const SILENT: [&str; 12] =
    ["text", "textbf", "texttt", "textrm", "textit", "mathrm", "mathbf", "mathtt", "left", "right", "quad", "qquad"];
const SYMBOLS: [(&str, &str); 6] =
    [("uparrow", "↑"), ("downarrow", "↓"), ("leftarrow", "←"), ("rightarrow", "→"), ("to", "->"), ("Rightarrow", "->")];

/// Takes LaTeX to plain text. An unknown command stays as it is, which makes the answer unreadable.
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
