//! Guesses an input's *schema*, which is its format, its header and the use of each column, from its first lines.
//!
//! Every guess about a file is made here, once, by a pure function. `format` comes first. Then the file of that format
//! finds the first record with a board in it and any header above that, and `columns` says what each column is for.

mod board_column;
pub(crate) mod columns;
pub(crate) mod format;
pub(crate) mod names;
#[cfg(test)]
mod tests;

use crate::batch::formats::{
    csv::sniff::sniff_sheet,
    json::sniff::sniff_json,
    text::sniff::sniff_text,
    words::sniff::{Finding, sniff_words},
};

use super::schema::Sniffed;
use crate::{
    batch::request::{Format, Request},
    error::{Result, bad_request},
    notation::framing::text::Text,
};

/// Guesses an input's schema. `suggested` is the format that the input's name suggests. The result is `None` until
/// enough of the input is here, and after that does not depend on how much more there is.
pub(in crate::batch) fn sniff(request: &Request, suggested: Option<Format>, text: Text) -> Result<Option<Sniffed>> {
    // Whatever its name, a file that is no list is what its first line shows.
    let suggested = suggested.filter(|&format| format != Format::Json);
    let Some(format) = Format::find(request, suggested, text)? else { return Ok(None) };
    let could_be_words = request.from.or(suggested).is_none_or(|told| told == Format::Text) && format != Format::Jsonl;
    if could_be_words && !text.is_nothing() {
        match sniff_words(request, text)? {
            None => return Ok(None),
            Some(Finding::Words(sniffed)) => return Ok(Some(*sniffed)),
            Some(Finding::WholeLines) if format == Format::Text && !request.names_other_columns() => {
                return Ok(sniff_text(request, text));
            }
            Some(Finding::WholeLines | Finding::Other) => {}
        }
    }
    match format {
        _ if text.is_nothing() => Ok(sniff_text(request, text)),
        Format::Text if request.names_columns() => Err(bad_request!(
            "plain text has no columns to name; count its words with --column, or use CSV, TSV or JSON Lines"
        )),
        Format::Text => Ok(sniff_text(request, text)),
        Format::Csv | Format::Tsv => sniff_sheet(request, text, format == Format::Tsv),
        Format::Jsonl | Format::Json | Format::Parquet => sniff_json(request, text),
    }
}
