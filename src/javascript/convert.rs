//! JavaScript's names to settings and fields, and records and errors back to its values.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

use crate::{
    error::{Error, Result, bad_request},
    escape::quote,
    notation::spelling::Style,
    puzzle::replay::boards_along,
    session::{
        fields::{Field, Record, Value},
        settings::{SETTINGS, Settings, SettingsBuilder, Topic},
    },
};

/// A call that ended in good order, with no result. It is thrown as the name of a class of error and a message.
pub struct Failure {
    class: &'static str,
    message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let class = match error {
            Error::InvalidBoard(_) => "InvalidBoard",
            Error::BadRequest(_) => "RangeError",
            _ => "Error",
        };
        Failure { class, message: error.explain(as_option) }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { class, message }: Failure) -> JsValue {
        Array::of2(&class.into(), &message.into()).into()
    }
}

fn camel_case(name: &str) -> String {
    match name.split_once('_') {
        Some((first, rest)) => [first, &rest[..1].to_ascii_uppercase(), &camel_case(&rest[1..])].concat(),
        None => name.into(),
    }
}

/// An option as JavaScript spells it.
pub(super) fn as_option(name: &str, value: Option<&str>) -> String {
    let name = camel_case(name);
    value.map_or_else(|| format!("`{name}`"), |value| format!("`{name}: \"{value}\"`"))
}

/// `pairs` are names, each followed by its value.
pub(super) fn read_options(pairs: &[String]) -> Result<Settings, Failure> {
    let mut builder = SettingsBuilder::default();
    for [name, text] in pairs.as_chunks().0 {
        let mut offered = SETTINGS.iter().filter(|setting| setting.topic != Topic::Machine);
        let Some(setting) = offered.find(|setting| camel_case(setting.name) == *name) else {
            return Err(Failure { class: "TypeError", message: format!("there is no option {}", quote(name)) });
        };
        setting.set_from_text(&mut builder, name, text)?;
    }
    Ok(builder.finish()?)
}

pub(super) fn read_fields(names: &[String], has_reply: bool) -> Result<Vec<Field>> {
    let offered =
        || Field::ALL.iter().copied().filter(|field| ![Field::File, Field::Line, Field::Error].contains(field));
    let find = |name: &String| {
        offered().find(|field| camel_case(field.name()) == *name).ok_or_else(|| {
            let names: Vec<_> = offered().map(|field| camel_case(field.name())).collect();
            bad_request!("there is no field {}: there are {}", quote(name), names.join(", "))
        })
    };
    Field::choose(&names.iter().map(find).collect::<Result<Vec<_>>>()?, has_reply)
}

/// These fields of a record, with `null` for no value.
pub(super) fn to_object(fields: &[Field], record: &Record, style: Style) -> Object {
    let value = |field: &Field| match field.value(record) {
        None => JsValue::NULL,
        Some(Value::Number(number)) => (number as f64).into(),
        Some(Value::Steps(from, moves)) => boards_along(from, moves, style.metric)
            .map(|board| JsValue::from(board.to_string()))
            .collect::<Array>()
            .into(),
        Some(Value::Detours(from, moves, detours)) => {
            let to_object = |(first, last, text): (u32, u32, String)| {
                object_of([("first", first.into()), ("last", last.into()), ("moves", text.into())])
            };
            style.detours(from, moves, detours).map(to_object).collect::<Array>().into()
        }
        Some(value) => {
            let mut text = Vec::new();
            value.write(&mut text, style, as_option);
            JsValue::from_str(&String::from_utf8_lossy(&text))
        }
    };
    object_of(fields.iter().map(|field| (field.name(), value(field))))
}

pub(super) fn object_of<'a>(members: impl IntoIterator<Item = (&'a str, JsValue)>) -> Object {
    let object = Object::new();
    for (name, value) in members {
        Reflect::set(&object, &camel_case(name).into(), &value).expect("a new object takes any key");
    }
    object
}
