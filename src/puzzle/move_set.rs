//! One description of either puzzle's moves, for replay, the general search and the router: which moves a board has, and
//! what each does.
//!
//! Every move is a *cycle* of the tiles in a line of cells. A shift turns a whole row or column. A slide turns the blank
//! and the tiles beyond it by one cell, so it is allowed only where the blank has that much room.

use super::{
    metric::Metric,
    moves::{Direction, Move, Order, Run},
    shift::FreeLines,
    size::{Segment, Size},
};

#[derive(Clone, Copy)]
pub(crate) struct MoveSet {
    pub size: Size,
    pub metric: Metric,
    pub slides: bool,
    /// On a board of colours, the lines that no fixed tile locks.
    pub(super) free_lines: Option<FreeLines>,
}

/// What one move does.
#[derive(Clone, Copy)]
pub(crate) struct CellCycle {
    pub segment: Segment,
    /// How far each tile goes towards the segment's first cell, and round.
    pub steps: u8,
    /// The blank's cell after the move. It is always 0 on a shift board.
    pub blank: u8,
}

impl MoveSet {
    /// The moves of a board that has no locked lines.
    pub fn new(size: Size, metric: Metric, slides: bool) -> MoveSet {
        MoveSet { size, metric, slides, free_lines: None }
    }

    /// What a move does. `None` if the move is not allowed with the blank in this cell. A run may be any length,
    /// whatever the metric.
    #[inline(always)]
    pub fn cycle(self, blank: u8, run: Run) -> Option<CellCycle> {
        if !self.slides {
            let is_free = self.free_lines.is_none_or(|lines| lines.allows(run.step));
            return self.size.line(run.step).filter(|_| is_free).map(|segment| CellCycle {
                segment,
                steps: run.times,
                blank: 0,
            });
        }
        let way = run.step.direction();
        let times = usize::from(run.times);
        let segment = Segment { first: blank.into(), stride: self.size.offsets()[way as usize], length: times + 1 };
        let has_room = run.step.line().is_none() && times <= self.room(blank, way);
        has_room.then(|| CellCycle { segment, steps: 1, blank: segment.cell(times) as u8 })
    }

    /// The number of steps that the blank can take this way.
    #[inline(always)]
    fn room(self, blank: u8, way: Direction) -> usize {
        let (row, column) = self.size.place(blank.into());
        [row, self.size.height() - 1 - row, column, self.size.width() - 1 - column][way as usize]
    }

    /// Every different move with the blank in this cell, in move order. A shift goes the short way round, and left or down
    /// if both ways are as short.
    pub fn moves(self, blank: u8, order: Order) -> Vec<Run> {
        let runs = |step: Move, room: usize| {
            let longest = if self.metric == Metric::Single { room.min(1) } else { room };
            (1..=longest as u8).map(move |times| Run { step, times })
        };
        if self.slides {
            return order.directions.into_iter().flat_map(|way| runs(way.into(), self.room(blank, way))).collect();
        }
        let mut moves = Vec::new();
        for line in 1..=self.size.width().max(self.size.height()) as u8 {
            for way in [Direction::Left, Direction::Right, Direction::Down, Direction::Up] {
                let step = Move::of_line(way, line).expect("no side is longer");
                let Some(CellCycle { segment, .. }) = self.cycle(0, step.into()) else { continue };
                let takes_ties = matches!(way, Direction::Left | Direction::Down);
                moves.extend(runs(step, (segment.length - usize::from(!takes_ties)) / 2));
            }
        }
        moves
    }

    /// The most moves that a board has.
    #[inline]
    pub fn most_moves(self) -> usize {
        match (self.slides, self.metric) {
            (true, Metric::Single) => Direction::ALL.len(),
            (true, Metric::Multi) => self.size.width() + self.size.height() - 2,
            (false, _) => self.moves(0, Order::default()).len(),
        }
    }
}

impl CellCycle {
    #[inline(always)]
    pub fn apply<T: Copy>(self, cells: &mut [T]) {
        self.segment.rotate(cells, self.steps.into());
    }

    /// The cell to which the move takes the tile in `cell`.
    #[inline]
    pub fn destination(self, cell: u8) -> u8 {
        let Segment { first, stride, length } = self.segment;
        let Ok(offset) = u8::try_from((isize::from(cell) - first as isize) * stride.signum()) else { return cell };
        let gap = stride.unsigned_abs() as u8;
        let place = usize::from(offset / gap);
        if !offset.is_multiple_of(gap) || place >= length {
            return cell;
        }
        let steps = usize::from(self.steps);
        self.segment.cell(if place >= steps { place - steps } else { place + length - steps }) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_takes_each_tile_to_its_destination() {
        for (width, height, slides) in [(2, 128, true), (128, 2, false), (5, 4, true), (5, 4, false), (16, 16, false)] {
            let move_set = MoveSet::new(Size::new(width, height).unwrap(), Metric::Multi, slides);
            let start: Vec<u8> = (0..=u8::MAX).take(width * height).collect();
            for blank in [0, width as u8 + 1, start[start.len() - 1]] {
                for run in move_set.moves(blank, Order::default()) {
                    let cycle = move_set.cycle(blank, run).unwrap();
                    let mut cells = start.clone();
                    cycle.apply(&mut cells);
                    assert_ne!(cells, start);
                    assert!(start.iter().all(|&cell| cells[usize::from(cycle.destination(cell))] == cell), "{run}");
                    assert!(!slides || cycle.blank == cycle.destination(blank));
                }
            }
        }
    }
}
