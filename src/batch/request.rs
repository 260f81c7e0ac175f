//! What the user asks of a batch.

use super::{formats::parquet::pages::Codec, input::compression::Compression};
use crate::{
    error::{Result, bad_request},
    escape::quote,
    notation::{spelling::Style, syntax::Syntax},
    puzzle::invalid::OptionSpelling,
    replies::extract::Extraction,
    session::fields::Field,
    solver::review::Grader,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
    Tsv,
    Jsonl,
    Json,
    Parquet,
}

impl Format {
    pub fn of_extension(path: &std::path::Path) -> Option<Format> {
        if Codec::of_name(path).is_some() {
            return Some(Format::Parquet);
        }
        let path = if Compression::of_name(path).is_some() { path.file_stem()?.as_ref() } else { path };
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" => Some(Format::Csv),
            "tsv" | "tab" => Some(Format::Tsv),
            "jsonl" | "ndjson" => Some(Format::Jsonl),
            "json" => Some(Format::Json),
            "parquet" | "pq" => Some(Format::Parquet),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Request {
    /// The fields to write, joined by commas [default: status,distance,moves]
    #[arg(long, value_delimiter = ',')]
    pub fields: Vec<Field>,
    /// The input's format [default: by its extension, else by its first line]
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<Format>,
    /// Write only the fields, in this format
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// The board's column, or FIRST..LAST if there is a column for each cell; in plain text, word numbers such as 2..10
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// The column that gives each row its own goal
    #[arg(long, value_name = "NAME", conflicts_with = "goal")]
    pub goal_column: Option<String>,
    /// A column of answers to check; adds verdict,excess,illegal_step,mistake_step to the default fields
    #[arg(long, value_name = "NAME")]
    pub answers: Option<String>,
    /// Write only these columns before the fields
    #[arg(long, value_name = "NAMES")]
    pub keep: Vec<String>,
    /// Write totals instead of records: an aligned table, unless --to is given
    #[arg(long, conflicts_with_all = ["fields", "keep"])]
    pub summary: bool,
    /// With --summary, a row for each value of this column or field; given several, for each combination
    #[arg(long, value_name = "NAMES", requires = "summary")]
    pub by: Vec<String>,
    /// Every line is a record: no titles, comments, empty lines or grids
    #[arg(long)]
    pub strict: bool,
    /// The first row of a CSV or TSV file is data, even if it looks like a header
    #[arg(long)]
    pub no_header: bool,

    /// How messages name options, unless as the command does.
    #[arg(skip)]
    pub own_spelling: Option<OptionSpelling>,
    /// The format that the output's name suggests.
    #[arg(skip)]
    pub suggested_output: Option<Format>,
    #[arg(skip)]
    pub syntax: Syntax,
    #[arg(skip)]
    pub style: Style,
    /// Whether a solvable board with no exact answer counts as answered.
    #[arg(skip)]
    pub expects_far_boards: bool,
}

impl Request {
    /// `None` if the batch has no replies.
    pub fn grader(&self) -> Option<Grader> {
        let wants_play = self.fields.iter().any(|field| matches!(field, Field::Played | Field::End));
        self.answers.is_some().then(|| Grader::new(self.style.notation, Field::wants(&self.fields), wants_play))
    }

    /// Checks the options against each other, and fills in the fields. `extraction` is the solver's.
    pub fn settled(mut self, extraction: &Extraction) -> Result<Request> {
        self.fields = Field::choose(&self.fields, self.answers.is_some())?;
        let option_for_replies = match extraction {
            Extraction::Whole => None,
            Extraction::Prose => Some("extract"),
            Extraction::Pattern(_) => Some("answer_pattern"),
        };
        if let Some(name) = option_for_replies.filter(|_| self.answers.is_none()) {
            return Err(bad_request!(
                "{} is for replies: name their column with {}",
                self.option(name),
                self.option("answers")
            ));
        }
        // Where there is a verdict or a route, a board with no exact answer has not failed.
        self.expects_far_boards |= self.answers.is_some() || Field::wants(&self.fields).route;
        let names: Vec<_> = self.by_names().collect();
        if let Some(place) = (0..names.len()).find(|&place| names[..place].contains(&names[place])) {
            return Err(bad_request!("{} names {} twice", self.option("by"), quote(names[place])));
        }
        if self.summary {
            self.fields = self.by_names().filter_map(field_to_group_by).collect();
        }
        Ok(self)
    }

    pub fn spell(&self) -> OptionSpelling {
        self.own_spelling.unwrap_or(as_flag)
    }

    /// An option's name in a message.
    pub fn option(&self, name: &str) -> String {
        self.spell()(name, None)
    }

    /// The names to group by, unless the input has a column with a comma in its name.
    pub(in crate::batch) fn by_names(&self) -> impl Iterator<Item = &str> {
        self.by.iter().flat_map(|names| names.split(','))
    }

    /// As the user wrote them.
    pub(in crate::batch) fn named_columns(&self) -> impl Iterator<Item = &str> {
        [&self.column, &self.goal_column, &self.answers]
            .into_iter()
            .flatten()
            .chain(&self.keep)
            .chain(&self.by)
            .map(String::as_str)
    }

    pub(in crate::batch) fn names_columns(&self) -> bool {
        self.column.is_some() || self.names_other_columns()
    }

    /// Any but the board's.
    pub(in crate::batch) fn names_other_columns(&self) -> bool {
        self.goal_column.is_some()
            || self.answers.is_some()
            || !self.keep.is_empty()
            || self.by_names().any(|name| field_to_group_by(name).is_none())
    }
}

/// What a name in `--by` means, unless the input has a column of that name.
pub(in crate::batch) fn field_to_group_by(name: &str) -> Option<Field> {
    Field::named(name.trim().trim_start_matches("tilebase_"))
}

/// An option as the command spells it.
pub(crate) fn as_flag(name: &str, value: Option<&str>) -> String {
    let name = name.replace('_', "-");
    value.map_or_else(|| format!("--{name}"), |value| format!("--{name} {value}"))
}
