//! Finds where a block of plain text can end: after its last whole record, and if possible without reading them all.

use memchr::memrchr;

use super::alike::Example;
use crate::notation::{
    framing::{
        framer::{Framed, Framer},
        precedent::{MEMORY, Precedent},
        text::Text,
    },
    reader::line::{GridRow, Line},
};

/// With no sure start of a record among this many lines, a block is read from its own start.
const LINES_SEARCHED: usize = 150;

impl Framer<'_> {
    /// The next record that starts before `end`, which [`Framer::end_of_records`] gave for the same text.
    #[inline]
    pub fn next_before(&mut self, text: Text, at: usize, end: usize) -> Option<Framed> {
        match self.next(text, at) {
            Ok(framed) => Some(framed).filter(|framed| framed.start < end),
            Err(waiting) => {
                assert!(waiting >= end || text.is_complete, "every record before the end of a block is settled");
                None
            }
        }
    }

    /// How much of the text is whole records. It leaves the precedent as it is after them.
    pub fn end_of_records(&mut self, text: Text) -> usize {
        let mut from = text.end_of_lines();
        if self.strict || text.is_complete {
            return from;
        }
        // Only the last few records need reading: enough of them to know the precedent.
        let first_precedent = self.precedent;
        loop {
            from = self.sure_start(text, from);
            let mut at = from;
            let mut records = 0;
            let mut is_known = from == 0;
            self.precedent = if from == 0 { first_precedent } else { Precedent::default() };
            let end = loop {
                match self.next(text, at) {
                    Ok(framed) => {
                        at = self.end_of_alike(text, at, &framed);
                        records += 1;
                    }
                    Err(end) => break end,
                }
                is_known |= self.precedent.is_known() || records > usize::from(MEMORY);
            };
            if is_known {
                return end;
            }
            // Go back at least twice as far, to the start of a line.
            let farther = from.saturating_sub(text.bytes.len() - from + 1);
            from = memrchr(b'\n', &text.bytes[..farther]).map_or(0, |end| end + 1);
        }
    }

    /// Where the records end that come straight after this one, which was read from `at`, and are like it.
    fn end_of_alike(&mut self, text: Text, at: usize, framed: &Framed) -> usize {
        let alone = Text { bytes: &text.bytes[at..framed.end], is_complete: false };
        let board = framed.board.as_ref().ok().and_then(|parsed| parsed.board.slide());
        let is_eight_puzzle = board.is_some_and(|board| board.is_plain() && board.cells().len() == 9);
        let example = is_eight_puzzle.then(|| Example::new(alone.bytes)).flatten();
        let length = example.map_or(0, |example| example.leading(&text.bytes[framed.end..]));
        let is_settled = length > 0 && self.frame(alone, 0).is_ok_and(|again| again.end == alone.bytes.len());
        framed.end + if is_settled { length } else { 0 }
    }

    /// The last place up to `at` that is between two records whatever comes before it: after an empty line that is not
    /// under a size line, or after the second of two valid lines, the first of which could be a row of a large grid.
    fn sure_start(&mut self, text: Text, mut at: usize) -> usize {
        let mut after_empty = None;
        let mut after_board = None;
        for _ in 0..LINES_SEARCHED {
            let Some(last) = at.checked_sub(1) else { break };
            let start = memrchr(b'\n', &text.bytes[..last]).map_or(0, |end| end + 1);
            match (self.reader.read_line(&text.bytes[start..last], self.given_width()), after_empty, after_board) {
                (Line::Empty, ..) => (after_empty, after_board) = (after_empty.or(Some(at)), None),
                (Line::Mark, ..) => after_board = None,
                (Line::Row(GridRow { size_line: Some(_), .. }), ..) => (after_empty, after_board) = (None, None),
                (_, Some(sure), _) | (Line::Whole(Ok(_)), _, Some(sure)) => return sure,
                (Line::Whole(Ok(_)), ..) => after_board = Some(at),
                _ => after_board = None,
            }
            at = start;
        }
        0
    }
}
