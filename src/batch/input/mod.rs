//! From bytes to records, whatever the format.
//!
//! A `source` decodes an input, and `sniff` guesses its `schema` from its first lines. The `feed` cuts it into blocks, and
//! `read` takes one `record` after another from a block.

pub(crate) mod compression;
pub(crate) mod cursor;
pub(crate) mod feed;
pub(crate) mod flaw;
pub(crate) mod read;
pub(crate) mod record;
pub(crate) mod schema;
pub(crate) mod single;
pub(crate) mod sniff;
pub(crate) mod source;
pub(crate) mod undecoded;
