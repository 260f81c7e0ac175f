//! Plain text, in which a board is one line or a grid of several.

pub(crate) mod alike;
pub(crate) mod blocks;
pub(crate) mod read;
pub(crate) mod sniff;
