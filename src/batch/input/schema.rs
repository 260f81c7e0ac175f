//! What an input's first lines say about the rest: its format, and where its boards are.

use std::ops::Range;

use crate::{
    batch::request::{Request, field_to_group_by},
    escape::quote,
    notation::framing::text::{Text, count_lines},
    session::fields::Field,
};

/// The first lines must settle the schema within this many bytes.
pub(in crate::batch) const LONGEST_OPENING: usize = 8 << 20;

/// The most columns in an input, which is as many as a spreadsheet has.
pub(in crate::batch) const MOST_COLUMNS: usize = 16_384;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::batch) struct Schema {
    pub dialect: Dialect,
    pub columns: Columns,
    /// If the lines are spelt from a table, the number of its columns.
    pub typed_width: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(in crate::batch) enum Dialect {
    /// Boards on lines, or in grids.
    Text,
    /// Lines of plain text whose words are the columns.
    Words,
    /// CSV or TSV.
    Sheet {
        separator: u8,
        /// The header as written, without its line end. `None` if there is no header.
        header: Option<Vec<u8>>,
        has_crlf: bool,
    },
    Json,
}

/// Columns or JSON keys, by their places in `names`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::batch) struct Columns {
    /// The names of the input's own columns, and then a name for each path.
    pub names: Vec<String>,
    pub paths: Vec<Path>,
    /// The board's column, or a column for each of its cells. It is empty for text, and for JSON lines that are bare
    /// boards.
    pub board: Vec<usize>,
    pub goal: Vec<usize>,
    pub answers: Option<usize>,
    pub keep: Vec<usize>,
    /// What a summary is grouped by. The groupings that are no fields are the columns to keep, in order.
    pub by: Vec<Grouping>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::batch) struct Grouping {
    /// The name as the user wrote it.
    pub name: String,
    /// The field to group by, or `None` for a column.
    pub field: Option<Field>,
}

impl Grouping {
    /// The groupings for an input that shows no names, so that any name of a field means the field.
    pub fn all_by_name(request: &Request) -> Vec<Grouping> {
        request.by_names().map(|name| Grouping { name: name.into(), field: field_to_group_by(name) }).collect()
    }
}

/// A dotted path into the JSON that one of the input's own columns holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::batch) struct Path {
    pub column: usize,
    /// What follows that column's name.
    pub keys: String,
}

impl Columns {
    /// The number of the input's own columns.
    pub fn width(&self) -> usize {
        self.names.len() - self.paths.len()
    }

    #[inline]
    pub fn path(&self, column: usize) -> Option<&Path> {
        self.paths.get(column.checked_sub(self.width())?)
    }
}

/// A schema, and what was passed over or assumed to find it.
#[derive(Debug)]
pub(in crate::batch) struct Sniffed {
    pub schema: Schema,
    /// Where the records start.
    pub start: usize,
    pub titles: Vec<Range<usize>>,
    pub notes: Vec<String>,
    /// If the schema is only for the first line, where that ends. The rest is to be sniffed afresh.
    pub holds_until: Option<usize>,
}

impl Sniffed {
    /// A schema whose records start after the titles.
    pub fn new(dialect: Dialect, columns: Columns, titles: Vec<Range<usize>>) -> Sniffed {
        let start = titles.last().map_or(0, |title| title.end);
        Sniffed {
            schema: Schema { dialect, columns, typed_width: None },
            start,
            titles,
            notes: Vec::new(),
            holds_until: None,
        }
    }
}

/// A note for each title in the text of the input called `name`.
pub(in crate::batch) fn title_notes(name: &str, text: Text, titles: &[Range<usize>]) -> Vec<String> {
    let note = |title: &Range<usize>| {
        let line = 1 + count_lines(&text.bytes[..title.start]);
        format!("{name}:{line}: skipped {} as a title or a count", quote(text.bytes[title.clone()].trim_ascii()))
    };
    titles.iter().map(note).collect()
}

pub(in crate::batch) fn is_named(name: &str, wanted: &str) -> bool {
    name.trim().eq_ignore_ascii_case(wanted.trim())
}

/// Adds to a board that has a column for each cell. An empty cell is the blank.
pub(in crate::batch) fn append_cell(request: &Request, cell: &[u8], joined: &mut Vec<u8>) {
    let blank = request.syntax.blank.as_deref().unwrap_or("_").as_bytes();
    joined.extend_from_slice(Some(cell.trim_ascii()).filter(|cell| !cell.is_empty()).unwrap_or(blank));
    joined.push(b' ');
}
