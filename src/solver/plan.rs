//! How the boards of one kind are answered for one goal. Whatever is worked out from a goal lives in its plan, so
//! nothing made for one goal can serve another.

use std::sync::OnceLock;

use crate::{
    engine::slide::{
        alignment::Alignment,
        complete::packed::PackedPaths,
        search::{manhattan::Manhattan, walk::Neighbours},
    },
    puzzle::{board::Board, goal::Target, moves::Order, slide::SlideBoard},
    store::catalogue::TableId,
};

pub(crate) struct Plan {
    pub(super) target: Target,
    pub order: Order,
    /// How its sliding boards map onto tables, if their size has any.
    pub(super) alignment: Option<Alignment>,
    /// Every 3×3 solution, once a batch has found it worth working them out. `None` inside if that failed.
    pub(super) packed: OnceLock<Option<PackedPaths>>,
    searching: OnceLock<Box<Searching>>,
}

/// What every search for one goal starts from.
pub(super) struct Searching {
    pub neighbours: Neighbours,
    pub manhattan: Manhattan,
}

impl Plan {
    pub(super) fn new(target: Target, order: Order) -> Plan {
        let alignment = if let Target::Slide(goal) = &target { Alignment::new(goal) } else { None };
        Plan { target, order, alignment, packed: OnceLock::new(), searching: OnceLock::new() }
    }

    /// Whether the goal that gave this plan gives the same one for `board`.
    pub fn suits(&self, board: &Board) -> bool {
        self.target.suits(board)
    }

    #[cfg(feature = "cli")]
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The best table for its sliding boards.
    pub(super) fn table(&self) -> Option<TableId> {
        self.alignment.as_ref().map(|alignment| TableId::best(alignment.shape))
    }

    /// `goal` is the plan's own.
    pub(super) fn searching(&self, goal: &SlideBoard) -> &Searching {
        let make = || Searching {
            neighbours: Neighbours::new(goal.size(), self.order),
            manhattan: Manhattan::new(goal, self.order),
        };
        self.searching.get_or_init(|| Box::new(make()))
    }
}
