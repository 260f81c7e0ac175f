//! Reads lines of plain text whose words are the columns.

use super::split::words_of;
use crate::{
    batch::{
        input::{
            flaw::RecordFlaw,
            record::{ColumnReader, InputRecord, appended, next_line},
            undecoded::is_undecoded,
        },
        output::layout::Layout,
        request::Request,
    },
    notation::{flaw::TextFlaw, framing::text::Text, words::LONGEST_RECORD},
};

pub(in crate::batch) struct WordsReader<'a> {
    columns: ColumnReader<'a>,
    words: Vec<&'a [u8]>,
}

impl<'a> WordsReader<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout) -> WordsReader<'a> {
        WordsReader { columns: ColumnReader::new(request, layout), words: Vec::new() }
    }

    pub fn next(&mut self, text: Text<'a>, at: usize, end: usize, scratch: &mut Vec<u8>) -> Option<InputRecord> {
        let (line, span) = next_line(text, at, end, |line| self.columns.is_record(line))?;
        self.words.clear();
        self.words.extend(words_of(line).take(self.columns.layout.schema.columns.width()));
        let layout = self.columns.layout;
        let words = &self.words;
        let columns = &layout.schema.columns;
        let needed = columns.board.iter().chain(&columns.goal).max().map_or(0, |last| last + 1);
        let question = if line.len() > LONGEST_RECORD {
            Err(TextFlaw::TooLong.into())
        } else if words.len() < needed {
            Err(RecordFlaw::FewWords { found: words.len(), expected: needed }.into())
        } else {
            self.columns.question(|column| words.get(column))
        };
        let word = |column: usize| words.get(column).copied().unwrap_or_default();
        let mut record = InputRecord::new(span, question);
        record.needs_encoding = layout.text_columns().map(word).any(is_undecoded);
        record.reply = columns.answers.map(|column| appended(scratch, |out| out.extend_from_slice(word(column))));
        record.before =
            self.columns.keep(scratch, |column, out| layout.writer.encoding.write_text(out, word(column), true));
        Some(record)
    }
}
