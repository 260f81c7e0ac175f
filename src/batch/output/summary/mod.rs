//! Totals in place of records: `totals` adds them up, in the `order` of their groups, and `report` writes them.

pub(crate) mod order;
pub(crate) mod report;
pub(crate) mod totals;
