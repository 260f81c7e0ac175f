//! Following a search while it runs. The engine tells an `observer` of each iteration. For each board that is its
//! `follower`, which times them and estimates the rest, and tells the command's `watcher`. No answer depends on any of
//! it.

pub(crate) mod follower;
pub(crate) mod observer;
pub(crate) mod watcher;
