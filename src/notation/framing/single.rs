//! Reads text that should hold just one board, perhaps under some titles.

use std::ops::Range;

use super::{
    flaw::FramingFlaw,
    framer::{Framed, Framer},
    text::{Text, count_lines},
};
use crate::{
    notation::{
        syntax::{ParsedBoard, Syntax},
        words::LONGEST_RECORD,
    },
    puzzle::invalid::InvalidBoard,
};

/// More lines than this above the first board are no title.
const LONGEST_TITLE: usize = 30;

pub(crate) struct Single {
    pub board: Result<ParsedBoard, InvalidBoard>,
    /// The line on which the board's cells start.
    pub line: u64,
    /// The lines that were passed over.
    pub titles: Vec<Range<usize>>,
}

impl Single {
    pub fn read(bytes: &[u8], syntax: &Syntax) -> Single {
        let text = Text { bytes, is_complete: true };
        let mut framer = Framer::new(syntax, false);
        let mut titles = find_titles(syntax, text).unwrap_or_default();
        let top = titles.last().map_or(0, |title| title.end);
        let first = framer.next(text, top).ok();
        let line = 1 + count_lines(&bytes[..first.as_ref().map_or(0, |first| first.start)]);

        let whole = framer.reader.read(bytes);
        let Some(first) = first.filter(|_| whole.is_err() && bytes.len() <= LONGEST_RECORD) else {
            return Single { board: whole, line, titles: Vec::new() };
        };
        let mut rest = Vec::new();
        let mut at = first.end;
        while first.board.is_ok()
            && rest.len() <= LONGEST_TITLE
            && let Ok(next) = framer.next(text, at)
        {
            at = next.end;
            rest.push(next);
        }
        // Such as `END`. A number there may be a part of the board.
        let is_closing = |framed: &Framed| {
            let line = &bytes[framed.start..framed.end];
            framed.board.is_err() && !line.iter().any(u8::is_ascii_digit) && framer.reader.is_title(line)
        };
        let board = if rest.iter().any(|framed| framed.board.is_ok()) {
            Err(FramingFlaw::Several { has_goal: syntax.has_goal }.into())
        } else if (1..=LONGEST_TITLE).contains(&rest.len()) && rest.iter().all(is_closing) {
            titles.extend(rest.iter().map(|framed| framed.start..framed.end));
            first.board
        } else if first.board.is_ok() && rest.is_empty() {
            framer.reader.read(&bytes[top..]).or(first.board)
        } else {
            framer.reader.read(&bytes[top..])
        };
        Single { board, line, titles }
    }
}

/// The lines above the first board that are a title, a header or a count. `None` if it is too early to say.
pub(crate) fn find_titles(syntax: &Syntax, text: Text) -> Option<Vec<Range<usize>>> {
    let mut framer = Framer::new(syntax, false);
    let mut titles = Vec::<Range<usize>>::new();
    while titles.len() <= LONGEST_TITLE {
        match framer.next(text, titles.last().map_or(0, |title| title.end)) {
            Ok(Framed { start, end, board: Err(_), .. }) if framer.reader.is_title(&text.bytes[start..end]) => {
                titles.push(start..end)
            }
            Ok(_) => return Some(titles),
            Err(_) if !text.is_complete => return None,
            // With no board below them they are bad records, unless they only say that there is none.
            Err(_) if text.bytes.trim_ascii() == b"0" => return Some(titles),
            Err(_) => break,
        }
    }
    Some(Vec::new())
}
