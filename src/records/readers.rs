//! Takes the next record from a block in any format: its board, goal and answer, and the text around its fields.

use std::ops::Range;

use super::{
    Request, columns,
    delimited::{CsvCell, CsvRow},
    flaw::RecordFlaw,
    framing::{Framer, Text},
    jsonl,
    jsonl::Members,
    layout,
    layout::{Dialect, Layout},
    writer::Encoding,
};
use crate::{
    error::Result,
    escape::quote,
    notation::{flaw::TextFlaw, parse::read_goal, syntax::ParsedBoard, words::LONGEST_RECORD},
    puzzle::{goal::Goal, invalid::InvalidBoard},
};

/// Ranges are in the scratch buffer that the record was read with.
pub(super) struct InputRecord {
    pub start: usize,
    pub end: usize,
    pub board: Result<ParsedBoard, InvalidBoard>,
    pub goal: Option<Goal>,
    /// `None` if the record has none.
    pub answer: Option<Range<usize>>,
    pub before: Range<usize>,
    pub after: Range<usize>,
    /// The fields' names, if this record takes some that the first did not.
    pub names: Option<Vec<String>>,
}

impl InputRecord {
    fn new(start: usize, end: usize, board: Result<ParsedBoard, InvalidBoard>) -> InputRecord {
        InputRecord { start, end, board, goal: None, answer: None, before: 0..0, after: 0..0, names: None }
    }
}

pub(super) struct Records<'a> {
    request: &'a Request,
    layout: &'a Layout,
    text: Text<'a>,
    framer: Framer<'a>,
    row: CsvRow,
    members: Members<'a>,
    cell: Vec<u8>,
}

/// Appends with `write`, and says where that went.
fn appended(scratch: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) -> Range<usize> {
    let start = scratch.len();
    write(scratch);
    start..scratch.len()
}

impl<'a> Records<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout, text: Text<'a>) -> Records<'a> {
        Records {
            request,
            layout,
            text,
            framer: layout::framer(request),
            row: CsvRow::default(),
            members: Vec::new(),
            cell: Vec::new(),
        }
    }

    /// The first record at or after `at`, if it starts before `end`.
    #[inline]
    pub fn next(&mut self, mut at: usize, end: usize, scratch: &mut Vec<u8>) -> Option<InputRecord> {
        while at < end {
            match self.layout.shape {
                Dialect::Text => {
                    let framed = self.framer.next(self.text, at).ok().filter(|framed| framed.start < end)?;
                    return Some(InputRecord::new(framed.start, framed.end, framed.board));
                }
                Dialect::Delimited { separator, .. } => {
                    self.row.read(self.text, at, separator)?;
                    if self.request.strict || !self.row.is_empty(self.text.bytes) {
                        return Some(self.delimited(at, separator, scratch));
                    }
                    at = self.row.end;
                }
                Dialect::Json => {
                    let (line, next) = self.text.line(at)?;
                    if self.request.strict || !layout::is_silent(line) {
                        return Some(self.json(
                            at,
                            next,
                            line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii(),
                            scratch,
                        ));
                    }
                    at = next;
                }
            }
        }
        None
    }

    /// Reads the board and the goal from the columns whose text `cell` gives.
    fn read<T: AsRef<[u8]>>(
        framer: &mut Framer,
        joined: &mut Vec<u8>,
        (request, layout): (&Request, &Layout),
        parsed: &mut InputRecord,
        cell: impl Fn(usize) -> Option<T>,
    ) {
        let columns = &layout.columns;
        let gather = |wanted: &[usize], joined: &mut Vec<u8>| match *wanted {
            [] => Err(InvalidBoard::from(RecordFlaw::NotBare)),
            [column] => {
                let text = cell(column).filter(|text| !text.as_ref().trim_ascii().is_empty());
                joined.clear();
                joined.extend_from_slice(
                    text.ok_or_else(|| RecordFlaw::Missing { column: quote(&columns.names[column]) })?.as_ref(),
                );
                Ok(())
            }
            _ => {
                joined.clear();
                for &column in wanted {
                    let text = cell(column);
                    let text = text.as_ref().map_or(&[][..], T::as_ref);
                    // A spreadsheet's #N/A must not pass for a comment, which would hide the cells after it.
                    if text.contains(&b'#') && request.syntax.blank.as_deref() != Some("#") {
                        return Err(
                            RecordFlaw::NoTile { cell: quote(text), column: quote(&columns.names[column]) }.into()
                        );
                    }
                    columns::append_cell(request, text, joined);
                }
                Ok(())
            }
        };
        parsed.board = gather(&columns.board, joined).and_then(|()| framer.reader.read(joined));
        if parsed.board.is_ok() && !columns.goal.is_empty() {
            match gather(&columns.goal, joined).and_then(|()| read_goal(joined, &mut framer.reader)) {
                Ok(goal) => parsed.goal = Some(goal),
                Err(error) => parsed.board = Err(error),
            }
        }
    }

    fn delimited(&mut self, start: usize, separator: u8, scratch: &mut Vec<u8>) -> InputRecord {
        let (layout, bytes, row) = (self.layout, self.text.bytes, &self.row);
        let width = layout.columns.names.len();
        let is_too_long = row.raw().len() > LONGEST_RECORD;
        let cells = if is_too_long { &[] } else { &row.cells[..] };
        let (cells, extra) = cells.split_at(width.min(cells.len()));
        let extra = &extra
            [..extra.iter().rposition(|cell| !cell.inside(bytes).trim_ascii().is_empty()).map_or(0, |last| last + 1)];

        let fault = match () {
            () if is_too_long => Some(TextFlaw::TooLong.into()),
            () if row.is_unclosed => Some(RecordFlaw::UnclosedQuote.into()),
            () if !extra.is_empty() => Some(
                RecordFlaw::LongRow { found: width + extra.len(), expected: width, separator: quote([separator]) }
                    .into(),
            ),
            () if cells.len() < width
                && layout.columns.board.len() > 1
                && layout.columns.board.iter().any(|&column| column >= cells.len()) =>
            {
                Some(RecordFlaw::ShortRow { found: cells.len(), expected: width }.into())
            }
            () => None,
        };
        let mut parsed = InputRecord::new(start, row.end, Err(TextFlaw::Nothing.into()));
        match fault {
            Some(fault) => parsed.board = Err(fault),
            None => Self::read(&mut self.framer, &mut self.cell, (self.request, layout), &mut parsed, |column| {
                Some(cells.get(column)?.inside(bytes))
            }),
        }
        parsed.answer = layout.columns.answers.map(|column| {
            appended(scratch, |scratch| cells.get(column).into_iter().for_each(|cell| cell.copy(bytes, scratch)))
        });

        if layout.echoes {
            let echo = |cell: &CsvCell, scratch: &mut Vec<u8>| match &bytes[cell.raw.clone()] {
                raw if separator != b'\t' && cell.has_stray_quote(bytes) => {
                    layout.writer.encoding.write_text(scratch, raw, false)
                }
                raw => scratch.extend_from_slice(raw),
            };
            // The fields stay under their names: a short row is padded, and a long row's extra cells come after.
            parsed.before = appended(scratch, |scratch| {
                for column in 0..width {
                    cells.get(column).inspect(|cell| echo(cell, scratch));
                    scratch.push(separator);
                }
            });
            parsed.after = appended(scratch, |scratch| {
                for cell in extra {
                    scratch.push(separator);
                    echo(cell, scratch);
                }
            });
        } else {
            parsed.before = keep(layout, scratch, |column, scratch| {
                let value = cells.get(column).map_or(Vec::new(), |cell| cell.value(bytes));
                layout.writer.encoding.write_text(scratch, &value, layout.converts());
            });
        }
        parsed
    }

    fn json(&mut self, start: usize, end: usize, line: &'a [u8], scratch: &mut Vec<u8>) -> InputRecord {
        let (layout, names) = (self.layout, &self.layout.columns.names);
        let mut parsed = InputRecord::new(start, end, Err(TextFlaw::Nothing.into()));
        let object = jsonl::read_object(line, &mut self.members);
        let members = &self.members;
        let value = |column: usize| jsonl::get(members, &names[column]);
        match object {
            Err(_) if jsonl::is_bare(line) && names.is_empty() => parsed.board = self.framer.reader.read(line),
            Err(error) => parsed.board = Err(error),
            Ok(()) => Self::read(&mut self.framer, &mut self.cell, (self.request, layout), &mut parsed, |column| {
                value(column).map(jsonl::bytes)
            }),
        }
        parsed.answer = layout
            .columns
            .answers
            .and_then(value)
            .map(|answer| appended(scratch, |scratch| scratch.extend_from_slice(&jsonl::bytes(answer))));

        if !layout.echoes {
            parsed.before = keep(layout, scratch, |column, scratch| match (value(column), layout.writer.encoding) {
                (value, Encoding::Json) => scratch.extend_from_slice(value.unwrap_or("null").as_bytes()),
                (Some(value), encoding) => encoding.write_text(scratch, &jsonl::bytes(value), value.starts_with('"')),
                (None, _) => {}
            });
        } else if !members.is_empty() {
            parsed.before = appended(scratch, |scratch| {
                scratch.extend(line[1..line.len() - 1].trim_ascii_end().iter().chain(b","))
            });
            let is_taken = |name: &str| members.iter().any(|(key, _)| key == name);
            if layout.names.iter().any(|name| is_taken(name)) {
                parsed.names =
                    Some(layout.writer.names(|name| is_taken(name) || names.iter().any(|first| first == name)));
            }
        }
        parsed
    }
}

/// Writes the columns to keep, each followed by a separator.
fn keep(layout: &Layout, scratch: &mut Vec<u8>, write_value: impl Fn(usize, &mut Vec<u8>)) -> Range<usize> {
    let encoding = layout.writer.encoding;
    appended(scratch, |scratch| {
        for &column in &layout.columns.keep {
            if encoding == Encoding::Json {
                encoding.write_text(scratch, layout.columns.names[column].as_bytes(), false);
                scratch.push(b':');
            }
            write_value(column, scratch);
            scratch.push(encoding.separator());
        }
    })
}
