//! One description of either puzzle's moves, for replay, the general search and the router: which moves a board has, and
//! what each does.
//!
//! Every move is a *cycle* of the tiles in a line of cells. A shift turns a whole row or column. A slide turns the blank
//! and the tiles beyond it by one cell, so it is allowed only where the blank has that much room. Among
//! several blanks a move names its own two cells, and is allowed only while they hold a blank and a tile.

use super::{
    metric::Metric,
    moves::{Direction, Move, Order, Run},
    outline::Outline,
    shift::FreeLines,
    size::Segment,
};

#[derive(Clone, Copy)]
pub(crate) struct MoveSet {
    pub outline: Outline,
    pub metric: Metric,
    /// On a board of colours, the lines that no fixed tile locks.
    pub(super) free_lines: Option<FreeLines>,
}

/// What one move does.
#[derive(Clone, Copy)]
pub(crate) struct CellCycle {
    pub segment: Segment,
    /// How far each tile goes towards the segment's first cell, and round.
    pub steps: u8,
    /// The blank's cell after the move. It is 0 unless the board has just one blank.
    pub blank: u8,
}

impl MoveSet {
    /// The moves of a board that has no locked lines.
    pub fn new(outline: Outline, metric: Metric) -> MoveSet {
        MoveSet { outline, metric, free_lines: None }
    }

    /// What a move does. `None` if the move is not allowed with the only blank in this cell. A run may be any length,
    /// whatever the metric.
    #[inline(always)]
    pub fn cycle(&self, blank: u8, run: Run) -> Option<CellCycle> {
        let size = self.outline.size;
        if !self.outline.slides() {
            let is_free = self.free_lines.is_none_or(|lines| lines.allows(run.step));
            let cycle = |segment| CellCycle { segment, steps: run.times, blank: 0 };
            return size.line(run.step).filter(|_| is_free).map(cycle);
        }
        if self.outline.has_several_blanks() {
            return self.swap(run);
        }
        let way = run.step.direction();
        let times = usize::from(run.times);
        let segment = Segment { first: blank.into(), stride: size.offsets()[way as usize], length: times + 1 };
        let has_room = run.step.is_direction_alone() && times <= self.room(blank, way);
        has_room.then(|| CellCycle { segment, steps: 1, blank: segment.cell(times) as u8 })
    }

    /// What a step of one of several blanks does, whatever is in its cells.
    fn swap(&self, run: Run) -> Option<CellCycle> {
        let Outline { size, .. } = self.outline;
        let way = run.step.direction();
        let earlier = run.step.edge().filter(|&cell| cell < size.cells() && run.times == 1)?;
        let later =
            self.outline.neighbour(earlier, if way.is_vertical() { Direction::Down } else { Direction::Right })?;
        let stride = size.offsets()[way as usize];
        let segment = Segment { first: if stride > 0 { earlier } else { later }, stride, length: 2 };
        Some(CellCycle { segment, steps: 1, blank: 0 })
    }

    /// The number of steps that a blank can take this way.
    #[inline(always)]
    fn room(&self, blank: u8, way: Direction) -> usize {
        let Outline { size, walls, .. } = self.outline;
        if !walls.is_empty() {
            return self.room_before_a_wall(blank.into(), way);
        }
        let (row, column) = size.place(blank.into());
        [row, size.height() - 1 - row, column, size.width() - 1 - column][way as usize]
    }

    fn room_before_a_wall(&self, blank: usize, way: Direction) -> usize {
        std::iter::successors(Some(blank), |&cell| self.outline.neighbour(cell, way)).count() - 1
    }

    /// Every different move of a blank in this cell, in move order. A shift goes the short way round, and left or down
    /// if both ways are as short.
    pub fn moves(&self, blank: u8, order: Order) -> Vec<Run> {
        let size = self.outline.size;
        let runs = |step: Move, room: usize| {
            let longest = if self.metric == Metric::Single { room.min(1) } else { room };
            (1..=longest as u8).map(move |times| Run { step, times })
        };
        if self.outline.slides() {
            let slides = |way| {
                let room = self.room(blank, way);
                runs(
                    self.outline.slide(blank.into(), way),
                    if self.outline.has_several_blanks() { room.min(1) } else { room },
                )
            };
            return order.directions.into_iter().flat_map(slides).collect();
        }
        let mut moves = Vec::new();
        for line in 1..=size.width().max(size.height()) as u8 {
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
    pub fn most_moves(&self) -> usize {
        let Outline { size, blanks, .. } = self.outline;
        match (usize::from(blanks), self.metric) {
            (0, _) => self.moves(0, Order::default()).len(),
            (1, Metric::Single) => Direction::ALL.len(),
            (1, Metric::Multi) => size.width() + size.height() - 2,
            (blanks, _) => Direction::ALL.len() * blanks.min(self.outline.tiles()),
        }
    }
}

impl CellCycle {
    /// For a step of one of several blanks, whether these cells allow it. A blank is 0.
    #[inline(always)]
    pub fn fills_a_blank(self, cells: &[u8]) -> bool {
        cells[self.segment.first] == 0 && cells[self.segment.cell(1)] != 0
    }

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
    use crate::puzzle::{board::Puzzle, size::Size};

    #[test]
    fn a_cycle_takes_each_tile_to_its_destination() {
        for (width, height, slides) in [(2, 128, true), (128, 2, false), (5, 4, true), (5, 4, false), (16, 16, false)] {
            let puzzle = if slides { Puzzle::Slide } else { Puzzle::Shift };
            let move_set = MoveSet::new(Outline::plain(puzzle, Size::new(width, height).unwrap()), Metric::Multi);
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
