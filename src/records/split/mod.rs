//! Where records and cells start and end in each format, whatever they mean.

pub(crate) mod csv;
pub(crate) mod grids;
pub(crate) mod json;
