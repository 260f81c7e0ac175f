//! One JSON list, as JSON Lines and back, so that it streams through the same reader and writer.

use std::{
    io::{self, BufRead, BufReader, Read},
    iter::repeat_n,
};

use memchr::memchr3;

/// Gives each element as a line. Empty lines keep it on the line where it starts, unless an earlier one is there.
pub(in crate::batch) struct ListReader<R> {
    input: BufReader<R>,
    unfolder: Unfolder,
    /// How much of the unfolder's output has been given.
    given: usize,
}

impl<R: Read> ListReader<R> {
    pub fn new(input: R) -> ListReader<R> {
        ListReader { input: BufReader::with_capacity(128 << 10, input), unfolder: Unfolder::default(), given: 0 }
    }
}

impl<R: Read> Read for ListReader<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while self.given == self.unfolder.lines.len() {
            self.unfolder.lines.clear();
            self.given = 0;
            let text = self.input.fill_buf()?;
            let length = text.len();
            let outcome = match self.unfolder.place {
                ListState::After if length == 0 => return Ok(0),
                _ if length == 0 => Err("is cut short"),
                _ => self.unfolder.take(text),
            };
            outcome.map_err(|fault| {
                io::Error::other(format!("its JSON list {fault} on line {}", self.unfolder.lines_read + 1))
            })?;
            self.input.consume(length);
        }
        let count = (&self.unfolder.lines[self.given..]).read(bytes)?;
        self.given += count;
        Ok(count)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ListState {
    #[default]
    Before,
    BetweenElements,
    InElement,
    /// In the spaces after a line break within an element.
    InIndent,
    InString,
    AfterBackslash,
    After,
}

#[derive(Default)]
pub(in crate::batch) struct Unfolder {
    pub lines: Vec<u8>,
    place: ListState,
    /// The brackets that are open within the element.
    depth: usize,
    lines_read: usize,
    lines_written: usize,
}

impl Unfolder {
    /// Adds to `lines`. It knows only where elements end; what is wrong within one is for that record's reader to find.
    pub fn take(&mut self, mut text: &[u8]) -> Result<(), &'static str> {
        while !text.is_empty() {
            let plain = if self.place == ListState::InString {
                memchr3(b'"', b'\\', b'\n', text).unwrap_or(text.len())
            } else {
                0
            };
            self.lines.extend(text.split_off(..plain).unwrap_or_default());
            if let Some(&byte) = text.split_off_first() {
                self.place = self.step(byte)?;
                self.lines_read += usize::from(byte == b'\n');
            }
        }
        Ok(())
    }

    fn step(&mut self, byte: u8) -> Result<ListState, &'static str> {
        use ListState::*;
        let next = match (self.place, byte) {
            (InString | AfterBackslash, b'\n') => return Err("has a string with no end"),
            (InString, b'"') => InElement,
            (InString, _) => AfterBackslash,
            (AfterBackslash, _) => InString,
            (InElement, b'\r' | b'\n') => {
                self.lines.push(b' ');
                return Ok(InIndent);
            }
            (Before | BetweenElements | InIndent | After, b' ' | b'\t' | b'\r' | b'\n') => return Ok(self.place),
            (Before, b'[') => return Ok(BetweenElements),
            (Before, _) => return Err("does not start with `[`"),
            (After, _) => return Err("has text after its end"),
            (BetweenElements, b',') => return Err("has an empty element"),
            (BetweenElements, b']') => return Ok(After),
            (BetweenElements, _) => {
                self.end_lines(self.lines_read.saturating_sub(self.lines_written));
                self.place = InElement;
                return self.step(byte);
            }
            (_, b',' | b']') if self.depth == 0 => {
                self.end_lines(1);
                return Ok(if byte == b',' { BetweenElements } else { After });
            }
            (_, b'"') => InString,
            (_, b'[' | b'{') => {
                self.depth += 1;
                InElement
            }
            (_, b']' | b'}') => {
                self.depth = self.depth.checked_sub(1).ok_or("has a `}` too many")?;
                InElement
            }
            _ => InElement,
        };
        self.lines.push(byte);
        Ok(next)
    }

    fn end_lines(&mut self, count: usize) {
        self.lines.extend(repeat_n(b'\n', count));
        self.lines_written += count;
    }
}

/// Makes one list of JSON Lines, with an element on each line.
#[derive(Default)]
pub(crate) struct ListWriter {
    has_started: bool,
    text: Vec<u8>,
}

impl ListWriter {
    /// What to write for these whole lines.
    pub fn add(&mut self, lines: &[u8]) -> &[u8] {
        self.text.clear();
        for line in lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
            self.text.extend(if std::mem::replace(&mut self.has_started, true) { b",\n" } else { b"[\n" });
            self.text.extend_from_slice(line);
        }
        &self.text
    }

    pub fn end(self) -> &'static [u8] {
        if self.has_started { b"\n]\n" } else { b"[]\n" }
    }
}
