//! Writes totals as an aligned table, or in the format that the user asks for.

use super::totals::{Row, STATUSES, Tally, Totals, VERDICTS, status_name, values};
use crate::{
    batch::{formats::json::split::contents, output::writer::Encoding, request::Request},
    error::Result,
    puzzle::verdict::Verdict,
};

/// A longer label pushes the rest of its own row to the right, instead of widening every row.
const WIDEST_PADDED: usize = 60;
/// The report is handed over in pieces of about this size.
const PIECE_BYTES: usize = 64 << 10;

/// Each column's name, and its number as text. A mean of nothing has none.
fn numbers(tally: &Tally, request: &Request) -> Vec<(&'static str, Option<String>)> {
    let count = |(name, count): (&'static str, u64)| (name, Some(count.to_string()));
    let mean = |mean: f64| if request.to.is_some() { format!("{mean:?}") } else { format!("{mean:.2}") };
    let mut cells = vec![count(("boards", tally.statuses.iter().sum()))];
    cells.extend(STATUSES.map(status_name).into_iter().zip(tally.statuses).map(count));
    cells.push(("mean_distance", tally.distance.value().map(mean)));
    if request.answers.is_some() {
        cells.extend(VERDICTS.map(Verdict::name).into_iter().zip(tally.verdicts).map(count));
        cells.push(("mean_excess", tally.excess.value().map(mean)));
    }
    cells
}

/// Gives `write` the report's lines, some at a time.
pub(crate) fn report(totals: Totals, request: &Request, write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let report = Report { request, encoding: request.to.map_or(Encoding::Text, Encoding::from), by: totals.by.clone() };
    let mut rows = totals.into_rows();
    if rows.is_empty() && report.by.is_empty() {
        rows.push(Row::default());
    }
    let names = report.names();
    let header = (report.encoding != Encoding::Json).then(|| names.clone());
    let all_cells = || header.clone().into_iter().chain(rows.iter().map(|row| report.cells(row)));
    let widths = request.to.is_none().then(|| widths_of(all_cells()));

    let mut lines = String::new();
    for cells in all_cells() {
        lines += &match &widths {
            Some(widths) => aligned(&cells, widths, report.by.len()),
            None if report.encoding == Encoding::Json => as_object(&names, &cells),
            None => cells.join(&char::from(report.encoding.separator()).to_string()),
        };
        lines.push('\n');
        if lines.len() >= PIECE_BYTES {
            write(std::mem::take(&mut lines).as_bytes())?;
        }
    }
    write(lines.as_bytes())
}

struct Report<'a> {
    request: &'a Request,
    encoding: Encoding,
    by: Vec<String>,
}

impl Report<'_> {
    fn encoded(&self, text: &[u8]) -> String {
        let mut written = Vec::new();
        self.encoding.write_text(&mut written, text, true);
        String::from_utf8_lossy(&written).into_owned()
    }

    fn names(&self) -> Vec<String> {
        let free =
            |name: &str| if self.by.iter().any(|by| by == name) { format!("tilebase_{name}") } else { name.into() };
        let own_names = numbers(&Tally::default(), self.request).into_iter().map(|(name, _)| free(name));
        self.by.iter().cloned().chain(own_names).map(|name| self.encoded(name.as_bytes())).collect()
    }

    fn cells(&self, (group, tally): &Row) -> Vec<String> {
        let labels = values(group).map(|value| match self.encoding {
            Encoding::Json => value.into_owned(),
            _ if value == "null" => String::new(),
            _ => self.encoded(&contents(&value)),
        });
        let nothing = if self.encoding == Encoding::Json { "null" } else { "" };
        let numbers = numbers(tally, self.request).into_iter().map(|(_, number)| number.unwrap_or(nothing.into()));
        labels.chain(numbers).collect()
    }
}

fn as_object(names: &[String], cells: &[String]) -> String {
    let members: Vec<_> = names.iter().zip(cells).map(|(name, value)| format!("{name}:{value}")).collect();
    format!("{{{}}}", members.join(","))
}

fn widths_of(rows: impl Iterator<Item = Vec<String>>) -> Vec<usize> {
    let mut widths = Vec::new();
    for cells in rows {
        widths.resize(cells.len(), 0);
        for (width, length) in widths.iter_mut().zip(cells.iter().map(|cell| cell.chars().count())) {
            if length <= WIDEST_PADDED {
                *width = length.max(*width);
            }
        }
    }
    widths
}

/// The first cells are `labels`, which go to the left of their columns. Numbers go to the right.
fn aligned(cells: &[String], widths: &[usize], labels: usize) -> String {
    let padded = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if column < labels { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
    };
    let cells: Vec<_> = cells.iter().zip(widths).enumerate().map(padded).collect();
    cells.join("  ").trim_end().into()
}
