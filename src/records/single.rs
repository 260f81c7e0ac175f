//! Reads an input that should hold just one board.

use std::ops::Range;

use super::{
    flaw::RecordFlaw,
    schema::title_notes,
    sniff::text::find_titles,
    source::{Buffer, Source},
    split::framer::Framer,
    text::{Text, count_lines},
};
use crate::{
    error::Result,
    notation::{
        syntax::{ParsedBoard, Syntax},
        words::LONGEST_RECORD,
    },
    puzzle::invalid::InvalidBoard,
};

pub(crate) struct Single {
    pub board: Result<ParsedBoard, InvalidBoard>,
    /// Where its cells start.
    pub line: u64,
    /// On each line that was passed over.
    pub notes: Vec<String>,
}

/// Reads to the end, or if a person `is_typing` only to the end of the first record.
pub(crate) fn read_single(mut source: Source, syntax: &Syntax, is_typing: bool) -> Result<Single> {
    let mut buffer = Buffer::default();
    while !buffer.text().is_complete
        && buffer.text().bytes.len() <= LONGEST_RECORD
        && !(is_typing && Framer::new(syntax, false).next(buffer.text(), 0).is_ok())
    {
        source.read_unlimited(&mut buffer)?;
    }
    let (text, mut framer) = (Text { is_complete: true, ..buffer.text() }, Framer::new(syntax, false));
    let titles: Vec<Range<usize>> = find_titles(syntax, text).unwrap_or_default();
    let top = titles.last().map_or(0, |title| title.end);
    let first = framer.next(text, top).ok();
    let line = 1 + count_lines(&text.bytes[..first.as_ref().map_or(0, |first| first.start)]);

    let whole = framer.reader.read(text.bytes);
    let Some(first) = first.filter(|_| whole.is_err() && text.bytes.len() <= LONGEST_RECORD) else {
        return Ok(Single { board: whole, line, notes: Vec::new() });
    };
    let are_several = first.board.is_ok() && framer.next(text, first.end).is_ok_and(|second| second.board.is_ok());
    let board = if are_several { Err(RecordFlaw::Several.into()) } else { framer.reader.read(&text.bytes[top..]) };
    Ok(Single { board, line, notes: title_notes(&source.name, text, &titles) })
}
