//! Finds a route by each strategy that suits the board, with the work that an effort allows, and keeps the shortest.

use super::{
    annealing::Annealing,
    beam::Beam,
    blocks::sorting::sort_blocks,
    disorder::{Disorder, Prices, SMALL_CELLS},
    disorder_beam::DisorderBeam,
    draft::Draft,
    insertion::Insertions,
    mechanics::{Mechanics, Tiles},
    sliding::{
        network::Network,
        numbered::{self, Breadth},
    },
};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::{
        board::Board,
        class_goal::{ClassGoal, GoalLayout},
        metric::Metric,
        moves::{Move, Run},
        outcome::Effort,
    },
};

/// A route with no more moves than this, for each step that a tile must go, is no worse than a light shuffle was.
const RETRACED_MOVES_FOR_A_STEP: usize = 2;
/// A route is likely to move a tile this many steps, for each that it must go.
const LIKELY_STEPS_FOR_A_STEP: usize = 3;
/// A beam gives up at this many times its likely length.
const MOST_OVERRUN: usize = 4;
/// The cost of scoring a slide, in the units of [`Budget::work`].
const WORK_FOR_A_SLIDE: usize = 3;
const NARROWEST: usize = 8;
const STALL_LEVELS: usize = 15;

/// The work for one effort.
struct Budget {
    effort: Effort,
    /// The candidates in a level of a beam, for each cell along the board's side. A shift board has that many for each
    /// of its cells, since a narrow beam soon stalls on a larger one.
    slides: usize,
    shifts: usize,
    /// A beam narrows so as to do no more than this, where a unit is scoring one tile of a shift.
    work: u64,
    /// How often the beams on disorder may turn to the other end.
    switches: usize,
    annealing_trials: usize,
}

const BUDGETS: [Budget; 3] = [
    Budget { effort: Effort::Quick, slides: 300, shifts: 10, work: 4_000_000, switches: 2, annealing_trials: 5_000 },
    Budget {
        effort: Effort::Normal,
        slides: 15_000,
        shifts: 640,
        work: 75_000_000,
        switches: 8,
        annealing_trials: 400_000,
    },
    Budget {
        effort: Effort::Thorough,
        slides: 160_000,
        shifts: 8_000,
        work: 1_500_000_000,
        switches: 8,
        annealing_trials: 4_000_000,
    },
];

/// One way to find a route. It offers what it finds to the router.
struct Strategy {
    /// Whether the strategy is worth trying, which may depend on what the strategies before it have found.
    applies: fn(&Router, &Budget) -> bool,
    run: fn(&mut Router, &Budget) -> Result<(), Halt>,
}

/// The strategies, in the order that they are tried. For any board that can be solved, at least one applies that cannot
/// fail.
const STRATEGIES: [Strategy; 3] = [ANNEALING, DISORDER_BEAMS, NUMBERED];

/// Retraces a light shuffle of a large shift board.
const ANNEALING: Strategy = Strategy {
    applies: |router, _| {
        let is_large_shift_board = !router.mechanics.slides && router.mechanics.size.cells() > SMALL_CELLS;
        router.is_light && is_large_shift_board
    },
    run: |router, budget| {
        let Router { machine, mechanics, start, goal, .. } = *router;
        let moves = Annealing::new(mechanics, &start, &goal.wanted).moves(machine, budget.annealing_trials)?;
        router.finish(&Draft::new(mechanics, goal, &start, moves), budget.effort)
    },
};

/// A beam on disorder, which suits any rules.
const DISORDER_BEAMS: Strategy = Strategy {
    applies: |router, budget| {
        // Single slides to an exact goal have better rankings of their own. Disorder beats those only on a light
        // shuffle, and at the least effort is not worth its time where a network applies.
        let has_own_rankings = router.takes_single_slides() && router.goal.layout == Some(GoalLayout::Exact);
        let is_left_to_network = Network::takes(router.mechanics.size) && budget.effort == Effort::Quick;
        !has_own_rankings || (router.is_light && !is_left_to_network)
    },
    run: |router, budget| router.run_disorder_beams(budget),
};

/// The beams for numbered sliding boards.
const NUMBERED: Strategy = Strategy {
    applies: |router, _| {
        // Cutting a large board down a line at a time takes long, and does not undo a light shuffle.
        let is_short = router.to_beat() <= RETRACED_MOVES_FOR_A_STEP * router.steps_from_home;
        let is_retraced = router.is_light && (router.is_closed_by_beams || is_short);
        router.takes_single_slides() && (!is_retraced || Network::takes(router.mechanics.size))
    },
    run: |router, budget| {
        let untouched = Draft::new(router.mechanics, router.goal, &router.start, Vec::new());
        router.slide_across(&untouched, budget.effort)
    },
};

/// The steps of a route for a board that can be solved. They depend on the arguments, and not on the machine.
pub(crate) fn route(
    machine: Machine,
    board: &Board,
    goal: &ClassGoal,
    metric: Metric,
    effort: Effort,
) -> Result<Vec<Move>, Halt> {
    let mechanics = &Mechanics::of(board, metric);
    let start = mechanics.tiles(&goal.classes_of(board));
    let is_light = Disorder::new(mechanics, goal, Prices::for_random(mechanics)[0]).is_light(&start);
    let steps_from_home = steps_from_home(mechanics, goal, &start);
    let mut router = Router {
        machine,
        mechanics,
        start,
        goal,
        is_light,
        steps_from_home,
        is_closed_by_beams: false,
        shortest: None,
    };
    // A wider beam is not always luckier, so each effort begins with those below it.
    for budget in &BUDGETS {
        router.is_closed_by_beams = false;
        for strategy in &STRATEGIES {
            if (strategy.applies)(&router, budget) {
                (strategy.run)(&mut router, budget)?;
            }
        }
        if budget.effort == effort {
            break;
        }
    }
    Ok(router.shortest.expect("some strategy cannot fail").into_iter().flat_map(Run::steps).collect())
}

/// Steps that have the effect of these on boards like this one, without those that undo each other.
pub(crate) fn simplified(board: &Board, metric: Metric, steps: impl Iterator<Item = Move>) -> Vec<Move> {
    Mechanics::of(board, metric).simplified(steps.map(Run::from)).into_iter().flat_map(Run::steps).collect()
}

/// The sum of the tiles' steps to some board that meets the goal.
fn steps_from_home(mechanics: &Mechanics, goal: &ClassGoal, tiles: &Tiles) -> usize {
    let homes = goal.destinations(mechanics.cells(tiles)).expect("the board can be solved");
    (0..=u8::MAX).zip(homes).flat_map(|(cell, home)| mechanics.offset(cell, home as u8)).sum()
}

struct Router<'a> {
    machine: Machine<'a>,
    mechanics: &'a Mechanics,
    start: Tiles,
    goal: &'a ClassGoal,
    /// Whether the start looks only lightly shuffled, by the usual ranking.
    is_light: bool,
    steps_from_home: usize,
    /// Whether the beams on disorder, at this effort, have reached the goal with no help.
    is_closed_by_beams: bool,
    shortest: Option<Vec<Run>>,
}

impl Router<'_> {
    /// Whether it is on a plain sliding outline, in single steps.
    fn takes_single_slides(&self) -> bool {
        self.mechanics.slides && self.mechanics.outline.is_plain() && self.mechanics.metric == Metric::Single
    }

    /// Tries one ranking after another, until one needs no help to end.
    fn run_disorder_beams(&mut self, budget: &Budget) -> Result<(), Halt> {
        let Router { mechanics, start, goal, is_light, .. } = *self;
        let usual = Prices::for_random(mechanics);
        let usual = if budget.effort == Effort::Quick { &usual[..1] } else { usual };
        // A few long moves leave tiles far from home, so then each ranking judges for itself what is light.
        let may_be_light = is_light || mechanics.metric == Metric::Multi;
        let others = Prices::FOR_LIGHT.into_iter().filter(|prices| may_be_light && !usual.contains(prices));
        for prices in usual.iter().copied().chain(others) {
            if usual.contains(&prices) || Disorder::new(mechanics, goal, prices).is_light(&start) {
                let draft =
                    DisorderBeam { mechanics, beam: self.beam(budget), prices }.draft(&start, goal, budget.switches)?;
                self.finish(&draft, budget.effort)?;
                if draft.is_closed() {
                    self.is_closed_by_beams = true;
                    break;
                }
            }
        }
        Ok(())
    }

    fn to_beat(&self) -> usize {
        self.shortest.as_ref().map_or(usize::MAX, Vec::len)
    }

    /// A beam as wide as the budget allows for a route of the likely length, which need only be guessed roughly.
    fn beam<'a>(&'a self, budget: &Budget) -> Beam<'a> {
        let Mechanics { size, metric, slides, .. } = *self.mechanics;
        let side = (size.width() + size.height()) / 2;
        let (tiles_moved, stall_levels) = match (slides, metric) {
            // The blank may have to cross the board and come back.
            (true, Metric::Single) => (1, STALL_LEVELS + 2 * side),
            (true, Metric::Multi) => (side.div_ceil(3), STALL_LEVELS),
            (false, _) => (side, STALL_LEVELS),
        };
        let likely_levels =
            stall_levels + self.to_beat().min(LIKELY_STEPS_FOR_A_STEP * self.steps_from_home / tiles_moved);
        let (candidates, work_for_each) =
            if slides { (budget.slides, WORK_FOR_A_SLIDE) } else { (budget.shifts * size.cells(), side) };
        let affordable = budget.work / (likely_levels * work_for_each) as u64;
        let width = (candidates * side).min(affordable as usize) / self.mechanics.choices();
        let most_levels = self.to_beat().min(MOST_OVERRUN * likely_levels);
        Beam { machine: self.machine, width: width.max(NARROWEST), stall_levels, most_levels }
    }

    fn finish(&mut self, draft: &Draft, effort: Effort) -> Result<(), Halt> {
        if draft.is_closed() {
            self.offer(draft.joined([]));
            return Ok(());
        }
        if self.mechanics.slides && draft.joined([]).len() < self.to_beat() {
            // Where few tiles are wrong, insertions nearly always win, and this is only in case they fail.
            let is_nearly_closed = 4 * draft.wrong_cells() <= self.mechanics.size.cells();
            self.slide_across(draft, if is_nearly_closed { Effort::Quick } else { effort })?;
        }
        if self.mechanics.outline.has_several_blanks() {
            return Ok(());
        }
        let insertions = Insertions { machine: self.machine, mechanics: self.mechanics };
        if let Some(moves) = insertions.finish(&self.start, draft, self.to_beat())? {
            self.offer(moves);
        }
        Ok(())
    }

    /// Closes a sliding draft's gap as a numbered board, or on any other outline block by block. Neither can fail.
    fn slide_across(&mut self, draft: &Draft, effort: Effort) -> Result<(), Halt> {
        let Mechanics { outline, size, metric, .. } = *self.mechanics;
        let far_side = self.goal.narrowed_to(self.mechanics.cells(&draft.tail.tiles));
        if !outline.is_plain() {
            let classes = self.mechanics.cells(&draft.head.tiles);
            let destinations = far_side.destinations(classes).expect("the board can be solved");
            let across = sort_blocks(self.machine, outline, classes, destinations)?;
            self.offer(draft.joined(across.into_iter().map(Run::from)));
            return Ok(());
        }
        let (from, to) =
            far_side.pinned_down(self.mechanics.cells(&draft.head.tiles)).expect("the board can be solved");
        let across = numbered::route(self.machine, &from, &to, metric, Breadth::of(effort, size, metric))?;
        self.offer(draft.joined(across.into_iter().map(|way| Move::from(way).into())));
        Ok(())
    }

    /// Replays the moves, and ends them where they first meet the goal.
    fn offer(&mut self, moves: Vec<Run>) {
        let mechanics = self.mechanics;
        let is_met = |tiles: &Tiles| self.goal.is_met_by(&tiles.classes);
        let mut tiles = self.start;
        let mut needed = Vec::new();
        for step in mechanics.simplified(moves).into_iter().flat_map(Run::steps) {
            if is_met(&tiles) {
                break;
            }
            mechanics.play(&mut tiles, step.into());
            needed.push(Run::from(step));
        }
        assert!(is_met(&tiles), "a route must solve its board");
        let moves = mechanics.simplified(needed);
        if moves.len() < self.to_beat() {
            self.shortest = Some(moves);
        }
    }
}
