//! JSON Lines, and one JSON list.

pub(crate) mod list;
pub(crate) mod read;
pub(crate) mod sniff;
pub(crate) mod sniff_list;
pub(crate) mod split;
pub(crate) mod string;
