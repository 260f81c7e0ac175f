//! Shares tasks between the threads of the caller's rayon pool.
//!
//! Tasks are listed first, so each should be some microseconds' work. Rayon is given only their numbers, and is therefore
//! compiled once: a parallel iterator for each caller would take several seconds more to build.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

pub(crate) fn for_each<T: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    let tasks: Vec<_> = tasks.map(|task| Mutex::new(Some(task))).collect();
    let take = |number: usize| tasks[number].lock().ok()?.take();
    for_each_number(tasks.len(), &|number| work(take(number).expect("each number comes once")));
}

/// The results are in the order of the tasks.
pub(crate) fn map<T: Send, R: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let mut slots: Vec<_> = tasks.map(|task| (Some(task), None)).collect();
    for_each(slots.iter_mut(), |(task, result)| *result = task.take().map(&work));
    slots.into_iter().map(|(_, result)| result.expect("each task has been done")).collect()
}

pub(crate) fn all<T: Send>(tasks: impl Iterator<Item = T>, test: impl Fn(T) -> bool + Sync) -> bool {
    let have_passed = AtomicBool::new(true);
    for_each(tasks, |task| {
        if have_passed.load(Relaxed) && !test(task) {
            have_passed.store(false, Relaxed);
        }
    });
    have_passed.into_inner()
}

#[cfg(not(target_family = "wasm"))]
fn for_each_number(count: usize, work: &(dyn Fn(usize) + Sync)) {
    use rayon::prelude::*;
    (0..count).into_par_iter().for_each(work);
}

/// Rayon would run on one thread here too, but it would add to the download.
#[cfg(target_family = "wasm")]
fn for_each_number(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).for_each(work);
}
