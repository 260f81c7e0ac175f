//! Finds out whether `--column` counts the words of plain text, as in a list of boards with an index before each.

use super::split::words_of;
use crate::{
    batch::{
        input::{
            schema::{Columns, Dialect, Sniffed, append_cell},
            sniff::names::{numbered_names, select_columns},
        },
        request::Request,
    },
    error::Result,
    notation::{
        framing::text::Text,
        reader::{classify::TextKind, line::is_silent, scan::BoardReader},
        words::LONGEST_RECORD,
    },
};

/// If no line shows a board within this many, the words are not the columns.
const LINES_SEARCHED: usize = 100;

pub(in crate::batch) enum Finding {
    Words(Box<Sniffed>),
    /// The lines are boards as they stand, so there is only one column.
    WholeLines,
    /// The columns have a separator, or nothing shows what they are.
    Other,
}

/// Whether the words of plain text are its columns. `None` until enough of the input is here.
pub(in crate::batch) fn sniff_words(request: &Request, text: Text) -> Result<Option<Finding>> {
    let is_number = |name: &str| name.parse().is_ok_and(|number: usize| number > 0);
    let Some(wanted) =
        request.column.as_deref().filter(|wanted| wanted.split(',').flat_map(|part| part.split("..")).all(is_number))
    else {
        return Ok(Some(Finding::Other));
    };
    let mut reader = BoardReader::new(&request.syntax);
    let mut at = 0;
    let mut titles = Vec::new();
    let mut is_at_top = !request.strict;
    for _ in 0..LINES_SEARCHED {
        let Some((line, end)) = text.line(at) else { if text.is_complete { break } else { return Ok(None) } };
        let span = std::mem::replace(&mut at, end)..end;
        if is_silent(line, &request.syntax) || line.len() > LONGEST_RECORD {
            continue;
        }
        if wanted == "1" && reader.classify(line) == TextKind::Board {
            return Ok(Some(Finding::WholeLines));
        }
        let mut holds_board = |cells: &[&[u8]]| {
            let mut joined = Vec::new();
            let columns = select_columns(&numbered_names(cells.len()), wanted).unwrap_or_default();
            columns.into_iter().for_each(|column| append_cell(request, cells[column], &mut joined));
            reader.classify(&joined) >= TextKind::Sizeless
        };
        let is_sheet = |separator: &u8| holds_board(&line.split(|byte| byte == separator).collect::<Vec<_>>());
        if line.contains(&b'"') || b",;\t|".iter().filter(|separator| line.contains(separator)).any(is_sheet) {
            break;
        }
        let words: Vec<_> = words_of(line).collect();
        if holds_board(&words) {
            let columns = Columns::find(request, numbered_names(words.len()), &[], &mut Vec::new())?;
            return Ok(Some(Finding::Words(Sniffed::new(Dialect::Words, columns, titles).into())));
        }
        is_at_top = is_at_top && reader.is_title(line);
        titles.extend(is_at_top.then_some(span));
    }
    Ok(Some(Finding::Other))
}
