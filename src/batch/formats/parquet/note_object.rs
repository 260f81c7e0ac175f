//! A JSON object in a note, of which only what is changed is written anew.
//!
//! Parsing a note whole would sort its keys, whose order Hugging Face relies on, round its numbers, and fail on the NaN
//! that Python writes.

use std::fmt;

use serde_json::Value;

use crate::batch::formats::json::split::{read_list, read_members};

/// The keys in their order, each with its value as JSON.
pub(super) struct NoteObject(Vec<(String, String)>);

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
