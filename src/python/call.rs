//! What every call from Python goes through: its keyword options, the tables kept open between calls, Ctrl-C, and
//! warnings and errors on the way back.

use std::{
    ffi::CString,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use clap::ValueEnum;
use pyo3::{
    exceptions::{PyOSError, PyRuntimeWarning, PyTimeoutError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyInt, PyList, PyRange, PyString, PyTuple},
};

use crate::{
    error::{Error, Result},
    notation::{
        parse::{adopt_goal, read_time_limit},
        spelling::Style,
        syntax::{PuzzleName, Syntax, read_blank},
    },
    platform::{
        control::{Cancel, Event},
        threads,
        threads::no_threads,
    },
    solver::handle::{Options, Solver},
    store::folder::Tables,
};

/// An option as Python spells it.
fn as_keyword(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("`{name}=`"), |value| format!("`{name}=\"{value}\"`"))
}

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        let message = error.explain(as_keyword);
        match error {
            Error::InvalidBoard(_) => super::InvalidBoard::new_err(message),
            Error::Timeout | Error::Cancelled => PyTimeoutError::new_err(message),
            Error::Table { .. } | Error::Io { .. } => PyOSError::new_err(message),
            Error::Unsupported(_) | Error::BadRequest(_) => PyValueError::new_err(message),
        }
    }
}

/// What decides whether a call can use tables that an earlier one opened.
#[derive(PartialEq)]
struct Place {
    /// A forked child has none of its parent's threads, so it must not touch its parent's pool.
    process: u32,
    tables: Tables,
    threads: Option<NonZeroUsize>,
}

/// Locked only while the GIL is held, so never at a fork.
static STORES: Mutex<Vec<(Place, Solver, Warnings)>> = Mutex::new(Vec::new());
const STORES_KEPT: usize = 8;

/// What a store has to say, kept until a thread has the GIL.
type Warnings = Arc<Mutex<Vec<String>>>;

fn store(place: Place) -> (Solver, Warnings) {
    let mut stores = STORES.lock().unwrap();
    if stores.first().is_some_and(|(first, ..)| first.process != place.process) {
        std::mem::forget(std::mem::take(&mut *stores));
    }
    if let Some((_, store, warnings)) = stores.iter().find(|(other, ..)| *other == place) {
        return (store.clone(), warnings.clone());
    }
    let warnings = Warnings::default();
    let kept = warnings.clone();
    let store = Solver::new(Options { tables: place.tables.clone(), threads: place.threads, ..Options::default() })
        .with_events(move |event| {
            if let Event::Warning(warning) = event {
                kept.lock().unwrap().push(warning.into())
            }
        });
    stores.truncate(STORES_KEPT - 1);
    stores.insert(0, (place, store.clone(), warnings.clone()));
    (store, warnings)
}

/// Makes later calls look in the folder again.
pub(super) fn close_tables() {
    STORES.lock().unwrap().clear();
}

/// A board or an answer as text. The one reader of boards takes lists as Python prints them.
pub(super) fn describe(value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        Ok(value.cast::<PyString>()?.to_string_lossy().into())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyInt>() {
        Ok(value.repr()?.to_string_lossy().into())
    } else if value.is_instance_of::<PyRange>() {
        describe(&value.py().get_type::<PyList>().call1((value,))?)
    } else if let Ok(list) = value.call_method0("tolist")
        && !list.hasattr("tolist")?
    {
        describe(&list)
    } else {
        Err(PyTypeError::new_err(format!("expected a string, a list or an array, not {}", value.get_type().name()?)))
    }
}

fn text(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let example = if name == "size" { " such as \"4x3\", width first" } else { "" };
    value.extract().map_err(|_| PyTypeError::new_err(format!("{name} must be a string{example}")))
}

fn choice<T: ValueEnum>(name: &str, value: &Bound<PyAny>) -> PyResult<T> {
    T::from_str(&text(name, value)?, false).map_err(|_| {
        let names: Vec<_> = T::value_variants()
            .iter()
            .filter_map(|each| Some(each.to_possible_value()?.get_name().to_string()))
            .collect();
        PyValueError::new_err(format!("{name} must be one of {}", names.join(", ")))
    })
}

pub(super) struct Call {
    pub solver: Solver,
    pub syntax: Syntax,
    pub style: Style,
    warnings: Warnings,
}

impl Call {
    pub fn new(keywords: &Bound<PyDict>) -> PyResult<Call> {
        let (mut options, mut syntax, mut style) = (Options::default(), Syntax::default(), Style::default());
        let (mut goal, mut folder, mut no_tables) = (None, None, false);
        for (name, value) in keywords {
            match name.extract::<String>()?.as_str() {
                "goal" | "order" | "size" | "blank" | "puzzle" | "notation" | "spell" | "time_limit" | "threads"
                | "tables"
                    if value.is_none() => {}
                "goal" => goal = Some(describe(&value)?),
                "order" => options.order = text("order", &value)?.parse()?,
                "size" => syntax.size = Some(text("size", &value)?.parse()?),
                "blank" => syntax.blank = Some(read_blank(&describe(&value)?)?),
                "puzzle" => syntax.puzzle = Some(choice("puzzle", &value)?),
                "notation" => style.notation = choice("notation", &value)?,
                "spell" => style.spell = choice("spell", &value)?,
                "time_limit" => options.time_limit = Some(read_time_limit(value.extract()?)?),
                "threads" => {
                    let threads = usize::try_from(value.extract::<i64>()?).ok().and_then(NonZeroUsize::new);
                    options.threads = Some(threads.ok_or_else(|| PyValueError::new_err("threads must be at least 1"))?);
                }
                "tables" => folder = Some(value.extract::<PathBuf>()?),
                "no_tables" => no_tables = value.is_truthy()?,
                other => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{other}'"))),
            }
        }
        if let Some(goal) = goal {
            options.goal = adopt_goal(&mut syntax, &goal).map_err(Error::from)?;
        }
        let tables = match folder.or_else(Tables::from_environment) {
            _ if no_tables => Tables::InMemory,
            Some(folder) if folder.is_absolute() => Tables::Folder(folder),
            Some(folder) => Tables::Folder(std::path::absolute(folder)?),
            None => Tables::Cache,
        };
        let (store, warnings) = store(Place { process: std::process::id(), tables, threads: options.threads });
        Ok(Call { solver: store.with_options(&options), syntax, style, warnings })
    }

    pub fn for_slides(keywords: &Bound<PyDict>) -> PyResult<Call> {
        let call = Call::new(keywords)?;
        if call.syntax.puzzle == Some(PuzzleName::Shift) {
            return Err(PyValueError::new_err(
                "this is for sliding boards only; `solve` and `check` take shift boards",
            ));
        }
        Ok(call)
    }

    /// Unless it `is_quick`, `work` runs on a thread of its own without the GIL, while this one watches for signals.
    pub fn run<T: Send>(
        &mut self,
        py: Python,
        is_quick: bool,
        work: impl FnOnce(&Call) -> Result<T> + Send,
    ) -> PyResult<T> {
        let result = if is_quick { work(self).map_err(PyErr::from) } else { self.watch(py, work) };
        let warnings = std::mem::take(&mut *self.warnings.lock().unwrap());
        for warning in warnings {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, 2)?;
        }
        result
    }

    fn watch<T: Send>(&mut self, py: Python, work: impl FnOnce(&Call) -> Result<T> + Send) -> PyResult<T> {
        let stop = Cancel::new();
        self.solver = self.solver.with_cancel(&stop);
        let call = &*self;
        py.detach(|| {
            thread::scope(|scope| {
                let (sender, receiver) = mpsc::sync_channel(1);
                threads::spawn_in(scope, move || _ = sender.send(work(call))).map_err(no_threads)?;
                loop {
                    match receiver.recv_timeout(Duration::from_millis(20)) {
                        Ok(result) => return Ok(result?),
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals()).inspect_err(|_| stop.cancel())?
                        }
                        Err(RecvTimeoutError::Disconnected) => unreachable!("the work panicked"),
                    }
                }
            })
        })
    }
}
