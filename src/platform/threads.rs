//! The threads that one solver may use, and how searches share them.
//!
//! Data-parallel work (table sweeps, shift layers) runs on a rayon pool that starts when it is first needed. Boards
//! run on plain threads instead, because a rayon thread that waits takes other work: it would start a second board
//! inside the first one's time limit, or ask for a table that it is itself in the middle of building.

use std::{
    io, mem,
    num::NonZeroUsize,
    panic::resume_unwind,
    process,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope, ScopedJoinHandle},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{allowance::Allowance, room};
use crate::error::{Error, Result};

/// More threads than this are never started, whatever is asked for.
const MOST_THREADS: usize = 512;
/// WebAssembly has none. Saying so early keeps their code out of its download.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");
/// Under a limit on address space, each core gets this much of it. The C library reserves 64 MiB for a thread's heap,
/// a core may have two threads, and as much again must be left for the data.
const ADDRESS_SPACE_FOR_A_CORE: u64 = 256 << 20;

#[derive(Debug, Default)]
pub(crate) struct Cores {
    wanted: Option<NonZeroUsize>,
    count: OnceLock<usize>,
    searching: AtomicUsize,
    pool: Mutex<Option<Pool>>,
    /// For work that needs much memory on each core.
    pub memory: Allowance,
}

/// A forked child inherits its parent's pool, but none of the pool's threads.
#[derive(Debug)]
struct Pool {
    threads: Arc<ThreadPool>,
    process: u32,
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.process != process::id() {
            // To end the parent's pool would take locks that its threads may have held at the fork. So it is leaked.
            mem::forget(self.threads.clone());
        }
    }
}

/// A core taken by a search, until this is dropped.
pub(crate) struct BusyCore<'a>(&'a Cores);

impl Drop for BusyCore<'_> {
    fn drop(&mut self) {
        self.0.searching.fetch_sub(1, Relaxed);
    }
}

impl Cores {
    /// `None` means every core.
    pub fn new(wanted: Option<NonZeroUsize>) -> Cores {
        Cores { wanted, ..Cores::default() }
    }

    /// Lazy, because asking the system costs more than a look-up does.
    pub fn count(&self) -> usize {
        if !HAS_THREADS {
            return 1;
        }
        *self.count.get_or_init(|| {
            let wanted = self.wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
            let affordable = room::address_space().map_or(u64::MAX, |limit| limit / ADDRESS_SPACE_FOR_A_CORE);
            wanted.min(affordable.clamp(1, MOST_THREADS as u64) as usize)
        })
    }

    /// Counts the calling thread as searching.
    pub fn occupy(&self) -> BusyCore<'_> {
        self.searching.fetch_add(1, Relaxed);
        BusyCore(self)
    }

    /// Takes a core for a helper thread, if one is idle.
    pub fn occupy_idle(&self) -> Option<BusyCore<'_>> {
        let count = self.count();
        self.searching.fetch_update(Relaxed, Relaxed, |busy| (busy < count).then_some(busy + 1)).ok()?;
        Some(BusyCore(self))
    }

    pub fn has_idle(&self) -> bool {
        HAS_THREADS && self.searching.load(Relaxed) < self.count()
    }

    /// Whether more threads are searching than there are cores, so that helpers should leave.
    pub fn is_crowded(&self) -> bool {
        self.searching.load(Relaxed) > self.count()
    }

    /// Runs `work` on the pool, where its [`parallel`](super::parallel) tasks use every core.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let mut result = None;
        self.run_on_pool(Box::new(|| result = Some(work())))?;
        Ok(result.expect("the work has been done"))
    }

    fn run_on_pool(&self, work: Job<()>) -> Result<()> {
        if !HAS_THREADS {
            work();
            return Ok(());
        }
        let pool = self.pool()?;
        if rayon::current_thread_index().is_none() {
            pool.install(work);
            return Ok(());
        }
        // A thread of the caller's own pool would take other work while it waits. A plain thread only waits.
        thread::scope(|scope| spawn_in(scope, || pool.install(work)).map(join).map_err(no_threads))
    }

    /// This process's pool, which is started if need be.
    fn pool(&self) -> Result<Arc<ThreadPool>> {
        let mut kept = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let process = process::id();
        if let Some(pool) = kept.as_ref().filter(|pool| pool.process == process) {
            return Ok(pool.threads.clone());
        }
        let threads = ThreadPoolBuilder::new().num_threads(self.count()).build();
        let threads = Arc::new(threads.map_err(|cause| no_threads(io::Error::other(cause)))?);
        *kept = Some(Pool { threads: threads.clone(), process });
        Ok(threads)
    }

    /// Hands the tasks, in order, to as many threads as there are cores. The error is that of the first task to fail.
    pub fn for_each<T: Send, E: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let threads = if tasks.len() > 1 { self.count().min(tasks.len()) } else { 1 };
        let queue = Mutex::new(Some(tasks.enumerate()));
        let next_task = || queue.lock().unwrap().as_mut()?.next();
        let first_failure = Mutex::new(None);
        run_on_threads(threads, &|| {
            while let Some((number, task)) = next_task() {
                let Err(error) = work(task) else { continue };
                *queue.lock().unwrap() = None;
                let mut first = first_failure.lock().unwrap();
                if first.as_ref().is_none_or(|&(earlier, _)| number < earlier) {
                    *first = Some((number, error));
                }
            }
        });
        first_failure.into_inner().unwrap().map_or(Ok(()), |(_, error)| Err(error))
    }
}

/// A type-erased closure, so that the code that runs it is compiled once and not for every caller.
type Job<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// Runs `work` on this thread, and on others up to this many in all. The system may refuse some.
fn run_on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).flat_map(|_| spawn_in(scope, work)).collect();
        work();
        helpers.into_iter().for_each(join);
    })
}

/// Starts a thread that ends within `scope`, unless the system refuses.
pub(crate) fn spawn_in<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    let job: Job<T> = Box::new(work);
    if HAS_THREADS { thread::Builder::new().spawn_scoped(scope, job) } else { Err(io::ErrorKind::Unsupported.into()) }
}

/// Waits for a thread, and passes on its panic if it had one.
pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

/// Starts a thread that nothing waits for, unless the system refuses.
pub(crate) fn spawn_detached(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

pub(crate) fn no_threads(cause: io::Error) -> Error {
    Error::Io { action: "cannot start threads".into(), cause }
}
