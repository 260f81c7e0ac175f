//! What the front ends say beside a result that may surprise. Options are named as each of them spells them.

use crate::{
    notation::{parse::NAMED_GOALS, syntax::ParsedBoard},
    puzzle::{board::Board, invalid::OptionSpelling, target::Target},
    solver::review::Misreading,
};

/// An error's message, with any advice.
pub fn explain(error: &crate::Error, spell: OptionSpelling) -> String {
    error.explain(spell)
}

/// For an unsolvable board, a sentence on why, or on the named goals that it can reach, if there is anything to say.
pub(crate) fn on_unsolvable(parsed: &ParsedBoard, target: &Target, spell: OptionSpelling) -> Option<String> {
    let goals = other_goals(&parsed.board, spell);
    let Some([one, other]) = swapped_tiles(parsed, target) else {
        return goals.map(|goals| format!("unsolvable for this goal; it is solvable with {goals}"));
    };
    let goals = goals.map_or(String::new(), |goals| format!("; as it stands, it is solvable with {goals}"));
    Some(format!("unsolvable: no moves can swap just two tiles, here {one} and {other}, so check the typing{goals}"))
}

/// The options for the named goals that a board can reach, if there are any.
pub(crate) fn other_goals(board: &Board, spell: OptionSpelling) -> Option<String> {
    let is_reached = |target: Target| matches!(target, Target::Slide(_)) && target.can_solve(board) == Some(true);
    // For the tiles 1, 2, …, `home` only repeats `last`.
    let goals = NAMED_GOALS.into_iter().filter(|(_, goal)| *goal != crate::Goal::HOME);
    let reachable = goals.filter(|(_, goal)| goal.target(board).is_ok_and(is_reached));
    let options: Vec<_> = reachable.map(|(name, _)| spell("goal", Some(name))).collect();
    (!options.is_empty()).then(|| options.join(" or "))
}

/// Their numbers, if the board is its goal but for two tiles.
fn swapped_tiles(parsed: &ParsedBoard, target: &Target) -> Option<[u32; 2]> {
    let (Some(board), Target::Slide(goal)) = (parsed.board.slide(), target) else { return None };
    let misplaced = goal.cells().iter().zip(board.cells()).filter(|(wanted, found)| wanted != found);
    let tiles: [u8; 2] = misplaced.map(|(&wanted, _)| wanted).collect::<Vec<_>>().try_into().ok()?;
    (!tiles.contains(&0)).then(|| tiles.map(|tile| parsed.number_of(tile)))
}

/// The message for a board that got no exact answer, where no route is shown for it.
pub(crate) fn on_far_board(why: &crate::Error, spell: OptionSpelling) -> String {
    format!("{}; {} gives a solution that may be longer", why.explain(spell), spell("fields", Some("route")))
}

/// What follows `the answer looks like`, or its plural.
pub(crate) const ACTION_CODES: &str =
    "action codes, since the blank's own number is among the tiles; turn the codes into directions first";

/// For the one answer of a `check`.
pub(crate) fn on_misreading(misreading: Misreading, spell: OptionSpelling) -> String {
    match misreading {
        Misreading::Notation(other) => format!("the answer solves the board {}", other.suggestion(spell)),
        Misreading::Goal(name) => format!("the answer ends on another goal: try {}", spell("goal", Some(name))),
        Misreading::ActionCodes => format!("the answer looks like {ACTION_CODES}"),
        Misreading::Prose => format!("the reply has a final answer among other text: try {}", spell("extract", None)),
    }
}
