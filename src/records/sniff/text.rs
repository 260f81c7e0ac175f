//! Finds the titles above the boards in plain text.

use std::ops::Range;

use crate::{
    notation::syntax::Syntax,
    records::{
        request::Request,
        schema::{Columns, Dialect, Sniffed},
        split::framer::{Framed, Framer},
        text::Text,
    },
};

/// More lines than this above the first board are no title.
const LONGEST_TITLE: usize = 30;

/// `None` until enough of the input is here.
pub(super) fn sniff_text(request: &Request, text: Text) -> Option<Sniffed> {
    let titles = if request.strict { Vec::new() } else { find_titles(&request.syntax, text)? };
    let mut sniffed = Sniffed::new(Dialect::Text, Columns::default(), titles);
    let first = Framer::new(&request.syntax, request.strict).next(text, sniffed.start);
    match first {
        Err(_) if !text.is_complete => return None,
        Ok(Framed { start, end, .. }) if request.from.is_none() && counts_from_zero(&text.bytes[start..end]) => {
            sniffed.notes.push("took the first row, 0,1,2,…, for a board; if it is a header, give --from csv".into());
        }
        _ => {}
    }
    Some(sniffed)
}

/// As pandas calls columns that have no names.
fn counts_from_zero(record: &[u8]) -> bool {
    let cells: Vec<_> =
        record.trim_ascii().split(|byte| b",;\t".contains(byte)).skip_while(|cell| cell.is_empty()).collect();
    cells.len() >= 4 && cells.iter().enumerate().all(|(number, cell)| *cell == number.to_string().as_bytes())
}

/// The lines above the first board that are a title, a header or a count. `None` if it is too early to say.
pub(in crate::records) fn find_titles(syntax: &Syntax, text: Text) -> Option<Vec<Range<usize>>> {
    let (mut framer, mut titles) = (Framer::new(syntax, false), Vec::<Range<usize>>::new());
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
