//! CSV and TSV.

pub(crate) mod read;
pub(crate) mod sniff;
pub(crate) mod split;
