//! Reads an input that should hold just one board.

use super::{
    schema::title_notes,
    source::{Buffer, Source},
};
use crate::{
    error::Result,
    notation::{
        framing::{framer::Framer, single::Single},
        syntax::Syntax,
        words::LONGEST_RECORD,
    },
};

/// Reads to the end, or if a person `is_typing` only to the end of the first record. There is a note on each title.
pub(crate) fn read_single(mut source: Source, syntax: &Syntax, is_typing: bool) -> Result<(Single, Vec<String>)> {
    let mut buffer = Buffer::default();
    let has_typed_a_record = |buffer: &Buffer| is_typing && Framer::new(syntax, false).next(buffer.text(), 0).is_ok();
    while may_read_more(&buffer) && !has_typed_a_record(&buffer) {
        source.read_unlimited(&mut buffer)?;
    }
    let single = Single::read(buffer.text().bytes, syntax);
    let notes = title_notes(&source.name, buffer.text(), &single.titles);
    Ok((single, notes))
}

/// The text of a file that holds a goal. Of one that is too long, there is enough to show that.
pub(crate) fn read_whole(mut source: Source) -> Result<String> {
    let mut buffer = Buffer::default();
    while may_read_more(&buffer) {
        source.read_unlimited(&mut buffer)?;
    }
    Ok(String::from_utf8_lossy(buffer.text().bytes).into())
}

fn may_read_more(buffer: &Buffer) -> bool {
    !buffer.text().is_complete && buffer.text().bytes.len() <= LONGEST_RECORD
}
