//! A record as any reader gives it, and the part of reading that is the same for every format with columns.

use std::ops::Range;

use super::{flaw::RecordFlaw, schema::append_cell};
use crate::{
    batch::{output::layout::Layout, request::Request},
    escape::quote,
    notation::{
        framing::text::Text,
        parse::read_goal,
        reader::{line::is_silent, scan::BoardReader},
        syntax::ParsedBoard,
    },
    puzzle::{goal::Goal, invalid::InvalidBoard},
};

/// One record that has been read. Its ranges are in the scratch buffer that the record was read with.
pub(in crate::batch) struct InputRecord {
    pub start: usize,
    pub end: usize,
    pub board: Result<ParsedBoard, InvalidBoard>,
    pub goal: Option<Goal>,
    /// The record's answer to be checked, if it has one.
    pub reply: Option<Range<usize>>,
    /// The user's own cells, to write before and after the fields.
    pub before: Range<usize>,
    pub after: Range<usize>,
    /// The fields' names, if this record takes some that the first did not.
    pub names: Option<Vec<String>>,
    /// Whether the record has bytes that are not UTF-8 where text is needed.
    pub needs_encoding: bool,
}

/// A board, and its goal if it has one of its own.
pub(in crate::batch) type Question = Result<(ParsedBoard, Option<Goal>), InvalidBoard>;

impl InputRecord {
    #[inline]
    pub fn new(span: Range<usize>, question: Question) -> InputRecord {
        let (board, goal) = match question {
            Ok((board, goal)) => (Ok(board), goal),
            Err(error) => (Err(error), None),
        };
        InputRecord {
            start: span.start,
            end: span.end,
            board,
            goal,
            reply: None,
            before: 0..0,
            after: 0..0,
            names: None,
            needs_encoding: false,
        }
    }
}

/// Appends with `write`, and says where that went.
#[inline]
pub(in crate::batch) fn appended(scratch: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) -> Range<usize> {
    let start = scratch.len();
    write(scratch);
    start..scratch.len()
}

/// Takes boards and goals from columns.
pub(in crate::batch) struct ColumnReader<'a> {
    pub request: &'a Request,
    pub layout: &'a Layout,
    pub boards: BoardReader<'a>,
    joined: Vec<u8>,
}

impl<'a> ColumnReader<'a> {
    pub fn new(request: &'a Request, layout: &'a Layout) -> ColumnReader<'a> {
        ColumnReader { request, layout, boards: BoardReader::new(&request.syntax), joined: Vec::new() }
    }

    #[inline]
    pub fn is_record(&self, line: &[u8]) -> bool {
        self.request.strict || !is_silent(line, &self.request.syntax)
    }

    /// A record's board and goal. `cell` gives the text in a column.
    #[inline]
    pub fn question<T: AsRef<[u8]>>(&mut self, cell: impl Fn(usize) -> Option<T>) -> Question {
        let columns = &self.layout.schema.columns;
        if columns.goal.is_empty() {
            self.join(&columns.board, &cell)?;
            return Ok((self.boards.read(&self.joined)?, None));
        }
        // The goal says how to read the board, but what is wrong with the board is told first.
        let goal = self
            .join(&columns.goal, &cell)
            .map_err(Into::into)
            .and_then(|()| read_goal(&self.joined, &mut self.boards));
        self.join(&columns.board, &cell)?;
        let board = match &goal {
            Ok(goal) => self.boards.for_goal(Some(goal), |boards| boards.read(&self.joined))?,
            Err(_) => self.boards.read_with_any_blanks(&self.joined)?,
        };
        Ok((board, Some(goal?)))
    }

    /// Gathers the text of one board, which may have a column for each cell.
    fn join<T: AsRef<[u8]>>(&mut self, wanted: &[usize], cell: impl Fn(usize) -> Option<T>) -> Result<(), RecordFlaw> {
        let name = |column: usize| quote(&self.layout.schema.columns.names[column]);
        self.joined.clear();
        for &column in wanted {
            let text = cell(column);
            let text = text.as_ref().map_or(&[][..], T::as_ref);
            if wanted.len() == 1 && text.trim_ascii().is_empty() {
                return Err(RecordFlaw::Missing { column: name(column) });
            } else if wanted.len() == 1 {
                self.joined.extend_from_slice(text);
            } else if text.contains(&b'#') && !self.request.syntax.has_hash_cells() {
                // It must not pass for a comment, which would hide the cells after it.
                return Err(RecordFlaw::NoTile { cell: quote(text), column: name(column) });
            } else {
                append_cell(self.request, text, &mut self.joined);
            }
        }
        Ok(())
    }

    /// Writes the columns to keep, each followed by a separator.
    pub fn keep(&self, scratch: &mut Vec<u8>, write_value: impl Fn(usize, &mut Vec<u8>)) -> Range<usize> {
        appended(scratch, |scratch| {
            for &column in &self.layout.schema.columns.keep {
                self.layout.write_kept(scratch, column, |out| write_value(column, out));
            }
        })
    }
}

/// In a format with a record on each line, the first record at or after `at` that starts before `end`, and where it is.
#[inline]
pub(in crate::batch) fn next_line<'a>(
    text: Text<'a>,
    mut at: usize,
    end: usize,
    is_record: impl Fn(&[u8]) -> bool,
) -> Option<(&'a [u8], Range<usize>)> {
    while at < end {
        let (line, next) = text.line(at)?;
        if is_record(line) {
            return Some((line, at..next));
        }
        at = next;
    }
    None
}
