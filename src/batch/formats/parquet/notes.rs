//! Brings the notes in a footer up to date. Many programs note the schema there in their own terms, and believe that
//! note rather than the file. So each such note must describe the output's columns, or go. Any other note stays.

use std::{collections::HashMap, fmt};

use serde_json::{Value, json};

use super::arrow_schema;
use crate::batch::formats::{
    columnar::column::ColumnType,
    json::split::{read_list, read_members},
};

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
    pub provenance: Provenance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Provenance {
    /// The column has the type that the notes were written for.
    Unchanged,
    /// The column is the user's, but took its type from another file.
    Retyped,
    New(ColumnType),
}

pub(super) struct Changes<'a> {
    pub columns: Vec<Described<'a>>,
    /// Whether there are rows that the notes' file did not have.
    pub has_more_rows: bool,
}

impl Changes<'_> {
    pub fn apply(&self, notes: Vec<(String, String)>) -> Vec<(String, String)> {
        let updated = |(key, note): (String, String)| {
            let update = match key.as_str() {
                "pandas" => Changes::update_pandas,
                "org.apache.spark.sql.parquet.row.metadata" => Changes::update_spark,
                "huggingface" => Changes::update_hugging_face,
                "geo" => Changes::update_geo,
                _ => return (!DROPPED.contains(&key.as_str())).then_some((key, note)),
            };
            let mut note = NoteObject::read(&note)?;
            update(self, &mut note)?;
            Some((key, note.to_string()))
        };
        notes.into_iter().filter_map(updated).collect()
    }

    fn is_unchanged(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name && column.provenance == Provenance::Unchanged)
    }

    fn names_unchanged(&self, name: &Value) -> bool {
        name.as_str().is_some_and(|name| self.is_unchanged(name))
    }

    /// pandas takes a column that it has no entry for as it finds it.
    fn update_pandas(&self, note: &mut NoteObject) -> Option<()> {
        let mut columns = note.list("columns")?;
        columns.retain(|column| match value_in(column, "field_name") {
            Value::Null => self.names_unchanged(&value_in(column, "name")),
            name => self.names_unchanged(&name),
        });
        note.set_list("columns", &columns);
        // An index is a column's name, or a range of row numbers.
        let mut indexes = note.list("index_columns")?;
        indexes.retain(|index| match serde_json::from_str::<String>(index) {
            Ok(name) => self.is_unchanged(&name),
            Err(_) => !self.has_more_rows,
        });
        note.set_list("index_columns", &indexes);
        // It notes the type of its columns' labels, and would fail to take a field's name for a number or a tuple.
        let is_text = |level: &str| matches!(value_in(level, "pandas_type").as_str(), Some("unicode" | "object"));
        if note.list("column_indexes").is_some_and(|levels| !matches!(&levels[..], [level] if is_text(level))) {
            note.set_list("column_indexes", &[]);
        }
        Some(())
    }

    /// Spark sees only the columns that its note lists.
    fn update_spark(&self, note: &mut NoteObject) -> Option<()> {
        let fields: HashMap<_, _> =
            note.list("fields")?.into_iter().map(|field| (value_in(&field, "name"), field)).collect();
        let field = |column: &Described| match column.provenance {
            Provenance::Unchanged => fields.get(&column.name.into()).cloned(),
            Provenance::Retyped => None,
            Provenance::New(kind) => {
                let kind = match kind {
                    ColumnType::Integer => json!("long"),
                    ColumnType::Float => json!("double"),
                    ColumnType::Boolean => json!("boolean"),
                    ColumnType::Text => json!("string"),
                    ColumnType::Texts => json!({ "type": "array", "elementType": "string", "containsNull": true }),
                };
                Some(json!({ "name": column.name, "type": kind, "nullable": true, "metadata": {} }).to_string())
            }
        };
        note.set_list("fields", &self.columns.iter().map(field).collect::<Option<Vec<_>>>()?);
        Some(())
    }

    fn update_hugging_face(&self, note: &mut NoteObject) -> Option<()> {
        // The fingerprint is a hash of the old contents, by which results are cached.
        note.remove("fingerprint");
        if let Some(mut info) = note.object("info")
            && let Some(mut features) = info.object("features")
        {
            features.retain(|name| self.is_unchanged(name));
            info.set("features", features);
            note.set("info", info);
        }
        Some(())
    }

    /// GeoParquet's note is what makes a column of bytes a geometry.
    fn update_geo(&self, note: &mut NoteObject) -> Option<()> {
        let mut columns = note.object("columns")?;
        columns.retain(|name| self.is_unchanged(name));
        let names: Vec<_> = columns.keys().map(String::from).collect();
        for name in &names {
            let mut column = columns.object(name)?;
            if !self.names_unchanged(&column.value("covering")["bbox"]["xmin"][0]) {
                column.remove("covering");
            }
            if self.has_more_rows {
                column.remove("bbox");
                column.set_list("geometry_types", &[]);
            }
            columns.set(name, column);
        }
        note.set("columns", columns);
        if !self.names_unchanged(&note.value("primary_column")) {
            note.set("primary_column", json!(names.first()?));
        }
        Some(())
    }
}

/// The value of a key in an object, or else null.
fn value_in(object: &str, key: &str) -> Value {
    NoteObject::read(object).map_or(Value::Null, |object| object.value(key))
}

/// A JSON object in a note, of which only what is changed is written anew. It holds the keys in their order, each with
/// its value as JSON.
///
/// Parsing a note whole would sort its keys, whose order Hugging Face relies on, round its numbers, and fail on the NaN
/// that Python writes.
struct NoteObject(Vec<(String, String)>);

impl NoteObject {
    pub fn read(json: &str) -> Option<NoteObject> {
        let mut members = Vec::new();
        read_members(json, &mut members).ok()?;
        Some(NoteObject(members.into_iter().map(|(key, value)| (key.into(), value.into())).collect()))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    fn json(&self, key: &str) -> Option<&str> {
        self.0.iter().rfind(|(found, _)| found == key).map(|(_, value)| value.as_str())
    }

    /// A value to look at. It is null if there is none.
    pub fn value(&self, key: &str) -> Value {
        self.json(key).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    pub fn object(&self, key: &str) -> Option<NoteObject> {
        NoteObject::read(self.json(key)?)
    }

    /// Each item of a list, as JSON.
    pub fn list(&self, key: &str) -> Option<Vec<String>> {
        Some(read_list(self.json(key)?)?.into_iter().map(String::from).collect())
    }

    pub fn set(&mut self, key: &str, json: impl fmt::Display) {
        match self.0.iter_mut().rfind(|(found, _)| found == key) {
            Some((_, value)) => *value = json.to_string(),
            None => self.0.push((key.into(), json.to_string())),
        }
    }

    pub fn set_list(&mut self, key: &str, items: &[String]) {
        self.set(key, format_args!("[{}]", items.join(",")));
    }

    pub fn retain(&mut self, stays: impl Fn(&str) -> bool) {
        self.0.retain(|(key, _)| stays(key));
    }

    pub fn remove(&mut self, key: &str) {
        self.retain(|found| found != key);
    }
}

impl fmt::Display for NoteObject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let members: Vec<_> =
            self.0.iter().map(|(key, value)| format!("{}:{value}", Value::from(key.as_str()))).collect();
        write!(f, "{{{}}}", members.join(","))
    }
}
