//! Decodes the chunk of one leaf, some rows at a time.

use parquet::{
    column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    data_type::{AsBytes, ByteArray, DataType, FixedLenByteArray, Int96},
};

use super::{file::ParquetFile, folder::HivePartition};
use crate::{
    batch::formats::columnar::column::{ColumnType, with_length},
    error::Result,
};

/// Rows are decoded about this many bytes at a time, and never more than this many rows.
const BATCH_BYTES: u64 = 4 << 20;
const MOST_ROWS: u64 = 8192;

/// An entry stands for a value, or for a null or an empty list on the way to one. `nesting` explains the levels.
#[derive(Default)]
pub(super) struct Entries {
    pub definitions: Vec<i16>,
    pub repetitions: Vec<i16>,
    /// The values of the entries that have one.
    pub values: Values,
}

#[derive(Default)]
pub(super) enum Values {
    #[default]
    None,
    Booleans(Vec<bool>),
    Int32s(Vec<i32>),
    Int64s(Vec<i64>),
    Int96s(Vec<Int96>),
    Floats(Vec<f32>),
    Doubles(Vec<f64>),
    ByteArrays(Vec<ByteArray>),
    FixedArrays(Vec<FixedLenByteArray>),
}

impl Values {
    /// Appends the values as a [`Column`](crate::batch::formats::columnar::column::Column) has its values.
    pub fn write_plain(&self, out: &mut Vec<u8>) {
        match self {
            Values::None => {}
            Values::Booleans(values) => out.extend(values.iter().map(|&value| u8::from(value))),
            Values::Int32s(values) => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Values::Int64s(values) => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Values::Int96s(values) => {
                out.extend(values.iter().flat_map(Int96::data).flat_map(|word| word.to_le_bytes()))
            }
            Values::Floats(values) => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Values::Doubles(values) => out.extend(values.iter().flat_map(|value| value.to_le_bytes())),
            Values::ByteArrays(values) => {
                values.iter().for_each(|value| with_length(out, |out| out.extend_from_slice(value.as_bytes())))
            }
            Values::FixedArrays(values) => values.iter().for_each(|value| out.extend_from_slice(value.as_bytes())),
        }
    }
}

pub(super) struct LeafReader {
    leaf: usize,
    rows_left: usize,
    /// The reader of the leaf's chunk. `None` for a partition, which is not stored.
    stored: Option<ColumnReader>,
}

impl LeafReader {
    pub fn new(file: &ParquetFile, row_group: usize, leaf: usize) -> Result<LeafReader> {
        let mut stored = None;
        if file.partition(leaf).is_none() {
            let about = file.chunk(row_group, leaf).column_descr_ptr();
            stored = Some(get_column_reader(about, file.pages(row_group, leaf)?));
        }
        Ok(LeafReader { leaf, rows_left: file.rows(row_group)?, stored })
    }

    /// The next rows. The footer must count that many more.
    pub fn read(&mut self, file: &ParquetFile, rows: usize) -> Result<Entries> {
        let Some(reader) = &mut self.stored else {
            return Ok(repeated(file.partition(self.leaf).expect("the leaf is not stored"), rows));
        };
        self.rows_left -= rows;
        // At the end it asks for one more, which must not be there.
        let asked = rows + usize::from(self.rows_left == 0);
        let (found, entries) = file.decode(|| match reader {
            ColumnReader::BoolColumnReader(reader) => read(reader, asked, Values::Booleans),
            ColumnReader::Int32ColumnReader(reader) => read(reader, asked, Values::Int32s),
            ColumnReader::Int64ColumnReader(reader) => read(reader, asked, Values::Int64s),
            ColumnReader::Int96ColumnReader(reader) => read(reader, asked, Values::Int96s),
            ColumnReader::FloatColumnReader(reader) => read(reader, asked, Values::Floats),
            ColumnReader::DoubleColumnReader(reader) => read(reader, asked, Values::Doubles),
            ColumnReader::ByteArrayColumnReader(reader) => read(reader, asked, Values::ByteArrays),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => read(reader, asked, Values::FixedArrays),
        })?;
        if found == rows { Ok(entries) } else { Err(file.miscounted()) }
    }
}

fn repeated(HivePartition { kind, value, .. }: &HivePartition, rows: usize) -> Entries {
    let values = match (value, kind) {
        (None, _) => Values::None,
        (Some(value), ColumnType::Integer) => {
            Values::Int64s(vec![value.parse().expect("that made it an integer"); rows])
        }
        (Some(value), _) => Values::ByteArrays(vec![value.as_str().into(); rows]),
    };
    Entries { definitions: vec![value.is_some().into(); rows], repetitions: vec![0; rows], values }
}

/// Returns the number of rows, and their entries.
fn read<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    rows: usize,
    wrap: fn(Vec<T::T>) -> Values,
) -> parquet::errors::Result<(usize, Entries)> {
    let mut definitions = Vec::new();
    let mut repetitions = Vec::new();
    let mut values = Vec::with_capacity(rows);
    let (rows, _, entries) = reader.read_records(rows, Some(&mut definitions), Some(&mut repetitions), &mut values)?;
    // Levels that can only be 0 are not stored.
    definitions.resize(entries, 0);
    repetitions.resize(entries, 0);
    Ok((rows, Entries { definitions, repetitions, values: wrap(values) }))
}

/// How many rows of these leaves to decode at a time.
pub(super) fn batch_rows(file: &ParquetFile, row_group: usize, leaves: impl Iterator<Item = usize>) -> Result<usize> {
    /// What the largest kind of value takes once it is decoded, apart from its text.
    const VALUE_BYTES: i64 = size_of::<ByteArray>() as i64;
    let decoded_bytes = |leaf: usize| {
        let chunk = file.chunk(row_group, leaf);
        let text = chunk.unencoded_byte_array_data_bytes().unwrap_or(0).max(chunk.uncompressed_size());
        text.saturating_add(chunk.num_values().saturating_mul(VALUE_BYTES)).unsigned_abs()
    };
    let stored = leaves.filter(|&leaf| file.partition(leaf).is_none());
    let row_bytes = stored.map(decoded_bytes).fold(0, u64::saturating_add) / file.rows(row_group)?.max(1) as u64;
    Ok((BATCH_BYTES / row_bytes.max(1)).clamp(1, MOST_ROWS) as usize)
}
