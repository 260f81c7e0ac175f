//! What the user asks of a batch.
use super::compression::Compression;
use crate::{
    fields::Field,
    notation::{spelling::Style, syntax::Syntax},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
    Tsv,
    Jsonl,
    Json,
}

impl Format {
    pub(super) fn of_extension(path: &std::path::Path) -> Option<Format> {
        let path = if Compression::of_name(path).is_some() { path.file_stem()?.as_ref() } else { path };
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" => Some(Format::Csv),
            "tsv" | "tab" => Some(Format::Tsv),
            "jsonl" | "ndjson" => Some(Format::Jsonl),
            "json" => Some(Format::Json),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub syntax: Syntax,
    pub style: Style,
    /// Whether a solvable board with no exact answer counts as answered.
    pub expects_far_boards: bool,
    pub fields: Vec<Field>,
    pub from: Option<Format>,
    pub to: Option<Format>,
    pub column: Option<String>,
    pub goal_column: Option<String>,
    pub answers: Option<String>,
    pub keep: Vec<String>,
    /// Whether to give totals instead of records, and the column or field to group them by.
    pub summary: bool,
    pub by: Option<String>,
    pub strict: bool,
    pub no_header: bool,
}

impl Request {
    /// The field to group by, unless the input has a column of that name.
    pub fn by_field(&self) -> Option<Field> {
        let name = self.by.as_deref()?.trim_start_matches("tilebase_");
        Field::ALL.iter().copied().find(|field| field.name() == name)
    }

    /// As the user wrote them.
    pub(super) fn named_columns(&self) -> impl Iterator<Item = &str> {
        [&self.column, &self.goal_column, &self.answers, &self.by]
            .into_iter()
            .flatten()
            .chain(&self.keep)
            .map(String::as_str)
    }

    pub(super) fn names_columns(&self) -> bool {
        self.column.is_some() || self.names_other_columns()
    }

    /// Any but the board's.
    pub(super) fn names_other_columns(&self) -> bool {
        self.goal_column.is_some()
            || self.answers.is_some()
            || !self.keep.is_empty()
            || self.by.is_some() && self.by_field().is_none()
    }
}
