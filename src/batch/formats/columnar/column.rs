//! A column of typed output, laid out as a Parquet page has it, so that writing one converts nothing.

/// The type of a column that tilebase makes. Any row may have no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Integer,
    Float,
    Boolean,
    Text,
    /// A list of one or more texts.
    Texts,
}

/// The definition level of a text in a list: the list is there, it has an item, and the item is not null.
const IN_A_LIST: u8 = 3;

/// A row has one entry, or one for each item of its list.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// For each entry, how many of the optional layers round its value are there. It is 0 for a row with no value.
    pub definitions: Vec<u8>,
    /// For each entry, 0 if it starts a row, or else the depth of the list that it goes on with. Only lists have any.
    pub repetitions: Vec<u8>,
    /// The values, end to end. A number is little-endian, a boolean is a byte, and a text follows its 4-byte length.
    pub values: Vec<u8>,
}

impl Column {
    /// The column's size in memory.
    pub(crate) fn bytes(&self) -> usize {
        self.definitions.len() + self.repetitions.len() + self.values.len()
    }

    pub(crate) fn rows(&self) -> usize {
        self.definitions.len() - self.repetitions.iter().filter(|&&repetition| repetition > 0).count()
    }

    pub(crate) fn append(&mut self, other: &Column) {
        self.definitions.extend_from_slice(&other.definitions);
        self.repetitions.extend_from_slice(&other.repetitions);
        self.values.extend_from_slice(&other.values);
    }

    /// Gives up the column's rows, and keeps room for as many more.
    pub(crate) fn take(&mut self) -> Column {
        let take = |bytes: &mut Vec<u8>| std::mem::replace(bytes, Vec::with_capacity(bytes.len() + bytes.len() / 8));
        Column {
            definitions: take(&mut self.definitions),
            repetitions: take(&mut self.repetitions),
            values: take(&mut self.values),
        }
    }

    #[inline]
    pub(crate) fn push_null(&mut self, kind: ColumnType) {
        self.definitions.push(0);
        if kind == ColumnType::Texts {
            self.repetitions.push(0);
        }
    }

    /// Adds a number or a boolean.
    #[inline]
    pub(crate) fn push_fixed<const WIDTH: usize>(&mut self, value: [u8; WIDTH]) {
        self.definitions.push(1);
        self.values.extend_from_slice(&value);
    }

    /// Adds the text that `write` appends.
    #[inline]
    pub(crate) fn push_text(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.definitions.push(1);
        with_length(&mut self.values, write);
    }

    pub(crate) fn push_texts(&mut self, texts: impl Iterator<Item = String>) {
        for (place, text) in texts.enumerate() {
            self.definitions.push(IN_A_LIST);
            self.repetitions.push(u8::from(place > 0));
            with_length(&mut self.values, |out| out.extend_from_slice(text.as_bytes()));
        }
    }
}

/// Appends all that `write` does, after its length.
#[inline]
pub(crate) fn with_length(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.extend_from_slice(&[0; 4]);
    let start = out.len();
    write(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// Each of the texts in a column's values.
pub fn texts(mut values: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = values.split_first_chunk()?;
        let text;
        (text, values) = rest.split_at(u32::from_le_bytes(*length) as usize);
        Some(text)
    })
}

/// Each of the integers in a column's values.
pub fn integers(values: &[u8]) -> impl Iterator<Item = i64> {
    values.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes))
}
