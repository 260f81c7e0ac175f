//! Says why a move cannot be made among walls or several blanks, where that is not plain to see.

use super::reader::ReplyReader;
use crate::{
    notation::{notations::Notation, syntax::ParsedBoard},
    puzzle::{
        metric::Metric,
        replay::{Reply, Step, step_by_step},
    },
};

impl ReplyReader {
    /// As [`why_refused`], for moves that have yet to be read.
    pub fn why_refused(
        &mut self,
        text: &[u8],
        parsed: &ParsedBoard,
        notation: Notation,
        metric: Metric,
    ) -> Option<String> {
        why_refused(self.read(text, parsed, notation), parsed, metric)
    }
}

/// The cause, for a reply that has a move which cannot be made. `None` on a plain outline.
pub(crate) fn why_refused(reply: Reply, parsed: &ParsedBoard, metric: Metric) -> Option<String> {
    let outline = Some(parsed.board.outline()).filter(|outline| !outline.is_plain())?;
    let Reply::Steps(steps) = reply else { return None };
    let (board, step) = step_by_step(&parsed.board, steps, metric).last()?;
    let name = |tile| parsed.board.slide().map(|board| board.symbol(tile));
    let meets_a_wall = |way| {
        let last_open = std::iter::successors(Some(board.blank().into()), |&cell| outline.neighbour(cell, way)).last();
        last_open.and_then(|cell| outline.size.neighbour(cell, way)).map(|_| "a wall is in the way".into())
    };
    match step {
        Step::Tile(tile) => Some(format!("tile {} has no blank beside it", name(tile)?)),
        Step::TileTo(tile, way) => Some(format!("tile {} has no blank to go {} into", name(tile)?, way.word())),
        Step::Run(step, _) => meets_a_wall(step.direction()),
        Step::Shown(run) => meets_a_wall(run.step.direction()),
        Step::Impossible => None,
    }
}

/// The end of a message about a move that cannot be made.
pub(crate) fn after_a_colon(cause: Option<String>) -> String {
    cause.map_or(String::new(), |cause| format!(": {cause}"))
}
