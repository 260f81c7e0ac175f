//! What counts as one move, and so which moves a board has.

use super::{
    moves::{Direction, Move, Order, Run},
    size::Size,
};

/// What counts as one move. A solution is a list of single steps under either metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Each step.
    #[default]
    Single,
    /// Any number of steps of the blank in one direction, or any rotation of one line of a shift board.
    Multi,
}

impl Metric {
    /// The steps of each move.
    pub fn moves(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> + Clone {
        steps.chunk_by(move |&a, &b| self == Metric::Multi && (a == b || a.line().is_some() && a == b.reversed()))
    }

    /// The moves that these steps make.
    pub(crate) fn count(self, steps: &[Move]) -> u32 {
        self.moves(steps).count() as u32
    }

    /// The number of steps in the first `count` moves.
    #[inline]
    pub(crate) fn steps_in(self, steps: &[Move], count: usize) -> usize {
        if self == Metric::Single { count } else { self.moves(steps).take(count).map(<[Move]>::len).sum() }
    }

    fn runs(self, step: Move, room: usize) -> impl Iterator<Item = Run> {
        (1..=if self == Metric::Single { room.min(1) } else { room }).map(move |times| Run { step, times: times as u8 })
    }

    /// Every move of the blank from this cell, in move order.
    pub(crate) fn slides(self, size: Size, blank: usize, order: Order) -> Vec<Run> {
        let (row, column) = size.place(blank);
        let room = [row, size.height() - 1 - row, column, size.width() - 1 - column];
        order.directions.into_iter().flat_map(|way| self.runs(way.into(), room[way as usize])).collect()
    }

    /// The most moves that a sliding board has.
    #[inline]
    pub(crate) fn most_slides(self, size: Size) -> usize {
        match self {
            Metric::Single => Direction::ALL.len(),
            Metric::Multi => size.width() + size.height() - 2,
        }
    }

    /// Every different rotation, in move order. Each goes the short way round, and left or down if both are as short.
    pub(crate) fn shifts(self, size: Size) -> Vec<Run> {
        let mut runs = Vec::new();
        for line in 1..=size.width().max(size.height()) as u8 {
            for way in [Direction::Left, Direction::Right, Direction::Down, Direction::Up] {
                let step = Move::of_line(way, line).expect("no side is longer");
                let takes_ties = matches!(way, Direction::Left | Direction::Down);
                let room = size.line(step).map_or(0, |line| (line.length - usize::from(!takes_ties)) / 2);
                runs.extend(self.runs(step, room));
            }
        }
        runs
    }
}
