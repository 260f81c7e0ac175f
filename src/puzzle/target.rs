//! What a goal means for the boards of one kind.

use super::{
    board::{Board, Puzzle},
    pattern::Pattern,
    regions::ShiftGoal,
    slide::{SlideBoard, TileKind},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// One sliding board with numbered tiles.
    Slide(SlideBoard),
    /// Each colour is one region.
    Colours,
    Pattern(Box<Pattern>),
}

impl Target {
    /// Whether the goal that gave this target gives the same one for `board`.
    #[inline]
    pub fn suits(&self, board: &Board) -> bool {
        match (self, &board.0) {
            (Target::Slide(goal), Puzzle::Slide(board)) => {
                goal.size() == board.size() && board.kind() == TileKind::Numbered
            }
            (Target::Colours, Puzzle::Colours(_)) => true,
            (Target::Pattern(pattern), _) => pattern.suits(board),
            _ => false,
        }
    }

    #[inline]
    pub fn is_met(&self, board: &Board) -> bool {
        match (self, &board.0) {
            (Target::Slide(goal), Puzzle::Slide(board)) => goal == board,
            (Target::Colours, Puzzle::Colours(board)) => ShiftGoal::Connected.is_met(board),
            (Target::Pattern(pattern), _) => pattern.is_met_by(&pattern.classes_of(board)),
            _ => false,
        }
    }

    /// `None` for a board of colours, where only a search can tell.
    pub fn can_solve(&self, board: &Board) -> Option<bool> {
        match self {
            Target::Slide(goal) => Some(board.slide()?.can_reach(goal)),
            Target::Colours => None,
            Target::Pattern(pattern) => Some(pattern.can_solve(&pattern.classes_of(board))),
        }
    }

    /// A sliding board's Manhattan distance, and the number of its tiles that are not at home.
    pub fn estimates(&self, board: &Board) -> Option<(u32, u32)> {
        let add = |(sum, count), steps| (sum + steps, count + u32::from(steps > 0));
        match (self, board.slide()?) {
            (Target::Slide(goal), board) => Some(board.errands(goal).fold((0, 0), add)),
            (Target::Pattern(pattern), _) => Some(pattern.errands(board).fold((0, 0), add)),
            (Target::Colours, _) => None,
        }
    }
}
