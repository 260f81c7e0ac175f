//! Finds the table for a size under the solver's rules, and counts the boards in a complete one.

use std::ops::RangeInclusive;

use super::{handle::Solver, plan::Plan, sample::orbit::Orbit};
use crate::{
    engine::{
        relabel,
        relabel::{labelling::Labelling, moves::RotationMoves},
        slide::{
            alignment::TABLE_CELLS,
            complete::{census::Census, layout::COMPLETE_CELLS},
        },
    },
    error::{Result, bad_request},
    platform::{room, room::ByteCount},
    puzzle::{moves::Order, size::Size},
    store::{catalogue::TableId, open::OpenTable, rules::BUILT_ARRANGEMENTS},
};

/// Where all the boards can be counted, that is quicker than listing a layer of this many.
const WORTH_A_CENSUS: f64 = 2e6;
/// With no census, all the boards are counted by listing them if they are no more than this. Twelve cells with two blanks
/// have 240 million.
const MOST_LISTED_WHOLE: f64 = 2.5e8;

impl Plan {
    /// At least the number of arrangements that can be solved, and about that unless the goal leaves some cell open.
    pub(super) fn solvable_arrangements(&self) -> f64 {
        let all = || self.target.class_goal().map_or(f64::INFINITY, |goal| goal.all_arrangements());
        Orbit::of(&self.target).map_or_else(all, |orbit| orbit.arrangements())
    }

    /// Whether all its boards can be counted and numbered.
    pub(super) fn has_census(&self, size: Size) -> bool {
        match self.plain {
            Some(_) => size.cells() <= COMPLETE_CELLS,
            None => {
                self.target.class_goal().is_some_and(|goal| Labelling::complete(&goal, BUILT_ARRANGEMENTS).is_some())
            }
        }
    }
}

impl Solver {
    /// The boards at each distance, as far as the solver's bound if it has been given one.
    pub(super) fn count_boards(&self, size: Size) -> Result<Vec<u64>> {
        let (_, plan) = self.solved(size)?;
        let farthest = self.runtime.farthest();
        let goal = plan.target.class_goal().expect("a solved board has symbols");
        let is_listed_whole = !plan.has_census(size) && plan.solvable_arrangements() <= MOST_LISTED_WHOLE;
        if farthest < u32::MAX || is_listed_whole {
            let most = if plan.has_census(size) { WORTH_A_CENSUS } else { f64::INFINITY };
            if let Some(counts) = self.count_near(&goal, farthest, most)? {
                return Ok(counts);
            }
        }
        let mut counts = match plan.plain {
            Some(_) => self.census(&plan, size, |census| self.runtime.store.cores.install(|| census.counts()))?,
            None => self.relabelled_census(&plan, None)?.counts,
        };
        counts.truncate((farthest as usize).saturating_add(1));
        Ok(counts)
    }

    /// The table that `build` makes.
    pub(super) fn best_table(&self, size: Size) -> Result<TableId> {
        let (solved, plan) = self.solved(size)?;
        plan.backend.best_table().ok_or_else(|| match plan.plain {
            Some(_) => {
                bad_request!("there are no tables for {size}: only for up to {TABLE_CELLS} cells, and for 5x5")
            }
            _ if !solved.outline().is_plain() => bad_request!(
                "a board with walls or several blanks has no table to store: a small one is made in memory when it is needed"
            ),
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
            .ok_or_else(|| bad_request!("{size} has too many boards to count them all: the limit is {COMPLETE_CELLS} cells, unless a maximum distance is given"))?;
        let count = |open: &OpenTable| Ok(work(&Census::new(&open.table, &alignment)?));
        self.runtime.store.with_exactly(TableId::complete(alignment.shape), &self.runtime.control, count)?
    }

    /// For any other plan. Its tables hold too little to count from, so this searches afresh.
    pub(super) fn relabelled_census(
        &self,
        plan: &Plan,
        range: Option<&RangeInclusive<u32>>,
    ) -> Result<relabel::census::Census> {
        let class_goal = plan.target.class_goal().expect("a solved board has symbols");
        let size = class_goal.size;
        let store = &self.runtime.store;
        let labelling = Labelling::complete(&class_goal, BUILT_ARRANGEMENTS).ok_or_else(|| {
            bad_request!("{size} has too many boards to count under these rules: no complete table fits, so give a maximum distance")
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
