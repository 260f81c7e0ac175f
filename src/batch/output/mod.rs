//! What a batch writes: records or totals, and what it says beside them.

pub(crate) mod forms;
pub(crate) mod hints;
pub(crate) mod layout;
pub(crate) mod remarks;
pub(crate) mod summary;
pub(crate) mod writer;
