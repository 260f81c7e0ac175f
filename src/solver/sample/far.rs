//! Draws at a distance where there is no complete table, and knows how far each method reaches.

use std::sync::Arc;

use super::{
    near::Listed,
    orbit::Orbit,
    rejection::Rejection,
    request::{Emit, Sample},
};
use crate::{
    engine::{
        relabel::{moves::RotationMoves, sequences::Sequences},
        slide::alignment::TABLE_CELLS,
    },
    error::{Result, bad_request},
    puzzle::{class_goal::ClassGoal, outcome::MaxDistance, size::Size, slide::SlideBoard, target::Target},
    solver::{handle::Solver, plan::Plan},
};

/// Under the other rules, boards are listed while no layer has more arrangements than fit in this many cells.
const LISTED_CELLS: f64 = 8e6;
/// A distance that is too far to be listed has more boards than this, unless it is among the very farthest.
const FEWEST_UNLISTED: f64 = 5_000.0;
/// Tries in a row that may give only boards that have been drawn.
const PATIENCE: u64 = 100_000;

/// How far each method goes for single slides to one board.
struct Reach {
    listed: u32,
    /// Beyond this, too few candidates are kept.
    uniform: u32,
    /// Beyond this, making and solving a board takes minutes, or for ever.
    biased: u32,
    /// Where a range with no end is cut.
    usual: u32,
}

impl Reach {
    fn of(size: Size) -> Reach {
        let (uniform, biased, usual) = match (size.width().min(size.height()), size.cells()) {
            (_, 36..) => (u32::MAX, 60, 50),
            (_, 17..) => (54, 60, 50),
            (2, 16) => (100, 100, 100),
            (2, _) => (80, 90, 90),
            _ => (64, 70, 70),
        };
        Reach { listed: if size.cells() <= TABLE_CELLS { 16 } else { 10 }, uniform, biased, usual }
    }
}

enum Method<'a> {
    /// Draws from a list of them all.
    Listed(Arc<Listed>),
    /// Gives the whole of such a list, since no fewer are wanted.
    All(Arc<Listed>),
    Solutions(Sequences<'a>),
    Boards,
    Biased(&'a SlideBoard),
}

/// A request, on its way to a method.
struct FarDraw<'a> {
    solver: &'a Solver,
    plan: &'a Plan,
    rejection: Rejection<'a>,
    /// `None` under the other rules.
    reach: Option<Reach>,
    /// The user's own limit, which takes the place of the default one.
    limit: Option<u32>,
}

impl Solver {
    pub(super) fn draw_far(&self, sample: &Sample, size: Size, emit: Emit) -> Result<()> {
        let solver = &self.for_drawing();
        let (_, plan) = solver.solved(size)?;
        let goal = plan.target.class_goal().expect("a solved board has symbols");
        let range = sample.range();
        let limit = match self.runtime.max_distance {
            MaxDistance::Moves(moves) => Some(moves),
            MaxDistance::Unlimited if *range.end() < u32::MAX => Some(*range.end()),
            _ => None,
        };
        let is_single_slides = plan.plain.is_some();
        let moves = &RotationMoves::new(goal, plan.metric, plan.order);
        let draw = FarDraw {
            solver,
            plan: &plan,
            rejection: Rejection { solver, plan: &plan, moves, orbit: Orbit::of(&plan.target) },
            reach: is_single_slides.then(|| Reach::of(size)),
            limit,
        };
        let farthest = draw.farthest(sample)?;
        if farthest < *range.start() {
            return Err(out_of_reach(*range.start(), limit.or(draw.reach.map(|reach| reach.biased))));
        }
        let sample = Sample { distance: Some(*range.start()..=farthest), ..sample.clone() };
        // The farthest distance's list serves the nearer ones.
        let listed = draw.reach.as_ref().map_or(0, |reach| reach.listed).min(farthest);
        if sample.each && listed >= *range.start() {
            self.list_near(draw.goal(), listed, f64::INFINITY)?;
        }
        // Neighbouring parts that take their candidates from all boards share one stream of those.
        let mut sharing = Vec::new();
        for part in sample.parts(farthest) {
            match draw.method(&part)? {
                Method::Boards => sharing.push(part),
                method => {
                    draw.rejection.draw_boards(&std::mem::take(&mut sharing), sample.seed, emit)?;
                    draw.draw(&part, method, emit)?;
                }
            }
        }
        draw.rejection.draw_boards(&sharing, sample.seed, emit)
    }
}

fn out_of_reach(distance: u32, limit: Option<u32>) -> crate::Error {
    let how_far = limit.map_or("the default search".into(), |limit| format!("the limit of {limit} moves"));
    bad_request!(
        "distance {distance} is out of reach for these boards, beyond {how_far}; a higher maximum distance moves that"
    )
}

impl FarDraw<'_> {
    fn goal(&self) -> &ClassGoal {
        &self.rejection.moves.class_goal
    }

    fn solves_every_board(&self) -> bool {
        self.plan.backend.default_nodes().is_none()
    }

    /// Where the request's range is cut. That is before its start if none of it is within reach.
    fn farthest(&self, sample: &Sample) -> Result<u32> {
        let (&nearest, &end) = (sample.range().start(), sample.range().end());
        // One draw from a range needs only some boards in it, if it can tell the distance of any.
        let needs_only_start = !sample.each && self.solves_every_board();
        let reach = match (self.limit, &self.reach) {
            (Some(limit), _) => return Ok(end.min(limit)),
            (None, Some(reach)) if needs_only_start && nearest <= reach.uniform => return Ok(end),
            (None, Some(reach)) if end == u32::MAX && nearest <= reach.usual => return Ok(reach.usual),
            (None, Some(reach)) => return Ok(end.min(reach.biased)),
            (None, None) => |distance: u32| -> Result<bool> {
                Ok(self.is_listed(distance)? || self.rejection.is_within_reach(distance)?)
            },
        };
        if !reach(nearest)? {
            return Ok(nearest.saturating_sub(1));
        }
        if needs_only_start || end == nearest || end < u32::MAX && reach(end)? {
            return Ok(end);
        }
        let mut farthest = nearest;
        while farthest + 1 < end && reach(farthest + 1)? {
            farthest += 1;
        }
        Ok(farthest)
    }

    fn most_listed(&self) -> f64 {
        LISTED_CELLS / self.goal().cells() as f64
    }

    fn is_listed(&self, distance: u32) -> Result<bool> {
        let listed = self.solver.list_near(self.goal(), distance, self.most_listed())?;
        Ok(listed.is_some_and(|listed| listed.len(&(distance..=distance)) > 0))
    }

    fn method(&self, part: &Sample) -> Result<Method<'_>> {
        let range = part.range();
        let list = |most| self.solver.list_near(self.goal(), *range.end(), most);
        let listed = match &self.reach {
            Some(reach) if *range.end() > reach.listed => None,
            Some(_) => list(f64::INFINITY)?,
            None => list(self.most_listed())?,
        };
        if let Some(listed) = listed.filter(|_| part.count.is_some()) {
            return Ok(Method::Listed(listed));
        }
        // So many may be wanted that there are no more.
        let wanted = part.count.map_or(f64::INFINITY, |count| count as f64);
        if !part.repeats
            && wanted >= FEWEST_UNLISTED
            && let Some(all) = list(2.0 * wanted / self.goal().boards_alike() as f64)?
            && all.len(range) as f64 <= wanted
        {
            return Ok(Method::All(all));
        }
        let hardest = if self.solves_every_board() { range.start() } else { range.end() };
        Ok(match (&self.reach, &self.plan.target) {
            (Some(reach), Target::Slide(goal)) if *hardest > reach.uniform => Method::Biased(goal),
            _ => self.rejection.solutions_for(range).map_or(Method::Boards, Method::Solutions),
        })
    }

    fn draw(&self, part: &Sample, method: Method, emit: Emit) -> Result<()> {
        let FarDraw { solver, rejection, .. } = self;
        let range = part.range();
        match method {
            Method::Listed(listed) => solver.draw_by(part, listed.len(range), &mut |rng| listed.draw(range, rng), emit),
            Method::All(all) => {
                (0..part.count_among(all.len(range))?).try_for_each(|number| emit(&all.get(range, number)))
            }
            Method::Solutions(sequences) => solver.draw_by_tries(
                part,
                PATIENCE,
                &|_, rng| rejection.draw_solution(&sequences, range, rng).map(Some),
                emit,
            ),
            Method::Boards => unreachable!("those parts are drawn together"),
            Method::Biased(goal) => solver.generate_slide(part, goal, range, emit),
        }
    }
}
