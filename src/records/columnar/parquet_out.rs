//! Writes typed output as a Parquet file, a row group at a time, with its columns spread over the cores.

use std::{io, sync::Arc};

use arrow_array::{Array, ArrayRef, cast::AsArray};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use parquet::{
    arrow::{
        ArrowWriter,
        arrow_writer::{ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves},
    },
    basic::Compression,
    errors::ParquetError,
    file::{
        metadata::KeyValue,
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
};

use super::{kept::KeptColumns, labels::Part};
use crate::{
    error::{Error, Result, bad_request},
    escape::quote,
    platform::threads::Cores,
};

/// A row group ends at this many rows, or this many bytes in memory.
const GROUP_ROWS: usize = 128 << 10;
const GROUP_BYTES: usize = 32 << 20;
/// A column of ids or boards outgrows this at once, and so wastes little time on a dictionary.
const DICTIONARY_BYTES: usize = 32 << 10;

/// Each call returns the next bytes of the file.
pub(crate) struct ParquetWriter {
    cores: Cores,
    waiting: Vec<Part>,
    rows_written: u64,
    /// `None` until the first row group has shown the columns.
    file: Option<OpenFile>,
}

struct OpenFile {
    schema: SchemaRef,
    kept: KeptColumns,
    writer: SerializedFileWriter<Vec<u8>>,
    factory: ArrowRowGroupWriterFactory,
}

fn cannot_write(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Io { action: "cannot write Parquet".into(), cause: io::Error::other(cause) }
}

/// pandas notes the type of its columns' labels, and would fail to take a field's name for a number or a tuple. `None` if
/// they are text already.
fn with_text_labels(about: &str) -> Option<String> {
    let mut about: serde_json::Value = serde_json::from_str(about).ok()?;
    let levels = about.get_mut("column_indexes")?.as_array_mut()?;
    if matches!(&levels[..], [level] if matches!(level["pandas_type"].as_str(), Some("unicode" | "object"))) {
        return None;
    }
    levels.clear();
    Some(about.to_string())
}

impl Part {
    fn bytes(&self) -> usize {
        self.own.as_ref().map_or(0, |own| own.bytes()) + self.new_bytes()
    }

    /// The values of each of the user's columns of categories that has room for only so many.
    fn categories(&self) -> impl Iterator<Item = &ArrayRef> {
        let is_narrow = |kind: &DataType| kind.primitive_width().is_some_and(|bytes| bytes < 4);
        let dictionaries =
            self.own.iter().flat_map(|own| own.batch.columns()).filter_map(|column| column.as_any_dictionary_opt());
        dictionaries.filter(move |column| is_narrow(column.keys().data_type())).map(|column| column.values())
    }

    /// Those that the input did not have as Arrow.
    fn new_columns(&self, kept: &KeptColumns, first_row: u64) -> Result<Vec<(String, ArrayRef)>> {
        Ok([kept.columns(&self.kept, first_row)?, self.fields.clone()].concat())
    }
}

impl ParquetWriter {
    pub fn new(threads: usize) -> ParquetWriter {
        ParquetWriter { cores: Cores::new(threads.try_into().ok()), waiting: Vec::new(), rows_written: 0, file: None }
    }

    pub fn add(&mut self, part: Part) -> Result<Vec<u8>> {
        // A part with no rows matters only if there is no other, for its columns.
        self.waiting.pop_if(|last| last.count == 0);
        // Together, two sets of categories might not fit their type.
        if part.count > 0 && self.waiting.last().is_some_and(|last| !last.categories().eq(part.categories())) {
            self.write_group()?;
        }
        if part.count > 0 || self.waiting.is_empty() {
            self.waiting.push(part);
        }
        let total = |size: fn(&Part) -> usize| self.waiting.iter().map(size).sum::<usize>();
        if total(|part| part.count) >= GROUP_ROWS || total(Part::bytes) >= GROUP_BYTES {
            self.write_group()?;
        }
        let Some(OpenFile { writer, .. }) = &mut self.file else { return Ok(Vec::new()) };
        writer.flush().map_err(cannot_write)?;
        Ok(std::mem::take(writer.inner_mut()))
    }

    pub fn end(mut self) -> Result<Vec<u8>> {
        self.write_group()?;
        self.file.expect("it has been opened").writer.into_inner().map_err(cannot_write)
    }

    fn write_group(&mut self) -> Result<()> {
        let parts = std::mem::take(&mut self.waiting);
        let file = match self.file.take() {
            Some(file) => file,
            None => OpenFile::new(&parts)?,
        };
        let file = self.file.insert(file);
        let mut columns = vec![Vec::new(); file.schema.fields().len()];
        for part in parts.iter().filter(|part| part.count > 0) {
            let own = part.own.iter().flat_map(|own| own.batch.columns()).cloned();
            let new = part.new_columns(&file.kept, self.rows_written + 1)?.into_iter().map(|(_, values)| values);
            columns.iter_mut().zip(own.chain(new)).for_each(|(column, values)| column.push(values));
            self.rows_written += part.count as u64;
        }
        if parts.iter().any(|part| part.count > 0) {
            file.write_columns(&self.cores, &columns).map_err(cannot_write)?;
        }
        Ok(())
    }
}

impl OpenFile {
    fn new(parts: &[Part]) -> Result<OpenFile> {
        let kept = KeptColumns::find(parts.iter().map(|part| &part.kept[..]))?;
        let first = parts.first().cloned().unwrap_or_default();
        let own = first.own.as_ref().map_or(Arc::new(Schema::empty()), |own| own.batch.schema());
        // The writer lists categories as it meets them, so they must not claim to be in order.
        let unordered = |field: &Arc<Field>| Arc::new(Field::clone(field).with_dict_is_ordered(false));
        let mut fields: Vec<_> = own.fields().iter().map(unordered).collect();
        for (name, values) in first.new_columns(&kept, 1)? {
            if fields.iter().any(|field| *field.name() == name) {
                return Err(bad_request!("some record has the key {}, and so has a field; rename it", quote(name)));
            }
            fields.push(Field::new(name, values.data_type().clone(), true).into());
        }
        let mut metadata = own.metadata().clone();
        if let Some(about) = metadata.get("pandas").and_then(|about| with_text_labels(about)) {
            metadata.insert("pandas".to_string(), about);
        }
        let schema = Arc::new(Schema::new_with_metadata(fields, metadata));
        let metadata = schema.metadata().iter().map(|(key, value)| KeyValue::new(key.clone(), value.clone())).collect();
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_coerce_types(true)
            .set_key_value_metadata(Some(metadata));
        // No reader filters by the range of these, and it is slow to find.
        let texts = first.fields.iter().filter(|(_, values)| !values.data_type().is_integer());
        let properties = texts.fold(properties, |properties, (name, _)| {
            properties.set_column_statistics_enabled(name.as_str().into(), EnabledStatistics::None)
        });
        let (writer, factory) = ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties.build()))
            .and_then(ArrowWriter::into_serialized_writer)
            .map_err(cannot_write)?;
        Ok(OpenFile { schema, kept, writer, factory })
    }

    /// Each column is in pieces. One that is nested has a writer for each of its leaves.
    fn write_columns(&mut self, cores: &Cores, columns: &[Vec<ArrayRef>]) -> Result<(), ParquetError> {
        let writers = self.factory.create_column_writers(self.writer.flushed_row_groups().len())?;
        let mut leaves: Vec<Vec<ArrowColumnWriter>> = columns.iter().map(|_| Vec::new()).collect();
        for (leaf, writer) in writers.into_iter().enumerate() {
            leaves[self.writer.schema_descr().get_column_root_idx(leaf)].push(writer);
        }
        let mut chunks: Vec<_> = columns.iter().map(|_| Vec::new()).collect();
        let tasks = self.schema.fields().iter().zip(columns).zip(leaves).zip(&mut chunks);
        cores.for_each(tasks, |(((field, pieces), mut writers), chunks)| {
            for piece in pieces {
                writers
                    .iter_mut()
                    .zip(compute_leaves(field, piece)?)
                    .try_for_each(|(writer, leaf)| writer.write(&leaf))?;
            }
            *chunks = writers.into_iter().map(ArrowColumnWriter::close).collect::<Result<_, _>>()?;
            Ok::<_, ParquetError>(())
        })?;
        let mut group = self.writer.next_row_group()?;
        chunks.into_iter().flatten().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
        group.close().map(drop)
    }
}
