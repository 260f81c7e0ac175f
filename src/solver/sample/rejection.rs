//! Draws boards at a distance exactly uniformly, by *rejection*: it draws candidates until one is at that distance. Under
//! any rules there are two kinds of candidate, and each holds every such board exactly once.
//!
//! - **A solution.** It is one of the [`Sequences`] of that length, played backwards from the goal. The board is kept only if
//!   that is its first shortest solution, of which it has just one.
//! - **A board**, of all the solvable ones.
//!
//! Sequences grow in number with their length, so they serve until they outnumber the boards. No search here has a limit,
//! since to reject a candidate for being hard would bias the draw.

use std::{collections::VecDeque, ops::RangeInclusive};

use super::{
    orbit::Orbit,
    request::{Emit, Sample, Seen},
};
use crate::{
    engine::relabel::{moves::RotationMoves, sequences::Sequences},
    error::{Error, Result, bad_request},
    platform::rng::Rng,
    puzzle::{
        board::Board,
        class_goal::ClassGoal,
        moves::Run,
        outcome::{MaxDistance, Outcome, Wants},
    },
    solver::{handle::Solver, plan::Plan},
};

/// A draw is given up after this many candidates in a row have been rejected. One that had to be solved counts as many.
const PATIENCE: u64 = 4_000_000;
const SOLVED_CANDIDATE: u64 = 100;
/// Among walls, under a goal that leaves cells open, few shuffles may be solvable, or none unsolvable.
const MOST_SHUFFLES: u64 = 200_000;
/// Boards are tried side by side, in rounds that grow from the first of these sizes to the second.
const ROUND: RangeInclusive<u64> = 8..=4096;
/// A shorter end of a solution is not worth a search of its own.
const SHORTEST_TAIL: usize = 5;
/// The candidates that show how far the draw reaches. They have a seed of their own, so that the reach is always the same.
const PILOT_SEED: u64 = 0;
const PILOT_BOARDS: usize = 100;
const PILOT_SOLUTIONS: usize = 3;

pub(super) struct Rejection<'a> {
    /// It is for drawing, and the plan is its own.
    pub solver: &'a Solver,
    pub plan: &'a Plan,
    /// In the plan's order.
    pub moves: &'a RotationMoves,
    pub orbit: Option<Orbit<'a>>,
}

/// One part of a request, as a stream of boards fills it.
struct Quota<'a> {
    range: &'a RangeInclusive<u32>,
    left: u64,
    seen: Seen,
    /// Those that wait for the earlier parts to be filled.
    waiting: Vec<Board>,
}

fn too_rare(range: &RangeInclusive<u32>) -> Error {
    bad_request!("boards at distance {} are out of reach: they are too rare to be met", range.start())
}

impl<'a> Rejection<'a> {
    /// `None` if the candidates for this range are to be boards.
    pub fn solutions_for(&self, range: &RangeInclusive<u32>) -> Option<Sequences<'a>> {
        let goal = &self.moves.class_goal;
        // A shuffle that cannot be solved costs nothing, and that is at most half of them.
        let boards = self.orbit.as_ref().map_or(goal.all_arrangements() / 2.0, Orbit::arrangements);
        let ends = goal.solved_arrangements() / blank_ends(goal) as f64;
        Sequences::new(self.moves, range).filter(|sequences| sequences.count() as f64 * ends < boards)
    }

    /// One board, from the solutions of this range.
    pub fn draw_solution(&self, sequences: &Sequences, range: &RangeInclusive<u32>, rng: &mut Rng) -> Result<Board> {
        for _ in 0..PATIENCE {
            self.solver.go_on()?;
            if let Some(board) = self.try_solution(sequences, rng)? {
                return Ok(board);
            }
        }
        Err(too_rare(range))
    }

    /// Fills these parts from one stream of boards. Each takes the first ones in its range, so it gets the same boards
    /// whatever the other parts are.
    pub fn draw_boards(&self, parts: &[Sample], seed: u64, emit: Emit) -> Result<()> {
        let quota = |part| {
            let &Sample { count, repeats, .. } = part;
            let left = count.expect("only a count is drawn");
            Quota { range: part.range(), left, seen: Seen::new(left, repeats), waiting: Vec::new() }
        };
        let mut quotas: VecDeque<_> = parts.iter().map(quota).collect();
        let mut tried = 0;
        let mut spent = 0;
        while let Some(first) = quotas.front_mut() {
            first.waiting.drain(..).try_for_each(|board| emit(&board))?;
            if first.left == 0 {
                quotas.pop_front();
                continue;
            }
            if spent > PATIENCE {
                return Err(too_rare(first.range));
            }
            let open: Vec<_> = quotas.iter().filter(|quota| quota.left > 0).map(|quota| quota.range).collect();
            let mut round = vec![None; (tried / 2).clamp(*ROUND.start(), *ROUND.end()) as usize];
            self.solver.runtime.store.cores.for_each(round.iter_mut().enumerate(), |(number, solved)| {
                self.solver.go_on()?;
                let board = self.random_board(&mut Rng::new(seed, tried + number as u64))?;
                *solved = self.distance_up_to(&open, &board)?.map(|distance| (board, distance));
                Ok::<_, Error>(())
            })?;
            tried += round.len() as u64;
            spent += round.len() as u64;
            for (board, distance) in round.into_iter().flatten() {
                spent += SOLVED_CANDIDATE;
                if let Some(quota) = quotas.iter_mut().find(|quota| quota.left > 0 && quota.range.contains(&distance))
                    && quota.seen.admits(&board)?
                {
                    quota.waiting.push(board);
                    quota.left -= 1;
                    spent = 0;
                }
            }
        }
        Ok(())
    }

    /// Every *tail* of a first shortest solution is the first shortest of its own board, and a short one is far quicker
    /// to test. So most candidates fail before the whole is searched.
    fn try_solution(&self, sequences: &Sequences, rng: &mut Rng) -> Result<Option<Board>> {
        let (runs, mut board) = self.random_solution(sequences, rng);
        let shorter = |&length: &usize| Some(length * 5 / 6).filter(|&shorter| shorter >= SHORTEST_TAIL);
        let tails: Vec<_> = std::iter::successors(Some(runs.len()), shorter).collect();
        let mut undone = 0;
        for &length in tails.iter().rev() {
            let tail = &runs[runs.len() - length..];
            undo(&mut board, &tail[..length - undone]);
            undone = length;
            let outcome = self.answer(&board, Wants::MOVES, length as u32)?;
            let steps = tail.iter().flat_map(|run| run.steps());
            if !outcome.moves().is_some_and(|first| first.iter().copied().eq(steps)) {
                return Ok(None);
            }
        }
        Ok(Some(board))
    }

    /// Its moves, and the board that they end on.
    fn random_solution(&self, sequences: &Sequences, rng: &mut Rng) -> (Vec<Run>, Board) {
        let (runs, blank) = sequences.get(rng.below_u128(sequences.count()));
        let goal = &self.moves.class_goal;
        let mut spare = goal.spare_classes();
        rng.shuffle(&mut spare);
        let mut classes = goal.filled_with(&spare);
        if let Some(cell) = classes.iter().position(|&class| self.moves.outline.blanks == 1 && class == 0) {
            classes.swap(cell, blank.into());
        }
        (runs, with_random_tiles(goal, &classes, rng))
    }

    fn random_board(&self, rng: &mut Rng) -> Result<Board> {
        match &self.orbit {
            Some(orbit) => Ok(orbit.draw(rng)),
            None => shuffled_until(&self.moves.class_goal, |board| self.plan.backend.may_be_solvable(board), rng),
        }
    }

    /// `None` if it is farther than the last of these ranges that its parity allows.
    fn distance_up_to(&self, ranges: &[&RangeInclusive<u32>], board: &Board) -> Result<Option<u32>> {
        let parity = self.moves.parity_of(board);
        let suits = |range: &&&RangeInclusive<u32>| {
            range.start() < range.end() || parity.is_none_or(|parity| parity == range.end() % 2)
        };
        let Some(range) = ranges.iter().rfind(suits) else { return Ok(None) };
        Ok(self.answer(board, Wants::DISTANCE, *range.end())?.distance().map(|distance| distance.moves()))
    }

    fn answer(&self, board: &Board, wants: Wants, farthest: u32) -> Result<Outcome> {
        match self.solver.query(self.plan).answer_within(board, wants, farthest)? {
            Outcome::Timeout(_) => Err(Error::Timeout),
            Outcome::Solved(solution) if !solution.has(wants) => Err(Error::Timeout),
            outcome => Ok(outcome),
        }
    }

    /// Whether the draw is likely to end in good time. Where every board is solved, some random one must be that
    /// far. Elsewhere, the default search must be enough for most candidates.
    pub fn is_within_reach(&self, distance: u32) -> Result<bool> {
        let rng = &mut Rng::new(PILOT_SEED, 0);
        match (self.solutions_for(&(distance..=distance)), self.plan.backend.default_nodes()) {
            (Some(_), None) => Ok(true),
            (None, None) => {
                for _ in 0..PILOT_BOARDS {
                    let Some(nearer) = distance.checked_sub(1) else { return Ok(true) };
                    if self.answer(&self.random_board(rng)?, Wants::DISTANCE, nearer)?.distance().is_none() {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            (solutions, Some(_)) => {
                let mut bounded = self.solver.clone();
                bounded.runtime.max_distance = MaxDistance::Auto;
                let mut failures = 0;
                for _ in 0..PILOT_SOLUTIONS {
                    let board = match &solutions {
                        None => self.random_board(rng)?,
                        Some(sequences) => {
                            let (runs, mut board) = self.random_solution(sequences, rng);
                            undo(&mut board, &runs);
                            board
                        }
                    };
                    let outcome = bounded.query(self.plan).answer(&board, Wants::DISTANCE)?;
                    failures += usize::from(outcome.distance().is_none());
                    if 2 * failures > PILOT_SOLUTIONS {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }
}

/// Shuffles the goal's tiles until they make a board that is wanted.
pub(super) fn shuffled_until(goal: &ClassGoal, is_wanted: impl Fn(&Board) -> bool, rng: &mut Rng) -> Result<Board> {
    let mut tiles = goal.members.concat();
    let mut shuffles = (0..MOST_SHUFFLES).map(|_| {
        rng.shuffle(&mut tiles);
        goal.board_of(tiles.clone())
    });
    shuffles
        .find(is_wanted)
        .ok_or_else(|| bad_request!("such boards are out of reach: none was met in {MOST_SHUFFLES} shuffles"))
}

/// The number of cells where the only blank may end. Any other board counts as having one.
fn blank_ends(goal: &ClassGoal) -> usize {
    if goal.outline().blanks == 1 { goal.homes(0).len() } else { 1 }
}

fn undo(board: &mut Board, runs: &[Run]) {
    let steps = runs.iter().rev().flat_map(|run| run.reversed().steps());
    steps.for_each(|step| assert!(board.play(step), "each move of a sequence can be undone"));
}

/// Any of the boards that have these classes, each as likely as the others.
pub(super) fn with_random_tiles(goal: &ClassGoal, classes: &[u8], rng: &mut Rng) -> Board {
    let mut tiles: Vec<_> = classes.iter().map(|&class| goal.members[usize::from(class)][0]).collect();
    for (class, members) in goal.classes().zip(&goal.members).filter(|(_, members)| members.len() > 1) {
        let mut members = members.clone();
        rng.shuffle(&mut members);
        let cells = (0..classes.len()).filter(|&cell| classes[cell] == class);
        cells.zip(members).for_each(|(cell, tile)| tiles[cell] = tile);
    }
    goal.board_of(tiles)
}
