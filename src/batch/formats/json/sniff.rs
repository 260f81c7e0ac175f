//! Finds the keys of JSON Lines that hold the board, the goal and the answer.

use std::collections::{HashMap, HashSet};

use super::split::{Members, contents, is_bare, read_object};
use crate::{
    batch::{
        input::schema::{Columns, Dialect, MOST_COLUMNS, Sniffed, is_named},
        request::{Request, field_to_group_by},
    },
    error::{Result, bad_request},
    notation::{
        framing::text::Text,
        reader::{classify::TextKind, line::is_silent, scan::BoardReader},
    },
};

/// A key that the first line lacks is looked for in this many lines.
const LINES_SEARCHED: usize = 100;

/// Finds the schema of JSON Lines. `None` until enough of the input is here.
pub(in crate::batch) fn sniff_json(request: &Request, input: Text) -> Result<Option<Sniffed>> {
    let mut at = 0;
    let mut titles = Vec::new();
    let mut is_at_top = !request.strict;
    let mut reader = BoardReader::new(&request.syntax);
    let mut members = Vec::new();
    let mut names = Vec::<String>::new();
    let mut known = HashSet::new();
    let mut best_guess = None;
    for _ in 0..LINES_SEARCHED {
        let Some((line, end)) = input.line(at) else { if input.is_complete { break } else { return Ok(None) } };
        let span = std::mem::replace(&mut at, end)..end;
        if is_silent(line, &request.syntax) && !request.strict {
            continue;
        }
        let is_words = || line.trim_ascii_start()[0].is_ascii_alphabetic() && !line.contains(&b'{');
        is_at_top = is_at_top && is_words() && reader.is_title(line);
        if is_at_top {
            titles.push(span);
        } else if is_bare(line) && !request.names_columns() && reader.classify(line) >= TextKind::Sizeless {
            return Ok(Some(Sniffed::new(Dialect::Json, without_keys(request), titles)));
        } else if read_object(line, &mut members).is_ok() && !members.is_empty() {
            if names.len() > MOST_COLUMNS {
                return Err(bad_request!("the board's key is not found within the limit of 16,384 different keys"));
            }
            names.extend(members.iter().filter(|(key, _)| known.insert(key.clone())).map(|(key, _)| key.to_string()));
            let (guess, is_sure) = guess_keys(request, &names, &members, &mut reader);
            let is_settled = guess.is_ok() && is_sure;
            best_guess = Some(guess);
            if is_settled {
                break;
            }
        }
        // With every line a record, a line that settles nothing must still get its answer.
        if request.strict {
            return Ok(Some(Sniffed {
                holds_until: Some(end),
                ..Sniffed::new(Dialect::Json, without_keys(request), titles)
            }));
        }
    }
    Ok(Some(match best_guess.transpose()? {
        Some((columns, notes)) => Sniffed { notes, ..Sniffed::new(Dialect::Json, columns, titles) },
        None => Sniffed::new(Dialect::Json, without_keys(request), Vec::new()),
    }))
}

/// The columns and any notes, and whether the board's key is more than the likeliest.
fn guess_keys(
    request: &Request,
    names: &[String],
    members: &Members,
    reader: &mut BoardReader,
) -> (Result<(Columns, Vec<String>)>, bool) {
    let mut names = names.to_vec();
    // There is no waiting for a later line to show a key that this one lacks.
    if let Some(key) = request.answers.as_ref().filter(|_| request.strict)
        && !names.iter().any(|name| is_named(name, key))
        && key.parse::<usize>().is_err()
    {
        names.push(key.clone());
    }
    let values: HashMap<_, _> = members.iter().map(|(key, value)| (&**key, *value)).collect();
    let cell = |name: &String| {
        values
            .get(name.as_str())
            .filter(|&&value| value != "null")
            .map_or(Vec::new(), |value| contents(value).into_owned())
    };
    let cells: Vec<_> = names.iter().map(cell).collect();
    let has_board = cells.iter().any(|cell| reader.classify(cell) >= TextKind::Sizeless);
    let is_sure = has_board || request.column.is_some() || names.iter().any(|name| name == "board");
    let mut notes = Vec::new();
    (Columns::find(request, names, &cells, &mut notes).map(|columns| (columns, notes)), is_sure)
}

/// The columns for lines that are not objects. The keys to keep, and the goal's, are there but never have a value.
fn without_keys(request: &Request) -> Columns {
    let by_columns = request.by_names().filter(|name| field_to_group_by(name).is_none());
    let kept = request.keep.iter().flat_map(|names| names.split(','));
    let mut names: Vec<String> = kept.chain(by_columns).map(String::from).collect();
    let keep = (0..names.len()).collect();
    let goal = request.goal_column.iter().map(|_| names.len()).collect();
    names.extend(request.goal_column.clone());
    Columns { names, goal, keep, ..Columns::default() }
}
