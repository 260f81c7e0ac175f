//! Reads the records of JSON Lines.

use std::{borrow::Cow, ops::Range};

use super::split::{Members, contents, follow, into_contents, is_bare, read_object, value_of};
use crate::{
    batch::{
        input::{
            flaw::RecordFlaw,
            record::{ColumnReader, InputRecord, appended, next_line},
            schema::Path,
            undecoded::is_undecoded,
        },
        output::{layout::Layout, writer::Encoding},
        request::Request,
    },
    escape::quote,
    notation::framing::text::Text,
};

pub(in crate::batch) struct JsonReader<'a> {
    columns: ColumnReader<'a>,
    members: Members<'a>,
    is_list: bool,
}

impl<'a> JsonReader<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout, is_list: bool) -> JsonReader<'a> {
        JsonReader { columns: ColumnReader::new(request, layout), members: Vec::new(), is_list }
    }

    #[inline]
    pub fn next(&mut self, text: Text<'a>, at: usize, end: usize, scratch: &mut Vec<u8>) -> Option<InputRecord> {
        let (line, span) =
            next_line(
                text,
                at,
                end,
                |line| if self.is_list { !line.is_empty() } else { self.columns.is_record(line) },
            )?;
        Some(self.record(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii(), span, scratch))
    }

    fn record(&mut self, line: &'a [u8], span: Range<usize>, scratch: &mut Vec<u8>) -> InputRecord {
        let layout = self.columns.layout;
        let object = read_object(line, &mut self.members);
        let needs_encoding = object.is_err() && is_undecoded_object(line);
        let columns = &layout.schema.columns;
        let members = &self.members;
        let value = |column: usize| match columns.path(column) {
            None => value_of(members, &columns.names[column]).map(Cow::from),
            Some(Path { column, keys }) => follow(&contents(value_of(members, &columns.names[*column])?), keys)
                .filter(|value| value != "null")
                .map(Cow::from),
        };
        let question = match object {
            Err(_) if columns.board.is_empty() && is_bare(line) => match columns.goal[..] {
                [] => self.columns.boards.read(line).map(|board| (board, None)),
                [goal, ..] => Err(RecordFlaw::Missing { column: quote(&columns.names[goal]) }.into()),
            },
            Err(error) => Err(error),
            Ok(()) if columns.board.is_empty() => Err(RecordFlaw::NoKey.into()),
            Ok(()) => self.columns.question(|column| value(column).map(into_contents)),
        };
        let mut record = InputRecord::new(span, question);
        record.needs_encoding = needs_encoding;
        if let Some(reply) = columns.answers.and_then(value) {
            record.reply = Some(appended(scratch, |out| out.extend_from_slice(&into_contents(reply))));
        }
        if !layout.echoes {
            record.before = self.columns.keep(scratch, |column, out| match (value(column), layout.writer.encoding) {
                (value, Encoding::Json) => out.extend_from_slice(value.as_deref().unwrap_or("null").as_bytes()),
                (Some(value), encoding) => encoding.write_text(out, &contents(&value), value.starts_with('"')),
                (None, _) => {}
            });
        } else if !members.is_empty() {
            record.before = appended(scratch, |out| {
                out.extend_from_slice(line[1..line.len() - 1].trim_ascii_end());
                out.push(b',');
            });
            let is_taken = |name: &str| members.iter().any(|(key, _)| key == name);
            if layout.names.iter().any(|name| is_taken(name)) {
                record.names =
                    Some(layout.writer.names(|name| is_taken(name) || columns.names.iter().any(|first| first == name)));
            }
        }
        record
    }
}

/// Whether a line is a sound object but for its encoding. Any other line that is not UTF-8 is one damaged record.
#[cold]
fn is_undecoded_object(line: &[u8]) -> bool {
    is_undecoded(line) && read_object(String::from_utf8_lossy(line).as_bytes(), &mut Vec::new()).is_ok()
}
