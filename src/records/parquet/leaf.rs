//! Decodes the chunk of one leaf, some rows at a time.

use parquet::{
    basic::Type as Physical,
    column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    data_type::{AsBytes, ByteArray, DataType, FixedLenByteArray, Int96},
};

use super::{
    file::ParquetFile,
    folder::HivePartition,
    texts::{TextReader, Texts},
};
use crate::{
    error::Result,
    records::columnar::column::{Kind, with_length},
};

/// Rows are decoded about this many bytes at a time, and never more than this many rows.
const BATCH_BYTES: u64 = 4 << 20;
const MOST_ROWS: u64 = 8192;

/// An entry stands for a value, or for a null or an empty list on the way to one. `nesting` explains the levels.
#[derive(Default)]
pub(super) struct Entries {
    pub definitions: Vec<i16>,
    pub repetitions: Vec<i16>,
    /// Only for the entries that have one.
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
    /// Byte arrays from the fast path.
    Texts(Texts),
}

impl Values {
    /// Appends them as a [`Column`](crate::records::columnar::column::Column) has its values.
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
            Values::Texts(texts) => {
                (0..texts.count()).for_each(|number| with_length(out, |out| out.extend_from_slice(texts.get(number))))
            }
            Values::FixedArrays(values) => values.iter().for_each(|value| out.extend_from_slice(value.as_bytes())),
        }
    }
}

pub(super) struct LeafReader {
    row_group: usize,
    leaf: usize,
    rows_read: usize,
    /// Until it meets a page that it does not know.
    fast_path: Option<TextReader>,
    /// From then on.
    general: Option<ColumnReader>,
}

impl LeafReader {
    pub fn new(file: &ParquetFile, row_group: usize, leaf: usize) -> Result<LeafReader> {
        let mut fast_path = None;
        if let Some(about) = file.footer.file_metadata().schema_descr().columns().get(leaf)
            && about.physical_type() == Physical::BYTE_ARRAY
            && about.max_rep_level() == 0
        {
            fast_path = Some(TextReader::new(file.pages(row_group, leaf)?, about.max_def_level()));
        }
        Ok(LeafReader { row_group, leaf, rows_read: 0, fast_path, general: None })
    }

    /// The next rows. The footer must count that many more.
    pub fn read(&mut self, file: &ParquetFile, rows: usize) -> Result<Entries> {
        if let Some(partition) = file.partition(self.leaf) {
            return Ok(repeated(partition, rows));
        }
        let is_last = self.rows_read + rows == file.rows(self.row_group)?;
        let entries = match file.decode(|| Ok(self.read_fast(rows, is_last)))? {
            Some(entries) => entries,
            None => self.read_general(file, rows, is_last)?,
        };
        self.rows_read += rows;
        Ok(entries)
    }

    fn read_fast(&mut self, rows: usize, is_last: bool) -> Option<Entries> {
        let mut reader = self.fast_path.take()?;
        let (definitions, texts) = reader.read(rows).filter(|_| !is_last || reader.is_at_end())?;
        self.fast_path = Some(reader);
        Some(Entries { definitions, repetitions: vec![0; rows], values: Values::Texts(texts) })
    }

    fn read_general(&mut self, file: &ParquetFile, rows: usize, is_last: bool) -> Result<Entries> {
        let mut skipped = 0;
        let reader = match &mut self.general {
            Some(reader) => reader,
            None => {
                skipped = self.rows_read;
                let about = file.chunk(self.row_group, self.leaf).column_descr_ptr();
                self.general.insert(get_column_reader(about, file.pages(self.row_group, self.leaf)?))
            }
        };
        if let ColumnReader::ByteArrayColumnReader(reader) = reader {
            file.decode(|| reader.skip_records(skipped))?;
        }
        // At the end it asks for one more, which must not be there.
        let asked = rows + usize::from(is_last);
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
        (Some(value), Kind::Integer) => Values::Int64s(vec![value.parse().expect("that made it an integer"); rows]),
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
