//! Gathers records' fields as typed columns.

use super::column::{Column, ColumnType};
use crate::{
    batch::formats::parquet::file::Origin,
    notation::spelling::Style,
    puzzle::{invalid::OptionSpelling, replay::boards_along},
    session::{
        fields,
        fields::{Field, Record, Value},
    },
};

#[derive(Clone, Debug)]
pub struct NamedColumn {
    pub name: String,
    pub kind: ColumnType,
    pub column: Column,
}

/// The typed output for a stretch of the input. Its columns are those of `carried`, then of `kept`, then `fields`.
#[derive(Clone, Default)]
pub(crate) struct Part {
    pub count: usize,
    /// Where the user's columns are, if they come back as they are stored. A part lies within one row group.
    pub carried: Option<Origin>,
    /// The user's other values: a JSON object on each line, or no lines at all.
    pub kept: Vec<u8>,
    pub fields: Vec<NamedColumn>,
}

impl Part {
    /// The part's size in memory.
    pub fn bytes(&self) -> usize {
        self.kept.len() + self.fields.iter().map(|field| field.column.bytes()).sum::<usize>()
    }
}

fn kind_of(field: Field) -> ColumnType {
    match field.kind() {
        fields::FieldType::Number => ColumnType::Integer,
        fields::FieldType::Text => ColumnType::Text,
        fields::FieldType::List => ColumnType::Texts,
    }
}

pub(in crate::batch) struct Labels {
    columns: Vec<(Field, Column)>,
    style: Style,
    spell: OptionSpelling,
    kept: Vec<u8>,
}

impl Labels {
    pub fn new(fields: &[Field], style: Style, spell: OptionSpelling) -> Labels {
        let columns = fields.iter().map(|&field| (field, Column::default())).collect();
        Labels { columns, style, spell, kept: Vec::new() }
    }

    /// Adds one record. `members` are the user's values as JSON, each with a comma after it. `None` if no record has
    /// any.
    #[inline]
    pub fn add(&mut self, members: Option<&[u8]>, record: &Record) {
        if let Some(members) = members {
            self.kept.extend([b"{", members.strip_suffix(b",").unwrap_or(members), b"}\n"].into_iter().flatten());
        }
        for (field, column) in &mut self.columns {
            match field.value(record) {
                None => column.push_null(kind_of(*field)),
                Some(Value::Number(number)) => column.push_fixed(number.try_into().unwrap_or(i64::MAX).to_le_bytes()),
                Some(Value::Steps(from, moves)) => {
                    column.push_texts(boards_along(from, moves, self.style.metric).map(|board| board.to_string()))
                }
                Some(value) => column.push_text(|out| value.write(out, self.style, self.spell)),
            }
        }
    }

    /// Every buffer that a record adds to, if none of its fields is a list.
    pub fn buffers(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        self.columns.iter_mut().flat_map(|(_, column)| [&mut column.definitions, &mut column.values])
    }

    /// Gives up the records that have been gathered.
    pub fn take(&mut self, names: &[String], carried: Option<Origin>) -> Part {
        let named = |(name, (field, column)): (&String, &mut (Field, Column))| NamedColumn {
            name: name.clone(),
            kind: kind_of(*field),
            column: column.take(),
        };
        let fields: Vec<_> = names.iter().zip(&mut self.columns).map(named).collect();
        Part {
            count: fields.first().map_or(0, |first| first.column.rows()),
            carried,
            kept: std::mem::take(&mut self.kept),
            fields,
        }
    }
}
