//! Finds the titles above the boards in plain text.

use crate::{
    batch::{
        input::schema::{Columns, Dialect, Sniffed},
        request::Request,
    },
    notation::framing::{
        framer::{Framed, Framer},
        single::find_titles,
        text::Text,
    },
};

/// Finds the schema of plain text. `None` until enough of the input is here.
pub(in crate::batch) fn sniff_text(request: &Request, text: Text) -> Option<Sniffed> {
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

/// Whether a record is 0, 1, 2, …, as pandas calls columns that have no names.
fn counts_from_zero(record: &[u8]) -> bool {
    let cells: Vec<_> =
        record.trim_ascii().split(|byte| b",;\t".contains(byte)).skip_while(|cell| cell.is_empty()).collect();
    cells.len() >= 4 && cells.iter().enumerate().all(|(number, cell)| *cell == number.to_string().as_bytes())
}
