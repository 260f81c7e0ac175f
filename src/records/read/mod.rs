//! One reader for each format. Each follows a schema, and guesses nothing about the file.

pub(crate) mod json;
pub(crate) mod record;
pub(crate) mod sheet;
use json::JsonReader;
use record::InputRecord;
use sheet::SheetReader;

use super::{
    layout::Layout,
    request::Request,
    schema::Dialect,
    split::{framer::Framer, precedent::Precedent},
    text::Text,
};

pub(super) enum RecordReader<'a> {
    Text(Framer<'a>),
    Sheet(SheetReader<'a>),
    Json(JsonReader<'a>),
}

impl<'a> RecordReader<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout) -> RecordReader<'a> {
        match layout.schema.dialect {
            Dialect::Text => RecordReader::Text(Framer::new(&request.syntax, request.strict)),
            Dialect::Sheet { separator, .. } => RecordReader::Sheet(SheetReader::new(request, layout, separator)),
            Dialect::Json => RecordReader::Json(JsonReader::new(request, layout)),
        }
    }

    /// What reading on depends on, beside the place. Only plain text has any.
    pub fn precedent(&self) -> Precedent {
        if let RecordReader::Text(framer) = self { framer.precedent } else { Precedent::default() }
    }

    pub fn set_precedent(&mut self, precedent: Precedent) {
        if let RecordReader::Text(framer) = self {
            framer.precedent = precedent;
        }
    }

    /// The first record at or after `at`, if it starts before `end`.
    #[inline]
    pub fn next(&mut self, text: Text<'a>, at: usize, end: usize, scratch: &mut Vec<u8>) -> Option<InputRecord> {
        match self {
            _ if at >= end => None,
            RecordReader::Text(framer) => {
                let framed = framer.next_before(text, at, end)?;
                Some(InputRecord::new(framed.start..framed.end, framed.board.map(|board| (board, None))))
            }
            RecordReader::Sheet(reader) => reader.next(text, at, end, scratch),
            RecordReader::Json(reader) => reader.next(text, at, end, scratch),
        }
    }
}
