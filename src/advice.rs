//! What the front ends say beside a result that may surprise. Options are named as each of them spells them.

use crate::{
    notation::{parse::NAMED_GOALS, reply::reader::ReplyReader, spelling::Style, syntax::ParsedBoard},
    puzzle::{
        board::Board,
        invalid::OptionSpelling,
        outcome::Outcome,
        target::Target,
        verdict::{Review, Verdict},
    },
    solver::handle::Solver,
};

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
    let reachable = NAMED_GOALS.into_iter().filter(|(_, goal)| goal.target(board).is_ok_and(is_reached));
    let options: Vec<_> = reachable.map(|(name, _)| spell("goal", Some(name))).collect();
    (!options.is_empty()).then(|| options.join(" or "))
}

/// Their numbers, if the board is its goal but for two tiles.
fn swapped_tiles(parsed: &ParsedBoard, target: &Target) -> Option<[u32; 2]> {
    let (Some(board), Target::Slide(goal)) = (parsed.board.slide(), target) else { return None };
    let misplaced = goal.cells().iter().zip(board.cells()).filter(|(wanted, found)| wanted != found);
    let tiles: [u8; 2] = misplaced.map(|(&wanted, _)| wanted).collect::<Vec<_>>().try_into().ok()?;
    (!tiles.contains(&0)).then(|| tiles.map(|tile| parsed.numbering.number(tile)))
}

/// The message for a board that got no exact answer, where no route is shown for it.
#[cfg(feature = "cli")]
pub(crate) fn on_far_board(why: &crate::Error, spell: OptionSpelling) -> String {
    format!("{}; {} gives a solution that may be longer", why.explain(spell), spell("fields", Some("route")))
}

/// What follows `the answer looks like`, or its plural.
pub(crate) const ACTION_CODES: &str =
    "action codes, since the blank's own number is among the tiles; turn the codes into directions first";

/// A reply that has been judged.
pub(crate) struct Judged<'a> {
    pub board: &'a ParsedBoard,
    pub target: &'a Target,
    pub reply: &'a [u8],
    pub outcome: &'a Outcome,
    pub review: &'a Review,
}

impl Judged<'_> {
    pub fn is_right(&self) -> bool {
        matches!(self.review.verdict, Verdict::Optimal | Verdict::Longer | Verdict::Solves)
    }

    /// The option that might make it right.
    pub fn advice(&self, solver: &Solver, style: Style, spell: OptionSpelling) -> Option<String> {
        if self.review.solves_if_opposite {
            Some(format!("the answer solves the board {}", style.suggest_opposite(spell)))
        } else if let Some(name) = self.review.other_goal {
            Some(format!("the answer ends on another goal: try {}", spell("goal", Some(name))))
        } else if self.review.has_action_codes {
            Some(format!("the answer looks like {ACTION_CODES}"))
        } else if self.review.verdict == Verdict::Unreadable
            && !solver.extracts()
            && ReplyReader::default().has_final_answer(self.reply, self.board, style.notation)
        {
            Some(format!("the reply has a final answer among other text: try {}", spell("extract", None)))
        } else if *self.outcome == Outcome::Unsolvable && !self.is_right() {
            on_unsolvable(self.board, self.target, spell).map(|why| format!("the board is {why}"))
        } else {
            None
        }
    }
}
