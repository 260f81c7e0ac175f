//! Cuts the inputs, one after another, into blocks of whole records.

use std::sync::Arc;

use super::{
    schema::{Dialect, LONGEST_OPENING, Sniffed, title_notes},
    sniff::sniff,
    source::{Buffer, Source},
    undecoded::needs_encoding,
};
use crate::{
    batch::{
        formats::{
            columnar::rows::{RowSource, Rows},
            csv::split::end_of_rows,
            json::sniff_list::is_json_list,
            parquet::file::{OPEN_FILE_WEIGHT, Origin},
        },
        output::layout::{Clash, Layout},
        pipeline::results::Results,
        request::{Format, Request},
    },
    error::{Error, Result, bad_request},
    notation::{
        framing::{
            framer::Framer,
            precedent::Precedent,
            text::{Text, count_lines},
        },
        words::LONGEST_RECORD,
    },
    session::fields::Field,
};

/// Opens the next input, or says that there is none.
pub(crate) type Inputs = Box<dyn Iterator<Item = Result<Source>> + Send>;

/// One input, as its blocks see it.
pub(in crate::batch) struct Input {
    pub name: String,
    /// The `file` field: `-` for standard input.
    pub file: String,
    pub layout: Layout,
    /// Whether the input's lines are the elements of one JSON list.
    pub is_list: bool,
}

impl Input {
    fn ensure_goes_with(&self, later: &Input) -> Result<()> {
        let (has, lacks, column) = match self.layout.clash_with(&later.layout) {
            None => return Ok(()),
            Some(Clash::Missing(column)) => (&self.name, &later.name, column),
            Some(Clash::Extra(column)) => (&later.name, &self.name, column),
            Some(Clash::Format) => {
                let earlier = &self.name;
                let later = &later.name;
                return Err(bad_request!(
                    "{later} has another format or header than {earlier}; give them one at a time"
                ));
            }
        };
        Err(bad_request!("{has} has the column {column}, but {lacks} does not; --keep chooses the columns to write"))
    }
}

/// A place between two records in a block, with all that it takes to read on from there.
#[derive(Clone, Copy, Default)]
pub(in crate::batch) struct Position {
    pub at: usize,
    pub line: u64,
    pub precedent: Precedent,
}

pub(in crate::batch) struct Block {
    pub input: Arc<Input>,
    /// The block's text. It goes on past `end`, because what ends a record can be the line after it.
    pub buffer: Buffer,
    pub start: Position,
    pub end: usize,
    /// What to write before the first record.
    pub opening: Results,
    /// Where to find the columns that come back as they are stored, if any do.
    pub carried: Option<Origin>,
}

impl Block {
    /// What the rest of the block from `at` counts for among all that may be read and not yet written. It is never 0.
    pub fn weight(&self, at: usize) -> u64 {
        let ends_a_file = self.carried.as_ref().is_some_and(Origin::is_at_end);
        (self.end - at + 1 + if ends_a_file { OPEN_FILE_WEIGHT } else { 0 }) as u64
    }
}

pub(in crate::batch) struct Feed {
    inputs: Inputs,
    first: Option<Arc<Input>>,
    current: Option<Reading>,
}

/// An input that has more to come.
struct Reading {
    source: Source,
    suggested: Option<Format>,
    /// The input's description, or `None` until its schema has been guessed.
    input: Option<Arc<Input>>,
    /// The start of a record that is not all here yet, and where that is.
    rest: Buffer,
    position: Position,
}

impl Feed {
    pub fn new(inputs: Inputs) -> Feed {
        Feed { inputs, first: None, current: None }
    }

    /// Reads the next block into `buffer`. It waits only until there is a whole record.
    pub fn next(&mut self, request: &Request, mut buffer: Buffer) -> Result<Option<Block>> {
        let mut reading = match self.current.take() {
            Some(reading) => reading,
            None => {
                let Some(source) = self.inputs.next().transpose()? else { return Ok(None) };
                let suggested = source.path.as_deref().and_then(Format::of_extension);
                Reading {
                    source,
                    suggested,
                    input: None,
                    rest: Buffer::default(),
                    position: Position { line: 1, ..Position::default() },
                }
            }
        };
        if let Some(rows) = reading.source.rows.take() {
            return self.next_rows(request, reading, rows, buffer).map(Some);
        }
        buffer.restart(reading.rest.text());
        let mut start = reading.position;
        let mut opening = Results::default();
        let mut holds_until = None;
        let input = match &reading.input {
            Some(input) => read_on(&mut reading.source, &mut buffer).map(|()| input.clone())?,
            None => {
                let sniffed = read_opening(request, reading.suggested, &mut reading.source, &mut buffer)?;
                holds_until = sniffed.holds_until;
                start.at = sniffed.start;
                start.line += count_lines(&buffer.text().bytes[..sniffed.start]);
                let input = self.admit(request, &reading.source, sniffed, Some(buffer.text()), &mut opening)?;
                if input.layout.has_undecoded_key() {
                    let header_line = count_lines(buffer.text().bytes[..start.at].trim_ascii_end()) + 1;
                    return Err(needs_encoding(&input.name, header_line));
                }
                reading.input.insert(input).clone()
            }
        };
        let text = buffer.text();
        let records = buffer.text().from(start.at);
        let mut end = start.at
            + match input.layout.schema.dialect {
                Dialect::Text => {
                    let mut framer = Framer::new(&request.syntax, request.strict);
                    framer.precedent = start.precedent;
                    let length = framer.end_of_records(records);
                    reading.position.precedent = framer.precedent;
                    length
                }
                Dialect::Sheet { separator, .. } => end_of_rows(records, separator),
                Dialect::Words | Dialect::Json => records.end_of_lines(),
            };
        if let Some(line_end) = holds_until {
            end = line_end;
            reading.input = None;
            reading.suggested = Some(Format::Jsonl);
        }
        if !text.is_complete || end < text.bytes.len() {
            reading.position.line = start.line + count_lines(&text.bytes[start.at..end]);
            reading.rest.restart(text.from(end));
            self.current = Some(reading);
        }
        Ok(Some(Block { input, buffer, start, end, opening, carried: None }))
    }

    fn next_rows(
        &mut self,
        request: &Request,
        mut reading: Reading,
        mut source: RowSource,
        mut buffer: Buffer,
    ) -> Result<Block> {
        let mut opening = Results::default();
        let input = match reading.input.take() {
            Some(input) => input,
            None => {
                // Tables are matched by their columns' names.
                if let Some(first) = self.first.as_ref().map(|first| &first.layout.schema) {
                    source.arrange_as(&first.columns.names[..first.typed_width.unwrap_or(0)]);
                }
                self.admit(request, &reading.source, source.sniff(request)?, None, &mut opening)?
            }
        };
        let layout = &input.layout;
        let Rows { count, carried } =
            buffer.fill(|lines| source.spell(&layout.schema.columns, layout.carried(), lines))?;
        let start = reading.position;
        let end = buffer.text().bytes.len();
        if count > 0 {
            reading.position.line += count as u64;
            reading.input = Some(input.clone());
            reading.source.rows = Some(source);
            self.current = Some(reading);
        }
        Ok(Block { input, buffer, start, end, opening, carried })
    }

    /// Takes on an input that has just been sniffed, if it goes with those before. `opening` gets its notes, and the
    /// heading if it is the first.
    fn admit(
        &mut self,
        request: &Request,
        source: &Source,
        sniffed: Sniffed,
        text: Option<Text>,
        opening: &mut Results,
    ) -> Result<Arc<Input>> {
        let name = source.name.clone();
        opening.notes = text.map_or(Vec::new(), |text| title_notes(&name, text, &sniffed.titles));
        opening.notes.extend(sniffed.notes.iter().map(|note| format!("{name}: {note}")));
        let file = source.path.as_ref().map_or("-".into(), |path| path.to_string_lossy().into());
        let input =
            Arc::new(Input { name, file, layout: Layout::new(request, sniffed.schema), is_list: source.is_list });
        // Only now is it known which fields a summary is by, and those may need answers.
        let by = &input.layout.schema.columns.by;
        Field::choose(&by.iter().filter_map(|grouping| grouping.field).collect::<Vec<_>>(), request.answers.is_some())?;
        opening.totals.by = by.iter().map(|grouping| grouping.name.clone()).collect();
        opening.starts_list = self.first.is_none() && input.layout.to.map_or(source.is_list, |to| to == Format::Json);
        match &self.first {
            _ if text.is_some_and(Text::is_nothing) => {}
            None => {
                opening.bytes = input.layout.heading(source.had_byte_order_mark);
                self.first = Some(input.clone());
            }
            Some(first) => first.ensure_goes_with(&input)?,
        }
        Ok(input)
    }
}

/// Reads once. But a row that is far over the limit is copied and searched again after each read, so that must grow by
/// a fixed share to take linear time.
fn read_on(source: &mut Source, buffer: &mut Buffer) -> Result<()> {
    let unfinished = buffer.text().bytes.len();
    let wanted = if unfinished > 2 * LONGEST_RECORD { unfinished + unfinished / 4 } else { 0 };
    source.read_more(buffer)?;
    while buffer.text().bytes.len() < wanted && !buffer.text().is_complete {
        source.read_more(buffer)?;
    }
    Ok(())
}

/// Reads until the schema is settled.
fn read_opening(
    request: &Request,
    suggested: Option<Format>,
    source: &mut Source,
    buffer: &mut Buffer,
) -> Result<Sniffed> {
    if request.from.or(suggested) == Some(Format::Parquet) {
        let advice = if request.from.is_none() { "; if it is text, give --from" } else { "" };
        let cause = std::io::Error::other(format!("it does not start as Parquet does{advice}"));
        return Err(Error::file("read", &source.name)(cause));
    }
    let is_list = loop {
        match is_json_list(request, suggested, buffer.text()) {
            Some(is_list) => break is_list,
            None => source.read_more(buffer)?,
        }
    };
    // In a list every element is a record anyway, and no empty line is.
    let for_list = is_list.then(|| Request { from: Some(Format::Jsonl), strict: false, ..request.clone() });
    if is_list {
        source.unfold_list(buffer)?;
    }
    let request = for_list.as_ref().unwrap_or(request);
    loop {
        let text = buffer.text();
        let opening = Text { bytes: &text.bytes[..text.bytes.len().min(LONGEST_OPENING)], ..text };
        match sniff(request, suggested, opening).map_err(|error| bad_request!("{}: {error}", source.name))? {
            Some(sniffed) => return Ok(sniffed),
            None if text.bytes.len() > LONGEST_OPENING => {
                return Err(bad_request!("{}: there is no board in the first 8 MiB", source.name));
            }
            None => source.read_more(buffer)?,
        }
    }
}
