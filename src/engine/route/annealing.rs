//! Recovers a light shuffle of a large shift board, by *simulated annealing* of the whole route.
//!
//! Shifts that cross nearly commute: in the other order, they differ in only three tiles. So a beam, which must fix
//! the order as it goes, soon takes a right move at a wrong time, and cannot go back.
//!
//! Here the state is a whole route, which need not solve the board. Its *weight* falls steeply with each tile that it
//! leaves wrong, and more gently with each move. The temperature is fixed. A trial changes the route in one of two ways:
//!
//! - A *heat-bath step* takes one shift, and inserts it at any cut of the route or leaves it out. Each of those choices is
//!   drawn in proportion to the weight of the route that it gives.
//! - A *Metropolis step* first adds or removes a shift's inverse, and then makes a heat-bath step. The result replaces the
//!   route with a probability of its weight over the route's.

use super::{
    gains::{self, Gains, Wanted},
    mechanics::{Mechanics, Tiles},
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    platform::rng::Rng,
    puzzle::moves::Run,
};

/// A route's weight is halved this many times for each tile that it leaves wrong.
const HALVINGS_FOR_A_TILE: i32 = 3;
/// Each move divides a route's weight by the number of shifts that the board has, and multiplies it by this.
const WEIGHT_FOR_A_MOVE: f64 = 8.0;
/// Past this many moves, each further move costs more weight. Otherwise a long route fills up with moves that each mend a
/// tile by chance, and the shuffle's own moves no longer stand out.
const LONG_ROUTE: usize = 90;
/// In a long route, the cost of a move doubles with each this many moves.
const MOVES_FOR_A_DOUBLING: usize = 16;
/// The moves that it is likely to take to mend one wrong tile after the annealing.
const MOVES_FOR_A_TILE: usize = 3;
/// With no more wrong tiles than this, the annealing stops early once it makes no progress.
const FEW_WRONG: usize = 6;
/// The annealing has made no progress when the trials since its best route are all its trials divided by this.
const STALL_DIVISOR: usize = 20;
/// A Metropolis step that leaves this many more tiles wrong is refused with no draw.
const HOPELESS_TILES: usize = 6;
const TRIALS_BETWEEN_POLLS: usize = 256;

pub(super) struct Annealing<'a> {
    mechanics: &'a Mechanics,
    start: &'a Tiles,
    wanted: Wanted,
    rng: Rng,
}

#[derive(Clone)]
struct Route {
    moves: Vec<Run>,
    /// The tiles that these moves leave out of place.
    wrong: usize,
}

impl Route {
    fn likely_length(&self) -> usize {
        self.moves.len() + MOVES_FOR_A_TILE * self.wrong
    }
}

/// The factor by which a route's weight grows when it leaves this many fewer tiles wrong. The power of two is made from
/// its bits, and weights are then only added, multiplied and divided, so that every CPU gives the same route.
fn weight_ratio(fewer_wrong: i32) -> f64 {
    let exponent = f64::MAX_EXP - 1 + HALVINGS_FOR_A_TILE * fewer_wrong;
    f64::from_bits((exponent as u64) << (f64::MANTISSA_DIGITS - 1))
}

impl<'a> Annealing<'a> {
    pub fn new(mechanics: &'a Mechanics, start: &'a Tiles, wanted: &[Option<u8>]) -> Annealing<'a> {
        Annealing { mechanics, start, wanted: gains::wanted(wanted.iter().copied()), rng: Rng::new(0, 0) }
    }

    /// The best route that is met in up to this many trials. It may leave tiles wrong.
    pub fn moves(mut self, machine: Machine, trials: usize) -> Result<Vec<Run>, Halt> {
        let _core = machine.cores.occupy();
        let mut route = self.heat_bath_step(Vec::new(), self.mechanics.shifts[0]);
        let mut best = route.clone();
        let mut best_trial = 0;
        for trial in 0..trials {
            if trial % TRIALS_BETWEEN_POLLS == 0 {
                (machine.go_on)()?;
            }
            if route.wrong == 0 {
                return Ok(route.moves);
            }
            let has_stalled = trial - best_trial > trials / STALL_DIVISOR;
            if best.wrong <= FEW_WRONG && has_stalled {
                break;
            }
            route = self.trial(route);
            if route.likely_length() < best.likely_length() {
                best = route.clone();
                best_trial = trial;
            }
        }
        Ok(best.moves)
    }

    /// Gives the route after one trial. The percentages for each kind of trial did best on 16×16 boards.
    fn trial(&mut self, route: Route) -> Route {
        let mut moves = route.moves.clone();
        let mut shift = self.rng.pick(&self.mechanics.shifts);
        let place = self.rng.below(moves.len() + 1);
        let mut is_metropolis = false;
        match self.rng.below(100) {
            // One of the route's own shifts is moved, or dropped.
            0..45 if place < moves.len() => shift = moves.remove(place),
            // A shift and its inverse are added together, since either alone would leave a whole line wrong.
            45..75 => {
                moves.insert(place, shift.reversed());
                is_metropolis = true;
            }
            // Such a pair is removed.
            75..80 if place < moves.len() => {
                let inverse = moves.remove(place).reversed();
                if let Some(place) = moves.iter().position(|&run| run == inverse) {
                    moves.remove(place);
                }
                is_metropolis = true;
            }
            // A random shift is offered.
            _ => {}
        }
        let mut next = self.heat_bath_step(moves, shift);
        if is_metropolis && next.wrong > route.wrong + HOPELESS_TILES {
            return route;
        }
        next.moves = self.mechanics.simplified(next.moves);
        if is_metropolis && !self.accepts(&route, &next) { route } else { next }
    }

    /// The factor by which one more move divides the weight of a route that has this many.
    fn cost_of_a_move(&self, moves: usize) -> f64 {
        let usual_cost = self.mechanics.shifts.len() as f64 / WEIGHT_FOR_A_MOVE;
        let doublings = moves.saturating_sub(LONG_ROUTE) / MOVES_FOR_A_DOUBLING;
        (0..doublings).fold(usual_cost, |cost, _| 2.0 * cost)
    }

    /// A random number from 0 to 1.
    fn uniform(&mut self) -> f64 {
        self.rng.below_u64(1 << 32) as f64 / (1u64 << 32) as f64
    }

    /// The Metropolis rule: whether `next` replaces `route`.
    fn accepts(&mut self, route: &Route, next: &Route) -> bool {
        let mut ratio = weight_ratio(route.wrong as i32 - next.wrong as i32);
        // At most one of these loops runs: that for the moves gained, or that for the moves lost.
        for moves in route.moves.len()..next.moves.len() {
            ratio /= self.cost_of_a_move(moves);
        }
        for moves in next.moves.len()..route.moves.len() {
            ratio *= self.cost_of_a_move(moves);
        }
        self.uniform() < ratio
    }

    /// Inserts the shift at a cut of these moves, or leaves it out.
    fn heat_bath_step(&mut self, mut moves: Vec<Run>, shift: Run) -> Route {
        let Gains { wrong, by_cut: gains } = gains::of_shift(self.mechanics, self.start, self.wanted, &moves, shift);
        // Weights are relative to a route with the shift in it that mends nothing.
        let weight_without = self.cost_of_a_move(moves.len());
        let total_weight = gains.iter().fold(weight_without, |total, &gain| total + weight_ratio(gain));
        let mut draw = self.uniform() * total_weight;
        for (cut, &gain) in gains.iter().enumerate() {
            draw -= weight_ratio(gain);
            if draw < 0.0 {
                moves.insert(cut, shift);
                return Route { moves, wrong: wrong.wrapping_add_signed(-gain as isize) };
            }
        }
        Route { moves, wrong }
    }
}
