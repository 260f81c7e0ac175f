//! Bytes that are not UTF-8, in an input whose encoding the user has not named. Nothing guesses what they mean: they
//! pass through, are shown as escapes or in hexadecimal, or stop the batch.

use std::borrow::Cow;

use crate::error::{Error, bad_request};

pub(in crate::batch) fn is_undecoded(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && str::from_utf8(bytes).is_err()
}

/// Writes each byte that is not UTF-8 as an escape, such as `\xe9`.
pub(crate) fn escape_undecoded(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// How bytes from a typed column are spelt if they are no text.
pub(in crate::batch) fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
}

/// The error for a line of the input called `name`, whose bytes would have to become text.
pub(in crate::batch) fn needs_encoding(name: &str, line: u64) -> Error {
    bad_request!("{name}:{line}: this is not UTF-8; name the input's encoding, as with --encoding windows-1252")
}
