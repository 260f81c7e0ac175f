//! JavaScript's names to settings and fields, and records and errors back to its values.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

use tilebase::{
    Error,
    internal::{Answered, Field, Plain, Question, SETTINGS, Session, Settings, SettingsBuilder, Topic, explain, quote},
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
        Failure { class, message: explain(&error, as_option) }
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
pub(crate) fn as_option(name: &str, value: Option<&str>) -> String {
    let name = camel_case(name);
    value.map_or_else(|| format!("`{name}`"), |value| format!("`{name}: \"{value}\"`"))
}

/// `pairs` are names, each followed by its value.
pub(crate) fn read_options(pairs: &[String]) -> Result<Settings, Failure> {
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

pub(crate) fn read_fields(names: &[String], has_reply: bool) -> Result<Vec<Field>, Error> {
    let offered =
        || Field::ALL.iter().copied().filter(|field| ![Field::File, Field::Line, Field::Error].contains(field));
    let find = |name: &String| {
        offered().find(|field| camel_case(field.name()) == *name).ok_or_else(|| {
            let names: Vec<_> = offered().map(|field| camel_case(field.name())).collect();
            Error::BadRequest(format!("there is no field {}: there are {}", quote(name), names.join(", ")))
        })
    };
    Field::choose(&names.iter().map(find).collect::<Result<Vec<_>, _>>()?, has_reply)
}

/// These fields of a record, with `null` for no value.
pub(crate) fn to_object(session: &Session, question: &Question, answered: &Answered, fields: &[Field]) -> Object {
    let detour = |(first, last, moves): (u32, u32, String)| {
        object_of([("first", first.into()), ("last", last.into()), ("moves", moves.into())])
    };
    let value = |field: Field| match session.value(question, answered, field) {
        None => JsValue::NULL,
        Some(Plain::Number(number)) => (number as f64).into(),
        Some(Plain::Text(text)) => JsValue::from_str(&text),
        Some(Plain::Texts(texts)) => texts.into_iter().map(JsValue::from).collect::<Array>().into(),
        Some(Plain::Detours(detours)) => detours.into_iter().map(detour).collect::<Array>().into(),
    };
    object_of(fields.iter().map(|&field| (field.name(), value(field))))
}

pub(crate) fn object_of<'a>(members: impl IntoIterator<Item = (&'a str, JsValue)>) -> Object {
    let object = Object::new();
    for (name, value) in members {
        Reflect::set(&object, &camel_case(name).into(), &value).expect("a new object takes any key");
    }
    object
}
