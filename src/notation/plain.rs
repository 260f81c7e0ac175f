//! Undoes what editors, terminals and encoders do to plain text.

/// Copies `text`, with what editors and terminals put in place of ASCII turned back into it. In a string or a
/// list, as JSON and Python write them, escapes are decoded first.
pub(crate) fn plain_copy(text: &[u8], plain: &mut Vec<u8>) {
    plain.clear();
    if matches!(text.trim_ascii_start(), [b'"' | b'\'' | b'[' | b'(' | b'{', ..]) && text.contains(&b'\\') {
        return append_plain(&unescape(text), plain);
    }
    append_plain(text, plain);
}

fn append_plain(text: &[u8], plain: &mut Vec<u8>) {
    if text.is_ascii() {
        return plain.extend_from_slice(text);
    }
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            plain.push(match c {
                '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => continue,
                '\u{2028}' | '\u{2029}' => b'\n',
                _ if c.is_whitespace() && !c.is_ascii() => b' ',
                '‘' | '’' | '′' => b'\'',
                '“' | '”' => b'"',
                '−' | '–' | '—' => b'-',
                '×' => b'x',
                '·' | '•' => b'.',
                '│' | '┃' | '║' => b'|',
                '\u{2500}'..='\u{257f}' => b'-',
                '\u{ff01}'..='\u{ff5e}' => (c as u32 - 0xfee0) as u8,
                _ => {
                    plain.extend_from_slice(plain_arrow(c).encode_utf8(&mut [0; 4]).as_bytes());
                    continue;
                }
            });
        }
        plain.extend_from_slice(chunk.invalid());
    }
}

/// Half-width arrows and emoji become the usual ones.
fn plain_arrow(character: char) -> char {
    match character {
        '￪' | '⬆' => '↑',
        '￬' | '⬇' => '↓',
        '￩' | '⬅' => '←',
        '￫' | '➡' | '⮕' => '→',
        other => other,
    }
}

/// A backslash that starts no escape stays as it is.
#[cold]
pub(super) fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(text.len());
    while let Some(&byte) = text.first() {
        let length = match leading_escape(text) {
            Some((character, length)) => {
                decoded.extend(character.encode_utf8(&mut [0; 4]).bytes());
                length
            }
            None => {
                decoded.push(byte);
                1
            }
        };
        text = &text[length..];
    }
    decoded
}

/// The character that the text starts with, and its length there, if that is an escape.
fn leading_escape(text: &[u8]) -> Option<(char, usize)> {
    let code_unit = |at: usize| {
        let digits =
            text.get(at..at + 6)?.strip_prefix(b"\\u").filter(|digits| digits.iter().all(u8::is_ascii_hexdigit))?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    match *text.strip_prefix(b"\\")?.first()? {
        b'n' => Some(('\n', 2)),
        b'r' => Some(('\r', 2)),
        b't' => Some(('\t', 2)),
        same @ (b'/' | b'\\' | b'"' | b'\'') => Some((same.into(), 2)),
        _ => {
            let character =
                char::decode_utf16([Some(code_unit(0)?), code_unit(6)].into_iter().flatten()).next()?.ok()?;
            Some((character, 6 * character.len_utf16()))
        }
    }
}

/// The number of bytes at the start of the text that `belongs` accepts.
pub(crate) fn leading(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}
