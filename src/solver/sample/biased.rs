//! Boards that no uniform method reaches: the farthest sliding ones, and those of colours. A try makes a board that is at
//! least as far as is wanted, solves it, and follows its solution until it is exactly that far.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::request::{Emit, Sample};
use crate::{
    error::{Result, bad_request},
    platform::rng::Rng,
    puzzle::{
        board::{Board, Puzzle},
        moves::{Direction, MoveList},
        outcome::Wants,
        shift::{ShiftBoard, touching},
        size::Size,
        slide::SlideBoard,
        symbols::Symbol,
    },
    solver::handle::Solver,
};

/// With no fixed tile, no shift board is farther.
pub(super) const SHIFT_REACH: u32 = 8;
/// Tries in a row that may give nothing new before the draw is given up.
const SHIFT_PATIENCE: u64 = 20_000;
const SLIDE_PATIENCE: u64 = 200;
/// Times that one try lengthens its walk.
const ROUNDS: u32 = 24;

impl Solver {
    pub(super) fn generate_slide(
        &self,
        sample: &Sample,
        goal: &SlideBoard,
        range: &RangeInclusive<u32>,
        emit: Emit,
    ) -> Result<()> {
        self.say_not_uniform();
        let attempt = |solver: &Solver, rng: &mut Rng| {
            let wanted = pick_distance(rng, range);
            let mut board = goal.clone();
            let mut distance = 0;
            let mut last = None;
            for round in 0..ROUNDS {
                // A free walk levels off near the average distance, so later rounds lean outwards.
                for _ in 0..(wanted - distance) * (1 + round / 2) {
                    last = Some(step_outwards(&mut board, goal, last, 1 + round / 4, rng));
                }
                let moves = solver.solution(&board.clone().into())?.unwrap_or_default();
                distance = moves.len() as u32;
                if distance >= wanted {
                    return Ok(bring_to(board.into(), &moves, wanted));
                }
            }
            Ok(None)
        };
        self.draw_by_tries(sample, SLIDE_PATIENCE, &attempt, emit)
    }

    /// 3×3 boards of colours. Given symbols, and no distance, it shuffles those instead, which is uniform.
    pub(super) fn generate_shift(&self, sample: &Sample, symbols: Option<&[Symbol]>, emit: Emit) -> Result<()> {
        let range = sample.distance.as_ref().map(|range| within(range, SHIFT_REACH)).transpose()?;
        if symbols.is_none() {
            self.say_not_uniform();
        }
        let attempt = |solver: &Solver, rng: &mut Rng| {
            let board = match symbols.map(<[Symbol]>::to_vec) {
                Some(mut symbols) => {
                    rng.shuffle(&mut symbols);
                    Board::of_symbols(Puzzle::Shift, Size::THREE_BY_THREE, &symbols)?
                }
                None => shuffled_picture(rng).into(),
            };
            Ok(match (solver.solution(&board)?, &range) {
                (Some(moves), Some(range)) => bring_to(board, &moves, pick_distance(rng, range)),
                (moves, _) => (moves.is_none() == sample.unsolvable).then_some(board),
            })
        };
        self.draw_by_tries(sample, SHIFT_PATIENCE, &attempt, emit)
    }

    /// Only the command says so: a program has the docs, and would get it with every call.
    fn say_not_uniform(&self) {
        if self.runtime.control.is_watched {
            self.runtime.control.warn("boards of this kind are not drawn uniformly, though each distance is exact");
        }
    }

    fn solution(&self, board: &Board) -> Result<Option<MoveList>> {
        self.runtime.control.go_on()?;
        Ok(self.query(&*self.plan(board)?).solve(board, Wants::MOVES)?.and_then(|solution| solution.moves))
    }
}

fn within(range: &RangeInclusive<u32>, reach: u32) -> Result<RangeInclusive<u32>> {
    Some(*range.start()..=reach.min(*range.end())).filter(|range| !range.is_empty()).ok_or_else(|| {
        bad_request!("distance {} is out of reach: such boards are made only up to {reach} moves", range.start())
    })
}

fn pick_distance(rng: &mut Rng, range: &RangeInclusive<u32>) -> u32 {
    range.start() + rng.below((range.end() - range.start() + 1) as usize) as u32
}

/// Follows a shortest solution until `distance` moves are left, if it has that many.
fn bring_to(board: Board, moves: &MoveList, distance: u32) -> Option<Board> {
    moves[..moves.len().checked_sub(distance as usize)?].iter().try_fold(board, |board, &step| board.after(step))
}

/// Draws up to `draws` moves, other than back, and makes the first that takes a tile away from its home, or the last.
fn step_outwards(
    board: &mut SlideBoard,
    goal: &SlideBoard,
    last: Option<Direction>,
    draws: u32,
    rng: &mut Rng,
) -> Direction {
    let size = board.size();
    let homes = goal.homes();
    let ways = Direction::ALL.into_iter().filter(|way| Some(way.opposite()) != last);
    let ways: ArrayVec<_, 4> = ways.filter_map(|way| Some((way, size.neighbour(board.blank(), way)?))).collect();
    let mut chosen = rng.pick(&ways);
    for _ in 1..draws {
        let home = homes[usize::from(board.cells()[chosen.1])].into();
        if size.steps(board.blank(), home) < size.steps(chosen.1, home) {
            chosen = rng.pick(&ways);
        }
    }
    board.slide(chosen.0);
    chosen.0
}

/// Grows four colours from one triangle each until they meet, then shuffles the tiles. An odd shuffle often has no
/// solution.
fn shuffled_picture(rng: &mut Rng) -> ShiftBoard {
    let mut triangles: [usize; 36] = std::array::from_fn(|triangle| triangle);
    rng.shuffle(&mut triangles);
    let mut colours: [Option<u8>; 36] = [None; 36];
    let mut edge = Vec::new();
    let mut paint = |triangle: usize, colour: u8, edge: &mut Vec<(usize, u8)>| {
        if colours[triangle].is_none() {
            colours[triangle] = Some(colour);
            edge.extend(touching(triangle).map(|beside| (beside, colour)));
        }
    };
    (0..4).for_each(|colour| paint(triangles[usize::from(colour)], colour, &mut edge));
    while !edge.is_empty() {
        let (triangle, colour) = edge.swap_remove(rng.below(edge.len()));
        paint(triangle, colour, &mut edge);
    }
    let mut tiles =
        std::array::from_fn(|cell| (std::array::from_fn(|side| colours[4 * cell + side].unwrap_or(0)), false));
    rng.shuffle(&mut tiles);
    ShiftBoard::of_colours(tiles)
}
