//! Writes a board's fields as a line of text, CSV or JSON, so that no value can be taken for anything but a value.

use crate::{
    batch::{
        formats::json::string::write_json_string,
        input::undecoded::escape_undecoded,
        request::{Format, as_flag},
    },
    escape::printable,
    notation::spelling::Style,
    puzzle::replay::boards_along,
    session::fields::{Field, Record, Value},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Joined by tabs, with control characters and bytes that are not UTF-8 escaped.
    Text,
    /// CSV with this separator.
    Delimited(u8),
    Json,
}

impl From<Format> for Encoding {
    fn from(format: Format) -> Encoding {
        match format {
            Format::Text => Encoding::Text,
            Format::Csv => Encoding::Delimited(b','),
            Format::Tsv => Encoding::Delimited(b'\t'),
            Format::Jsonl | Format::Json | Format::Parquet => Encoding::Json,
        }
    }
}

impl Encoding {
    pub fn separator(self) -> u8 {
        match self {
            Encoding::Text => b'\t',
            Encoding::Delimited(separator) => separator,
            Encoding::Json => b',',
        }
    }

    /// Writes text as one value. With `guard`, a cell that a spreadsheet would run gets an apostrophe in front.
    pub fn write_text(self, out: &mut Vec<u8>, text: &[u8], guard: bool) {
        match self {
            Encoding::Text => out.extend(printable(&escape_undecoded(text)).bytes()),
            Encoding::Json => write_json_string(out, text),
            Encoding::Delimited(separator) => {
                let starts_with_sign = matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]);
                let starts_with_control = matches!(text, [b'\t' | b'\r', ..]);
                let is_formula = (starts_with_sign && !is_number(text)) || starts_with_control;
                // A spreadsheet set to another separator must not find a formula after one either.
                let hides_formula =
                    guard && text.windows(2).any(|pair| b",;\t".contains(&pair[0]) && b"=+-@".contains(&pair[1]));
                let quotes =
                    hides_formula || text.iter().any(|&byte| byte == separator || matches!(byte, b'"' | b'\n' | b'\r'));
                out.extend(quotes.then_some(b'"'));
                out.extend((guard && is_formula).then_some(b'\''));
                for &byte in text {
                    out.push(byte);
                    out.extend((byte == b'"').then_some(b'"'));
                }
                out.extend(quotes.then_some(b'"'));
            }
        }
    }
}

/// Whether a spreadsheet takes this for a number, with either decimal sign, and so does not run it.
fn is_number(text: &[u8]) -> bool {
    let digits = str::from_utf8(text.trim_ascii()).unwrap_or_default().trim_end_matches('%').replacen(',', ".", 1);
    digits.ends_with(|last: char| last.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}

#[derive(Clone, Debug)]
pub(crate) struct RecordWriter {
    pub fields: Vec<Field>,
    pub style: Style,
    pub encoding: Encoding,
}

impl RecordWriter {
    /// The fields' names. A name that `is_taken` gets the prefix `tilebase_`, as often as it takes to make it free.
    pub fn names(&self, is_taken: impl Fn(&str) -> bool) -> Vec<String> {
        let free = |field: &Field| {
            std::iter::successors(Some(field.name().to_string()), |name| Some(format!("tilebase_{name}")))
                .find(|name| !is_taken(name))
        };
        self.fields.iter().filter_map(free).collect()
    }

    /// Writes a record that stands alone on its line.
    pub fn write_line(&self, out: &mut Vec<u8>, record: &Record) {
        let is_json = self.encoding == Encoding::Json;
        out.extend(is_json.then_some(b'{'));
        self.write(out, &self.names(|_| false), record);
        out.extend(if is_json { "}\n" } else { "\n" }.bytes());
    }

    /// Writes a record's values, joined by separators. JSON gives each its name.
    pub fn write(&self, out: &mut Vec<u8>, names: &[String], record: &Record) {
        for (number, (&field, name)) in self.fields.iter().zip(names).enumerate() {
            if number > 0 {
                out.push(self.encoding.separator());
            }
            if self.encoding == Encoding::Json {
                out.push(b'"');
                out.extend_from_slice(name.as_bytes());
                out.extend_from_slice(b"\":");
            }
            self.write_field(out, field, record);
        }
    }

    #[inline(always)]
    pub fn write_field(&self, out: &mut Vec<u8>, field: Field, record: &Record) {
        match field.value(record) {
            Some(value) => self.write_value(out, value),
            None if self.encoding == Encoding::Json => out.extend_from_slice(b"null"),
            None => {}
        }
    }

    #[inline(always)]
    fn write_value(&self, out: &mut Vec<u8>, value: Value) {
        match value {
            Value::Number(_) => value.write(out, self.style, as_flag),
            Value::Word(_) | Value::Path(..) | Value::Scramble(..) | Value::Choices(..) => {
                self.write_plain(out, &value)
            }
            Value::Board(board) if board.slide().is_some() => self.write_plain(out, &value),
            Value::Steps(from, moves) if self.encoding == Encoding::Json => {
                let boards: Vec<_> =
                    boards_along(from, moves, self.style.metric).map(|board| board.to_string()).collect();
                serde_json::to_writer(out, &boards).expect("a Vec takes every write");
            }
            Value::Detours(from, moves, detours) if self.encoding == Encoding::Json => {
                let object = |(first, last, text)| format!(r#"{{"first":{first},"last":{last},"moves":"{text}"}}"#);
                let objects: Vec<_> = self.style.detours(from, moves, detours).map(object).collect();
                out.extend(format!("[{}]", objects.join(",")).bytes());
            }
            _ => {
                let mut text = Vec::new();
                value.write(&mut text, self.style, as_flag);
                self.encoding.write_text(out, &text, true);
            }
        }
    }

    /// Writes text of letters, digits, spaces, slashes and underscores, which no encoding needs to escape.
    #[inline(always)]
    fn write_plain(&self, out: &mut Vec<u8>, value: &Value) {
        let is_json = self.encoding == Encoding::Json;
        if is_json {
            out.push(b'"');
        }
        value.write(out, self.style, as_flag);
        if is_json {
            out.push(b'"');
        }
    }
}
