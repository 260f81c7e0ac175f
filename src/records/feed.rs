//! Cuts the inputs, one after another, into blocks of whole records.

use std::sync::Arc;

use super::{
    Inputs, Request, Results,
    framing::Text,
    layout::Layout,
    source::{Buffer, Source},
};
use crate::error::{Result, bad_request};

/// The first lines must settle the layout within this many bytes.
const LONGEST_OPENING: usize = 8 << 20;

/// One input, as its blocks see it.
pub(super) struct Input {
    pub name: String,
    /// The `file` field: `-` for standard input.
    pub file: String,
    pub layout: Layout,
}

pub(super) struct Block {
    pub input: Arc<Input>,
    /// It goes on past `end`, because what ends a record can be the line after it.
    pub buffer: Buffer,
    pub start: usize,
    pub end: usize,
    /// The line number at `start`.
    pub line: u64,
    /// What to write before the first record.
    pub opening: Results,
}

pub(super) struct Feed {
    inputs: Inputs,
    first: Option<Arc<Input>>,
    current: Option<Reading>,
}

struct Reading {
    source: Source,
    input: Arc<Input>,
    /// The start of a record that is not all here yet.
    rest: Buffer,
    line: u64,
}

pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

impl Feed {
    pub fn new(inputs: Inputs) -> Feed {
        Feed { inputs, first: None, current: None }
    }

    /// Reads the next block into `buffer`. It waits only until there is a whole record.
    pub fn next(&mut self, request: &Request, mut buffer: Buffer) -> Result<Option<Block>> {
        let (mut start, mut opening) = (0, Results::default());
        let mut reading = match self.current.take() {
            Some(mut reading) => {
                buffer.restart(reading.rest.text());
                reading.source.read_more(&mut buffer)?;
                reading
            }
            None => {
                let Some(source) = self.inputs.next().transpose()? else { return Ok(None) };
                buffer.restart(Buffer::default().text());
                self.open(source, request, &mut buffer, &mut start, &mut opening)?
            }
        };
        let text = buffer.text();
        let end = start + reading.input.layout.end_of_records(request, text.from(start));
        let (input, line) = (reading.input.clone(), reading.line);
        if !text.is_complete {
            reading.line += count_lines(&text.bytes[start..end]);
            reading.rest.restart(text.from(end));
            self.current = Some(reading);
        }
        Ok(Some(Block { input, buffer, start, end, line, opening }))
    }

    fn open(
        &mut self,
        mut source: Source,
        request: &Request,
        buffer: &mut Buffer,
        start: &mut usize,
        opening: &mut Results,
    ) -> Result<Reading> {
        let found = loop {
            source.read_more(buffer)?;
            let text = buffer.text();
            if let Some(found) = Layout::find(
                request,
                &source,
                Text { bytes: &text.bytes[..text.bytes.len().min(LONGEST_OPENING)], ..text },
            )? {
                break found;
            }
            if buffer.text().bytes.len() > LONGEST_OPENING {
                return Err(bad_request!("{}: there is no board in the first 8 MiB", source.name));
            }
        };
        (*start, opening.notes) = (found.start, found.notes);
        let file = source.path.as_ref().map_or("-".into(), |path| path.to_string_lossy().into());
        let input = Arc::new(Input { name: source.name.clone(), file, layout: found.layout });
        match &self.first {
            _ if found.is_empty => {}
            None => (opening.bytes, self.first) = (input.layout.heading(), Some(input.clone())),
            Some(first) if first.layout.goes_with(&input.layout) => {}
            Some(first) => {
                return Err(bad_request!(
                    "{} has another format or header than {}; give them one at a time",
                    input.name,
                    first.name
                ));
            }
        }
        let line = 1 + count_lines(&buffer.text().bytes[..found.start]);
        Ok(Reading { source, input, rest: Buffer::default(), line })
    }
}
