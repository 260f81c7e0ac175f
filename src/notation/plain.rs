//! Undoes what editors, terminals and encoders do to plain text.

/// Copies `text`, with what editors and terminals put in place of ASCII turned back into it.
pub(crate) fn plain_copy(text: &[u8], plain: &mut Vec<u8>) {
    plain.clear();
    if text.is_ascii() {
        return plain.extend_from_slice(text);
    }
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            plain.push(match c {
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => continue,
                '\u{2028}' | '\u{2029}' => b'\n',
                _ if c.is_whitespace() && !c.is_ascii() => b' ',
                '‘' | '’' => b'\'',
                '“' | '”' => b'"',
                '−' | '–' | '—' => b'-',
                '×' => b'x',
                '·' | '•' => b'.',
                '│' | '┃' | '║' => b'|',
                '\u{2500}'..='\u{257f}' => b'-',
                '\u{ff01}'..='\u{ff5e}' => (c as u32 - 0xfee0) as u8,
                _ => {
                    plain.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
                    continue;
                }
            });
        }
        // In Windows-1252, 0xa0 is a space that does not break.
        plain.extend(chunk.invalid().iter().map(|&byte| if byte == 0xa0 { b' ' } else { byte }));
    }
}
