//! The container that every table is stored in: a header, the payload, and a checksum for each block of it.
//! `tables/README.md` gives the layout. Nothing here knows either puzzle.

pub(crate) mod container;
pub(crate) mod fault;
pub(crate) mod header;
pub(crate) mod shelf;
