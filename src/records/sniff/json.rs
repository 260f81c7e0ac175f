//! Finds the keys of JSON Lines that hold the board, the goal and the answer.
use crate::{
    error::Result,
    notation::reader::{classify::TextKind, line::is_silent, scan::BoardReader},
    records::{
        request::Request,
        schema::{Columns, Dialect, Sniffed},
        split::json::{contents, is_bare, read_object, value_of},
        text::Text,
    },
};

/// Keys that the first lines lack are looked for in this many.
const LINES_SEARCHED: usize = 100;

const KEYS_SEARCHED: usize = 1000;

/// `None` until enough of the input is here.
pub(super) fn sniff_json(request: &Request, input: Text) -> Result<Option<Sniffed>> {
    let (mut at, mut titles, mut members, mut names, mut is_at_top) =
        (0, Vec::new(), Vec::new(), Vec::<String>::new(), !request.strict);
    let mut reader = BoardReader::new(&request.syntax);
    let mut outcome = None;
    for _ in 0..LINES_SEARCHED {
        let Some((line, end)) = input.line(at) else { if input.is_complete { break } else { return Ok(None) } };
        let span = std::mem::replace(&mut at, end)..end;
        if is_silent(line) {
            continue;
        }
        is_at_top &= line.trim_ascii_start()[0].is_ascii_alphabetic()
            && !line.contains(&b'{')
            && reader.classify(line) == TextKind::None;
        if is_at_top {
            titles.push(span);
        } else if is_bare(line) && !request.names_columns() && reader.classify(line) >= TextKind::Sizeless {
            return Ok(Some(Sniffed::new(Dialect::Json, Columns::default(), titles)));
        } else if read_object(line, &mut members).is_ok() && !members.is_empty() {
            for (key, _) in &members {
                if names.len() < KEYS_SEARCHED && !names.iter().any(|name| name == key) {
                    names.push(key.to_string());
                }
            }
            let cells: Vec<_> = names
                .iter()
                .map(|name| value_of(&members, name).map_or(Vec::new(), |value| contents(value).into_owned()))
                .collect();
            let has_board = cells.iter().any(|cell| reader.classify(cell) >= TextKind::Sizeless);
            let mut notes = Vec::new();
            let found = Columns::find(request, names.clone(), &cells, &mut notes);
            let is_sure = has_board || request.column.is_some() || names.iter().any(|name| name == "board");
            let is_settled = found.is_ok() && is_sure;
            outcome = Some(found.map(|columns| (columns, notes)));
            if is_settled {
                break;
            }
        }
    }
    // With no object at all, every line is a bad record.
    let Some((columns, notes)) = outcome.transpose()? else {
        return Ok(Some(Sniffed::new(Dialect::Json, Columns::default(), Vec::new())));
    };
    Ok(Some(Sniffed { notes, ..Sniffed::new(Dialect::Json, columns, titles) }))
}
