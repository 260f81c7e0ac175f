//! Plain text whose words are the columns.

pub(crate) mod read;
pub(crate) mod sniff;
pub(crate) mod split;
