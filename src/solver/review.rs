//! Judges someone's answer to a board.

use super::query::Query;
use crate::{
    error::Result,
    notation::{notations::Notation, parse::name_as_goal, reply::reader::ReplyReader, syntax::ParsedBoard},
    puzzle::{
        board::Board,
        metric::Metric,
        moves::{Move, MoveList},
        outcome::{Distance, Outcome, Wants},
        replay::{Play, Replay, Reply, Step},
        verdict::{Review, Verdict},
    },
};

impl Query<'_> {
    /// Answers the board, and reads and judges the reply to it. A missing one is unreadable.
    pub fn check(
        &self,
        board: &ParsedBoard,
        reply: Option<&[u8]>,
        notation: Notation,
        wants: Wants,
    ) -> Result<(Outcome, Review, Option<Play>)> {
        let query = self.in_order();
        let outcome = query.answer(&board.board, wants)?;
        let mut reader = ReplyReader::default();
        let reply =
            reply.map_or(Reply::Unreadable, |text| reader.read_reply(text, board, notation, self.runtime.extract));
        let review = query.review(&board.board, &outcome, reply)?;
        Ok((outcome, review, self.play(&board.board, reply, &review, wants)?))
    }

    /// The reply as understood, with its detours if they are wanted and it is legal.
    pub fn play(&self, board: &Board, reply: Reply, review: &Review, wants: Wants) -> Result<Option<Play>> {
        let Some(mut play) = Play::of(board, reply, self.metric()) else { return Ok(None) };
        if wants.detours && review.illegal_step.is_none() {
            play.shortening = Some(self.runtime.shorten(board, &play.played, self.metric())?);
        }
        Ok(Some(play))
    }

    /// `outcome` is the board's own. It is inlined because copying a review that has just been written, field by field,
    /// stalls the CPU.
    #[inline(always)]
    pub fn review(&self, board: &Board, outcome: &Outcome, reply: Reply) -> Result<Review> {
        let is_unsolvable = matches!(outcome, Outcome::Unsolvable);
        let steps = match reply {
            Reply::Unreadable => return Ok(Review::bare(Verdict::Unreadable)),
            Reply::ActionCodes => return Ok(Review { has_action_codes: true, ..Review::bare(Verdict::Unreadable) }),
            Reply::Unsolvable if is_unsolvable => return Ok(Review::bare(Verdict::Optimal)),
            Reply::Unsolvable => return Ok(Review::bare(Verdict::Wrong)),
            Reply::Steps(steps) => steps,
        };
        let target = self.target();
        let metric = self.metric();
        let distance = outcome.distance().map(Distance::moves);
        let replay = Replay::new(board, steps.iter().copied(), metric, drop);
        let first_detour = |distance: u32| {
            // As many of the moves as could be on a shortest solution, and one more.
            let mut opening = MoveList::new();
            let most = if metric == Metric::Single { distance as usize + 1 } else { usize::MAX };
            Replay::new(board, steps.iter().copied().take(most), metric, |step| opening.push(step));
            self.first_detour(board, distance, &opening)
        };
        let at_goal = target.is_met(&replay.end);
        let solves = at_goal && !replay.is_cut_short;
        let excess = distance.filter(|_| solves).map(|distance| replay.legal_moves.saturating_sub(distance));
        let verdict = match excess {
            Some(0) => Verdict::Optimal,
            Some(_) => Verdict::Longer,
            None if solves => Verdict::Solves,
            None if replay.is_cut_short => Verdict::Illegal,
            None => Verdict::Incomplete,
        };
        let illegal_step = replay.is_cut_short.then_some(replay.legal_moves + 1);
        let remaining = match distance {
            _ if at_goal => Some(0),
            Some(_) => self.distance(&replay.end)?,
            None => None,
        };
        let wasted = distance.zip(remaining).map(|(distance, left)| replay.legal_moves + left - distance);
        let mistake_step = match (distance, remaining) {
            _ if wasted == Some(0) => illegal_step,
            (Some(distance), Some(_)) => first_detour(distance)?,
            (Some(distance), None)
                if replay.legal_moves > distance
                    || self.is_at(&replay.end, distance - replay.legal_moves)? == Some(false) =>
            {
                first_detour(distance)?
            }
            // No move is on a shortest solution of an unsolvable board.
            _ if is_unsolvable => (!steps.is_empty()).then_some(1),
            _ => illegal_step.filter(|&step| step == 1),
        };
        let solves_if_opposite = !solves && board.slide().is_some() && {
            let opposite = Replay::new(board, steps.iter().map(Step::opposite), metric, drop);
            !opposite.is_cut_short && target.is_met(&opposite.end)
        };
        let other_goal =
            if verdict == Verdict::Incomplete && !steps.is_empty() { name_as_goal(&replay.end) } else { None };
        Ok(Review {
            other_goal,
            excess,
            illegal_step,
            mistake_step,
            remaining,
            wasted,
            solves_if_opposite,
            ..Review::bare(verdict)
        })
    }

    /// The number of the first move in these steps that leads no closer, given that one does. No later move makes up
    /// for it, so bisection finds it. `None` if time or work runs out.
    fn first_detour(&self, board: &Board, distance: u32, steps: &[Move]) -> Result<Option<u32>> {
        let metric = self.metric();
        let moves = if metric == Metric::Single { steps.len() } else { metric.moves(steps).count() };
        let mut good = 0;
        let mut bad = moves.min(distance as usize + 1);
        let mut after_good = board.clone();
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            let mut probe = after_good.clone();
            steps[metric.steps_in(steps, good)..metric.steps_in(steps, middle)]
                .iter()
                .for_each(|&step| _ = probe.play(step));
            match self.is_at(&probe, distance - middle as u32)? {
                Some(true) => (good, after_good) = (middle, probe),
                Some(false) => bad = middle,
                None => return Ok(None),
            }
        }
        Ok(Some(bad as u32))
    }
}
