//! Finds the table for a size under the solver's goal, and counts the boards in a complete one.
use super::handle::Solver;
use crate::{
    engine::slide::{
        alignment::{Alignment, TABLE_CELLS, TableShape},
        complete::{census::Census, layout::COMPLETE_CELLS},
    },
    error::{Result, bad_request},
    puzzle::size::Size,
    store::{catalogue::TableId, open::OpenTable},
};

impl Solver {
    /// The table that `build` makes.
    pub(super) fn best_table(&self, size: Size) -> Result<TableId> {
        let shape = TableShape::of(size, self.goal().slide(size)?.blank());
        shape.map(TableId::best).ok_or_else(|| {
            bad_request!("there are no tables for {size}: only for up to {TABLE_CELLS} cells, and for 5x5")
        })
    }

    pub(super) fn census<T>(&self, size: Size, mut work: impl FnMut(&Census) -> Result<T>) -> Result<T> {
        let alignment = Alignment::new(&self.goal().slide(size)?)
            .filter(|_| size.cells() <= COMPLETE_CELLS)
            .ok_or_else(|| bad_request!("{size} has too many boards to count: the limit is {COMPLETE_CELLS} cells"))?;
        let count = |open: &OpenTable| Ok(work(&Census::new(&open.table, &alignment)?));
        self.runtime.store.with_exactly(TableId::Complete(alignment.shape), &self.runtime.control, count)?
    }
}
