//! What a goal means for the boards of one kind.

use super::{
    board::{Board, BoardKind},
    class_goal::{ClassGoal, GoalLayout},
    manhattan::{Estimates, Homes},
    regions::ShiftGoal,
    slide::SlideBoard,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// One [plain](SlideBoard::is_plain) sliding board.
    Slide(SlideBoard),
    /// Each colour is one region.
    Colours,
    Classes(Box<ClassGoal>),
}

impl Target {
    /// Whether the goal that gave this target gives the same one for `board`.
    #[inline]
    pub fn suits(&self, board: &Board) -> bool {
        match (self, &board.0) {
            (Target::Slide(goal), BoardKind::Slide(board)) => goal.size() == board.size() && board.is_plain(),
            (Target::Colours, BoardKind::Colours(_)) => true,
            (Target::Classes(class_goal), _) => class_goal.suits(board),
            _ => false,
        }
    }

    #[inline]
    pub fn is_met(&self, board: &Board) -> bool {
        match (self, &board.0) {
            (Target::Slide(goal), BoardKind::Slide(board)) => goal == board,
            (Target::Colours, BoardKind::Colours(board)) => ShiftGoal::Connected.is_met(board),
            (Target::Classes(class_goal), _) => class_goal.is_met_by(&class_goal.classes_of(board)),
            _ => false,
        }
    }

    /// The goal [without walls](ClassGoal::without_walls). `None` for a board of colours.
    pub fn class_goal(&self) -> Option<ClassGoal> {
        match self {
            Target::Slide(goal) => Some(ClassGoal::exact(&goal.clone().into())),
            Target::Classes(class_goal) => Some(ClassGoal::clone(class_goal).without_walls()),
            Target::Colours => None,
        }
    }

    /// Whether more than one board meets the target, or some of its tiles may swap.
    pub fn is_loose(&self) -> bool {
        match self {
            Target::Slide(_) => false,
            Target::Colours => true,
            Target::Classes(class_goal) => class_goal.layout != Some(GoalLayout::Exact),
        }
    }

    /// Whether the board has a solution. `None` for a board of colours, where only a search can tell.
    pub fn can_solve(&self, board: &Board) -> Option<bool> {
        match self {
            Target::Slide(goal) => Some(board.slide()?.can_reach(goal)),
            Target::Colours => None,
            Target::Classes(class_goal) => Some(class_goal.can_solve(&class_goal.classes_of(board))),
        }
    }

    /// The board's Manhattan distance and misplaced tiles. `None` for a shift board.
    pub fn estimates(&self, board: &Board) -> Option<Estimates> {
        match (self, board.slide()?) {
            (Target::Slide(goal), board) => Some(Homes::of(goal).estimates(board)),
            (Target::Classes(class_goal), _) => Some(class_goal.estimates(board)),
            (Target::Colours, _) => None,
        }
    }
}
