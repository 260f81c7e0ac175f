//! One reader for each format. Each follows a schema, and guesses nothing about the file.

use super::record::InputRecord;
use crate::batch::formats::{
    csv::read::SheetReader, json::read::JsonReader, text::read::TextReader, words::read::WordsReader,
};

use super::schema::Dialect;
use crate::{
    batch::{output::layout::Layout, request::Request},
    notation::framing::{framer::Framer, precedent::Precedent, text::Text},
};

pub(in crate::batch) enum RecordReader<'a> {
    Text(TextReader<'a>),
    Words(WordsReader<'a>),
    Sheet(SheetReader<'a>),
    Json(JsonReader<'a>),
}

impl<'a> RecordReader<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout, is_list: bool) -> RecordReader<'a> {
        match layout.schema.dialect {
            Dialect::Text => RecordReader::Text(TextReader { framer: Framer::new(&request.syntax, request.strict) }),
            Dialect::Words => RecordReader::Words(WordsReader::new(request, layout)),
            Dialect::Sheet { separator, .. } => RecordReader::Sheet(SheetReader::new(request, layout, separator)),
            Dialect::Json => RecordReader::Json(JsonReader::new(request, layout, is_list)),
        }
    }

    /// What reading on depends on, beside the place. Only plain text has any.
    pub fn precedent(&self) -> Precedent {
        if let RecordReader::Text(reader) = self { reader.framer.precedent } else { Precedent::default() }
    }

    pub fn set_precedent(&mut self, precedent: Precedent) {
        if let RecordReader::Text(reader) = self {
            reader.framer.precedent = precedent;
        }
    }

    /// The first record at or after `at`, if it starts before `end`.
    #[inline]
    pub fn next(&mut self, text: Text<'a>, at: usize, end: usize, scratch: &mut Vec<u8>) -> Option<InputRecord> {
        match self {
            _ if at >= end => None,
            RecordReader::Text(reader) => reader.next(text, at, end),
            RecordReader::Words(reader) => reader.next(text, at, end, scratch),
            RecordReader::Sheet(reader) => reader.next(text, at, end, scratch),
            RecordReader::Json(reader) => reader.next(text, at, end, scratch),
        }
    }
}
