//! Which format an input is in: what the user says, else its extension, else what its first line plainly is.

use super::names;
use crate::{
    batch::request::{Format, Request},
    error::{Result, bad_request},
    notation::{
        framing::text::Text,
        reader::{classify::TextKind, line::is_silent, scan::BoardReader},
    },
};

/// How files that are not text start.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"\xfd7zXZ", "compressed with xz, not gzip or zstd"),
    (b"BZh91AY&SY", "compressed with bzip2, not gzip or zstd"),
    (b"\x04\x22\x4d\x18", "compressed with LZ4, not gzip or zstd"),
    (b"PK\x03\x04", "a zip archive or a workbook"),
    (b"\x1f\x8b\x08", "compressed twice"),
    (b"\x93NUMPY", "a NumPy array"),
];

impl Format {
    /// Finds an input's format. `None` until enough of the input is here.
    pub(in crate::batch) fn find(request: &Request, suggested: Option<Format>, text: Text) -> Result<Option<Format>> {
        let mut at = 0;
        let line = loop {
            match text.line(at) {
                Some((line, end)) if is_silent(line, &request.syntax) && !request.strict => at = end,
                Some((line, _)) => break line.trim_ascii(),
                None if text.is_complete => break b"",
                None => return Ok(None),
            }
        };
        if let Some((_, kind)) = NOT_TEXT.iter().find(|(start, _)| text.bytes.starts_with(start)) {
            return Err(bad_request!("this is {kind}; tilebase reads text, CSV, TSV, JSON and Parquet"));
        }
        // A lone bracket says nothing by itself, so then the lines below count too.
        let is_bracket = (line == b"[" || line == b"{") && !request.strict;
        let marks = if is_bracket { &text.bytes[at..] } else { line }.iter().filter(|byte| !byte.is_ascii_whitespace());
        let is_object = match marks.take(3).copied().collect::<Vec<_>>()[..] {
            [_] | [_, _] if is_bracket && !text.is_complete => return Ok(None),
            [b'{', b'"', _] if !is_bracket => line.contains(&b':'),
            [b'[', b'{', b'"'] | [b'{', b'"', _] if !(request.strict && suggested.is_some()) => {
                let advice = if request.from == Some(Format::Json) { "" } else { "give --from json for a list, or " };
                return Err(bad_request!(
                    "this is one JSON document, not JSON Lines; {advice}take the list out with `jq`"
                ));
            }
            _ => false,
        };
        let is_header = |separator: &u8| is_header(request, line, *separator);
        Ok(Some(request.from.or(suggested).unwrap_or_else(|| match () {
            _ if is_object => Format::Jsonl,
            _ if is_header(&b'\t') => Format::Tsv,
            _ if request.names_columns() || line.starts_with(b"sep=") || b",;|".iter().any(is_header) => Format::Csv,
            _ => Format::Text,
        })))
    }
}

/// Whether a line is a header: several names that look like identifiers, or a usual name for a board in what does not
/// read as a sentence.
fn is_header(request: &Request, line: &[u8], separator: u8) -> bool {
    let line = String::from_utf8_lossy(line);
    let cells: Vec<_> = line.split(char::from(separator)).map(|cell| cell.trim_matches('"')).collect();
    // Bytes that are not UTF-8 are most likely the letters of another encoding.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    let is_identifier = |cell: &&str| {
        cell.starts_with(is_letter) && cell.chars().all(|c| is_letter(c) || c.is_numeric() || "_-.".contains(c))
    };
    let are_identifiers = cells.iter().skip(1).all(is_identifier)
        && cells.iter().any(|cell| cell.len() > 1)
        && BoardReader::new(&request.syntax).classify(line.as_bytes()) == TextKind::None;
    let names_board = cells.iter().any(|cell| names::is_usual_name(cell)) && !line.contains(", ");
    cells.len() > 1 && (are_identifiers || names_board)
}
