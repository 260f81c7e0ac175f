//! Judges someone's answer to a board.

use super::query::Query;
use crate::{
    error::Result,
    notation::{
        answer::{reader::ReplyReader, refusal::why_refused},
        notations::Notation,
        parse::name_as_goal,
        syntax::ParsedBoard,
    },
    puzzle::{
        board::Board,
        metric::Metric,
        moves::{Move, MoveList},
        outcome::{Distance, Outcome, Wants},
        replay::{Play, Replay, Reply, Step},
        slide::TileKind,
        verdict::{Review, Verdict},
    },
    replies::extract::Extraction,
};

/// A sign that a failed answer was not read as its writer meant it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misreading {
    /// It would solve the board in this notation.
    Notation(Notation),
    /// It is legal, and ends on the goal of this name.
    Goal(&'static str),
    /// It is unreadable because it names the blank as a tile.
    ActionCodes,
    /// It is unreadable, but has a final answer among its prose.
    Prose,
}

/// A board's own outcome, and the judgement of a reply to it.
pub(crate) struct Checked {
    pub outcome: Outcome,
    pub review: Review,
    pub play: Option<Play>,
    pub misreading: Option<Misreading>,
    /// Why its illegal move is so, if that is not plain.
    pub refusal: Option<String>,
}

/// Reads and judges one reply after another.
pub(crate) struct Grader {
    reader: ReplyReader,
    notation: Notation,
    wants_detours: bool,
    wants_play: bool,
    /// Whether some reply has been [`Misreading::Prose`]. That is said once, so no later reply is tried for it.
    has_met_prose: bool,
    /// The last reply as it was understood, if that is wanted.
    pub play: Option<Play>,
    /// Why the last reply may have failed.
    pub misreading: Option<Misreading>,
}

impl Grader {
    pub fn new(notation: Notation, wants: Wants, wants_play: bool) -> Grader {
        Grader {
            reader: ReplyReader::default(),
            notation,
            wants_detours: wants.detours,
            wants_play: wants_play || wants.detours,
            has_met_prose: false,
            play: None,
            misreading: None,
        }
    }

    /// `outcome` is the board's own, which a reply may settle. A reply that is missing is unreadable.
    #[inline(always)]
    pub fn grade(
        &mut self,
        query: &Query,
        parsed: &ParsedBoard,
        outcome: &mut Outcome,
        text: Option<&[u8]>,
    ) -> Result<Review> {
        let board = &parsed.board;
        let reply = match text {
            Some(text) => self.reader.read_reply(text, parsed, self.notation, &query.runtime.extraction),
            None => Reply::Unreadable,
        };
        if outcome.bounds().is_some() {
            query.settle_by(board, reply, outcome);
        }
        let (review, misreading) = query.review(board, outcome, reply)?;
        if self.wants_play {
            self.play = Play::of(board, reply, query.metric());
        }
        if let Some(play) = self.play.as_mut().filter(|_| self.wants_detours && review.illegal_step.is_none()) {
            play.shortening = Some(query.runtime.shorten(board, &play.played, query.metric())?);
        }
        let has_failed = matches!(review.verdict, Verdict::Incomplete | Verdict::Illegal | Verdict::Unreadable);
        self.misreading = text.filter(|_| has_failed).and_then(|text| {
            let other_notation = self.other_notation(query, parsed, text, &review).map(Misreading::Notation);
            other_notation
                .or(misreading)
                .or_else(|| self.has_prose(query, parsed, text, &review).then_some(Misreading::Prose))
        });
        Ok(review)
    }

    /// One in which the reply would solve the board.
    fn other_notation(
        &mut self,
        query: &Query,
        parsed: &ParsedBoard,
        text: &[u8],
        review: &Review,
    ) -> Option<Notation> {
        let board = &parsed.board;
        let mut rivals = self.notation.rivals(board);
        if board.slide().is_some_and(|board| board.kind() != TileKind::Lettered) {
            // The only rival is the opposite notation, which the review has tried with no second reading.
            return review.solves_if_opposite.then(|| rivals.next())?;
        }
        rivals.find(|&other| match self.reader.read_reply(text, parsed, other, &query.runtime.extraction) {
            Reply::Steps(steps) => query.is_solved_by(board, steps.iter().copied()),
            _ => false,
        })
    }

    fn has_prose(&mut self, query: &Query, parsed: &ParsedBoard, text: &[u8], review: &Review) -> bool {
        if review.verdict != Verdict::Unreadable
            || !matches!(query.runtime.extraction, Extraction::Whole)
            || self.has_met_prose
        {
            return false;
        }
        let final_answer = self.reader.read_reply(text, parsed, self.notation, &Extraction::Prose);
        self.has_met_prose = matches!(final_answer, Reply::Steps(_) | Reply::Unsolvable);
        self.has_met_prose
    }
}

impl Query<'_> {
    /// Answers the board, and reads and judges the reply to it. A missing one is unreadable.
    pub fn check(
        &self,
        board: &ParsedBoard,
        reply: Option<&[u8]>,
        notation: Notation,
        wants: Wants,
    ) -> Result<Checked> {
        let query = self.in_order();
        let mut outcome = query.answer(&board.board, wants)?;
        let mut grader = Grader::new(notation, wants, true);
        let review = grader.grade(&query, board, &mut outcome, reply)?;
        let refusal = reply.filter(|_| review.verdict == Verdict::Illegal).and_then(|text| {
            why_refused(grader.reader.read_reply(text, board, notation, &self.runtime.extraction), board, self.metric())
        });
        Ok(Checked { outcome, review, play: grader.play, misreading: grader.misreading, refusal })
    }

    /// A reply that solves the board in as few moves as its lower bound proves that to be the distance.
    #[cold]
    fn settle_by(&self, board: &Board, reply: Reply, outcome: &mut Outcome) {
        let Some(Play { played, end, .. }) = Play::of(board, reply, self.metric()) else { return };
        let length = self.metric().count(&played);
        let is_shortest = self.target().is_met(&end) && outcome.lower().is_some_and(|lower| lower.moves() == length);
        if is_shortest && length <= self.runtime.farthest() {
            outcome.offer_route(played, self.metric());
            outcome.settle(length);
        }
    }

    #[inline(always)]
    fn is_solved_by(&self, board: &Board, steps: impl Iterator<Item = Step> + Clone) -> bool {
        let replay = Replay::new(board, steps, self.metric(), drop);
        !replay.is_cut_short && self.target().is_met(&replay.end)
    }

    /// `outcome` is the board's own. It is inlined because copying a review that has just been written, field by field,
    /// stalls the CPU.
    #[inline(always)]
    fn review(&self, board: &Board, outcome: &Outcome, reply: Reply) -> Result<(Review, Option<Misreading>)> {
        let is_unsolvable = matches!(outcome, Outcome::Unsolvable);
        let steps = match reply {
            Reply::Unreadable => return Ok((Review::bare(Verdict::Unreadable), None)),
            Reply::ActionCodes => return Ok((Review::bare(Verdict::Unreadable), Some(Misreading::ActionCodes))),
            Reply::Unsolvable if is_unsolvable => return Ok((Review::bare(Verdict::Optimal), None)),
            Reply::Unsolvable => return Ok((Review::bare(Verdict::Wrong), None)),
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
        let solves_if_opposite =
            !solves && board.slide().is_some() && self.is_solved_by(board, steps.iter().map(Step::opposite));
        let other_goal =
            if verdict == Verdict::Incomplete && !steps.is_empty() { name_as_goal(&replay.end) } else { None };
        let review = Review { verdict, excess, illegal_step, mistake_step, remaining, wasted, solves_if_opposite };
        Ok((review, other_goal.map(Misreading::Goal)))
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
            let stretch = &steps[metric.steps_in(steps, good)..metric.steps_in(steps, middle)];
            let probe =
                Replay::new(&after_good, stretch.iter().map(|&step| Step::Run(step, 1)), Metric::Single, drop).end;
            match self.is_at(&probe, distance - middle as u32)? {
                Some(true) => (good, after_good) = (middle, probe),
                Some(false) => bad = middle,
                None => return Ok(None),
            }
        }
        Ok(Some(bad as u32))
    }
}
