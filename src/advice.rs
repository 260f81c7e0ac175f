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

/// For an unsolvable board, a sentence on the named goals that it can reach, if there are any.
pub(crate) fn on_other_goals(board: &Board, spell: OptionSpelling) -> Option<String> {
    let is_reached = |target: Target| matches!(target, Target::Slide(_)) && target.can_solve(board) == Some(true);
    let reachable = NAMED_GOALS.into_iter().filter(|(_, goal)| goal.target(board).is_ok_and(is_reached));
    let options: Vec<_> = reachable.map(|(name, _)| spell("goal", Some(name))).collect();
    (!options.is_empty()).then(|| format!("unsolvable for this goal; it is solvable with {}", options.join(" or ")))
}

/// The message for a board that got no exact answer, where no route is shown for it.
#[cfg(feature = "cli")]
pub(crate) fn on_far_board(why: &crate::Error, board: &Board, spell: OptionSpelling) -> String {
    match board.slide() {
        Some(_) => {
            format!("{}; {} gives a solution that may be longer", why.explain(spell), spell("fields", Some("route")))
        }
        None => why.explain(spell),
    }
}

/// What follows `the answer looks like`, or its plural.
pub(crate) const ACTION_CODES: &str =
    "action codes, since the blank's own number is among the tiles; turn the codes into directions first";

/// A reply that has been judged.
pub(crate) struct Judged<'a> {
    pub board: &'a ParsedBoard,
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
        } else if self.review.has_action_codes {
            Some(format!("the answer looks like {ACTION_CODES}"))
        } else if self.review.verdict == Verdict::Unreadable
            && !solver.extracts()
            && ReplyReader::default().has_final_answer(self.reply, self.board, style.notation)
        {
            Some(format!("the reply has a final answer among other text: try {}", spell("extract", None)))
        } else if *self.outcome == Outcome::Unsolvable && !self.is_right() {
            on_other_goals(&self.board.board, spell).map(|others| format!("the board is {others}"))
        } else {
            None
        }
    }
}
