//! A folder of Parquet files as one dataset, laid out as Hive, Spark, pyarrow, Polars and DuckDB lay them out.
//!
//! The file `run/model=small/part-0.parquet` of the dataset `run` has the column `model`, which is `small` in every
//! row. Such a column is a *partition*.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    batch::{formats::columnar::column::ColumnType, input::undecoded::hexadecimal, output::summary::order::natural},
    error::{Error, Result},
};

/// The value in a folder's name that stands for null.
const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

#[derive(Clone)]
pub(crate) struct HivePartition {
    pub(super) name: String,
    /// The column's type: integer if all its values in the dataset are written as integers are, and otherwise text.
    pub(super) kind: ColumnType,
    pub(super) value: Option<String>,
}

/// A file to read.
#[derive(Clone)]
pub(crate) struct InputFile {
    pub path: PathBuf,
    /// The file's partitions. `None` unless it was found in a folder.
    pub partitions: Option<Vec<HivePartition>>,
}

/// The file that the user names, or else those under that folder, in the order that a person would list them.
pub(crate) fn files_at(path: PathBuf) -> Result<Vec<InputFile>> {
    if path == Path::new("-") || !path.is_dir() {
        return Ok(vec![InputFile { path, partitions: None }]);
    }
    refuse_part_of_table(&path)?;
    let mut found = Vec::new();
    walk(&path, &[], &mut found)?;
    if found.is_empty() {
        return Err(Error::file("read", path)(io::Error::other("it is a folder with no Parquet file in it")));
    }
    let mut columns: Vec<(&str, ColumnType)> = Vec::new();
    for (name, value) in found.iter().flat_map(|(_, keys)| keys) {
        let column = columns.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            columns.push((name, ColumnType::Integer));
            columns.len() - 1
        });
        if value.as_ref().is_some_and(|value| !value.parse::<i64>().is_ok_and(|number| number.to_string() == *value)) {
            columns[column].1 = ColumnType::Text;
        }
    }
    let file = |(path, keys): &(PathBuf, Vec<Key>)| {
        let partition = |&(name, kind): &(&str, ColumnType)| {
            let value = keys.iter().rfind(|(key, _)| key == name).and_then(|(_, value)| value.clone());
            HivePartition { name: name.into(), kind, value }
        };
        InputFile { path: path.clone(), partitions: Some(columns.iter().map(partition).collect()) }
    };
    Ok(found.iter().map(file).collect())
}

/// The table format that manages a folder, if one does.
fn table_format(folder: &Path) -> Option<&'static str> {
    let mut metadata_files = folder.join("metadata").read_dir().into_iter().flatten().flatten();
    if folder.join("_delta_log").is_dir() {
        Some("a Delta Lake")
    } else if folder.join(".hoodie").is_dir() {
        Some("a Hudi")
    } else if metadata_files.any(|file| file.file_name().to_string_lossy().contains(".metadata.json")) {
        Some("an Iceberg")
    } else {
        None
    }
}

/// Refuses to read `folder` if `root`, which is that folder or one above it, is managed by a table format.
fn refuse_table(folder: &Path, root: &Path) -> Result<()> {
    let Some(format) = table_format(root) else { return Ok(()) };
    let relation = if folder == root { "is" } else { "is part of" };
    Err(Error::file("read", folder)(io::Error::other(format!(
        "it {relation} {format} table, whose files may hold rows that were deleted or replaced; export the table as \
         plain Parquet first"
    ))))
}

/// Refuses a folder that is part of a managed table. Such a table keeps its files in partitions, which Iceberg puts in
/// a folder called `data`.
fn refuse_part_of_table(folder: &Path) -> Result<()> {
    let whole_path = folder.canonicalize().map_err(Error::file("read", folder))?;
    let could_be_part =
        |part: &&Path| part.file_name().is_some_and(|name| name == "data" || name.as_encoded_bytes().contains(&b'='));
    let mut roots = whole_path.ancestors().take_while(could_be_part).filter_map(Path::parent);
    roots.try_for_each(|root| refuse_table(folder, root))
}

/// The key and the value in the name of a folder. The value is `None` for null.
type Key = (String, Option<String>);

/// Adds each file under a folder, with the keys of the folders on the way to it.
fn walk(folder: &Path, keys: &[Key], found: &mut Vec<(PathBuf, Vec<Key>)>) -> Result<()> {
    refuse_table(folder, folder)?;
    let names = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<_> = names.map_err(Error::file("read", folder))?;
    names.sort_by(|one, other| natural(&one.to_string_lossy(), &other.to_string_lossy()));
    for name in names {
        let path = folder.join(&name);
        let name = name.to_string_lossy();
        let is_folder = path.is_dir();
        let key = name.split_once('=').filter(|(key, _)| is_folder && !key.is_empty());
        // Writers keep their marks, checksums and drafts under such names.
        let is_writers_own = name.starts_with('_') && key.is_none();
        if name.starts_with('.') || is_writers_own {
            continue;
        }
        let mut keys = keys.to_vec();
        keys.extend(key.map(|(key, value)| (unescape(key), (value != NULL).then(|| unescape(value)))));
        if is_folder {
            walk(&path, &keys, found)?;
        } else {
            found.push((path, keys));
        }
    }
    Ok(())
}

/// Decodes a folder's name. A character that a folder's name cannot hold is written as in a web address: `%2F`. Bytes
/// that are not UTF-8 are given in hexadecimal, like any others in Parquet.
fn unescape(text: &str) -> String {
    let bytes = percent_encoding::percent_decode_str(text).collect();
    String::from_utf8(bytes).unwrap_or_else(|error| hexadecimal(error.as_bytes()))
}
