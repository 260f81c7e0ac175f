//! Text in and records out: all that the command and the other languages share.

pub(crate) mod advice;
pub(crate) mod fields;
#[cfg(binding)]
pub(crate) mod game;
#[cfg(any(javascript, feature = "c"))]
pub(crate) mod question;
pub(crate) mod settings;
