//! Every move of one puzzle, size and metric as a rotation of some cells, and which moves are worth trying after each.

use std::ops::{Range, RangeInclusive};

use super::masks::RotationMasks;
use crate::{
    engine::search::tree::{ChoiceBits, Head, MoveGenerator, Pruning},
    kernel::multiset::ranker::{Nibbles, pack},
    puzzle::{
        board::Board,
        class_goal::{ClassGoal, Classes},
        metric::Metric,
        move_set::{CellCycle, MoveSet},
        moves::{Direction, Move, Order, Run},
        parity::is_odd,
        size::Segment,
    },
};

/// On a sliding board, a state is the blank's cell, and then no move or one of four directions.
const STATES_IN_A_CELL: usize = 5;

#[derive(Clone)]
pub(crate) struct Position {
    pub classes: Classes,
    /// The blank's cell, or 0 on a shift board.
    pub blank: u8,
}

/// A position of up to 16 cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Packed {
    pub(super) board: Nibbles,
    pub(super) blank: u8,
}

impl Position {
    #[inline]
    pub fn packed(&self) -> Packed {
        Packed { board: pack(self.classes.iter().copied()), blank: self.blank }
    }
}

/// One move, from one cell of the blank.
pub(super) struct Rotation {
    pub run: Run,
    pub segment: Segment,
    steps: u8,
    pub choice: u16,
    /// The state after the move, and the blank's cell after it.
    pub state: u16,
    pub blank: u8,
    /// Makes the move on a packed board, of up to 16 cells.
    masks: RotationMasks,
}

impl Rotation {
    fn new(run: Run, CellCycle { segment, steps, blank }: CellCycle, choice: usize, state: usize) -> Rotation {
        let masks = RotationMasks::new(segment, steps.into());
        Rotation { run, segment, steps, choice: choice as u16, state: state as u16, blank, masks }
    }

    #[inline(always)]
    pub fn is_vertical(&self) -> bool {
        self.run.step.direction().is_vertical()
    }

    /// Each cell that changes, with the cell whose tile it gets.
    #[inline(always)]
    pub fn changes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.segment.rotation(self.steps.into())
    }

    #[inline(always)]
    pub fn apply(&self, board: Nibbles) -> Nibbles {
        self.masks.apply(board)
    }
}

pub(crate) struct RotationMoves {
    pub class_goal: ClassGoal,
    pub metric: Metric,
    pub(super) rotations: Vec<Rotation>,
    /// For each cell of the blank, its rotations in move order.
    by_blank: Vec<Range<usize>>,
    /// For each state, the rotations that can come next on any shortest solution, and those that can on the first.
    on_any_shortest: Vec<Vec<u16>>,
    on_first_shortest: Vec<Vec<u16>>,
    /// Whether all of a board's solutions have one parity.
    has_parity: bool,
}

/// What the moves so far allow next.
struct State {
    blank: usize,
    last: Option<Move>,
}

/// A puzzle's moves, before any are pruned.
#[derive(Default)]
struct Listing {
    rotations: Vec<Rotation>,
    by_blank: Vec<Range<usize>>,
    states: Vec<State>,
}

impl Listing {
    /// A state is the blank's cell and the last move. On a sliding board only that move's direction counts. A shift board
    /// has no blank, so all its moves count as from cell 0.
    fn new(move_set: MoveSet, order: Order) -> Listing {
        let mut listing = Listing::default();
        for blank in 0..if move_set.slides { move_set.size.cells() } else { 1 } {
            let first = listing.rotations.len();
            let runs = move_set.moves(blank as u8, order);
            for (choice, &run) in runs.iter().enumerate() {
                let cycle = move_set.cycle(blank as u8, run).expect("it is one of the board's moves");
                let last = if move_set.slides { run.step.direction() as usize } else { choice };
                let state = usize::from(cycle.blank) * STATES_IN_A_CELL + 1 + last;
                listing.rotations.push(Rotation::new(run, cycle, choice, state));
            }
            listing.by_blank.push(first..listing.rotations.len());
            let lasts: Vec<Move> = match move_set.slides {
                true => Direction::ALL.map(Move::from).into(),
                false => runs.iter().map(|run| run.step).collect(),
            };
            listing.states.push(State { blank, last: None });
            listing.states.extend(lasts.into_iter().map(|last| State { blank, last: Some(last) }));
        }
        listing
    }

    /// For each state, the numbers of the rotations that may follow its last move.
    fn followers(&self, may_follow: impl Fn(Move, &Rotation) -> bool) -> Vec<Vec<u16>> {
        let after = |state: &State| {
            let is_allowed = |&number: &usize| state.last.is_none_or(|last| may_follow(last, &self.rotations[number]));
            self.by_blank[state.blank].clone().filter(is_allowed).map(|number| number as u16).collect()
        };
        self.states.iter().map(after).collect()
    }
}

/// Whether all the solutions of any one board are even, or all odd.
fn has_parity(class_goal: &ClassGoal, metric: Metric) -> bool {
    let size = class_goal.size;
    match metric {
        Metric::Multi => false,
        // The blank must end in one cell, and each move takes it one step.
        Metric::Single if class_goal.slides() => class_goal.wanted.contains(&Some(0)),
        // The goal is one permutation, and each shift of an even line is an odd one.
        Metric::Single => {
            let is_exact = class_goal.members.len() == size.cells() && !class_goal.wanted.contains(&None);
            is_exact && size.width().is_multiple_of(2) && size.height().is_multiple_of(2)
        }
    }
}

impl RotationMoves {
    pub fn new(class_goal: ClassGoal, metric: Metric, order: Order) -> RotationMoves {
        let listing = Listing::new(MoveSet::new(class_goal.size, metric, class_goal.slides()), order);
        RotationMoves {
            on_any_shortest: listing.followers(|last, next| follows_on_a_shortest(metric, last, next)),
            on_first_shortest: listing.followers(|last, next| follows_on_the_first_shortest(metric, last, next)),
            rotations: listing.rotations,
            by_blank: listing.by_blank,
            has_parity: has_parity(&class_goal, metric),
            class_goal,
            metric,
        }
    }

    #[inline]
    pub fn position(&self, board: &Board) -> Position {
        Position { classes: self.class_goal.classes_of(board), blank: board.blank() }
    }

    /// The numbers of the rotations from a cell of the blank.
    pub(super) fn from(&self, blank: u8) -> Range<usize> {
        self.by_blank[usize::from(blank)].clone()
    }

    /// Whether no two moves in a row of a shortest solution are along one axis.
    pub(super) fn alternates(&self) -> bool {
        self.class_goal.slides() && self.metric == Metric::Multi
    }

    pub fn most_choices(&self) -> usize {
        self.by_blank.iter().map(Range::len).max().unwrap_or(0)
    }

    /// The cells that a blank may be in. A shift board counts as having its blank in cell 0.
    pub(super) fn blanks(&self) -> impl Iterator<Item = u8> {
        (0..self.by_blank.len()).map(|cell| cell as u8)
    }

    pub(super) fn states(&self) -> Range<u16> {
        0..self.on_first_shortest.len() as u16
    }

    pub(super) fn blank_in(&self, state: u16) -> u8 {
        if self.class_goal.slides() { (state / STATES_IN_A_CELL as u16) as u8 } else { 0 }
    }

    /// A solvable board's distance modulo 2, if that is known without a search.
    pub fn parity_of(&self, board: &Board) -> Option<u32> {
        self.has_parity.then(|| u32::from(self.root(&self.position(board), 0).estimate) % 2)
    }

    pub(super) fn first_state(blank: u8) -> u16 {
        u16::from(blank) * STATES_IN_A_CELL as u16
    }

    /// A root's head, from any heuristic.
    pub(super) fn root(&self, position: &Position, estimate: u16) -> Head {
        let class_goal = &self.class_goal;
        let blank = position.blank;
        let mut estimate = estimate.max(u16::from(!class_goal.is_met_by(&position.classes)));
        if self.has_parity {
            let home = |&class: &u8| class_goal.wanted.iter().position(|&wanted| wanted == Some(class)).unwrap_or(0);
            let is_odd = match class_goal.slides() {
                true => class_goal.size.steps(blank.into(), home(&0)) % 2 == 1,
                false => is_odd(position.classes.iter().map(home)),
            };
            estimate += (estimate + u16::from(is_odd)) % 2;
        }
        Head { prefix: 0, depth: 0, estimate, state: RotationMoves::first_state(blank), blank, given: 0 }
    }
}

fn follows_on_a_shortest(metric: Metric, last: Move, next: &Rotation) -> bool {
    let step = next.run.step;
    if next.is_vertical() != last.direction().is_vertical() || step.line() != last.line() {
        return true;
    }
    // Two steps round a line of three cells or fewer are one step back, or none.
    let could_be_short_way = step.line().is_none() || next.segment.length >= 4;
    metric == Metric::Single && step == last && could_be_short_way
}

/// Of solutions that differ only in how they order or spell the same shifts, this keeps the first.
fn follows_on_the_first_shortest(metric: Metric, last: Move, next: &Rotation) -> bool {
    let step = next.run.step;
    let is_parallel = next.is_vertical() == last.direction().is_vertical();
    // Shifts of parallel lines can be made in any order.
    let is_out_of_order = is_parallel && step.line() < last.line();
    // Half a turn of four cells is as short either way, and left or down comes first.
    let is_half_turn = step == last && step.line().is_some() && next.segment.length == 4;
    let is_later_way = matches!(step.direction(), Direction::Right | Direction::Up);
    follows_on_a_shortest(metric, last, next) && !is_out_of_order && !(is_half_turn && is_later_way)
}

impl Head {
    /// The estimates of the children to make under this bound, which the head then notes as given. A board may have hundreds
    /// of moves, so `given` has no bit for each. It is one more than the slack with which the node was last expanded.
    #[inline(always)]
    pub(super) fn give_up_to(&mut self, bound: u16) -> RangeInclusive<u16> {
        let room = bound - self.depth - 1;
        let least = if self.given == 0 { 0 } else { self.estimate + u16::from(self.given) - 1 };
        let slack = (room + 1).saturating_sub(self.estimate);
        self.given = (slack + 1).min(u16::from(Head::ALL_GIVEN) - 1) as u8;
        least..=room
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Successors<'a> {
    pub(super) rotations: &'a [Rotation],
    after: &'a [Vec<u16>],
    choice_bits: ChoiceBits,
}

impl<'a> Successors<'a> {
    /// The numbers of the rotations to try, in move order.
    #[inline(always)]
    pub(super) fn after(self, state: u16) -> &'a [u16] {
        &self.after[usize::from(state)]
    }

    #[inline(always)]
    pub(super) fn child(self, parent: &Head, rotation: &Rotation, estimate: u16) -> Head {
        let prefix = self.choice_bits.prefix_after(parent, rotation.choice.into());
        Head { prefix, depth: parent.depth + 1, estimate, state: rotation.state, blank: rotation.blank, given: 0 }
    }
}

impl MoveGenerator for RotationMoves {
    type Board = Position;
    type Successors<'a> = Successors<'a>;

    fn successors(&self, pruning: Pruning) -> Successors<'_> {
        Successors {
            rotations: &self.rotations,
            after: if pruning == Pruning::Undoing { &self.on_any_shortest } else { &self.on_first_shortest },
            choice_bits: self.choice_bits(),
        }
    }

    fn choice_bits(&self) -> ChoiceBits {
        ChoiceBits(self.most_choices().next_power_of_two().ilog2())
    }

    fn stride(&self) -> u16 {
        1 + u16::from(self.has_parity)
    }

    fn play(&self, position: &mut Position, choice: usize) -> Option<Run> {
        let rotation = self.rotations[self.from(position.blank)].get(choice)?;
        let before = position.classes.clone();
        rotation.changes().for_each(|(cell, source)| position.classes[cell] = before[source]);
        position.blank = rotation.blank;
        Some(rotation.run)
    }
}
