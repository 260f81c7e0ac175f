//! Recovers a light shuffle of a large shift board, by *simulated annealing* of the whole route.
//!
//! Shifts that cross nearly commute: in the other order, they differ in only three tiles. So a beam, which must fix
//! the order as it goes, soon takes a right move at a wrong time, and cannot go back. Here a route is judged only by
//! the tiles that it leaves wrong. Each trial takes up one move, and puts it back at any cut or at none, by lot: the
//! fewer tiles are then wrong, the better the odds.

use super::{
    gains::{self, Gains, Wanted},
    mechanics::{Mechanics, Tiles},
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    platform::rng::Rng,
    puzzle::moves::Run,
};

/// A route's odds are halved this many times for each tile that it leaves wrong.
const HALVINGS_FOR_A_TILE: i32 = 3;
/// For each of its moves, they are divided by the board's choices, and multiplied by this.
const ODDS_FOR_A_MOVE: f64 = 8.0;
/// Past this many moves they are halved again for every few more. A long route fills up with moves that each mend a tile
/// by chance, and then no right move can be told.
const LONG_ROUTE: usize = 90;
const MOVES_FOR_A_HALVING: usize = 16;
/// What mending a wrong tile afterwards is likely to take.
const MOVES_FOR_A_TILE: usize = 3;
/// Once no more tiles than this are wrong, it stops after one in so many of its trials bring nothing.
const FEW_WRONG: usize = 6;
const LAST_TILES_SHARE: usize = 20;
/// A forced trial that leaves this many more tiles wrong is all but never accepted.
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
    wrong: usize,
}

impl Route {
    fn likely_length(&self) -> usize {
        self.moves.len() + MOVES_FOR_A_TILE * self.wrong
    }
}

/// How much likelier a route is with this many fewer tiles wrong. It is made from bits, and is then only added,
/// multiplied and divided, so that every CPU agrees.
fn odds_of(fewer_wrong: i32) -> f64 {
    let exponent = f64::MAX_EXP - 1 + HALVINGS_FOR_A_TILE * fewer_wrong;
    f64::from_bits((exponent as u64) << (f64::MANTISSA_DIGITS - 1))
}

impl<'a> Annealing<'a> {
    pub fn new(mechanics: &'a Mechanics, start: &'a Tiles, wanted: &[Option<u8>]) -> Annealing<'a> {
        Annealing { mechanics, start, wanted: gains::wanted(wanted.iter().copied()), rng: Rng::new(0, 0) }
    }

    /// The most promising moves that up to this many trials meet.
    pub fn moves(mut self, machine: Machine, trials: usize) -> Result<Vec<Run>, Halt> {
        let _core = machine.cores.occupy();
        let mut route = self.put_back(Vec::new(), self.mechanics.shifts[0]);
        let mut best = route.clone();
        let mut best_trial = 0;
        for trial in 0..trials {
            if trial % TRIALS_BETWEEN_POLLS == 0 {
                (machine.go_on)()?;
            }
            if route.wrong == 0 {
                return Ok(route.moves);
            }
            if best.wrong <= FEW_WRONG && trial - best_trial > trials / LAST_TILES_SHARE {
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

    /// The shares of the kinds of trial did best on 16×16 boards. A *forced* one changes the route before the lot is
    /// drawn, so it may be refused.
    fn trial(&mut self, route: Route) -> Route {
        let mut moves = route.moves.clone();
        let mut taken = self.rng.pick(&self.mechanics.shifts);
        let place = self.rng.below(moves.len() + 1);
        let mut is_forced = false;
        match self.rng.below(100) {
            // One of the route's own moves goes elsewhere.
            0..45 if place < moves.len() => taken = moves.remove(place),
            // A move and its undoing, which apart are all but useless, come or go together.
            45..75 => {
                moves.insert(place, taken.reversed());
                is_forced = true;
            }
            75..80 if place < moves.len() => {
                let undoing = moves.remove(place).reversed();
                moves.iter().position(|&run| run == undoing).map(|place| moves.remove(place));
                is_forced = true;
            }
            // A new move comes in.
            _ => {}
        }
        let mut next = self.put_back(moves, taken);
        if is_forced && next.wrong > route.wrong + HOPELESS_TILES {
            return route;
        }
        next.moves = self.mechanics.simplified(next.moves);
        if is_forced && !self.accepts(&route, &next) { route } else { next }
    }

    /// Against one more move in a route that has this many.
    fn odds_against_a_move(&self, moves: usize) -> f64 {
        let halvings = moves.saturating_sub(LONG_ROUTE) / MOVES_FOR_A_HALVING;
        (0..halvings).fold(self.mechanics.shifts.len() as f64 / ODDS_FOR_A_MOVE, |odds, _| 2.0 * odds)
    }

    /// From 0 to 1.
    fn chance(&mut self) -> f64 {
        self.rng.below_u64(1 << 32) as f64 / (1u64 << 32) as f64
    }

    fn accepts(&mut self, route: &Route, next: &Route) -> bool {
        let mut odds = odds_of(route.wrong as i32 - next.wrong as i32);
        (route.moves.len()..next.moves.len()).for_each(|moves| odds /= self.odds_against_a_move(moves));
        (next.moves.len()..route.moves.len()).for_each(|moves| odds *= self.odds_against_a_move(moves));
        self.chance() < odds
    }

    fn put_back(&mut self, mut moves: Vec<Run>, taken: Run) -> Route {
        let Gains { wrong, by_cut: gains } = gains::of_shift(self.mechanics, self.start, self.wanted, &moves, taken);
        let total = gains.iter().fold(self.odds_against_a_move(moves.len()), |total, &gain| total + odds_of(gain));
        let mut lot = self.chance() * total;
        let cut = gains.iter().position(|&gain| {
            lot -= odds_of(gain);
            lot < 0.0
        });
        let gain = cut.map_or(0, |cut| gains[cut]);
        cut.inspect(|&cut| moves.insert(cut, taken));
        Route { moves, wrong: wrong.wrapping_add_signed(-gain as isize) }
    }
}
