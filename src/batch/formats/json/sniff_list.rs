//! Whether an input is one JSON list. It may be one endless line, so this goes by bytes, before anything waits for
//! lines.

use memchr::memchr;

use super::list::Unfolder;
use crate::{
    batch::request::{Format, Request},
    notation::{
        framing::text::Text,
        reader::{classify::TextKind, scan::BoardReader},
    },
};

const BYTES_SEARCHED: usize = 16 << 10;

/// Whether the input is one JSON list. `None` until enough of it is here.
pub(in crate::batch) fn is_json_list(request: &Request, suggested: Option<Format>, text: Text) -> Option<bool> {
    let start = &text.bytes[..text.bytes.len().min(BYTES_SEARCHED)];
    let unless_more = (text.is_complete || start.len() == BYTES_SEARCHED).then_some(false);
    let told = request.from.or(suggested);
    if request.from == Some(Format::Json) {
        return if start.trim_ascii().is_empty() { unless_more } else { Some(true) };
    }
    if told.is_some_and(|told| told != Format::Json) {
        return Some(false);
    }
    // Where every line is a record, the first must not wait for the second.
    let (start, unless_more) = match memchr(b'\n', start).filter(|_| request.strict && told.is_none()) {
        Some(end) => (&start[..end], Some(false)),
        None => (start, unless_more),
    };
    let marks: Vec<_> = start.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3).collect();
    match marks[..] {
        [] | [b'['] | [b'[', b'{'] => unless_more,
        [b'[', b'{', b'"'] => Some(true),
        [b'[', b']', ..] => Some(told.is_some()),
        // One board may be a list of rows, so it takes the file's name and two whole boards.
        [b'[', ..] if told.is_some() => {
            let mut unfolder = Unfolder::default();
            let mut reader = BoardReader::new(&request.syntax);
            let _ = unfolder.take(start);
            let elements = unfolder
                .lines
                .split_inclusive(|&byte| byte == b'\n')
                .filter(|line| line.len() > 1 && line.ends_with(b"\n"));
            match elements.take(2).collect::<Vec<_>>()[..] {
                [first, second] => {
                    Some([first, second].iter().all(|element| reader.classify(element) == TextKind::Board))
                }
                _ => unless_more,
            }
        }
        _ => Some(false),
    }
}
