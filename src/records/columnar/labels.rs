//! Gathers records' fields as typed columns.

use std::sync::Arc;

use arrow_array::{
    Array, ArrayRef, StringArray,
    builder::{ArrayBuilder, BinaryBuilder, Int64Builder, ListBuilder, StringBuilder},
};

use super::rows::Rows;
use crate::{
    fields::{Field, Kind, Record, Value},
    notation::spelling::Style,
    puzzle::{invalid::OptionSpelling, replay::boards_along},
};

/// The typed output for a stretch of the input. Its columns are those of `own`, then of `kept`, then `fields`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    pub count: usize,
    /// The user's columns, if they came typed.
    pub own: Option<Rows>,
    /// The user's other values: a JSON object on each line, or no lines at all.
    pub kept: Vec<u8>,
    pub fields: Vec<(String, ArrayRef)>,
}

impl Part {
    /// Its size in memory, without `own`.
    pub fn new_bytes(&self) -> usize {
        self.kept.len() + self.fields.iter().map(|(_, values)| values.get_array_memory_size()).sum::<usize>()
    }
}

enum Column {
    Numbers(Int64Builder),
    /// Checked for UTF-8 all at once.
    Texts(BinaryBuilder),
    Lists(ListBuilder<StringBuilder>),
}

pub(in crate::records) struct Labels {
    columns: Vec<(Field, Column)>,
    style: Style,
    spell: OptionSpelling,
    text: Vec<u8>,
    count: usize,
    kept: Vec<u8>,
}

impl Labels {
    pub fn new(fields: &[Field], style: Style, spell: OptionSpelling) -> Labels {
        let column = |field: Field| match field.kind() {
            Kind::Number => Column::Numbers(Int64Builder::new()),
            Kind::Text => Column::Texts(BinaryBuilder::new()),
            Kind::List => Column::Lists(ListBuilder::new(StringBuilder::new())),
        };
        let columns = fields.iter().map(|&field| (field, column(field))).collect();
        Labels { columns, style, spell, text: Vec::new(), count: 0, kept: Vec::new() }
    }

    /// `members` are the user's values as JSON, each with a comma after it. `None` if no record has any.
    #[inline]
    pub fn add(&mut self, members: Option<&[u8]>, record: &Record) {
        if let Some(members) = members {
            self.kept.extend([b"{", members.strip_suffix(b",").unwrap_or(members), b"}\n"].into_iter().flatten());
        }
        for (field, column) in &mut self.columns {
            match (column, field.value(record)) {
                (Column::Numbers(numbers), Some(Value::Number(number))) => {
                    numbers.append_value(number.try_into().unwrap_or(i64::MAX))
                }
                (Column::Texts(texts), Some(Value::Word(word))) => texts.append_value(word),
                (Column::Texts(texts), Some(value)) => {
                    self.text.clear();
                    value.write(&mut self.text, self.style, self.spell);
                    texts.append_value(&self.text);
                }
                (Column::Lists(lists), Some(Value::Steps(from, moves))) => lists
                    .append_value(boards_along(from, moves, self.style.metric).map(|board| Some(board.to_string()))),
                (Column::Numbers(numbers), _) => numbers.append_null(),
                (Column::Texts(texts), _) => texts.append_null(),
                (Column::Lists(lists), _) => lists.append_null(),
            }
        }
        self.count += 1;
    }

    /// Gives up what it has gathered. `own` gives the user's columns for that many rows.
    pub fn take(&mut self, names: &[String], own: impl FnOnce(usize) -> Option<Rows>) -> Part {
        let finish = |(_, column): &mut (Field, Column)| -> ArrayRef {
            match column {
                Column::Numbers(numbers) => ArrayBuilder::finish(numbers),
                Column::Texts(texts) => Arc::new(StringArray::from(texts.finish())),
                Column::Lists(lists) => ArrayBuilder::finish(lists),
            }
        };
        let fields = names.iter().cloned().zip(self.columns.iter_mut().map(finish)).collect();
        let count = std::mem::take(&mut self.count);
        Part { count, own: own(count), kept: std::mem::take(&mut self.kept), fields }
    }
}
