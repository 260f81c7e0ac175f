//! Writes totals as an aligned table, or in the format that the user asks for.

use super::totals::{STATUSES, Tally, Totals, VERDICTS, status_name};
use crate::{
    puzzle::verdict::Verdict,
    records::{request::Request, split::json::contents, writer::Encoding},
};

/// Each column's name, and its number as text. A mean of nothing has none.
fn cells(tally: &Tally, request: &Request) -> Vec<(&'static str, Option<String>)> {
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

pub(crate) fn report(totals: Totals, request: &Request) -> Vec<u8> {
    let (mut groups, encoding) = (totals.into_rows(), request.to.map_or(Encoding::Text, Encoding::from));
    if groups.is_empty() && request.by.is_none() {
        groups.push(Default::default());
    }
    let encoded = |text: &[u8]| {
        let mut written = Vec::new();
        encoding.write_text(&mut written, text, true);
        String::from_utf8_lossy(&written).into_owned()
    };
    let free = |name: &str| if request.by.as_deref() == Some(name) { format!("tilebase_{name}") } else { name.into() };
    let own_names = cells(&Tally::default(), request).into_iter().map(|(name, _)| free(name));
    let names: Vec<_> = request.by.clone().into_iter().chain(own_names).map(|name| encoded(name.as_bytes())).collect();
    let row = |(group, tally): &(String, Tally)| -> Vec<String> {
        let nothing = if encoding == Encoding::Json { "null" } else { "" };
        let group = request.by.as_ref().map(|_| match encoding {
            Encoding::Json => group.clone(),
            _ if group == "null" => String::new(),
            _ => encoded(&contents(group)),
        });
        group
            .into_iter()
            .chain(cells(tally, request).into_iter().map(|(_, cell)| cell.unwrap_or(nothing.into())))
            .collect()
    };
    let rows = groups.iter().map(row);
    let lines: Vec<_> = if encoding == Encoding::Json {
        let members =
            |row: Vec<String>| names.iter().zip(row).map(|(name, value)| format!("{name}:{value}")).collect::<Vec<_>>();
        rows.map(|row| format!("{{{}}}", members(row).join(","))).collect()
    } else if request.to.is_some() {
        [names].into_iter().chain(rows).map(|row| row.join(&char::from(encoding.separator()).to_string())).collect()
    } else {
        aligned(&[names].into_iter().chain(rows).collect::<Vec<_>>(), request.by.is_some())
    };
    lines.into_iter().flat_map(|line| (line + "\n").into_bytes()).collect()
}

/// Numbers go to the right of their columns, and labels to the left.
fn aligned(rows: &[Vec<String>], has_labels: bool) -> Vec<String> {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.chars().count());
        if has_labels && column == 0 { format!("{cell}{padding}") } else { padding + cell }
    };
    rows.iter().map(|row| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ").trim_end().into()).collect()
}
