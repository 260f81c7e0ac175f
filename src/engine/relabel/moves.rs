//! Every move of one puzzle, size and metric as a rotation of some cells, and which moves are worth trying after each.

use std::ops::Range;

use crate::{
    engine::search::tree::{ChoiceBits, Head, MoveGenerator, Pruning},
    kernel::multiset::ranker::{Nibbles, pack},
    puzzle::{
        board::Board,
        class_goal::{ClassGoal, Classes},
        metric::Metric,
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
    /// 0 on a shift board.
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
    /// These two are as the move leaves them.
    pub state: u16,
    pub blank: u8,
    /// On up to 16 cells: the cells that stay, and the others in two groups that each move by as many bits.
    kept: Nibbles,
    moved: [(Nibbles, u32); 2],
}

impl Rotation {
    fn new(run: Run, segment: Segment, steps: u8, choice: usize, state: usize, blank: usize) -> Rotation {
        let mut kept = Nibbles::MAX;
        let mut moved = [(0, 0); 2];
        for (place, (cell, source)) in segment.rotation(steps.into()).enumerate() {
            let group = &mut moved[usize::from(place + usize::from(steps) >= segment.length)];
            let bits = 15 << (4 * (cell % 16));
            kept &= !bits;
            *group = (group.0 | bits, 4 * (source.wrapping_sub(cell) % 16) as u32);
        }
        Rotation { run, segment, steps, choice: choice as u16, state: state as u16, blank: blank as u8, kept, moved }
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
        self.moved.iter().fold(board & self.kept, |after, &(cells, bits)| after | board.rotate_right(bits) & cells)
    }
}

pub(crate) struct RotationMoves {
    pub class_goal: ClassGoal,
    pub(super) metric: Metric,
    pub(super) rotations: Vec<Rotation>,
    /// For each cell of the blank, its rotations in move order.
    by_blank: Vec<Range<usize>>,
    /// For each state, the turns to try: first all that can be on a shortest solution, then all that can be on the first.
    after: [Vec<Vec<u16>>; 2],
    /// Whether all of a board's solutions have one parity.
    has_parity: bool,
}

impl RotationMoves {
    pub fn new(class_goal: ClassGoal, metric: Metric, order: Order) -> RotationMoves {
        let size = class_goal.size;
        let mut rotations = Vec::new();
        let mut by_blank = Vec::new();
        // For each state, the blank's cell and the last step.
        let mut states: Vec<(usize, Option<Move>)> = Vec::new();
        if class_goal.slides() {
            for blank in 0..size.cells() {
                let first = rotations.len();
                for (choice, run) in metric.slides(size, blank, order).into_iter().enumerate() {
                    let way = run.step.direction() as usize;
                    let segment =
                        Segment { first: blank, stride: size.offsets()[way], length: usize::from(run.times) + 1 };
                    let end = segment.cell(run.times.into());
                    rotations.push(Rotation::new(run, segment, 1, choice, end * STATES_IN_A_CELL + 1 + way, end));
                }
                by_blank.push(first..rotations.len());
                states.extend(
                    [None].into_iter().chain(Direction::ALL.map(|way| Some(way.into()))).map(|last| (blank, last)),
                );
            }
        } else {
            states.push((0, None));
            for (choice, run) in metric.shifts(size).into_iter().enumerate() {
                let line = size.line(run.step).expect("it is one of the board's moves");
                rotations.push(Rotation::new(run, line, run.times, choice, states.len(), 0));
                states.push((0, Some(run.step)));
            }
            by_blank.push(0..rotations.len());
        }
        let after = [false, true].map(|only_first| {
            let allowed = |&(blank, last): &(usize, Option<Move>)| {
                let follows = |&rotation: &usize| {
                    last.is_none_or(|last| may_follow(metric, last, &rotations[rotation], only_first))
                };
                by_blank[blank].clone().filter(follows).map(|rotation| rotation as u16).collect()
            };
            states.iter().map(allowed).collect()
        });
        let has_parity = metric == Metric::Single
            && match class_goal.slides() {
                true => class_goal.wanted.contains(&Some(0)),
                false => {
                    size.width() % 2 + size.height() % 2 == 0
                        && class_goal.members.len() == size.cells()
                        && !class_goal.wanted.contains(&None)
                }
            };
        RotationMoves { class_goal, metric, rotations, by_blank, after, has_parity }
    }

    #[inline]
    pub fn position(&self, board: &Board) -> Position {
        Position {
            classes: self.class_goal.classes_of(board),
            blank: board.slide().map_or(0, |board| board.blank() as u8),
        }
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
        Head { prefix: 0, depth: 0, estimate, state: RotationMoves::first_state(blank), blank }
    }
}

/// Shifts of parallel lines can be made in any order, and the first solution has them in the order of their lines.
fn may_follow(metric: Metric, last: Move, rotation: &Rotation, only_first: bool) -> bool {
    let step = rotation.run.step;
    if step.direction().is_vertical() != last.direction().is_vertical() {
        return true;
    }
    if step.line() != last.line() {
        return !only_first || step.line() > last.line();
    }
    let takes_ties = !only_first || matches!(step.direction(), Direction::Left | Direction::Down);
    let is_short_way = step.line().is_none() || rotation.segment.length + usize::from(takes_ties) > 4;
    metric == Metric::Single && step == last && is_short_way
}

#[derive(Clone, Copy)]
pub(crate) struct Successors<'a> {
    pub(super) rotations: &'a [Rotation],
    after: &'a [Vec<u16>],
    choice_bits: ChoiceBits,
}

impl<'a> Successors<'a> {
    /// The numbers of the turns to try, in move order.
    #[inline(always)]
    pub(super) fn after(self, state: u16) -> &'a [u16] {
        &self.after[usize::from(state)]
    }

    #[inline(always)]
    pub(super) fn child(self, parent: &Head, rotation: &Rotation) -> Head {
        let prefix = self.choice_bits.prefix_after(parent, rotation.choice.into());
        Head { prefix, depth: parent.depth + 1, estimate: 0, state: rotation.state, blank: rotation.blank }
    }
}

impl MoveGenerator for RotationMoves {
    type Board = Position;
    type Successors<'a> = Successors<'a>;

    fn successors(&self, pruning: Pruning) -> Successors<'_> {
        Successors {
            rotations: &self.rotations,
            after: &self.after[usize::from(pruning > Pruning::Undoing)],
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
