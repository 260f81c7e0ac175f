//! Reads the records of plain text.

use crate::{
    batch::{
        formats::words::split::words_of,
        input::{flaw::RecordFlaw, record::InputRecord},
    },
    notation::framing::{
        framer::{Framed, Framer},
        text::Text,
    },
    puzzle::{
        invalid::InvalidBoard,
        size::{MOST_CELLS, Size},
    },
};

pub(in crate::batch) struct TextReader<'a> {
    pub framer: Framer<'a>,
}

impl TextReader<'_> {
    #[inline]
    pub fn next(&mut self, text: Text, at: usize, end: usize) -> Option<InputRecord> {
        let Framed { start, end, board, .. } = self.framer.next_before(text, at, end)?;
        let question =
            board.map(|board| (board, None)).map_err(|error| self.with_advice(error, &text.bytes[start..end]));
        Some(InputRecord::new(start..end, question))
    }

    /// Points out a board on a bad line that has a few more words, such as an index or a length.
    #[cold]
    fn with_advice(&mut self, cause: InvalidBoard, record: &[u8]) -> InvalidBoard {
        const MOST_OTHERS: usize = 3;
        let words: Vec<_> = words_of(record).take(MOST_CELLS + MOST_OTHERS + 1).collect();
        if record.trim_ascii().contains(&b'\n') {
            return cause;
        }
        let cells = self.framer.reader.given_size().map_or(words.len().saturating_sub(1).isqrt().pow(2), Size::cells);
        for length in [cells, 1] {
            let others = words.len().saturating_sub(length);
            for first in (0..=others).filter(|_| length > 0 && (1..=MOST_OTHERS).contains(&others)) {
                if self.framer.reader.read(&words[first..first + length].join(&b' ')).is_ok() {
                    return RecordFlaw::OtherWords { cause, first: first + 1, last: first + length }.into();
                }
            }
        }
        cause
    }
}
