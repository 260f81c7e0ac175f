//! Text in and records out: all that the command and the other languages share. A front end only converts values.
//!
//! ```text
//! options -> settings -> Session -> read -> Question -> solve or check -> Answered -> Record -> fields
//! ```

pub(crate) mod advice;
pub(crate) mod door;
pub(crate) mod fields;
pub(crate) mod game;
pub(crate) mod later;
pub(crate) mod many;
pub(crate) mod settings;
