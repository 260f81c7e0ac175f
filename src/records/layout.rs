//! What an input's first lines say about the rest: its format, where its boards are, and what to write for it.

use std::ops::Range;

use super::{
    Request, columns,
    columns::Columns,
    delimited,
    feed::count_lines,
    format::Format,
    framing::{Framer, Text},
    header, jsonl,
    source::Source,
    writer::{Encoding, RecordWriter},
};
use crate::{
    error::{Result, bad_request},
    escape::quote,
    notation::reader::BoardReader,
};

/// The part of a layout that the input alone decides.
#[derive(Debug)]
pub(super) enum Dialect {
    Text,
    Delimited {
        separator: u8,
        /// As written, without its line end. `None` if there is no header.
        header: Option<Vec<u8>>,
        has_crlf: bool,
    },
    Json,
}

impl Dialect {
    fn encoding(&self) -> Encoding {
        match *self {
            Dialect::Text => Encoding::Text,
            Dialect::Delimited { separator, .. } => Encoding::Delimited(separator),
            Dialect::Json => Encoding::Json,
        }
    }
}

pub(super) struct Layout {
    pub shape: Dialect,
    pub columns: Columns,
    pub writer: RecordWriter,
    /// The fields' names in the output.
    pub names: Vec<String>,
    /// Whether each record comes back whole, with the fields after it.
    pub echoes: bool,
    had_byte_order_mark: bool,
}

/// What a format's own search of the first lines gives.
pub(super) struct Opening {
    pub shape: Dialect,
    pub columns: Columns,
    /// Where the records start.
    pub start: usize,
    pub titles: Vec<Range<usize>>,
    pub notes: Vec<String>,
}

impl Opening {
    pub fn new(shape: Dialect, columns: Columns, titles: Vec<Range<usize>>) -> Opening {
        Opening { shape, columns, start: titles.last().map_or(0, |title| title.end), titles, notes: Vec::new() }
    }
}

pub(super) struct Found {
    pub layout: Layout,
    pub start: usize,
    pub notes: Vec<String>,
    /// There is nothing in the input, so it goes with any other.
    pub is_empty: bool,
}

pub(super) fn framer(request: &Request) -> Framer<'_> {
    Framer { reader: BoardReader::new(&request.syntax), strict: request.strict }
}

/// Whether a line above the records says nothing.
pub(super) fn is_silent(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] | [0x1a])
}

impl Layout {
    /// `None` until enough of the input is here.
    pub fn find(request: &Request, source: &Source, text: Text) -> Result<Option<Found>> {
        let in_source = |error| bad_request!("{}: {error}", source.name);
        let Some(format) = Format::find(request, source, text).map_err(in_source)? else { return Ok(None) };
        let is_empty = text.is_complete && text.bytes.trim_ascii().is_empty();
        let opening = match format {
            Format::Text if request.names_columns() && !is_empty => {
                return Err(bad_request!(
                    "{}: plain text has no columns to name; use CSV, TSV or JSON Lines, or give --from",
                    source.name
                ));
            }
            Format::Csv | Format::Tsv if !is_empty => {
                header::find(request, text, format == Format::Tsv).map_err(in_source)?
            }
            Format::Jsonl if !is_empty => jsonl::find(request, text).map_err(in_source)?,
            _ => open_text(request, text),
        };
        let Some(Opening { shape, columns, start, titles, notes }) = opening else { return Ok(None) };

        let own = shape.encoding();
        let encoding = request.to.map_or(own, |to| match to {
            Format::Text => Encoding::Text,
            Format::Csv => Encoding::Delimited(b','),
            Format::Tsv => Encoding::Delimited(b'\t'),
            Format::Jsonl => Encoding::Json,
        });
        let echoes = own != Encoding::Text && request.to.is_none() && request.keep.is_empty();
        let writer = RecordWriter { fields: request.fields.clone(), style: request.style, encoding };
        let is_written = |column: &usize| echoes || columns.keep.contains(column);
        let names = writer.names(|name| {
            (0..columns.names.len()).filter(is_written).any(|column| columns::is_named(&columns.names[column], name))
        });
        let skipped = titles.into_iter().map(|title| {
            let line = 1 + count_lines(&text.bytes[..title.start]);
            format!("{}:{line}: skipped {} as a title or a count", source.name, quote(text.bytes[title].trim_ascii()))
        });
        let notes = skipped.chain(notes.iter().map(|note| format!("{}: {note}", source.name))).collect();
        let layout = Layout { shape, columns, writer, names, echoes, had_byte_order_mark: source.had_byte_order_mark };
        Ok(Some(Found { layout, start, notes, is_empty }))
    }

    pub fn goes_with(&self, other: &Layout) -> bool {
        match (&self.shape, &other.shape) {
            (Dialect::Delimited { separator: own, .. }, Dialect::Delimited { separator, .. }) => {
                own == separator && self.columns.names == other.columns.names
            }
            (own, other) => std::mem::discriminant(own) == std::mem::discriminant(other),
        }
    }

    pub fn end_of_records(&self, request: &Request, text: Text) -> usize {
        match self.shape {
            Dialect::Text => framer(request).end_of_records(text),
            Dialect::Delimited { separator, .. } => delimited::end_of_rows(text, separator),
            Dialect::Json => text.end_of_lines(),
        }
    }

    pub fn line_end(&self) -> &'static [u8] {
        if self.echoes && matches!(self.shape, Dialect::Delimited { has_crlf: true, .. }) { b"\r\n" } else { b"\n" }
    }

    /// Whether cells carried into the output come from another format, and so are not the user's own.
    pub fn converts(&self) -> bool {
        self.writer.encoding != self.shape.encoding()
    }

    /// The output's header.
    pub fn heading(&self) -> Vec<u8> {
        let Encoding::Delimited(separator) = self.writer.encoding else { return Vec::new() };
        let mut heading = Vec::new();
        if let (true, Dialect::Delimited { header, .. }) = (self.echoes, &self.shape) {
            // Without the mark that it saved, a spreadsheet would misread the file's accents.
            heading.extend(self.had_byte_order_mark.then_some(*b"\xef\xbb\xbf").into_iter().flatten());
            let Some(header) = header else { return heading };
            heading.extend(header.iter().chain([&separator]));
        }
        for &column in &self.columns.keep {
            self.writer.encoding.write_text(&mut heading, self.columns.names[column].as_bytes(), self.converts());
            heading.push(separator);
        }
        heading
            .extend(self.names.join(&char::from(separator).to_string()).bytes().chain(self.line_end().iter().copied()));
        heading
    }
}

pub(super) fn open_text(request: &Request, text: Text) -> Option<Opening> {
    framer(request).titles(text).map(|titles| Opening::new(Dialect::Text, Columns::default(), titles))
}
