//! How the boards of one kind are answered for one goal. Whatever is worked out from a goal lives in its plan, so
//! nothing made for one goal can serve another.

use std::{
    borrow::Cow,
    sync::{OnceLock, atomic::AtomicU64},
};

use crate::{
    engine::{
        relabel::{
            descent::Remembered,
            labelling::LABELLED_CELLS,
            moves::RotationMoves,
            parts::Parts,
            sparse::{SparseIndex, SparseTable},
        },
        slide::{
            alignment::Alignment,
            complete::packed::PackedPaths,
            search::{manhattan::Manhattan, moves::SlideMoves, perimeter::Perimeter},
        },
    },
    puzzle::{
        board::{Board, Puzzle},
        class_goal::ClassGoal,
        metric::Metric,
        moves::Order,
        regions::ShiftGoal,
        shift::ShiftBoard,
        size::Size,
        slide::SlideBoard,
        target::Target,
    },
    store::{
        catalogue::TableId,
        rules::{FIRST_USE_ARRANGEMENTS, Rules},
    },
    table::container::Table,
};

pub(crate) struct Plan {
    pub target: Target,
    pub order: Order,
    pub metric: Metric,
    pub(super) engine: Engine,
    /// A target of one board as the router takes it, once that has been needed.
    exact_goal: OnceLock<Box<ClassGoal>>,
}

pub(super) enum Engine {
    /// Single steps to one sliding board whose tiles all differ.
    Slide(SlidePlan),
    /// 3×3 shift boards, where every rotation is a single step.
    Shift(ShiftGoal),
    Relabel(Box<RelabelPlan>),
}

pub(super) struct SlidePlan {
    pub goal: SlideBoard,
    order: Order,
    /// How its boards map onto tables, if their size has any.
    pub alignment: Option<Alignment>,
    /// Every 3×3 solution, once a batch has found it worth working them out. `None` inside if that failed.
    pub packed: OnceLock<Option<PackedPaths>>,
    searching: OnceLock<Box<Searching>>,
}

/// What every search for one goal starts from.
pub(super) struct Searching {
    pub move_generator: SlideMoves,
    pub manhattan: Manhattan,
    /// Made once enough boards have been searched, which these count until then.
    pub perimeter: OnceLock<Perimeter>,
    pub searched: AtomicU64,
}

pub(super) struct RelabelPlan {
    pub move_generator: RotationMoves,
    /// The best stored table that could serve it.
    pub table: Option<TableId>,
    /// For a goal that has no stored table, one of its own, once that has been worth making.
    pub own_table: OnceLock<(Table, Parts)>,
    /// In place of that, for a large board whose goal has few positions.
    pub sparse: Option<(SparseIndex, OnceLock<SparseTable>)>,
    /// The boards that have been searched without either.
    pub searched: AtomicU64,
    /// `None` inside if there are too many boards to remember.
    pub remembered: OnceLock<Option<Remembered>>,
}

impl Plan {
    pub(super) fn new(target: Target, metric: Metric, order: Order) -> Plan {
        let slide = |goal| Engine::Slide(SlidePlan::new(goal, order));
        let relabel = |class_goal: ClassGoal| {
            let table = Rules::of(&class_goal, metric).map(TableId::best_for);
            let is_large = class_goal.size.cells() > LABELLED_CELLS;
            let index = is_large.then(|| SparseIndex::new(&class_goal, FIRST_USE_ARRANGEMENTS)).flatten();
            let move_generator = RotationMoves::new(class_goal, metric, order);
            Engine::Relabel(Box::new(RelabelPlan {
                move_generator,
                table,
                own_table: OnceLock::new(),
                sparse: index.map(|index| (index, OnceLock::new())),
                searched: 0.into(),
                remembered: OnceLock::new(),
            }))
        };
        let engine = match &target {
            Target::Colours => Engine::Shift(ShiftGoal::Connected),
            Target::Slide(goal) if metric == Metric::Single => slide(goal.clone()),
            Target::Slide(goal) => relabel(ClassGoal::exact(&goal.clone().into())),
            Target::Classes(class_goal) => match (class_goal.numbered_goal(), nine_symbols(class_goal)) {
                (Some(goal), _) if metric == Metric::Single => slide(goal),
                (_, Some(goal)) => Engine::Shift(ShiftGoal::Symbols(goal)),
                _ => relabel(ClassGoal::clone(class_goal)),
            },
        };
        Plan { target, order, metric, engine, exact_goal: OnceLock::new() }
    }

    /// Whether the goal that gave this plan gives the same one for `board`.
    pub fn suits(&self, board: &Board) -> bool {
        self.target.suits(board)
    }

    /// `None` for boards of colours.
    pub(super) fn class_goal(&self) -> Option<&ClassGoal> {
        match &self.target {
            Target::Slide(goal) => Some(self.exact_goal.get_or_init(|| ClassGoal::exact(&goal.clone().into()).into())),
            Target::Classes(class_goal) => Some(class_goal),
            Target::Colours => None,
        }
    }

    /// The best table for its boards.
    pub(super) fn table(&self) -> Option<TableId> {
        match &self.engine {
            Engine::Slide(plan) => plan.table(),
            Engine::Shift(_) => Some(TableId::Shift),
            Engine::Relabel(plan) => plan.table,
        }
    }

    /// Its sliding plan, if that takes boards as they are.
    #[inline]
    pub(super) fn plain(&self) -> Option<&SlidePlan> {
        if let (Engine::Slide(plan), Target::Slide(_)) = (&self.engine, &self.target) { Some(plan) } else { None }
    }

    #[cfg(feature = "cli")]
    pub fn is_packed(&self) -> bool {
        self.plain().is_some_and(|plan| plan.packed.get().is_some_and(Option::is_some))
    }

    /// A board as [`Engine::Slide`] takes it.
    #[inline]
    pub(super) fn numbered<'a>(&self, board: &'a Board) -> Cow<'a, SlideBoard> {
        match (&self.target, board.slide()) {
            (Target::Classes(class_goal), _) => Cow::Owned(
                SlideBoard::from_cells(class_goal.size, &class_goal.classes_of(board)).expect("each class is one tile"),
            ),
            (_, board) => Cow::Borrowed(board.expect("a plan is made for its board")),
        }
    }

    /// A board as [`Engine::Shift`] takes it.
    pub(super) fn nine_tiles(&self, board: &Board) -> ShiftBoard {
        match (&self.target, &board.0) {
            (Target::Classes(class_goal), _) => ShiftBoard::of_symbols(class_goal.classes_of(board).as_chunks().0[0]),
            (_, &Puzzle::Colours(board)) => board,
            _ => unreachable!("a plan is made for its board"),
        }
    }
}

/// The class in each cell, if the goal is one 3×3 shift board.
fn nine_symbols(class_goal: &ClassGoal) -> Option<[u8; 9]> {
    let classes: Option<Vec<u8>> = class_goal.wanted.iter().copied().collect();
    classes.filter(|_| !class_goal.slides() && class_goal.size == Size::THREE_BY_THREE)?.try_into().ok()
}

impl SlidePlan {
    pub fn new(goal: SlideBoard, order: Order) -> SlidePlan {
        let alignment = Alignment::new(&goal);
        SlidePlan { goal, order, alignment, packed: OnceLock::new(), searching: OnceLock::new() }
    }

    pub fn table(&self) -> Option<TableId> {
        self.alignment.as_ref().map(|alignment| TableId::best(alignment.shape))
    }

    pub fn searching(&self) -> &Searching {
        let make = || Searching {
            move_generator: SlideMoves::new(self.goal.size(), self.order),
            manhattan: Manhattan::new(&self.goal, self.order),
            perimeter: OnceLock::new(),
            searched: 0.into(),
        };
        self.searching.get_or_init(|| Box::new(make()))
    }
}
