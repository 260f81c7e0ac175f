//! Finds the table for a size under the solver's rules, and counts the boards in a complete one.

use std::ops::RangeInclusive;

use super::{handle::Solver, plan::Plan};
use crate::{
    engine::{
        relabel::{self, labelling::Labelling, moves::RotationMoves},
        slide::{
            alignment::TABLE_CELLS,
            complete::{census::Census, layout::COMPLETE_CELLS},
        },
    },
    error::{Result, bad_request},
    platform::room::{self, ByteCount},
    puzzle::{class_goal::ClassGoal, moves::Order, size::Size, target::Target},
    store::{catalogue::TableId, open::OpenTable, rules::BUILT_ARRANGEMENTS},
};

impl Solver {
    /// The table that `build` makes.
    pub(super) fn best_table(&self, size: Size) -> Result<TableId> {
        let (_, plan) = self.solved(size)?;
        plan.backend.best_table().ok_or_else(|| match plan.plain {
            Some(_) => {
                bad_request!("there are no tables for {size}: only for up to {TABLE_CELLS} cells, and for 5x5")
            }
            _ if size.cells() > TABLE_CELLS => {
                bad_request!("there are no tables for {size} under these rules: only for up to {TABLE_CELLS} cells")
            }
            _ => bad_request!(
                "a loose goal of your own has no table to store: a small one is made in memory when it is needed"
            ),
        })
    }

    /// For a plan that takes sliding boards as they are.
    pub(super) fn census<T>(&self, plan: &Plan, size: Size, mut work: impl FnMut(&Census) -> Result<T>) -> Result<T> {
        let alignment = plan.plain.as_ref().and_then(|plan| plan.alignment).filter(|_| size.cells() <= COMPLETE_CELLS);
        let alignment = alignment
            .ok_or_else(|| bad_request!("{size} has too many boards to count: the limit is {COMPLETE_CELLS} cells"))?;
        let count = |open: &OpenTable| Ok(work(&Census::new(&open.table, &alignment)?));
        self.runtime.store.with_exactly(TableId::complete(alignment.shape), &self.runtime.control, count)?
    }

    /// For any other plan. Its tables hold too little to count from, so this searches afresh.
    pub(super) fn relabelled_census(
        &self,
        plan: &Plan,
        range: Option<&RangeInclusive<u32>>,
    ) -> Result<relabel::census::Census> {
        let class_goal = match &plan.target {
            Target::Slide(goal) => ClassGoal::exact(&goal.clone().into()),
            Target::Classes(class_goal) => ClassGoal::clone(class_goal),
            Target::Colours => unreachable!("a solved board has symbols"),
        };
        let size = class_goal.size;
        let store = &self.runtime.store;
        let labelling = Labelling::complete(&class_goal, BUILT_ARRANGEMENTS).ok_or_else(|| {
            bad_request!("{size} has too many boards to count under these rules: no complete table fits")
        })?;
        room::ensure_memory(ByteCount(labelling.arrangements()), || format!("count the {size} boards"))?;
        let move_generator = RotationMoves::new(class_goal, plan.metric, Order::default());
        self.runtime.control.building(&format!("count of {size} boards"), |progress| {
            store
                .cores
                .install(|| relabel::census::Census::take(&move_generator, labelling, range, store.kernel, progress))?
        })
    }
}
