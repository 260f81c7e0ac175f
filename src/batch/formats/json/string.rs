//! Writes users' bytes as a JSON string. Most need no escapes, and finding that out quickly is most of the work.

use std::borrow::Cow;

use crate::batch::input::undecoded::hexadecimal;

/// Appends the text as a JSON string. Bytes that are not UTF-8 are written in hexadecimal.
#[inline(always)]
pub(in crate::batch) fn write_json_string(out: &mut Vec<u8>, text: &[u8]) {
    if is_plain(text) {
        out.push(b'"');
        out.extend_from_slice(text);
        out.push(b'"');
    } else {
        write_escaped(out, text)
    }
}

#[inline(never)]
fn write_escaped(out: &mut Vec<u8>, text: &[u8]) {
    let text = str::from_utf8(text).map_or_else(|_| hexadecimal(text).into(), Cow::from);
    serde_json::to_writer(out, &text).expect("a Vec takes every write")
}

/// Whether the text is all ASCII that stands for itself in a JSON string. It looks at eight bytes at a time.
#[inline(always)]
fn is_plain(text: &[u8]) -> bool {
    let Some(last) = text.last_chunk() else { return text.iter().all(|&byte| odd_bytes(&[byte; 8]) == 0) };
    // The last eight cover whatever the whole words leave over.
    text.as_chunks().0.iter().fold(odd_bytes(last), |found, word| found | odd_bytes(word)) == 0
}

/// Zero unless some byte is a control character, a quote, a backslash or not ASCII.
///
/// Taking `n` from an ASCII byte sets its top bit exactly if the byte is less than `n`. A byte equals `c` if, after an
/// exclusive or with `c`, it is less than 1. A borrow from the next byte happens only where one has been found anyway.
#[inline(always)]
fn odd_bytes(bytes: &[u8; 8]) -> u64 {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let word = u64::from_ne_bytes(*bytes);
    let controls = word.wrapping_sub(each(b' '));
    let quotes = (word ^ each(b'"')).wrapping_sub(each(1));
    let backslashes = (word ^ each(b'\\')).wrapping_sub(each(1));
    (word | controls | quotes | backslashes) & each(0x80)
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_byte_that_needs_an_escape_is_found_wherever_it_is() {
        for byte in 0..=u8::MAX {
            let expected = (0x20..0x80).contains(&byte) && !b"\"\\".contains(&byte);
            for length in 1..20 {
                for at in 0..length {
                    let mut text = vec![b' '; length];
                    text[at] = byte;
                    assert_eq!(super::is_plain(&text), expected, "{text:?}");
                }
            }
        }
    }
}
