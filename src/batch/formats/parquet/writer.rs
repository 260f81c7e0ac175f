//! Writes typed output as a Parquet file, a row group at a time.

use std::sync::Arc;

use parquet::{
    file::metadata::{FileMetaData, KeyValue, ParquetMetaData, RowGroupMetaData},
    schema::types::{SchemaDescPtr, SchemaDescriptor, Type},
};

use super::{
    arrow_schema,
    arrow_schema::ArrowField,
    carry::{CarriedColumn, Carrier},
    chunk::ChunkWriter,
    file::{MAGIC, OPEN_FILE_WEIGHT, Origin, ParquetFile},
    footer,
    notes::{Changes, Described, Provenance},
    pages::{Codec, Output, cannot_write},
    types::field_of_kind,
};
use crate::{
    batch::formats::columnar::{column::ColumnType, kept::KeptColumns, labels::Part},
    error::{Result, bad_request},
    escape::quote,
};

/// Where the input has no row groups to follow, one ends at this many rows, or this many bytes in memory.
const GROUP_ROWS: usize = 128 << 10;
const GROUP_BYTES: usize = 32 << 20;

/// The later inputs that are Parquet, as far as they can be looked at before their turn.
pub(crate) type LaterFiles = Box<dyn Iterator<Item = ParquetFile> + Send>;

/// Takes the next bytes of the file.
pub(crate) type WriteBytes<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

pub(crate) struct ParquetWriter {
    /// The codec for every column, if the user chose one.
    codec: Option<Codec>,
    later_files: LaterFiles,
    /// The first parts, until they have shown the types of the kept columns.
    waiting: Vec<Part>,
    waiting_amount: Amount,
    file: Option<OpenFile>,
    /// The bytes written.
    length: i64,
}

#[derive(Clone, Copy, Default)]
struct Amount {
    rows: usize,
    bytes: usize,
}

impl Amount {
    fn add(&mut self, part: &Part) {
        self.rows += part.count;
        self.bytes += part.bytes();
    }

    fn fills_a_group(self) -> bool {
        self.rows >= GROUP_ROWS || self.bytes >= GROUP_BYTES
    }
}

impl ParquetWriter {
    pub fn new(codec: Option<Codec>, later_files: LaterFiles) -> ParquetWriter {
        ParquetWriter {
            codec,
            later_files,
            waiting: Vec::new(),
            waiting_amount: Amount::default(),
            file: None,
            length: 0,
        }
    }

    pub fn has_parts(&self) -> bool {
        self.file.is_some() || !self.waiting.is_empty()
    }

    pub fn add(&mut self, part: &Part, write: WriteBytes) -> Result<()> {
        if let Some(file) = &mut self.file {
            return file.add(part, &mut Output { write, length: &mut self.length });
        }
        // A part with no rows matters only if there is no other, for its columns.
        if part.count > 0 || self.waiting.is_empty() {
            self.waiting.pop_if(|last| last.count == 0);
            self.waiting.push(part.clone());
            self.waiting_amount.add(part);
        }
        if part.carried.as_ref().is_some_and(Origin::is_at_end) {
            self.waiting_amount.bytes += OPEN_FILE_WEIGHT;
        }
        let needs_no_types = part.count > 0 && part.kept.is_empty();
        let has_waited_enough = self.waiting_amount.fills_a_group() && self.waiting_amount.rows > 0;
        if needs_no_types || has_waited_enough {
            self.file = Some(self.open(write)?);
        }
        Ok(())
    }

    pub fn end(mut self, write: WriteBytes) -> Result<()> {
        let file = match self.file.take() {
            Some(file) => file,
            None => self.open(write)?,
        };
        file.end(&mut Output { write, length: &mut self.length })
    }

    fn open(&mut self, write: WriteBytes) -> Result<OpenFile> {
        let parts = std::mem::take(&mut self.waiting);
        let mut file = OpenFile::new(&parts, self.codec, &mut self.later_files)?;
        let mut output = Output { write, length: &mut self.length };
        output.write(MAGIC)?;
        parts.iter().try_for_each(|part| file.add(part, &mut output))?;
        Ok(file)
    }
}

struct OpenFile {
    codec: Option<Codec>,
    schema: SchemaDescPtr,
    carrier: Option<Carrier>,
    kept: KeptColumns,
    /// The kept columns and then the fields. Each is one leaf, and they are the last.
    new_columns: Vec<(String, ColumnType)>,
    /// The new columns' chunks in the row group that is being gathered, if there is one.
    chunks: Vec<ChunkWriter>,
    gathered: Amount,
    row_groups: Vec<RowGroupMetaData>,
    rows: u64,
}

impl OpenFile {
    fn new(parts: &[Part], codec: Option<Codec>, later_files: &mut LaterFiles) -> Result<OpenFile> {
        let origin = parts.first().and_then(|first| first.carried.as_ref());
        let carrier = origin.map(|origin| Carrier::new(origin, later_files)).transpose()?;
        let kept = KeptColumns::find(parts.iter().map(|part| &part.kept[..]))?;
        let labels = parts.iter().take(1).flat_map(|first| &first.fields).map(|field| (field.name.clone(), field.kind));
        let new_columns: Vec<_> = kept.0.iter().cloned().chain(labels).collect();

        let carried = carrier.iter().flat_map(|carrier| &carrier.columns);
        let mut fields: Vec<_> = carried.map(|carried| carried.joined.column.field.clone()).collect();
        for (name, kind) in &new_columns {
            if fields.iter().any(|field| field.name() == name) {
                return Err(bad_request!("some record has the key {}, and so has a field; rename it", quote(name)));
            }
            fields.push(field_of_kind(name, *kind));
        }
        let root = Type::group_type_builder("schema").with_fields(fields).build().map_err(cannot_write)?;
        Ok(OpenFile {
            codec,
            schema: Arc::new(SchemaDescriptor::new(root.into())),
            carrier,
            kept,
            new_columns,
            chunks: Vec::new(),
            gathered: Amount::default(),
            row_groups: Vec::new(),
            rows: 0,
        })
    }

    fn add(&mut self, part: &Part, output: &mut Output) -> Result<()> {
        if part.count == 0 {
            return Ok(());
        }
        if self.gathered.rows == 0 {
            let leaves = &self.schema.columns()[self.schema.num_columns() - self.new_columns.len()..];
            let codec = self.codec.unwrap_or(Codec::Snappy);
            self.chunks = leaves.iter().map(|leaf| ChunkWriter::new(leaf.clone(), codec)).collect();
        }
        let kept = self.kept.columns(&part.kept, self.rows + 1)?;
        let columns = kept.iter().chain(part.fields.iter().map(|field| &field.column));
        self.chunks.iter_mut().zip(columns).try_for_each(|(chunk, column)| chunk.add(column))?;
        self.gathered.add(part);
        self.rows += part.count as u64;

        let origin = part.carried.as_ref().and_then(|origin| Some((origin, origin.row_group?)));
        let is_whole = match origin {
            Some((origin, row_group)) => self.gathered.rows == origin.file.rows(row_group)?,
            None => self.gathered.fills_a_group(),
        };
        if is_whole { self.write_row_group(origin, output) } else { Ok(()) }
    }

    fn write_row_group(&mut self, origin: Option<(&Origin, usize)>, output: &mut Output) -> Result<()> {
        let start = *output.length;
        let mut chunks = match self.carrier.as_mut().zip(origin) {
            Some((carrier, origin)) => carrier.write(origin, self.schema.columns(), self.codec, output)?,
            None => Vec::new(),
        };
        for chunk in self.chunks.drain(..) {
            chunks.push(chunk.finish(output)?);
        }
        let row_group = RowGroupMetaData::builder(self.schema.clone())
            .set_num_rows(std::mem::take(&mut self.gathered).rows as i64)
            .set_total_byte_size(chunks.iter().map(|chunk| chunk.uncompressed_size()).fold(0, i64::saturating_add))
            .set_file_offset(start)
            .set_column_metadata(chunks);
        self.row_groups.push(row_group.build().map_err(cannot_write)?);
        Ok(())
    }

    fn end(mut self, output: &mut Output) -> Result<()> {
        if self.gathered.rows > 0 {
            self.write_row_group(None, output)?;
        }
        let notes = self.carrier.as_ref().map_or(Vec::new(), |carrier| self.notes(carrier));
        let notes = notes.into_iter().map(|(key, note)| KeyValue::new(key, note)).collect();
        let writer = format!("tilebase version {}", env!("CARGO_PKG_VERSION"));
        let about = FileMetaData::new(1, self.rows as i64, Some(writer), Some(notes), self.schema, None);
        output.write(&footer::write(&ParquetMetaData::new(about, self.row_groups)).map_err(cannot_write)?)
    }

    /// The first input's notes, as they hold for the output.
    fn notes(&self, carrier: &Carrier) -> Vec<(String, String)> {
        let carried = carrier.columns.iter().map(|CarriedColumn { joined, .. }| Described {
            name: joined.column.field.name(),
            provenance: match joined.partition {
                Some(kind) => Provenance::New(kind),
                None if joined.file_name == carrier.first.name => Provenance::Unchanged,
                None => Provenance::Retyped,
            },
        });
        let new = self.new_columns.iter().map(|(name, kind)| Described { name, provenance: Provenance::New(*kind) });
        let changes = Changes { columns: carried.chain(new).collect(), has_more_rows: carrier.has_several_files };
        let mut notes = changes.apply(carrier.first.notes());

        let new = self.new_columns.iter().map(|(name, kind)| Some(ArrowField::of_kind(name, *kind)));
        let fields: Option<Vec<_>> = carrier.columns.iter().map(CarriedColumn::arrow).chain(new).collect();
        let had_arrow = carrier.columns.iter().any(|carried| carried.joined.column.arrow.is_some());
        if let Some(fields) = fields.filter(|_| had_arrow) {
            notes.push((arrow_schema::KEY.into(), arrow_schema::write(&fields, &notes)));
        }
        notes
    }
}
