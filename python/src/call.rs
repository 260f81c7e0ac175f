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

use pyo3::{
    exceptions::{PyOSError, PyRuntimeWarning},
    prelude::*,
    types::PyDict,
};

use crate::convert::{as_keyword, raise, read_keywords};
use tilebase::{
    Cancel, Error, Options, Solver, Tables,
    internal::{CheckpointLock, Session},
};

/// What decides whether a call can use tables that an earlier one opened.
#[derive(PartialEq)]
struct SolverKey {
    /// A forked child has none of its parent's threads, so it must not touch its parent's pool.
    process: u32,
    tables: Tables,
    threads: Option<NonZeroUsize>,
}

/// Locked only while the GIL is held, so never at a fork.
static SOLVERS: Mutex<Vec<(SolverKey, Solver, Warnings)>> = Mutex::new(Vec::new());
const SOLVERS_KEPT: usize = 8;
/// Python lets a thread keep the GIL for five milliseconds.
const LONGEST_WITH_THE_GIL: Duration = Duration::from_millis(2);

/// What a solver has to say, kept until a thread has the GIL.
type Warnings = Arc<Mutex<Vec<String>>>;

fn kept_solver(key: SolverKey) -> (Solver, Warnings) {
    let mut solvers = SOLVERS.lock().unwrap();
    if solvers.first().is_some_and(|(first, ..)| first.process != key.process) {
        std::mem::forget(std::mem::take(&mut *solvers));
    }
    if let Some((_, solver, warnings)) = solvers.iter().find(|(other, ..)| *other == key) {
        return (solver.clone(), warnings.clone());
    }
    let warnings = Warnings::default();
    let kept = warnings.clone();
    let mut options = Options::default();
    options.tables = key.tables.clone();
    options.threads = key.threads;
    let solver = Solver::new(options).with_warnings(move |warning| kept.lock().unwrap().push(warning.into()));
    solvers.truncate(SOLVERS_KEPT - 1);
    solvers.insert(0, (key, solver.clone(), warnings.clone()));
    (solver, warnings)
}

/// Makes later calls look in the folder again.
pub(crate) fn close_tables() {
    SOLVERS.lock().unwrap().clear();
}

pub(crate) fn warn(py: Python, warning: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, 2)
}

pub(crate) struct Call {
    pub session: Session,
    warnings: Warnings,
    /// It is opened only if the call has work to run.
    checkpoint: Option<PathBuf>,
    checkpoint_lock: Option<CheckpointLock>,
}

impl Call {
    /// For a call that also takes the keyword `checkpoint`.
    pub fn resumable(keywords: &Bound<PyDict>) -> PyResult<Call> {
        let name = pyo3::intern!(keywords.py(), "checkpoint");
        let Some(path) = keywords.get_item(name)? else { return Call::new(keywords) };
        let others = keywords.copy()?;
        others.del_item(name)?;
        Ok(Call { checkpoint: path.extract()?, ..Call::new(&others)? })
    }

    fn open_checkpoint(&mut self) -> PyResult<()> {
        if let Some(path) = self.checkpoint.take() {
            self.checkpoint_lock = Some(self.session.open_checkpoint(&path).map_err(raise)?);
        }
        Ok(())
    }

    pub fn new(keywords: &Bound<PyDict>) -> PyResult<Call> {
        let settings = read_keywords(keywords)?;
        // A relative folder is another place once the working directory has changed.
        let tables = match settings.tables() {
            Tables::Folder(folder) if folder.is_relative() => Tables::Folder(std::path::absolute(folder)?),
            tables => tables,
        };
        let (solver, warnings) =
            kept_solver(SolverKey { process: std::process::id(), tables, threads: settings.options.threads });
        Ok(Call {
            session: Session::sharing(&solver, settings, as_keyword),
            warnings,
            checkpoint: None,
            checkpoint_lock: None,
        })
    }

    /// Runs `work` on a thread of its own without the GIL, while this one watches for signals.
    pub fn run<T: Send>(&mut self, py: Python, work: impl FnOnce(&Session) -> Result<T, Error> + Send) -> PyResult<T> {
        self.run_until(py, &|| Ok(false), work)
    }

    /// As [`Call::run`], but the work is also cancelled once it is unwanted.
    pub fn run_until<T: Send>(
        &mut self,
        py: Python,
        is_unwanted: &dyn Fn() -> PyResult<bool>,
        work: impl FnOnce(&Session) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.open_checkpoint()?;
        let result = self.watch(py, is_unwanted, work);
        self.pass_on_warnings(py).and(result)
    }

    /// As [`Call::run`], for work that is often over sooner than a thread could start. It is first tried here and now,
    /// and is given up if it takes long.
    pub fn try_at_once<T: Send>(
        &mut self,
        py: Python,
        work: impl Fn(&Session) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.open_checkpoint()?;
        self.session.set_patience(Some(LONGEST_WITH_THE_GIL));
        let result = work(&self.session);
        self.session.set_patience(None);
        match result {
            Err(Error::Cancelled) => self.run(py, work),
            result => self.pass_on_warnings(py).and_then(|()| result.map_err(raise)),
        }
    }

    fn pass_on_warnings(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut *self.warnings.lock().unwrap());
        warnings.into_iter().try_for_each(|warning| warn(py, warning))
    }

    fn watch<T: Send>(
        &mut self,
        py: Python,
        is_unwanted: &dyn Fn() -> PyResult<bool>,
        work: impl FnOnce(&Session) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let stop = Cancel::new();
        self.session.solver = self.session.solver.with_cancel(&stop);
        let session = &self.session;
        let (sender, receiver) = mpsc::sync_channel(1);
        let receiver = Mutex::new(receiver);
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work(session)));
            worker.map_err(|cause| PyOSError::new_err(format!("cannot start threads: {cause}")))?;
            // This thread only ever takes back the GIL that it gave up. To attach afresh would crash in a daemon thread
            // once the interpreter is shutting down.
            let wait = || py.detach(|| receiver.lock().unwrap().recv_timeout(Duration::from_millis(20)));
            let mut interruption = Ok(());
            loop {
                match wait() {
                    Ok(result) => return interruption.and_then(|()| result.map_err(raise)),
                    Err(RecvTimeoutError::Timeout) => {
                        let unwanted = interruption.and_then(|()| py.check_signals()).and_then(|()| is_unwanted());
                        if !matches!(unwanted, Ok(false)) {
                            stop.cancel();
                        }
                        interruption = unwanted.map(drop);
                    }
                    Err(RecvTimeoutError::Disconnected) => unreachable!("the work panicked"),
                }
            }
        })
    }
}
