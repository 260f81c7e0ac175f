//! What to write for an input of some schema: the heading, and each record's line.

use super::{
    summary::totals::END_OF_VALUE,
    writer::{Encoding, RecordWriter},
};
use crate::{
    batch::{
        formats::csv::split::CsvRow,
        input::{
            schema::{Dialect, Grouping, Schema, is_named},
            undecoded::is_undecoded,
        },
        request::{Format, Request},
    },
    escape::quote,
    notation::framing::text::Text,
    session::fields::Record,
};

pub(in crate::batch) struct Layout {
    pub schema: Schema,
    pub writer: RecordWriter,
    /// The fields' names in the output.
    pub names: Vec<String>,
    /// Whether each record comes back whole, with the fields after it.
    pub echoes: bool,
    /// The output's format, unless it is the input's.
    pub to: Option<Format>,
    pub form: Form,
}

/// What becomes of each record.
#[derive(PartialEq, Eq)]
pub(in crate::batch) enum Form {
    Lines,
    /// Typed columns, with those of a typed input that come back as they are stored.
    Columns {
        carried: Vec<usize>,
    },
    /// The record is added to its group in a summary.
    Totals,
}

/// Why the records of two inputs cannot go under one heading.
pub(in crate::batch) enum Clash {
    Format,
    /// The earlier input has a column of this name, in quotes, that the later one lacks.
    Missing(String),
    Extra(String),
}

impl Dialect {
    fn encoding(&self) -> Encoding {
        match *self {
            Dialect::Text | Dialect::Words => Encoding::Text,
            Dialect::Sheet { separator, .. } => Encoding::Delimited(separator),
            Dialect::Json => Encoding::Json,
        }
    }

    /// The values in a sheet's header. Any other input has none.
    fn header_cells(&self) -> Vec<Vec<u8>> {
        let Dialect::Sheet { separator, header: Some(header), .. } = self else { return Vec::new() };
        let mut row = CsvRow::default();
        row.read(Text { bytes: header, is_complete: true }, 0, *separator);
        row.cells.iter().map(|cell| cell.value(header)).collect()
    }
}

impl Layout {
    pub fn new(request: &Request, mut schema: Schema) -> Layout {
        if request.summary {
            return Layout::of_summary(request, schema);
        }
        let own = schema.dialect.encoding();
        let columns = &mut schema.columns;
        let typed_width = schema.typed_width;
        // Parquet under a name for text would be no use to anyone, nor the reverse.
        let is_other_kind = |suggested: &Format| (*suggested == Format::Parquet) != typed_width.is_some();
        let to = request.to.or(request.suggested_output.filter(is_other_kind));
        let encoding = to.map_or(own, Encoding::from);
        let is_whole = own != Encoding::Text && request.to.is_none() && request.keep.is_empty();
        let echoes = is_whole && encoding == own && typed_width.is_none();

        let writer = RecordWriter { fields: request.fields.clone(), style: request.style, encoding };
        let written = (0..columns.names.len()).filter(|column| is_whole || columns.keep.contains(column));
        let names = writer.names(|name| written.clone().any(|column| is_named(&columns.names[column], name)));
        if is_whole && !echoes {
            columns.keep = (0..typed_width.unwrap_or(columns.width())).collect();
        }
        let is_typed = to.map_or(typed_width.is_some(), |to| to == Format::Parquet);
        let form = if is_typed {
            Form::Columns { carried: columns.keep.extract_if(.., |column| Some(*column) < typed_width).collect() }
        } else {
            Form::Lines
        };
        Layout { schema, writer, names, echoes, to, form }
    }

    /// A group's values are written as JSON, whatever the format of the input and of the summary.
    fn of_summary(request: &Request, mut schema: Schema) -> Layout {
        if schema.columns.by.is_empty() {
            schema.columns.by = Grouping::all_by_name(request);
        }
        let writer = RecordWriter { fields: request.fields.clone(), style: request.style, encoding: Encoding::Json };
        Layout {
            names: writer.names(|_| false),
            schema,
            writer,
            echoes: false,
            to: Some(Format::Jsonl),
            form: Form::Totals,
        }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.form, Form::Columns { .. })
    }

    /// The columns whose cells must be UTF-8: any that are written as JSON, and any whose JSON a path goes into.
    pub fn text_columns(&self) -> impl Iterator<Item = usize> {
        let columns = &self.schema.columns;
        let written = if self.writer.encoding == Encoding::Json { &columns.keep[..] } else { &[] };
        written.iter().copied().chain(columns.paths.iter().map(|path| path.column))
    }

    /// Whether a column's name is not UTF-8, and would be written as a JSON key or the name of a typed column.
    pub fn has_undecoded_key(&self) -> bool {
        let writes_keys = self.writer.encoding == Encoding::Json && self.form != Form::Totals;
        writes_keys && self.kept_names().iter().any(|name| is_undecoded(name))
    }

    /// The kept columns' names, with the bytes that the input's header has.
    fn kept_names(&self) -> Vec<Vec<u8>> {
        let columns = &self.schema.columns;
        let mut names = self.schema.dialect.header_cells();
        names.extend(columns.names.iter().skip(names.len()).map(|name| name.as_bytes().to_vec()));
        columns.keep.iter().map(|&column| names[column].clone()).collect()
    }

    /// Writes one of the user's own values, with all that sets it apart from the next.
    pub fn write_kept(&self, out: &mut Vec<u8>, column: usize, write_value: impl FnOnce(&mut Vec<u8>)) {
        if self.form == Form::Totals {
            write_value(out);
            return out.push(END_OF_VALUE);
        }
        let encoding = self.writer.encoding;
        if encoding == Encoding::Json {
            encoding.write_text(out, self.schema.columns.names[column].as_bytes(), false);
            out.push(b':');
        }
        write_value(out);
        out.push(encoding.separator());
    }

    /// In a summary, a record's group. `kept` is the columns to group by, written in the same way.
    pub fn group<'a>(&self, kept: &[u8], record: &Record, group: &'a mut Vec<u8>) -> &'a [u8] {
        let mut cells = kept.split(|&byte| byte == END_OF_VALUE);
        group.clear();
        for grouping in &self.schema.columns.by {
            match grouping.field {
                Some(field) => self.writer.write_field(group, field, record),
                None => write_in_one_way(cells.next().expect("the column is kept"), group),
            }
            group.push(END_OF_VALUE);
        }
        group
    }

    /// Why a later input's records cannot go under this one's heading. `None` if they can.
    pub fn clash_with(&self, later: &Layout) -> Option<Clash> {
        let own = &self.schema;
        let theirs = &later.schema;
        let is_same_format = match (&own.dialect, &theirs.dialect) {
            (Dialect::Sheet { separator, .. }, Dialect::Sheet { separator: other, .. }) => {
                separator == other && own.columns.names == theirs.columns.names
            }
            (dialect, other) => dialect == other,
        };
        if !is_same_format || self.is_typed() != later.is_typed() {
            return Some(Clash::Format);
        }
        let [own_carried, their_carried] = [self, later].map(|layout| layout.names_of(layout.carried()));
        let [own_kept, their_kept] = [self, later].map(|layout| layout.names_of(&layout.schema.columns.keep));
        // In JSON each value has its name beside it.
        let are_self_named = self.writer.encoding == Encoding::Json && own_kept.len() == their_kept.len();
        let kept_agree = are_self_named || are_named_alike(&own_kept, &their_kept);
        if kept_agree && are_named_alike(&own_carried, &their_carried) {
            return None;
        }
        let own = [own_carried, own_kept].concat();
        let theirs = [their_carried, their_kept].concat();
        let only_in = |one: &[&str], other: &[&str]| one.iter().find(|name| !other.contains(name)).map(quote);
        let clash = only_in(&own, &theirs).map(Clash::Missing).or_else(|| only_in(&theirs, &own).map(Clash::Extra));
        Some(clash.unwrap_or(Clash::Format))
    }

    /// The columns of a table that come back as they are stored.
    pub fn carried(&self) -> &[usize] {
        if let Form::Columns { carried } = &self.form { carried } else { &[] }
    }

    fn names_of(&self, columns: &[usize]) -> Vec<&str> {
        columns.iter().map(|&column| self.schema.columns.names[column].as_str()).collect()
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
        let mut heading = Vec::new();
        let columns = &self.schema.columns;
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
        for name in self.kept_names() {
            self.writer.encoding.write_text(&mut heading, &name, self.converts());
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

fn are_named_alike(one: &[&str], other: &[&str]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(name, other)| is_named(name, other))
}

/// Writes a JSON value in one standard way, since one string may be written in JSON with different escapes.
fn write_in_one_way(value: &[u8], out: &mut Vec<u8>) {
    match value.contains(&b'\\').then(|| serde_json::from_slice::<String>(value)) {
        Some(Ok(text)) => Encoding::Json.write_text(out, text.as_bytes(), false),
        _ => out.extend_from_slice(value),
    }
}
