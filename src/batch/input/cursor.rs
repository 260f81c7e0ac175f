//! A walk through a block.

use super::{
    feed::{Block, Position},
    read::RecordReader,
};
use crate::{batch::request::Request, notation::framing::text::count_lines};

/// A place in a block, with the reader of its records. It counts lines only as far as someone asks.
pub(in crate::batch) struct Cursor<'a> {
    pub block: &'a Block,
    pub reader: RecordReader<'a>,
    /// Where the next record is looked for.
    pub at: usize,
    counted: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(request: &'a Request, block: &'a Block, start: Position) -> Cursor<'a> {
        let mut reader = RecordReader::new(request, &block.input.layout, block.input.is_list);
        reader.set_precedent(start.precedent);
        Cursor { block, reader, at: start.at, counted: start }
    }

    pub fn line_at(&mut self, at: usize) -> u64 {
        self.counted = self.position_at(at);
        self.counted.line
    }

    pub fn position_at(&self, at: usize) -> Position {
        let line = self.counted.line + count_lines(&self.block.buffer.text().bytes[self.counted.at..at]);
        Position { at, line, precedent: self.reader.precedent() }
    }
}
