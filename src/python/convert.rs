//! Python's values to text and settings, and fields and errors back to Python's.

use arrayvec::ArrayVec;
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyOSError, PyTimeoutError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyInt, PyList, PyRange, PyString, PyTuple},
};

use crate::{
    error::Error,
    notation::spelling::Style,
    puzzle::replay::boards_along,
    session::{
        fields::{Field, Record, Value},
        settings::{SETTINGS, Setter, Settings, SettingsBuilder, find_choice},
    },
};

mod exceptions {
    pyo3::create_exception!(
        tilebase,
        InvalidBoard,
        pyo3::exceptions::PyValueError,
        "A board that is not a board, or does not go with the goal."
    );
}
pub(super) use exceptions::InvalidBoard;

/// An option as Python spells it.
pub(super) fn as_keyword(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("`{name}=`"), |value| format!("`{name}=\"{value}\"`"))
}

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        let message = error.explain(as_keyword);
        match error {
            Error::InvalidBoard(_) => InvalidBoard::new_err(message),
            Error::Timeout | Error::Cancelled => PyTimeoutError::new_err(message),
            Error::Table { .. } | Error::Io { .. } => PyOSError::new_err(message),
            Error::Unsupported(_) | Error::BadRequest(_) => PyValueError::new_err(message),
        }
    }
}

/// A board as text. The one reader of boards takes lists as Python prints them.
pub(super) fn describe(value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        Ok(value.cast::<PyString>()?.to_string_lossy().into())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyInt>() {
        Ok(value.repr()?.to_string_lossy().into())
    } else if value.is_instance_of::<PyRange>() {
        describe(&value.py().get_type::<PyList>().call1((value,))?)
    } else if let Ok(list) = value.call_method0("tolist").or_else(|_| value.call_method0("to_list"))
        && !list.hasattr("tolist")?
    {
        describe(&list)
    } else {
        Err(PyTypeError::new_err(format!("expected a string, a list or an array, not {}", value.get_type().name()?)))
    }
}

pub(super) fn read_keywords(keywords: &Bound<PyDict>) -> PyResult<Settings> {
    let mut builder = SettingsBuilder::default();
    for (name, value) in keywords {
        let name: String = name.extract()?;
        let Some(setting) = SETTINGS.iter().find(|setting| setting.name == name) else {
            return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
        };
        if value.is_none() {
            continue;
        }
        let text = || {
            let example = if name == "size" { " such as \"4x3\", width first" } else { "" };
            value.extract::<String>().map_err(|_| PyTypeError::new_err(format!("{name} must be a string{example}")))
        };
        match setting.setter {
            Setter::Text(set) => set(&mut builder, &text()?)?,
            Setter::Any(set) => set(&mut builder, &describe(&value)?)?,
            Setter::Integer(set) => set(&mut builder, &value.extract::<i64>()?.to_string())?,
            Setter::Decimal(set) => set(&mut builder, &value.extract::<f64>()?.to_string())?,
            Setter::Choice(choices, set) => set(&mut builder, find_choice(&name, choices, &text()?)?),
            Setter::Path(set) => set(&mut builder, value.extract()?),
            Setter::Flag(set) if value.is_truthy()? => set(&mut builder),
            Setter::Flag(_) => {}
        }
    }
    Ok(builder.finish()?)
}

/// These fields of a record, with `None` for no value.
pub(super) fn to_tuple<'py>(
    py: Python<'py>,
    fields: &[Field],
    record: &Record,
    style: Style,
) -> PyResult<Bound<'py, PyTuple>> {
    let convert = |field: &Field| match field.value(record) {
        None => Ok(py.None()),
        Some(Value::Number(number)) => number.into_py_any(py),
        Some(Value::Steps(from, moves)) => {
            boards_along(from, moves, style.metric).map(|board| board.to_string()).collect::<Vec<_>>().into_py_any(py)
        }
        Some(Value::Detours(from, moves, detours)) => {
            style.detours(from, moves, detours).collect::<Vec<_>>().into_py_any(py)
        }
        Some(Value::Word(word)) => word.into_py_any(py),
        Some(value) => {
            let mut text = Vec::new();
            value.write(&mut text, style, as_keyword);
            String::from_utf8_lossy(&text).into_py_any(py)
        }
    };
    PyTuple::new(py, fields.iter().map(convert).collect::<PyResult<ArrayVec<_, { Field::ALL.len() }>>>()?)
}
