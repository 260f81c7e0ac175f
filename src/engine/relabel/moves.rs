//! Every move of one outline and metric as a rotation of some cells, and which moves are worth trying after each.
//!
//! Only the open cells are numbered, so nothing that works from these moves knows of walls. A board with several blanks
//! has one list of moves, as a shift board does, and each of those says whether a board allows it.

use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::{labelling::LABELLED_CELLS, masks::RotationMasks};
use crate::{
    engine::search::tree::{ChoiceBits, Head, MoveGenerator, Pruning},
    kernel::multiset::ranker::{Nibbles, pack},
    puzzle::{
        board::Board,
        class_goal::{ClassGoal, Classes},
        metric::Metric,
        move_set::MoveSet,
        moves::{Direction, Move, Order, Run},
        outline::Outline,
        parity::is_odd,
        size::MOST_CELLS,
    },
};

/// On a sliding board, a state is the blank's cell, and then no move or one of four directions.
const STATES_IN_A_CELL: usize = 5;

#[derive(Clone)]
pub(crate) struct Position {
    pub classes: Classes,
    /// The blank's cell, or 0 unless the board has just one blank.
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
pub(crate) struct Rotation {
    pub run: Run,
    /// Each cell that changes, and the cell whose tile it gets. A slide's first is the blank's.
    changes: SmallVec<[[u8; 2]; 8]>,
    pub choice: u16,
    /// The state after the move, and the blank's cell after it.
    pub state: u16,
    pub blank: u8,
    /// Makes the move on a packed board, of up to 16 cells.
    masks: RotationMasks,
}

impl Rotation {
    /// The number of cells that it changes.
    pub fn length(&self) -> usize {
        self.changes.len()
    }

    /// For a single slide, whether it fills a blank with a tile.
    #[inline(always)]
    pub fn is_legal(&self, is_blank: impl Fn(usize) -> bool) -> bool {
        let [blank, tile] = self.changes[0];
        is_blank(blank.into()) & !is_blank(tile.into())
    }

    pub(super) fn shares_a_cell_with(&self, other: &Rotation) -> bool {
        self.changes().any(|(cell, _)| other.changes().any(|(own, _)| own == cell))
    }

    #[inline(always)]
    pub fn is_vertical(&self) -> bool {
        self.run.step.direction().is_vertical()
    }

    /// Each cell that changes, with the cell whose tile it gets.
    #[inline(always)]
    pub fn changes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.changes.iter().map(|&[cell, source]| (cell.into(), source.into()))
    }

    /// For a single slide, the blank's cell and the tile's before it.
    #[inline(always)]
    pub fn swapped_cells(&self) -> [usize; 2] {
        self.changes[0].map(usize::from)
    }

    #[inline(always)]
    pub fn apply(&self, board: Nibbles) -> Nibbles {
        self.masks.apply(board)
    }
}

pub(crate) struct RotationMoves {
    /// It is [without walls](ClassGoal::without_walls).
    pub class_goal: ClassGoal,
    pub outline: Outline,
    pub metric: Metric,
    /// For each open cell, its number on the whole board.
    pub(super) places: Vec<usize>,
    pub(super) rotations: Vec<Rotation>,
    /// For each cell of the blank, its rotations in move order.
    by_blank: Vec<Range<usize>>,
    /// For each state, the rotations that can come next on any shortest solution, and those that can on the first.
    on_any_shortest: Vec<Vec<u16>>,
    on_first_shortest: Vec<Vec<u16>>,
    /// It is at least 2, so that a choice takes a bit.
    pub(super) most_choices: usize,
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
    /// With one blank, a state is the blank's cell and the last move's direction. On any other board all moves count as
    /// from cell 0, and a state is the last move.
    fn new(move_set: MoveSet, places: &[usize], order: Order) -> Listing {
        let has_one_blank = move_set.outline.blanks == 1;
        let mut numbers = [0; MOST_CELLS];
        places.iter().enumerate().for_each(|(number, &place)| numbers[place] = number as u8);
        let mut listing = Listing::default();
        for (blank, &place) in places.iter().enumerate().take(if has_one_blank { places.len() } else { 1 }) {
            let first = listing.rotations.len();
            let runs = match move_set.outline.has_several_blanks() {
                true => places.iter().flat_map(|&place| move_set.moves(place as u8, order)).collect(),
                false => move_set.moves(place as u8, order),
            };
            for (choice, &run) in (0..).zip(&runs) {
                let cycle = move_set.cycle(place as u8, run).expect("it is one of the board's moves");
                let changes =
                    cycle.segment.rotation(cycle.steps.into()).map(|(cell, source)| [numbers[cell], numbers[source]]);
                let (blank, last) = if has_one_blank {
                    (numbers[usize::from(cycle.blank)], run.step.direction() as u16)
                } else {
                    (0, choice)
                };
                let state = RotationMoves::first_state(blank) + 1 + last;
                let mut rotation =
                    Rotation { run, changes: changes.collect(), choice, state, blank, masks: Default::default() };
                if places.len() <= LABELLED_CELLS {
                    rotation.masks = RotationMasks::new(rotation.changes());
                }
                listing.rotations.push(rotation);
            }
            listing.by_blank.push(first..listing.rotations.len());
            let lasts: Vec<Move> = match has_one_blank {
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

    /// The followers on any shortest solution, and on the first.
    fn both_followers(&self, MoveSet { outline, metric, .. }: MoveSet) -> [Vec<Vec<u16>>; 2] {
        if !outline.has_several_blanks() {
            return [follows_on_a_shortest, follows_on_the_first_shortest]
                .map(|follows| self.followers(|last, next| follows(metric, last, next)));
        }
        let on_any = self.followers(|last, next| next.run.step != last.reversed());
        // Two steps with no cell in common can be made in either order, and the first solution has the earlier first.
        let mut on_first = on_any.clone();
        for last in &self.rotations {
            let is_in_order =
                |&next: &u16| next > last.choice || last.shares_a_cell_with(&self.rotations[usize::from(next)]);
            on_first[usize::from(last.state)].retain(is_in_order);
        }
        [on_any, on_first]
    }
}

/// Whether all the solutions of any one board are even, or all odd.
fn has_parity(class_goal: &ClassGoal, metric: Metric) -> bool {
    let size = class_goal.size;
    match metric {
        Metric::Multi => false,
        // The blanks must end in certain cells, and each move takes one of them one step.
        Metric::Single if class_goal.slides() => class_goal.places_the_blanks(),
        // The goal is one permutation, and each shift of an even line is an odd one.
        Metric::Single => {
            let is_exact = class_goal.members.len() == size.cells() && !class_goal.wanted.contains(&None);
            is_exact && size.width().is_multiple_of(2) && size.height().is_multiple_of(2)
        }
    }
}

impl RotationMoves {
    pub fn new(class_goal: ClassGoal, metric: Metric, order: Order) -> RotationMoves {
        let class_goal = class_goal.without_walls();
        let outline = class_goal.outline();
        let places = Vec::from_iter(outline.open_cells());
        let move_set = MoveSet::new(outline, metric);
        let listing = Listing::new(move_set, &places, order);
        let [on_any_shortest, on_first_shortest] = listing.both_followers(move_set);
        RotationMoves {
            on_any_shortest,
            on_first_shortest,
            most_choices: listing.by_blank.iter().map(Range::len).fold(2, usize::max),
            rotations: listing.rotations,
            by_blank: listing.by_blank,
            has_parity: has_parity(&class_goal, metric),
            class_goal,
            outline,
            metric,
            places,
        }
    }

    #[inline]
    pub fn position(&self, board: &Board) -> Position {
        let classes = self.class_goal.classes_of(board);
        Position { blank: self.blank_among(&classes), classes }
    }

    /// As a [`Position`] has it.
    #[inline]
    fn blank_among(&self, classes: &[u8]) -> u8 {
        let blank = || classes.iter().position(|&class| class == 0).expect("a sliding board has a blank");
        if self.outline.blanks == 1 { blank() as u8 } else { 0 }
    }

    /// The legal moves of a board that has these classes, in move order.
    #[inline]
    pub fn moves_of<'a>(&'a self, classes: &'a [u8]) -> impl Iterator<Item = &'a Rotation> {
        let is_legal =
            |rotation: &&Rotation| !self.outline.has_several_blanks() || rotation.is_legal(|cell| classes[cell] == 0);
        self.rotations[self.from(self.blank_among(classes))].iter().filter(is_legal)
    }

    /// The most of its choices that are legal on one board.
    pub fn most_moves(&self) -> usize {
        MoveSet::new(self.outline, self.metric).most_moves().min(self.most_choices)
    }

    /// The numbers of the rotations from a cell of the blank.
    pub(super) fn from(&self, blank: u8) -> Range<usize> {
        self.by_blank[usize::from(blank)].clone()
    }

    /// Whether no two moves in a row of a shortest solution are along one axis.
    pub(super) fn alternates(&self) -> bool {
        self.class_goal.slides() && self.metric == Metric::Multi
    }

    /// The cells that the only blank may be in. Any other board counts as having it in cell 0.
    pub(super) fn blanks(&self) -> impl Iterator<Item = u8> {
        (0..self.by_blank.len()).map(|cell| cell as u8)
    }

    pub(super) fn states(&self) -> Range<u16> {
        0..self.on_first_shortest.len() as u16
    }

    pub(super) fn blank_in(&self, state: u16) -> u8 {
        if self.outline.blanks == 1 { (state / STATES_IN_A_CELL as u16) as u8 } else { 0 }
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
                true => {
                    let has_changed =
                        |&cell: &usize| (position.classes[cell] == 0) != (class_goal.wanted[cell] == Some(0));
                    let steps_from_corner = |cell: usize| class_goal.size.steps(0, self.places[cell]);
                    (0..class_goal.cells()).filter(has_changed).map(steps_from_corner).sum::<usize>() % 2 == 1
                }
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
    let could_be_short_way = step.line().is_none() || next.length() >= 4;
    metric == Metric::Single && step == last && could_be_short_way
}

/// Of solutions that differ only in how they order or spell the same shifts, this keeps the first.
fn follows_on_the_first_shortest(metric: Metric, last: Move, next: &Rotation) -> bool {
    let step = next.run.step;
    let is_parallel = next.is_vertical() == last.direction().is_vertical();
    // Shifts of parallel lines can be made in any order.
    let is_out_of_order = is_parallel && step.line() < last.line();
    // Half a turn of four cells is as short either way, and left or down comes first.
    let is_half_turn = step == last && step.line().is_some() && next.length() == 4;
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
    has_several_blanks: bool,
    /// Whether moves that can be made in any order are tried in each.
    pub(super) has_every_order: bool,
}

impl<'a> Successors<'a> {
    /// The numbers of the rotations to try, in move order.
    #[inline(always)]
    pub(super) fn after(self, state: u16) -> &'a [u16] {
        &self.after[usize::from(state)]
    }

    /// The rotations to try that a board allows, the last first. The board's blanks are 0.
    #[inline(always)]
    pub(super) fn legal_backwards(self, state: u16, cells: &'a [u8]) -> impl Iterator<Item = &'a Rotation> {
        let rotations = self.after(state).iter().rev().map(move |&number| &self.rotations[usize::from(number)]);
        rotations.filter(move |rotation| !self.has_several_blanks || rotation.is_legal(|cell| cells[cell] == 0))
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
        let has_every_order = pruning == Pruning::Undoing;
        Successors {
            rotations: &self.rotations,
            after: if has_every_order { &self.on_any_shortest } else { &self.on_first_shortest },
            choice_bits: self.choice_bits(),
            has_several_blanks: self.outline.has_several_blanks(),
            has_every_order,
        }
    }

    fn choice_bits(&self) -> ChoiceBits {
        ChoiceBits(self.most_choices.next_power_of_two().ilog2())
    }

    fn stride(&self) -> u16 {
        1 + u16::from(self.has_parity)
    }

    fn play(&self, position: &mut Position, choice: usize) -> Option<Run> {
        let rotation = self.rotations[self.from(position.blank)].get(choice)?;
        if self.outline.has_several_blanks() && !rotation.is_legal(|cell| position.classes[cell] == 0) {
            return None;
        }
        let before = position.classes.clone();
        rotation.changes().for_each(|(cell, source)| position.classes[cell] = before[source]);
        position.blank = rotation.blank;
        Some(rotation.run)
    }
}
