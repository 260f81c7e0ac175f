//! The rule that picks a reply's final answer. It knows nothing of what the words between candidates mean, so a draft
//! cannot be withdrawn in words that it fails to understand.

use super::form::{Answer, Form};

/// Only this many of the last candidates may be dropped as parts of others, which bounds the time of a reply.
const MOST_WEIGHED: usize = 256;

/// How surely a reply marks some moves as its answer. The least outranks the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// In answer tags or a box, or after `final answer`.
    Final,
    /// After a label of no other words that starts its line, or as a JSON key's value.
    Labelled,
    /// After any other label, in a code fence, or on lines of its own.
    SetApart,
    /// After a label that names a part or an alternative, or within a sentence.
    Mentioned,
}

#[derive(Clone)]
pub(super) struct Candidate {
    /// The candidate's moves. `None` if it is *spoilt*: it has moves, but they cannot all be read. Such a one differs
    /// from every other.
    pub answer: Option<Answer>,
    pub rank: Rank,
}

impl Candidate {
    pub fn spoilt(rank: Rank) -> Candidate {
        Candidate { answer: None, rank }
    }

    pub fn form(&self) -> Option<Form> {
        self.answer.as_ref().map(|answer| answer.form)
    }

    pub fn has_the_moves_of(&self, other: &Candidate) -> bool {
        self.answer.as_ref().zip(other.answer.as_ref()).is_some_and(|(one, other)| one.is_same(other))
    }
}

/// The last candidate, if it is marked as final or outranks every other that has different moves.
pub(super) fn final_answer(mut candidates: Vec<Candidate>) -> Option<Answer> {
    if candidates.iter().any(|candidate| matches!(candidate.form(), Some(Form::Number(_)))) {
        drop_lengths(&mut candidates);
    }
    join_neighbours(&mut candidates);
    if candidates.last()?.rank != Rank::Final {
        drop_parts(&mut candidates);
        join_neighbours(&mut candidates);
    }
    let last = candidates.pop()?;
    let rivals = candidates.iter().filter(|other| !other.has_the_moves_of(&last));
    let best_rival = rivals.map(|rival| rival.rank).min().unwrap_or(Rank::Mentioned);
    last.answer.filter(|_| last.rank == Rank::Final || last.rank < best_rival)
}

/// Neighbouring candidates with the same moves are one, of their best rank.
fn join_neighbours(candidates: &mut Vec<Candidate>) {
    candidates.dedup_by(|later, earlier| {
        let is_same = later.has_the_moves_of(earlier);
        if is_same && later.rank < earlier.rank {
            std::mem::swap(later, earlier);
        }
        is_same
    });
}

fn drop_parts(candidates: &mut Vec<Candidate>) {
    let weighed = candidates.len().saturating_sub(MOST_WEIGHED)..candidates.len();
    let parts: Vec<_> = weighed.filter(|&place| is_a_part(candidates, place)).collect();
    for place in parts.into_iter().rev() {
        candidates.remove(place);
    }
}

/// A lone number that is another candidate's length is a count, and not a tile.
fn drop_lengths(candidates: &mut Vec<Candidate>) {
    let answers = candidates.iter().filter_map(|candidate| candidate.answer.as_ref());
    let lengths: std::collections::HashSet<usize> =
        answers.filter(|answer| !matches!(answer.form, Form::Number(_))).flat_map(Answer::lengths).collect();
    candidates.retain(|candidate| !matches!(candidate.form(), Some(Form::Number(number)) if lengths.contains(&number)));
}

/// Whether a candidate only leads up to another, or comments on a stretch of one.
fn is_a_part(candidates: &[Candidate], place: usize) -> bool {
    let Candidate { answer: Some(part), rank: rank @ (Rank::SetApart | Rank::Mentioned) } = &candidates[place] else {
        return false;
    };
    candidates.iter().enumerate().any(|(other_place, other)| {
        let Some(whole) = &other.answer else { return false };
        let leads_up_to_it = place < other_place;
        let comments_on_it = *rank > other.rank && 2 * part.length() <= whole.length();
        (leads_up_to_it || comments_on_it) && part.is_part_of(whole)
    })
}
