//! Reads a Parquet file as Arrow batches, each of a few megabytes at most.

use std::{fmt::Display, fs::File, io};

use parquet::{
    arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder},
    basic::Type,
    file::metadata::{ColumnChunkMetaData, RowGroupMetaData},
};

use super::rows::RowSource;
use crate::{escape::printable, platform::panics::catch_quietly};

pub(in crate::records) const MAGIC: &[u8] = b"PAR1";

const BATCH_BYTES: i64 = 4 << 20;
const MOST_ROWS: i64 = 8192;
/// What a string is taken to weigh if the file does not say. A dictionary makes long ones look short.
const UNKNOWN_STRING_BYTES: i64 = 4 << 10;

pub(in crate::records) fn open(file: File) -> io::Result<RowSource> {
    let footer = decode(|| ArrowReaderMetadata::load(&file, Default::default()))?;
    let (schema, mut groups) = (footer.schema().clone(), 0..footer.metadata().num_row_groups());
    // Each row group has its own dictionaries, so no batch spans two.
    let mut group: Option<(ParquetRecordBatchReader, i64)> = None;
    let next = move || loop {
        if let Some((reader, rows_left)) = &mut group {
            if let Some(batch) = decode(|| reader.next().transpose())? {
                *rows_left = rows_left.saturating_sub(batch.num_rows() as i64);
                return Ok(Some(batch));
            } else if *rows_left != 0 {
                return Err(damaged("it does not have the rows that its footer counts"));
            }
        }
        let Some(number) = groups.next() else { return Ok(None) };
        let (about, file) = (footer.metadata().row_group(number), file.try_clone()?);
        let reader = decode(|| {
            let batch_rows = (BATCH_BYTES / row_bytes(about).max(1)).clamp(1, MOST_ROWS) as usize;
            ParquetRecordBatchReaderBuilder::new_with_metadata(file, footer.clone())
                .with_row_groups(vec![number])
                .with_batch_size(batch_rows)
                .build()
        })?;
        group = Some((reader, about.num_rows()));
    };
    RowSource::new(schema, Box::new(std::iter::repeat_with(next).map_while(Result::transpose)))
}

/// In memory, on average.
fn row_bytes(group: &RowGroupMetaData) -> i64 {
    let column_bytes = |column: &ColumnChunkMetaData| {
        let values = match column.column_type() {
            Type::BYTE_ARRAY => column
                .unencoded_byte_array_data_bytes()
                .unwrap_or(group.num_rows().saturating_mul(UNKNOWN_STRING_BYTES)),
            _ => column.num_values().saturating_mul(8),
        };
        values.max(column.uncompressed_size())
    };
    group.columns().iter().map(column_bytes).fold(0, i64::saturating_add) / group.num_rows().max(1)
}

/// The library meets some kinds of damage with a panic.
fn decode<T, E: Display>(work: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    catch_quietly(work).ok_or_else(|| damaged("its parts do not agree"))?.map_err(damaged)
}

fn damaged(cause: impl Display) -> io::Error {
    io::Error::other(format!("its Parquet data is cut short or damaged ({:.200})", printable(&cause.to_string())))
}
