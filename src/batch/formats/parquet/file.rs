//! An open Parquet file: its columns, and the pages of its chunks.

use std::{fmt::Display, fs::File, io, sync::Arc};

use bytes::Bytes;
use parquet::{
    column::page::{Page, PageReader},
    file::{
        metadata::{ColumnChunkMetaData, ParquetMetaData},
        reader::ChunkReader,
        serialized_reader::SerializedPageReader,
    },
    schema::types::{Type, TypePtr},
};

use super::{
    arrow_schema,
    arrow_schema::{ArrowField, DEEPEST},
    filled_pages::FilledPages,
    folder::{HivePartition, InputFile},
    footer,
    shared_file::SharedFile,
    types::{Node, field_of_kind},
};
use crate::{
    error::{Error, Result},
    escape::{printable, quote_path},
    platform::panics::catch_quietly,
};

pub(in crate::batch) const MAGIC: &[u8] = b"PAR1";
/// How a file starts whose footer is encrypted.
pub(in crate::batch) const ENCRYPTED_MAGIC: &[u8] = b"PARE";
/// A file stays open until its rows have been written. Wherever rows wait, it counts for this many bytes among them, so
/// that thousands of small files are not all open at once.
pub(in crate::batch) const OPEN_FILE_WEIGHT: usize = 256 << 10;

pub(crate) struct ParquetFile {
    pub(super) name: String,
    pub(super) footer: ParquetMetaData,
    pub(super) columns: Vec<FileColumn>,
    bytes: Arc<SharedFile>,
    /// The partitions, which are the file's last columns. Their leaves are numbered on from the stored ones.
    partitions: Vec<HivePartition>,
}

#[derive(Clone)]
pub(super) struct FileColumn {
    /// The column's type, as the footer has it.
    pub field: TypePtr,
    pub arrow: Option<ArrowField>,
    pub node: Node,
}

/// Some columns of a file, in one of its row groups.
#[derive(Clone)]
pub struct Origin {
    pub(super) file: Arc<ParquetFile>,
    pub(super) columns: Vec<usize>,
    /// The row group's number, or `None` at the file's end.
    pub(super) row_group: Option<usize>,
}

impl Origin {
    pub(in crate::batch) fn is_at_end(&self) -> bool {
        self.row_group.is_none()
    }
}

impl ParquetFile {
    pub(in crate::batch) fn open(name: String, file: File, partitions: &[HivePartition]) -> Result<ParquetFile> {
        let bytes = Arc::new(SharedFile::new(file).map_err(Error::file("read", &name))?);
        let footer = decode(&name, || footer::read(&*bytes))?.ok_or_else(|| encrypted(&name))?;
        let mut file = ParquetFile { name, footer, columns: Vec::new(), bytes, partitions: Vec::new() };
        let schema = file.footer.file_metadata().schema();
        if depth(schema) > DEEPEST {
            let cause = io::Error::other(format!("its schema is nested deeper than the limit of {DEEPEST}"));
            return Err(Error::file("read", &file.name)(cause));
        }
        let fields = schema.get_fields();
        // A program that knows nothing of Arrow may have changed the columns and kept the note.
        let is_current = |hints: &Vec<ArrowField>| {
            hints.iter().map(|hint| hint.name.as_str()).eq(fields.iter().map(|field| field.name()))
        };
        let hints = file.note(arrow_schema::KEY).and_then(arrow_schema::read).filter(is_current);
        let mut hints = hints.into_iter().flatten();
        // Some writers keep a partition in the files too.
        let is_stored = |partition: &&HivePartition| fields.iter().any(|field| field.name() == partition.name);
        file.partitions = partitions.iter().filter(|partition| !is_stored(partition)).cloned().collect();
        let added = file.partitions.iter().map(|partition| field_of_kind(&partition.name, partition.kind));
        for field in fields.iter().cloned().chain(added) {
            let arrow = hints.next();
            let first_leaf = file.columns.last().map_or(0, |before| before.node.leaves.end);
            let node = Node::of(&field, arrow.as_ref(), first_leaf);
            file.columns.push(FileColumn { field, arrow, node });
        }
        Ok(file)
    }

    /// Opens a file for a look before its turn. `None` if it is not Parquet, or if looking would disturb it, as with a
    /// pipe.
    pub fn peek(InputFile { path, partitions }: &InputFile) -> Option<ParquetFile> {
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        ParquetFile::open(quote_path(path), file, partitions.as_deref().unwrap_or_default()).ok()
    }

    /// The keys and values that the file's writer added to its footer.
    fn footer_notes(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.footer.file_metadata().key_value_metadata().into_iter().flatten();
        pairs.map(|pair| (pair.key.as_str(), pair.value.as_deref().unwrap_or_default()))
    }

    /// The footer's notes, and then any that only its Arrow schema has.
    pub(super) fn notes(&self) -> Vec<(String, String)> {
        let in_schema = self.note(arrow_schema::KEY).and_then(arrow_schema::read_own_notes).into_iter().flatten();
        let in_footer = self.footer_notes().map(|(key, value)| (key.into(), value.into()));
        in_footer.chain(in_schema.filter(|(key, _)| self.note(key).is_none())).collect()
    }

    fn note(&self, key: &str) -> Option<&str> {
        self.footer_notes().find(|&(found, _)| found == key).map(|(_, value)| value)
    }

    pub(super) fn rows(&self, row_group: usize) -> Result<usize> {
        self.footer.row_group(row_group).num_rows().try_into().map_err(|_| self.miscounted())
    }

    /// The row groups that have rows.
    pub(super) fn row_groups(&self) -> impl Iterator<Item = usize> {
        (0..self.footer.num_row_groups()).filter(|&number| self.footer.row_group(number).num_rows() != 0)
    }

    /// The partition that a leaf stands for. `None` for a leaf that is stored in the file.
    pub(super) fn partition(&self, leaf: usize) -> Option<&HivePartition> {
        self.partitions.get(leaf.checked_sub(self.footer.file_metadata().schema_descr().num_columns())?)
    }

    /// The footer's entry for a chunk of a leaf that is stored.
    pub(super) fn chunk(&self, row_group: usize, leaf: usize) -> &ColumnChunkMetaData {
        self.footer.row_group(row_group).column(leaf)
    }

    /// The pages of a chunk, decompressed.
    pub(super) fn pages(&self, row_group: usize, leaf: usize) -> Result<Box<dyn PageReader>> {
        let rows = self.rows(row_group)?;
        let pages =
            self.decode(|| SerializedPageReader::new(self.bytes.clone(), self.chunk(row_group, leaf), rows, None));
        Ok(Box::new(FilledPages(pages?)))
    }

    /// The dictionary of a leaf's first chunk, if it has one.
    pub(super) fn first_dictionary(&self, leaf: usize) -> Result<Option<Bytes>> {
        let Some(row_group) = self.row_groups().next() else { return Ok(None) };
        let mut pages = self.pages(row_group, leaf)?;
        let first = self.decode(|| pages.get_next_page())?;
        Ok(first.filter(Page::is_dictionary_page).map(|page| page.buffer().clone()))
    }

    pub(super) fn bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        self.decode(|| self.bytes.get_bytes(start, length))
    }

    pub(super) fn decode<T>(&self, work: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
        decode(&self.name, work)
    }

    pub(super) fn miscounted(&self) -> Error {
        damaged(&self.name, "it does not have the rows that its footer counts")
    }

    pub(super) fn inconsistent(&self) -> Error {
        damaged(&self.name, INCONSISTENT)
    }
}

const INCONSISTENT: &str = "its parts do not agree";

fn depth(field: &Type) -> usize {
    if field.is_primitive() { 0 } else { 1 + field.get_fields().iter().map(|field| depth(field)).max().unwrap_or(0) }
}

/// Calls the library, which meets some kinds of damage with a panic.
fn decode<T>(name: &str, work: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    catch_quietly(work).ok_or_else(|| damaged(name, INCONSISTENT))?.map_err(|cause| damaged(name, cause))
}

pub(in crate::batch) fn encrypted(name: &str) -> Error {
    Error::file("read", name)(io::Error::other("it is encrypted Parquet; decrypt it first"))
}

fn damaged(name: &str, cause: impl Display) -> Error {
    let cause = printable(&cause.to_string());
    Error::file("read", name)(io::Error::other(format!("its Parquet data is cut short or damaged ({cause:.200})")))
}
