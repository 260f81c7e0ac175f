//! Spreads blocks over threads and writes their results in order.
//!
//! Every thread does all three jobs: it reads a block if no other is reading, answers it while it is in its own cache,
//! and writes whatever is next in line if no other is writing. A thread that meets a slow board hands the rest of its
//! block back, so uneven boards keep every core busy. Reading stops while too much is unwritten, so memory stays flat.

use std::{
    collections::BTreeMap,
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread,
};

use super::{
    results::{Results, Sink},
    worker::Worker,
};
use crate::{
    batch::{
        input::{
            feed::{Block, Feed, Inputs, Position},
            source::Buffer,
        },
        request::Request,
    },
    error::{Error, Result},
    platform::{threads, threads::no_threads},
    solver::handle::Solver,
};

/// Input that may be read and not yet written, for each thread.
const WINDOW_BYTES: u64 = 1 << 20;
/// Output may be this many times as large before it holds the threads back. Padded rows make it far larger.
const OUTPUT_WINDOWS: u64 = 8;

/// The rest of a block from some record on.
struct Piece {
    block: Arc<Block>,
    start: Position,
    /// Its place in the whole input. A block takes as many places as it weighs, the first of them for its bytes.
    place: u64,
}

struct State<S> {
    /// `None` while a thread is reading, and at the end.
    feed: Option<Feed>,
    /// `None` while a thread is writing.
    sink: Option<S>,
    handed_back: BTreeMap<u64, Piece>,
    /// By the place where they start, with the place where they end.
    answered: BTreeMap<u64, (u64, Results, Result<()>)>,
    read: u64,
    written: u64,
    /// The bytes of output in `answered`.
    waiting: u64,
    is_all_read: bool,
    outcome: Option<thread::Result<Result<()>>>,
    spare_bytes: Vec<Vec<u8>>,
    sleepers: usize,
}

struct Pipeline<S> {
    solver: Solver,
    request: Request,
    state: Mutex<State<S>>,
    changed: Condvar,
    ended: Condvar,
    window: u64,
}

/// Answers every record of the inputs.
///
/// The threads are not joined: after a failure one may be waiting for input or deep in a search, and nothing needs it.
pub(crate) fn run_batch<S: Sink>(solver: Solver, request: Request, inputs: Inputs, sink: S) -> Result<S> {
    let threads = solver.threads();
    let state = State {
        feed: Some(Feed::new(inputs)),
        sink: Some(sink),
        handed_back: BTreeMap::new(),
        answered: BTreeMap::new(),
        read: 0,
        written: 0,
        waiting: 0,
        is_all_read: false,
        outcome: None,
        spare_bytes: Vec::new(),
        sleepers: 0,
    };
    let pipeline = Arc::new(Pipeline {
        solver,
        request,
        state: Mutex::new(state),
        changed: Condvar::new(),
        ended: Condvar::new(),
        window: WINDOW_BYTES * threads as u64,
    });
    if threads == 1 {
        pipeline.work();
    }
    for number in (0..threads).filter(|_| threads > 1) {
        let pipeline = pipeline.clone();
        let started = threads::spawn_detached(move || {
            if let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| pipeline.work())) {
                pipeline.end(&mut pipeline.lock(), Err(panic));
            }
        });
        // If the system refuses more threads, those that started do the work.
        match started {
            Err(cause) if number == 0 => return Err(no_threads(cause)),
            Err(_) => break,
            Ok(()) => {}
        }
    }
    let mut state = pipeline
        .ended
        .wait_while(pipeline.lock(), |state| state.outcome.is_none())
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    let outcome = state.outcome.replace(Ok(Ok(())));
    let sink = state.sink.take();
    outcome.expect("it was waited for").unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(sink.expect("the last writer put it back"))
}

impl<S: Sink> Pipeline<S> {
    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn end(&self, state: &mut State<S>, outcome: thread::Result<Result<()>>) {
        state.outcome.get_or_insert(outcome);
        self.changed.notify_all();
        self.ended.notify_all();
    }

    fn wake_one(&self, state: &State<S>) {
        if state.sleepers > 0 {
            self.changed.notify_one();
        }
    }

    fn work(&self) {
        let mut worker = Worker::new(&self.solver, &self.request);
        let mut buffer = Buffer::default();
        while let Some((piece, mut results)) = self.next_piece(&mut buffer) {
            let mut end = piece.place + piece.block.weight(piece.start.at);
            let outcome = worker.answer(&piece.block, piece.start, &mut results, |start| {
                end = piece.place + (start.at - piece.start.at) as u64;
                let mut state = self.lock();
                state.handed_back.insert(end, Piece { block: piece.block.clone(), start, place: end });
                self.wake_one(&state);
            });
            let outcome = outcome.and_then(|()| self.solver.go_on());
            results.consumed = end - piece.place;
            if let Some(block) = Arc::into_inner(piece.block) {
                buffer = block.buffer;
            }
            self.write(piece.place, end, results, outcome);
        }
    }

    fn next_piece(&self, buffer: &mut Buffer) -> Option<(Piece, Results)> {
        let mut state = self.lock();
        let piece = loop {
            if state.outcome.is_some() {
                return None;
            }
            let is_backed_up = state.waiting > OUTPUT_WINDOWS * self.window;
            let written = state.written;
            if let Some(first) =
                state.handed_back.first_entry().filter(|first| !is_backed_up || *first.key() == written)
            {
                break first.remove();
            }
            let has_room = state.read - state.written < self.window && !is_backed_up;
            let Some(mut feed) = state.feed.take_if(|_| has_room) else {
                state.sleepers += 1;
                state = self.changed.wait(state).unwrap_or_else(|poisoned| poisoned.into_inner());
                state.sleepers -= 1;
                continue;
            };
            drop(state);
            let block = feed.next(&self.request, std::mem::take(buffer));
            state = self.lock();
            let place = state.read;
            match block {
                Ok(Some(block)) => {
                    state.feed = Some(feed);
                    state.read = place + block.weight(block.start.at);
                    self.wake_one(&state);
                    break Piece { start: block.start, place, block: Arc::new(block) };
                }
                // The end, or a failure, takes its turn like any result, so that all before it is written.
                end => {
                    state.is_all_read = true;
                    state.read = place + 1;
                    drop(state);
                    self.write(place, place + 1, Results::default(), end.map(|_| ()));
                    state = self.lock();
                }
            }
        };
        Some((piece, Results { bytes: state.spare_bytes.pop().unwrap_or_default(), ..Results::default() }))
    }

    fn write(&self, start: u64, end: u64, results: Results, outcome: Result<(), Error>) {
        let mut state = self.lock();
        state.waiting += results.weight();
        state.answered.insert(start, (end, results, outcome));
        while state.outcome.is_none()
            && state.answered.contains_key(&state.written)
            && let Some(mut sink) = state.sink.take()
        {
            let (_, (end, mut results, outcome)) = state.answered.pop_first().expect("it is there");
            state.waiting -= results.weight();
            drop(state);
            let outcome = sink.accept(&results).and(outcome);
            results.bytes.clear();
            state = self.lock();
            state.sink = Some(sink);
            state.written = end;
            state.spare_bytes.push(results.bytes);
            if outcome.is_err() || state.is_all_read && state.written == state.read {
                self.end(&mut state, Ok(outcome));
            }
            if state.feed.is_some() && state.answered.contains_key(&state.written) {
                self.wake_one(&state);
            }
        }
    }
}
