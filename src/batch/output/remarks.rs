//! What a batch says about single records: a guess that reading one took, or why one has no answer.

use crate::{
    batch::{
        pipeline::results::{PROBLEMS_SHOWN, Remark, Results},
        request::Request,
    },
    puzzle::outcome::Outcome,
    session::{advice::on_far_board, fields::Record},
    solver::query::why_unanswered,
};

/// Adds any remarks that this record needs. `place` gives its file and line, which takes some counting.
#[inline]
pub(in crate::batch) fn add_remarks(
    record: &Record,
    request: &Request,
    results: &mut Results,
    place: impl FnMut() -> String,
) {
    let is_answered = matches!(record.outcome, Some(Outcome::Solved(_) | Outcome::Unsolvable));
    if !is_answered || record.board.is_ok_and(|parsed| parsed.guess.is_some()) {
        remark_on(record, request, results, place);
    }
}

fn remark_on(record: &Record, request: &Request, results: &mut Results, mut place: impl FnMut() -> String) {
    if let Some(guess) = record.board.ok().and_then(|parsed| parsed.guess)
        && !results.remarks.iter().any(|remark| matches!(*remark, Remark::Guess(other, _) if other == guess))
        && let Some(note) = guess.note(&request.syntax, request.spell())
    {
        results.remarks.push(Remark::Guess(guess, format!("{}: {note}", place())));
    }
    match record.board {
        Err(error) => add_problem(results, place, || error.explain(request.spell())),
        Ok(_) if request.expects_far_boards => {}
        Ok(parsed) => {
            if let Some(why) = record.outcome.and_then(|outcome| why_unanswered(outcome, &parsed.board)) {
                add_problem(results, place, || on_far_board(&why, request.spell()));
            }
        }
    }
}

fn add_problem(results: &mut Results, place: impl FnOnce() -> String, message: impl FnOnce() -> String) {
    results.problem_count += 1;
    if results.problem_count <= PROBLEMS_SHOWN {
        results.remarks.push(Remark::Problem(format!("{}: {}", place(), message())));
    }
}
