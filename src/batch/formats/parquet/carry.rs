//! Carries the user's columns from the input's row groups to the output's.

use std::sync::Arc;

use bytes::Bytes;
use parquet::{
    basic::{ColumnOrder, SortOrder},
    file::{
        metadata::{ColumnChunkMetaData, ColumnChunkMetaDataBuilder},
        statistics::Statistics,
    },
    schema::types::{ColumnDescPtr, ColumnDescriptor},
};

use super::{
    arrow_schema::ArrowField,
    chunk::ChunkWriter,
    file::{FileColumn, Origin, ParquetFile},
    leaf::{LeafReader, batch_rows},
    pages::{Codec, Output, Pages, cannot_write},
    shards::{LeafSource, Shard},
};
use crate::{batch::formats::columnar::column::Column, error::Result};

const COPY_BYTES: usize = 256 << 10;

/// One of the user's columns in the output.
pub(super) struct CarriedColumn {
    /// A shard that has the column's type in the output.
    pub joined: Shard,
    /// The dictionary of each of the column's leaves in the first shard that had values, if they are its categories.
    categories: Option<Vec<Option<Bytes>>>,
    /// Whether another shard has had other categories.
    has_mixed_categories: bool,
}

impl CarriedColumn {
    pub fn arrow(&self) -> Option<ArrowField> {
        let FileColumn { field, arrow, node } = &self.joined.column;
        // It may have taken its type from a file with no Arrow schema.
        let mut arrow = arrow.clone().or_else(|| Some(ArrowField::of_kind(field.name(), node.kind()?)))?;
        if self.has_mixed_categories {
            arrow.open_categories();
        }
        Some(arrow)
    }

    fn compare_categories(&mut self, file: &ParquetFile, shard: &Shard) -> Result<()> {
        let Some(arrow) = self.joined.column.arrow.as_ref().filter(|_| !shard.is_all_null) else { return Ok(()) };
        if shard.column.arrow.as_ref() != Some(arrow) {
            self.has_mixed_categories = true;
        } else if arrow.has_categories_in_pages() {
            let found = shard.column.node.leaves.clone().map(|leaf| file.first_dictionary(leaf));
            let found = found.collect::<Result<Vec<_>>>()?;
            self.has_mixed_categories |= *self.categories.get_or_insert_with(|| found.clone()) != found;
        }
        Ok(())
    }
}

pub(super) struct Carrier {
    pub columns: Vec<CarriedColumn>,
    /// The first file, whose notes the output takes.
    pub first: Arc<ParquetFile>,
    pub has_several_files: bool,
    /// The file in hand, and where in it each of the output's leaves is.
    file: Arc<ParquetFile>,
    sources: Vec<LeafSource>,
}

impl Carrier {
    /// Carries the columns of `first`, with types that have room for the columns of the same names in the `others`.
    pub fn new(first: &Origin, others: impl Iterator<Item = ParquetFile>) -> Result<Carrier> {
        let mut joined: Vec<_> = first.columns.iter().map(|&column| Shard::of(&first.file, column)).collect();
        for file in others {
            for shard in &mut joined {
                let is_namesake = |&column: &usize| file.columns[column].field.name() == shard.column.field.name();
                if let [column] = (0..file.columns.len()).filter(is_namesake).collect::<Vec<_>>()[..] {
                    *shard = shard.join(&Shard::of(&file, column))?;
                }
            }
        }
        joined.iter().try_for_each(Shard::ensure_type_is_known)?;
        let column = |joined| CarriedColumn { joined, categories: None, has_mixed_categories: false };
        let mut carrier = Carrier {
            columns: joined.into_iter().map(column).collect(),
            first: first.file.clone(),
            has_several_files: false,
            file: first.file.clone(),
            sources: Vec::new(),
        };
        carrier.take_on(first)?;
        Ok(carrier)
    }

    fn take_on(&mut self, origin: &Origin) -> Result<()> {
        self.file = origin.file.clone();
        self.sources.clear();
        for (carried, &column) in self.columns.iter_mut().zip(&origin.columns) {
            let shard = Shard::of(&origin.file, column);
            self.sources.extend(shard.sources_for(&carried.joined)?);
            carried.compare_categories(&origin.file, &shard)?;
        }
        Ok(())
    }

    /// Writes the chunks of one row group as the first of the output's `leaves`, and returns their entries for the
    /// footer. They keep their compression unless the user has `chosen` one.
    pub fn write(
        &mut self,
        (origin, row_group): (&Origin, usize),
        leaves: &[ColumnDescPtr],
        chosen: Option<Codec>,
        output: &mut Output,
    ) -> Result<Vec<ColumnChunkMetaData>> {
        if !Arc::ptr_eq(&self.file, &origin.file) {
            self.has_several_files = true;
            self.take_on(origin)?;
        }
        let write = |(source, to): (&LeafSource, &ColumnDescPtr)| {
            let stored = StoredChunk { file: &self.file, row_group, leaf: source.leaf };
            match (&source.new_levels, chosen) {
                (Some(levels), _) => stored.encode_again(levels, to, chosen.unwrap_or(Codec::Snappy), output),
                (None, _) if self.file.partition(source.leaf).is_some() => {
                    stored.encode_again(&[0, 1], to, chosen.unwrap_or(Codec::Snappy), output)
                }
                (None, Some(codec)) if codec.in_footer() != stored.about().compression_codec() => {
                    stored.compress_again(to, codec, output)
                }
                (None, _) => stored.copy(to, output),
            }
        };
        self.sources.iter().zip(leaves).map(write).collect()
    }
}

struct StoredChunk<'a> {
    file: &'a ParquetFile,
    row_group: usize,
    leaf: usize,
}

impl StoredChunk<'_> {
    fn about(&self) -> &ColumnChunkMetaData {
        self.file.chunk(self.row_group, self.leaf)
    }

    /// Copies the chunk byte for byte.
    fn copy(&self, to: &ColumnDescPtr, output: &mut Output) -> Result<ColumnChunkMetaData> {
        let about = self.about();
        let (start, length) = self.file.decode(|| Ok(about.byte_range()))?;
        let new_start = *output.length;
        for at in (0..length).step_by(COPY_BYTES) {
            output.write(&self.file.bytes(start + at, (length - at).min(COPY_BYTES as u64) as usize)?)?;
        }
        let data_from_start = u64::try_from(about.data_page_offset()).ok().and_then(|data| data.checked_sub(start));
        let data_from_start =
            data_from_start.filter(|&offset| offset <= length).ok_or_else(|| self.file.inconsistent())?;
        let chunk = self
            .describe_values(to)
            .set_compression_codec(about.compression_codec())
            .set_encodings_mask(*about.encodings_mask())
            .set_num_values(about.num_values())
            .set_total_compressed_size(about.compressed_size())
            .set_total_uncompressed_size(about.uncompressed_size())
            .set_dictionary_page_offset(about.dictionary_page_offset().map(|_| new_start))
            .set_data_page_offset(new_start + data_from_start as i64);
        chunk.build().map_err(cannot_write)
    }

    /// Compresses the chunk anew, page for page, with no value decoded.
    fn compress_again(&self, to: &ColumnDescPtr, codec: Codec, output: &mut Output) -> Result<ColumnChunkMetaData> {
        let start = *output.length;
        let mut stored = self.file.pages(self.row_group, self.leaf)?;
        let mut pages = Pages::new(codec);
        while let Some(page) = self.file.decode(|| stored.get_next_page())? {
            output.write(&pages.frame(page)?)?;
        }
        pages.describe(self.describe_values(to), start).build().map_err(cannot_write)
    }

    /// Encodes the chunk anew, value for value, with new definition levels.
    fn encode_again(
        &self,
        new_levels: &[u8],
        to: &ColumnDescPtr,
        codec: Codec,
        output: &mut Output,
    ) -> Result<ColumnChunkMetaData> {
        let &StoredChunk { file, row_group, leaf } = self;
        let mut reader = LeafReader::new(file, row_group, leaf)?;
        let mut writer = ChunkWriter::new(to.clone(), codec);
        let rows = file.rows(row_group)?;
        let at_a_time = batch_rows(file, row_group, [leaf].into_iter())?;
        for first in (0..rows).step_by(at_a_time) {
            let entries = reader.read(file, at_a_time.min(rows - first))?;
            let definitions = entries.definitions.iter().map(|&level| new_levels.get(level as usize).copied());
            let mut column = Column {
                definitions: definitions.collect::<Option<_>>().ok_or_else(|| file.inconsistent())?,
                repetitions: entries.repetitions.iter().map(|&level| level as u8).collect(),
                values: Vec::new(),
            };
            entries.values.write_plain(&mut column.values);
            writer.add(&column)?;
        }
        writer.finish(output)
    }

    /// Starts an entry for the footer with what the old one says of the values.
    fn describe_values(&self, to: &ColumnDescPtr) -> ColumnChunkMetaDataBuilder {
        let about = self.about();
        let mut chunk = ColumnChunkMetaData::builder(to.clone())
            .set_unencoded_byte_array_data_bytes(about.unencoded_byte_array_data_bytes());
        if let Some(statistics) = about.statistics() {
            let only_nulls = Statistics::int64(None, None, None, statistics.null_count_opt(), false);
            chunk =
                chunk.set_statistics(if self.is_range_valid(statistics, to) { statistics.clone() } else { only_nulls });
        }
        match about.geo_statistics() {
            Some(bounds) => chunk.set_geo_statistics(Box::new(bounds.clone())),
            None => chunk,
        }
    }

    /// Whether the chunk's least and greatest values may be kept. A footer says by what order its least and greatest
    /// values were found, and the output's says that the type defines it. A reader would skip rows that it wants if
    /// they were found by another.
    fn is_range_valid(&self, statistics: &Statistics, to: &ColumnDescriptor) -> bool {
        let old = self.file.footer.file_metadata().column_orders().and_then(|orders| orders.get(self.leaf));
        match old.filter(|_| !statistics.is_min_max_deprecated()) {
            Some(old) => matches!(old, ColumnOrder::TYPE_DEFINED_ORDER(_)),
            // The oldest writers compare everything as signed numbers.
            None => {
                let is_integer = matches!(statistics, Statistics::Int32(_) | Statistics::Int64(_));
                is_integer && to.sort_order() == SortOrder::SIGNED
            }
        }
    }
}
