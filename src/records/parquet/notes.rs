//! Brings the notes in a footer up to date. Many programs note the schema there in their own terms, and believe that
//! note rather than the file. So each such note must describe the output's columns, or go. Any other note stays.

use serde_json::{Value, json};

use super::arrow_schema;
use crate::records::columnar::column::Kind;

/// Notes on the schema that are dropped. Their readers do without them.
const DROPPED: [&str; 12] = [
    arrow_schema::KEY,
    "avro.schema",
    "iceberg.schema",
    "parquet.avro.schema",
    "parquet.proto.class",
    "parquet.proto.descriptor",
    "pig.schema",
    "r",
    "spark_schema",
    "thrift.class",
    "thrift.descriptor",
    "writer.model.name",
];

/// One of the output's columns.
pub(super) struct Described<'a> {
    pub name: &'a str,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// It has the type that the notes were written for.
    Unchanged,
    /// It is the user's, but took its type from another file.
    Retyped,
    New(Kind),
}

pub(super) struct Changes<'a> {
    pub columns: Vec<Described<'a>>,
    /// Whether there are rows that the notes' file did not have.
    pub has_more_rows: bool,
}

impl Changes<'_> {
    pub fn apply<'a>(&self, notes: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<(String, String)> {
        let updated = |(key, note): (&str, &str)| {
            let update = match key {
                "pandas" => Changes::update_pandas,
                "org.apache.spark.sql.parquet.row.metadata" => Changes::update_spark,
                "huggingface" => Changes::update_hugging_face,
                "geo" => Changes::update_geo,
                _ => return (!DROPPED.contains(&key)).then(|| (key.to_string(), note.to_string())),
            };
            let mut note = serde_json::from_str(note).ok()?;
            update(self, &mut note)?;
            Some((key.to_string(), note.to_string()))
        };
        notes.filter_map(updated).collect()
    }

    fn is_unchanged(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name && column.source == Source::Unchanged)
    }

    /// pandas takes a column that it has no entry for as it finds it.
    fn update_pandas(&self, note: &mut Value) -> Option<()> {
        let stays = |name: &Value| name.as_str().is_some_and(|name| self.is_unchanged(name));
        let columns = note.get_mut("columns")?.as_array_mut()?;
        columns.retain(|column| stays(column.get("field_name").unwrap_or(&column["name"])));
        // An index is a column's name, or a range of row numbers.
        let indexes = note.get_mut("index_columns")?.as_array_mut()?;
        indexes.retain(|index| if index.is_string() { stays(index) } else { !self.has_more_rows });
        // It notes the type of its columns' labels, and would fail to take a field's name for a number or a tuple.
        if let Some(Value::Array(levels)) = note.get_mut("column_indexes")
            && !matches!(&levels[..], [level] if level["pandas_type"] == "unicode" || level["pandas_type"] == "object")
        {
            levels.clear();
        }
        Some(())
    }

    /// Spark sees only the columns that its note lists.
    fn update_spark(&self, note: &mut Value) -> Option<()> {
        let fields = note.get_mut("fields")?.as_array_mut()?;
        let field = |column: &Described| match column.source {
            Source::Unchanged => fields.iter().find(|field| field["name"] == column.name).cloned(),
            Source::Retyped => None,
            Source::New(kind) => {
                let kind = match kind {
                    Kind::Integer => json!("long"),
                    Kind::Float => json!("double"),
                    Kind::Boolean => json!("boolean"),
                    Kind::Text => json!("string"),
                    Kind::Texts => json!({ "type": "array", "elementType": "string", "containsNull": true }),
                };
                Some(json!({ "name": column.name, "type": kind, "nullable": true, "metadata": {} }))
            }
        };
        *fields = self.columns.iter().map(field).collect::<Option<_>>()?;
        Some(())
    }

    fn update_hugging_face(&self, note: &mut Value) -> Option<()> {
        // The fingerprint is a hash of the old contents, by which results are cached.
        note.as_object_mut()?.remove("fingerprint");
        note.pointer_mut("/info/features")?.as_object_mut()?.retain(|name, _| self.is_unchanged(name));
        Some(())
    }

    /// GeoParquet's note is what makes a column of bytes a geometry.
    fn update_geo(&self, note: &mut Value) -> Option<()> {
        let columns = note.get_mut("columns")?.as_object_mut()?;
        columns.retain(|name, _| self.is_unchanged(name));
        for column in columns.values_mut() {
            let box_column = column.pointer("/covering/bbox/xmin/0").and_then(Value::as_str);
            let has_boxes = box_column.is_some_and(|name| self.is_unchanged(name));
            let column = column.as_object_mut()?;
            if !has_boxes {
                column.remove("covering");
            }
            if self.has_more_rows {
                column.remove("bbox");
                column.insert("geometry_types".into(), json!([]));
            }
        }
        let first = columns.keys().next()?.clone();
        if !self.is_unchanged(note["primary_column"].as_str()?) {
            note["primary_column"] = first.into();
        }
        Some(())
    }
}
