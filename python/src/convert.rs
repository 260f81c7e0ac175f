//! Python's values to text and settings, and fields and errors back to Python's.

use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyOSError, PyTimeoutError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyInt, PyList, PyRange, PyString, PyTuple},
};

use tilebase::{
    Error,
    internal::{
        Answered, Field, Plain, Question, SETTINGS, Session, Setter, Settings, SettingsBuilder, explain, find_choice,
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
pub(crate) use exceptions::InvalidBoard;

/// An option as Python spells it.
pub(crate) fn as_keyword(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("`{name}=`"), |value| format!("`{name}=\"{value}\"`"))
}

/// The exception for an error.
pub(crate) fn raise(error: Error) -> PyErr {
    let message = explain(&error, as_keyword);
    match error {
        Error::InvalidBoard(_) => InvalidBoard::new_err(message),
        Error::Timeout | Error::Cancelled => PyTimeoutError::new_err(message),
        Error::Table { .. } | Error::Io { .. } => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// A board as text. The one reader of boards takes lists as Python prints them.
pub(crate) fn describe(value: &Bound<PyAny>) -> PyResult<String> {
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

pub(crate) fn read_keywords(keywords: &Bound<PyDict>) -> PyResult<Settings> {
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
            Setter::Text(set) => set(&mut builder, &text()?).map_err(raise)?,
            Setter::Any(set) => set(&mut builder, &describe(&value)?).map_err(raise)?,
            Setter::Integer(set) => set(&mut builder, &value.extract::<i64>()?.to_string()).map_err(raise)?,
            Setter::Decimal(set) => set(&mut builder, &value.extract::<f64>()?.to_string()).map_err(raise)?,
            Setter::Choice(choices, set) => set(&mut builder, find_choice(&name, choices, &text()?).map_err(raise)?),
            Setter::Path(set) => set(&mut builder, value.extract()?),
            Setter::Flag(set) if value.is_truthy()? => set(&mut builder),
            Setter::Flag(_) => {}
        }
    }
    builder.finish().map_err(raise)
}

/// These fields of a record, with `None` for no value.
pub(crate) fn to_tuple<'py>(
    py: Python<'py>,
    session: &Session,
    question: &Question,
    answered: &Answered,
    fields: &[Field],
) -> PyResult<Bound<'py, PyTuple>> {
    let convert = |&field: &Field| match session.value(question, answered, field) {
        None => Ok(py.None()),
        Some(Plain::Number(number)) => number.into_py_any(py),
        Some(Plain::Text(text)) => text.into_py_any(py),
        Some(Plain::Texts(texts)) => texts.into_py_any(py),
        Some(Plain::Detours(detours)) => detours.into_py_any(py),
    };
    PyTuple::new(py, fields.iter().map(convert).collect::<PyResult<Vec<_>>>()?)
}
