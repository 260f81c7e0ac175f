//! Reads the records of CSV and TSV.

use std::borrow::Cow;

use super::split::{CsvCell, CsvRow};
use crate::{
    batch::{
        formats::json::split::{contents, follow},
        input::{
            flaw::RecordFlaw,
            record::{ColumnReader, InputRecord, appended},
            schema::Path,
            undecoded::is_undecoded,
        },
        output::layout::Layout,
        request::Request,
    },
    escape::quote,
    notation::{flaw::TextFlaw, framing::text::Text, words::LONGEST_RECORD},
};

pub(in crate::batch) struct SheetReader<'a> {
    columns: ColumnReader<'a>,
    separator: u8,
    row: CsvRow,
}

impl<'a> SheetReader<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout, separator: u8) -> SheetReader<'a> {
        SheetReader { columns: ColumnReader::new(request, layout), separator, row: CsvRow::default() }
    }

    #[inline]
    pub fn next(&mut self, text: Text, mut at: usize, end: usize, scratch: &mut Vec<u8>) -> Option<InputRecord> {
        while at < end {
            self.row.read(text, at, self.separator)?;
            if self.columns.request.strict || !self.row.is_empty(text.bytes) {
                return Some(self.record(text.bytes, at, scratch));
            }
            at = self.row.end;
        }
        None
    }

    fn record(&mut self, bytes: &[u8], start: usize, scratch: &mut Vec<u8>) -> InputRecord {
        let layout = self.columns.layout;
        let row = &self.row;
        let separator = self.separator;
        let columns = &layout.schema.columns;
        let width = columns.width();
        let is_too_long = row.raw().len() > LONGEST_RECORD;
        let cells = if is_too_long { &[] } else { &row.cells[..] };
        let (cells, extra) = cells.split_at(width.min(cells.len()));
        let last_filled = extra.iter().rposition(|cell| !cell.inside(bytes).trim_ascii().is_empty());
        let extra = &extra[..last_filled.map_or(0, |last| last + 1)];
        let nested = |Path { column, keys }: &Path| {
            let value = follow(&cells.get(*column)?.value(bytes), keys).filter(|value| value != "null")?;
            Some(contents(&value).into_owned())
        };

        let question = if is_too_long {
            Err(TextFlaw::TooLong.into())
        } else if row.is_unclosed {
            Err(RecordFlaw::UnclosedQuote.into())
        } else if !extra.is_empty() {
            Err(RecordFlaw::LongRow { found: width + extra.len(), expected: width, separator: quote([separator]) }
                .into())
        } else if columns.board.len() > 1 && columns.board.iter().any(|column| (cells.len()..width).contains(column)) {
            Err(RecordFlaw::ShortRow { found: cells.len(), expected: width }.into())
        } else {
            self.columns.question(|column| match columns.path(column) {
                None => Some(Cow::from(cells.get(column)?.inside(bytes))),
                Some(path) => nested(path).map(Cow::from),
            })
        };
        let mut record = InputRecord::new(start..row.end, question);
        record.needs_encoding =
            layout.text_columns().filter_map(|column| cells.get(column)).any(|cell| is_undecoded(cell.inside(bytes)));
        if let Some(column) = columns.answers {
            record.reply = match columns.path(column) {
                None => {
                    Some(appended(scratch, |out| cells.get(column).into_iter().for_each(|cell| cell.copy(bytes, out))))
                }
                Some(path) => nested(path).map(|reply| appended(scratch, |out| out.extend(reply))),
            };
        }
        if !layout.echoes {
            record.before = self.columns.keep(scratch, |column, out| {
                let path = columns.path(column);
                let value =
                    path.map_or_else(|| cells.get(column).map(|cell| cell.value(bytes)), nested).unwrap_or_default();
                // What comes out of JSON was not a cell before, so it is guarded like any other that is carried over.
                layout.writer.encoding.write_text(out, &value, layout.converts() || path.is_some());
            });
            return record;
        }

        let echo = |cell: &CsvCell, out: &mut Vec<u8>| match &bytes[cell.raw.clone()] {
            raw if separator != b'\t' && cell.has_stray_quote(bytes) => {
                layout.writer.encoding.write_text(out, raw, false)
            }
            raw => out.extend_from_slice(raw),
        };
        // The fields stay under their names: a short row is padded, and a long row's extra cells come after.
        record.before = appended(scratch, |out| {
            for cell in cells {
                echo(cell, out);
                out.push(separator);
            }
            out.resize(out.len() + width - cells.len(), separator);
        });
        record.after = appended(scratch, |out| {
            for cell in extra {
                out.push(separator);
                echo(cell, out);
            }
        });
        record
    }
}
