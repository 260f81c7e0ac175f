//! The ways in which lines of text can fail to be one board.

use crate::puzzle::{
    invalid::{Flaw, OptionSpelling},
    size::Size,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum FramingFlaw {
    #[error("there are several boards: give one at a time, or use `tilebase batch`")]
    Several { has_goal: bool },
    #[error("the grid breaks off after {rows} rows; if that is all of it, end it with an empty line")]
    BrokenOff { rows: usize },
    #[error("this {size} grid has no blank, and the board before it is {before}, so it seems to be cut short")]
    CutShort { size: Size, before: Size },
    #[error("these {cells} cells are no board; a grid ends when it is square")]
    LoneRow { cells: usize },
}

impl Flaw for FramingFlaw {
    fn advice(&self, spell: OptionSpelling) -> Option<String> {
        match self {
            FramingFlaw::Several { has_goal: true } => None,
            FramingFlaw::Several { has_goal: false } => {
                Some(format!("; if the second is the goal, give it with {}", spell("goal", None)))
            }
            FramingFlaw::BrokenOff { .. } => Some(format!(" or give {}", spell("size", None))),
            FramingFlaw::CutShort { .. } => Some(format!("; if it is whole, give {}", spell("blank", None))),
            FramingFlaw::LoneRow { .. } => Some(format!(", unless {} says otherwise", spell("size", None))),
        }
    }
}
