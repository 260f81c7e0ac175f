//! Finds a CSV or TSV file's separator and header, by finding the first row with a board in it and looking above.

use super::split::CsvRow;
use crate::{
    batch::{
        formats::text::sniff::sniff_text,
        input::{
            schema::{Columns, Dialect, LONGEST_OPENING, MOST_COLUMNS, Schema, Sniffed, is_named},
            sniff::{names, names::numbered_names},
            undecoded::escape_undecoded,
        },
        request::Request,
    },
    error::{Result, bad_request},
    notation::{
        framing::text::Text,
        reader::{
            classify::{TextKind, is_missing_value},
            line::is_silent,
            scan::BoardReader,
        },
    },
};

/// If no board comes within this many rows, the header is found by its names alone.
const ROWS_SEARCHED: usize = 100;

/// The first rows, as one separator splits them.
struct Trial {
    separator: u8,
    rows: Vec<SampledRow>,
}

struct SampledRow {
    row: CsvRow,
    cells: Vec<Vec<u8>>,
    /// The kind of the row's most board-like cell, or run of cells.
    kind: TextKind,
    is_silent: bool,
}

impl SampledRow {
    fn new(row: CsvRow, bytes: &[u8], reader: &mut BoardReader) -> SampledRow {
        let cells: Vec<_> = row.cells.iter().take(MOST_COLUMNS).map(|cell| cell.value(bytes)).collect();
        let each: Vec<_> = cells.iter().map(|cell| reader.classify(cell)).collect();
        let has_run = each.windows(4).any(|run| run.iter().all(|&kind| kind == TextKind::Cell));
        // A short number is more likely a year or an id than a slip.
        let is_telling = |(cell, kind): &(&Vec<u8>, &TextKind)| **kind > TextKind::BadBoard || cell.len() >= 8;
        let best = cells.iter().zip(&each).filter(is_telling).map(|(_, &kind)| kind).max().unwrap_or(TextKind::None);
        let is_like_prose = cells.len() == 1 || cells[0].trim_ascii().contains(&b' ');
        let is_comment = cells[0].starts_with(b"#") && is_like_prose && is_silent(&cells[0], reader.syntax());
        let says_nothing = row.is_empty(bytes) || is_comment;
        let numbers = each.iter().filter(|&&kind| kind == TextKind::Cell).count();
        let is_grid_row = numbers > 1 && numbers + usize::from(cells.iter().any(Vec::is_empty)) == cells.len();
        let kind = match () {
            () if says_nothing => TextKind::None,
            () if has_run || is_grid_row && numbers >= 4 => TextKind::Board,
            () if is_grid_row => TextKind::BadBoard,
            () if has_only_values(&row, bytes, reader) => best.max(TextKind::BadBoard),
            () => best,
        };
        SampledRow { row, cells, kind, is_silent: says_nothing }
    }

    fn names(&self) -> Vec<String> {
        self.cells.iter().map(|cell| escape_undecoded(cell).into()).collect()
    }

    /// Whether the row's only numbers are 0, 1, 2, … or 1, 2, 3, …, which is what pandas calls columns that have no
    /// names.
    fn counts_up(&self) -> bool {
        let numbers: Vec<u32> = self.names().iter().filter_map(|name| name.trim().parse().ok()).collect();
        let has_empty_blank = numbers.first() == Some(&1) && self.cells[1..].iter().any(Vec::is_empty);
        let has_written_blank = self.cells.iter().any(|cell| matches!(cell[..], [b'x' | b'X' | b'_' | b'.' | b'*']));
        let are_in_order =
            numbers.len() >= 4 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
        are_in_order && !has_empty_blank && !has_written_blank
    }

    fn has_wanted_name(&self, request: &Request) -> bool {
        let wanted = [&request.column, &request.goal_column, &request.answers];
        let is_wanted = |name: &String| {
            names::is_usual_name(name)
                || wanted.into_iter().flatten().any(|wanted| {
                    is_named(name, wanted) || wanted.split_once('.').is_some_and(|(first, _)| is_named(name, first))
                })
        };
        self.names().iter().any(is_wanted)
    }

    /// Whether the row could be a title, which fills only the first cell.
    fn is_title(&self) -> bool {
        self.cells[1..].iter().all(|cell| cell.trim_ascii().is_empty())
    }
}

/// Whether a row has nothing that could be a name: only numbers and missing values, one of which is no count or label.
fn has_only_values(row: &CsvRow, bytes: &[u8], reader: &mut BoardReader) -> bool {
    let cells = || row.cells.iter().map(|cell| cell.inside(bytes).trim_ascii());
    let is_number = |cell: &[u8]| cell.iter().all(u8::is_ascii_digit);
    is_missing_value(&bytes[row.raw()])
        || cells().all(|cell| is_number(cell) || is_missing_value(cell))
            && cells().any(|cell| !cell.is_empty() && !reader.is_title(cell))
}

impl Trial {
    /// The first row with a board in it.
    fn data(&self, request: &Request) -> Option<&SampledRow> {
        let (last, above) = self.rows.split_last()?;
        let is_header =
            last.counts_up() && !request.no_header && above.iter().all(|row| row.is_silent || row.is_title());
        Some(last).filter(|last| last.kind >= TextKind::Sizeless && !is_header)
    }

    fn header(&self, request: &Request) -> Option<usize> {
        let data = self.data(request);
        let above = &self.rows[..self.rows.len() - usize::from(data.is_some())];
        let could_be = |row: &SampledRow| !row.is_silent && (row.kind < TextKind::BadBoard || row.counts_up());
        let candidates = || (0..above.len()).filter(|&number| could_be(&above[number]) && !request.no_header);
        if request.strict {
            return (!request.no_header && !above.is_empty()).then_some(0);
        }
        let fits = |number: &usize| data.is_none_or(|data| data.cells.len() == above[*number].cells.len());
        let is_full = |number: &usize| !above[*number].is_title();
        let has_name = |number: &usize| above[*number].has_wanted_name(request);
        let after_gap = above
            .iter()
            .rposition(|row| row.is_silent)
            .filter(|&gap| data.is_some() && candidates().any(|number| number > gap))
            .unwrap_or(0);
        // The surest sign first: a telling name, the right number of cells, a telling name alone in its row, any row.
        (candidates().filter(is_full).find(has_name))
            .or_else(|| candidates().filter(is_full).filter(fits).find(|&number| number >= after_gap))
            .or_else(|| candidates().rfind(has_name))
            .or_else(|| candidates().rfind(|number| data.is_some() && (fits(number) || is_full(number))))
    }

    /// Higher for the separator that makes more sense of the file.
    fn merit(&self, request: &Request) -> impl Ord {
        let header = self.header(request).map(|number| &self.rows[number]);
        let data = self.data(request);
        let width = header.or(data).map_or(0, |row| row.cells.len());
        let agree = header.zip(data).is_some_and(|(header, data)| header.cells.len() == data.cells.len());
        (
            header.is_some_and(|header| header.has_wanted_name(request)),
            header.is_some() && width > 1,
            agree && width > 1,
            data.map(|data| data.kind),
            agree && header.is_some_and(|header| header.has_wanted_name(request)),
            width,
        )
    }
}

/// Finds the schema of CSV or TSV. `None` until enough of the input is here.
pub(in crate::batch) fn sniff_sheet(request: &Request, text: Text, prefers_tabs: bool) -> Result<Option<Sniffed>> {
    let mut separators = if prefers_tabs { *b"\t,;|" } else { *b",;\t|" }.to_vec();
    let mut top = 0;
    if let Some((line, end)) = text.line(0)
        && let [b's', b'e', b'p', b'=', separator] | [b'"', b's', b'e', b'p', b'=', separator, b'"'] =
            *line.strip_suffix(b"\r").unwrap_or(line)
        && separators.contains(&separator)
    {
        separators = vec![separator];
        top = end;
    }
    let mut reader = BoardReader::new(&request.syntax);
    let mut trials: Vec<_> = separators.into_iter().map(|separator| Trial { separator, rows: Vec::new() }).collect();
    for _ in 0..ROWS_SEARCHED {
        for trial in &mut trials {
            let mut row = CsvRow::default();
            let start = trial.rows.last().map_or(top, |last| last.row.end);
            match row.read_within(text, start, trial.separator, LONGEST_OPENING / 2) {
                Some(()) => trial.rows.push(SampledRow::new(row, text.bytes, &mut reader)),
                None if text.is_complete => {}
                None => return Ok(None),
            }
        }
        // With every line a record, the second must get its answer even if it is bad.
        let is_settled =
            |trial: &Trial| request.strict && matches!(&trial.rows[..], [header, _] if header.has_wanted_name(request));
        if trials.iter().any(|trial| trial.data(request).is_some() || is_settled(trial)) {
            break;
        }
    }
    // Of equals, `max_by_key` takes the last.
    let trial = trials.iter().rev().max_by_key(|trial| trial.merit(request)).expect("there is a separator");
    let header = trial.header(request);
    let data = trial.data(request);
    let Some(first) = header.map(|number| &trial.rows[number]).or(data) else {
        return as_text(request, text, trial);
    };
    if first.row.cells.len() > MOST_COLUMNS {
        return Err(bad_request!("there are {} columns, and the limit is 16,384", first.row.cells.len()));
    }
    let has_no_names = header.is_none() && !request.names_columns();
    let is_too_short_for_board =
        first.cells.len() <= 8 && request.syntax.size.is_none_or(|size| size.cells() != first.cells.len());
    if has_no_names && is_too_short_for_board && first.cells.iter().all(|cell| reader.classify(cell) <= TextKind::Cell)
    {
        return as_text(request, text, trial);
    }

    let mut notes = Vec::new();
    let names = if header.is_some() { first.names() } else { numbered_names(first.cells.len()) };
    if header.is_some() && first.counts_up() && first.names().iter().all(|name| name.trim().parse::<u32>().is_ok()) {
        notes.push("took the row of numbers in order for the header; if it is a board, give --no-header".into());
    }
    let columns = Columns::find(request, names, data.map_or(&[], |data| &data.cells), &mut notes)?;
    let is_data = |row: &SampledRow| !row.is_silent && (row.kind >= TextKind::BadBoard || request.no_header);
    let is_record = |row: &SampledRow| request.strict || is_data(row);
    let skipped = &trial.rows[..header.or_else(|| trial.rows.iter().position(is_record)).unwrap_or(0)];
    let dialect = Dialect::Sheet {
        separator: trial.separator,
        header: header.map(|_| text.bytes[first.row.raw()].to_vec()),
        has_crlf: text.bytes[..first.row.end].ends_with(b"\r\n"),
    };
    let titles = skipped.iter().filter(|row| !row.is_silent).map(|row| row.row.raw()).collect();
    let start = if header.is_some() { first.row.end } else { skipped.last().map_or(top, |last| last.row.end) };
    Ok(Some(Sniffed {
        schema: Schema { dialect, columns, typed_width: None },
        start,
        titles,
        notes,
        holds_until: None,
    }))
}

/// A sheet with neither a header nor a board in any row may hold grids, which read as text.
fn as_text(request: &Request, text: Text, trial: &Trial) -> Result<Option<Sniffed>> {
    let first = trial.rows.iter().find(|row| !row.is_silent);
    if let Some(first) = first.filter(|_| request.names_columns()) {
        Columns::find(request, first.names(), &[], &mut Vec::new())?;
        return Err(bad_request!("there is no header, and no board in the first {ROWS_SEARCHED} rows"));
    }
    Ok(sniff_text(request, text))
}
