//! Answers blocks of records on every core, and keeps their order.

pub(crate) mod fast_path;
pub(crate) mod results;
pub(crate) mod threads;
pub(crate) mod worker;

#[cfg(test)]
mod tests;
