//! What to write for an input of some schema: the heading, and each record's line.
use super::{
    request::Request,
    schema::{Dialect, Schema, is_named},
    writer::{Encoding, RecordWriter},
};
use crate::fields::Record;

pub(super) struct Layout {
    pub schema: Schema,
    pub writer: RecordWriter,
    /// The fields' names in the output.
    pub names: Vec<String>,
    /// Whether each record comes back whole, with the fields after it.
    pub echoes: bool,
}

impl Dialect {
    fn encoding(&self) -> Encoding {
        match *self {
            Dialect::Text | Dialect::Words => Encoding::Text,
            Dialect::Sheet { separator, .. } => Encoding::Delimited(separator),
            Dialect::Json => Encoding::Json,
        }
    }
}

impl Layout {
    pub fn new(request: &Request, schema: Schema) -> Layout {
        let (own, columns) = (schema.dialect.encoding(), &schema.columns);
        let encoding = if request.summary { Encoding::Json } else { request.to.map_or(own, Encoding::from) };
        let echoes = own != Encoding::Text && request.to.is_none() && request.keep.is_empty() && !request.summary;
        let writer = RecordWriter { fields: request.fields.clone(), style: request.style, encoding };
        let written = (0..columns.names.len()).filter(|column| echoes || columns.keep.contains(column));
        let names = writer.names(|name| written.clone().any(|column| is_named(&columns.names[column], name)));
        Layout { schema, writer, names, echoes }
    }

    /// In a summary, a record's group as JSON. `kept` is the column to group by, if there is one, as a JSON member.
    pub fn group<'a>(&self, kept: &'a [u8], record: &Record, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        let columns = &self.schema.columns;
        scratch.clear();
        if let Some(member) = kept.strip_suffix(b",") {
            Encoding::Json.write_text(scratch, columns.names[columns.keep[0]].as_bytes(), false);
            return &member[scratch.len() + ":".len()..];
        }
        self.writer.fields.iter().for_each(|&field| self.writer.write_field(scratch, field, record));
        scratch
    }

    /// Whether records of both can go under one heading.
    pub fn goes_with(&self, other: &Layout) -> bool {
        let (own, other) = (&self.schema, &other.schema);
        match (&own.dialect, &other.dialect) {
            (Dialect::Sheet { separator, .. }, Dialect::Sheet { separator: theirs, .. }) => {
                separator == theirs && own.columns.names == other.columns.names
            }
            (own_dialect, other_dialect) => {
                own_dialect == other_dialect && own.columns.keep.len() == other.columns.keep.len()
            }
        }
    }

    /// What every record starts with.
    pub fn opening(&self) -> &'static [u8] {
        if self.writer.encoding == Encoding::Json { b"{" } else { b"" }
    }

    fn line_end(&self) -> &'static [u8] {
        if self.echoes && matches!(self.schema.dialect, Dialect::Sheet { has_crlf: true, .. }) {
            b"\r\n"
        } else {
            b"\n"
        }
    }

    /// Whether cells carried into the output come from another format, and so are not the user's own.
    pub fn converts(&self) -> bool {
        self.writer.encoding != self.schema.dialect.encoding()
    }

    /// The output's header.
    pub fn heading(&self, had_byte_order_mark: bool) -> Vec<u8> {
        let Encoding::Delimited(separator) = self.writer.encoding else { return Vec::new() };
        let (mut heading, columns) = (Vec::new(), &self.schema.columns);
        if let Dialect::Sheet { header, .. } = &self.schema.dialect {
            // Without the mark that it saved, a spreadsheet would misread the accents in the user's cells.
            if had_byte_order_mark && (self.echoes || !columns.keep.is_empty()) {
                heading.extend("\u{feff}".bytes());
            }
            if self.echoes {
                let Some(header) = header else { return heading };
                heading.extend(header.iter().chain([&separator]));
            }
        }
        for &column in &columns.keep {
            self.writer.encoding.write_text(&mut heading, columns.names[column].as_bytes(), self.converts());
            heading.push(separator);
        }
        heading.extend(self.names.join(&char::from(separator).to_string()).bytes());
        heading.extend(self.line_end());
        heading
    }

    /// Writes a record's line. `before` and `after` are the user's own cells, already in the output's format.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, [before, after]: [&[u8]; 2], names: &[String], record: &Record) {
        let is_json = self.writer.encoding == Encoding::Json;
        let start = out.len();
        out.extend(is_json.then_some(b'{'));
        out.extend_from_slice(before);
        self.writer.write(out, names, record);
        out.extend_from_slice(after);
        out.extend(is_json.then_some(b'}'));
        // Readers of CSV pass over an empty line, so a row of one empty cell needs quotes.
        if out.len() == start && matches!(self.writer.encoding, Encoding::Delimited(_)) {
            out.extend_from_slice(b"\"\"");
        }
        out.extend_from_slice(self.line_end());
    }
}
