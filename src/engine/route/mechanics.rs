//! A puzzle's moves, with what the parts of the router that serve both puzzles need beside them.

use crate::puzzle::{
    board::Board,
    metric::Metric,
    move_set::MoveSet,
    moves::{Direction, Move, Order, Run},
    outline::Outline,
    size::{MOST_CELLS, Segment, Size},
};

/// A board as the class of the tile in each cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tiles {
    /// The classes past the last cell are 0.
    pub classes: [u8; MOST_CELLS],
    /// The cell of class 0, which is a sliding board's blank. It is 0 unless the board has just one.
    pub blank: u8,
}

pub(super) struct Mechanics {
    pub move_set: MoveSet,
    /// Copies of what the move set says.
    pub outline: Outline,
    pub size: Size,
    pub metric: Metric,
    pub slides: bool,
    /// Every move of a shift board, but for those of locked lines.
    pub shifts: Vec<Run>,
}

impl Mechanics {
    pub fn of(board: &Board, metric: Metric) -> Mechanics {
        Mechanics::new(board.move_set(metric))
    }

    pub fn new(move_set: MoveSet) -> Mechanics {
        let MoveSet { outline, metric, .. } = move_set;
        let slides = outline.slides();
        let shifts = if slides { Vec::new() } else { move_set.moves(0, Order::default()) };
        Mechanics { move_set, outline, size: outline.size, metric, slides, shifts }
    }

    pub fn tiles(&self, classes: &[u8]) -> Tiles {
        let blank = classes.iter().position(|&class| self.outline.blanks == 1 && class == 0).unwrap_or(0);
        let mut tiles = Tiles { classes: [0; _], blank: blank as u8 };
        tiles.classes[..classes.len()].copy_from_slice(classes);
        tiles
    }

    pub fn cells<'a>(&self, tiles: &'a Tiles) -> &'a [u8] {
        &tiles.classes[..self.size.cells()]
    }

    /// The most moves that a board has.
    pub fn choices(&self) -> usize {
        if self.slides { self.move_set.most_moves() } else { self.shifts.len() }
    }

    /// The steps between two places that are this far apart on a line, which on a shift board wraps around.
    pub fn apart(&self, offset: isize, length: usize) -> usize {
        let steps = offset.unsigned_abs();
        if self.slides { steps } else { (steps % length).min(length - steps % length) }
    }

    /// The rows and the columns between two cells.
    pub fn offset(&self, from: u8, to: u8) -> [usize; 2] {
        let (from, to) = (self.size.place(from.into()), self.size.place(to.into()));
        let along = |from: usize, to: usize, length| self.apart(to as isize - from as isize, length);
        [along(from.0, to.0, self.size.height()), along(from.1, to.1, self.size.width())]
    }

    /// The line that a shift turns.
    #[inline]
    pub fn line(&self, run: Run) -> Segment {
        self.size.line(run.step).expect("it is one of the board's shifts")
    }

    /// Makes a move, which must be legal.
    pub fn play(&self, tiles: &mut Tiles, run: Run) {
        let cycle = self.move_set.cycle(tiles.blank, run).expect("the move is legal");
        cycle.apply(&mut tiles.classes);
        tiles.blank = cycle.blank;
    }

    pub fn after(&self, tiles: &Tiles, moves: &[Run]) -> Tiles {
        let mut tiles = *tiles;
        moves.iter().for_each(|&run| self.play(&mut tiles, run));
        tiles
    }

    /// Moves that have the effect of these, in the metric. What undoes itself is gone, and shifts go the short way.
    pub fn simplified(&self, runs: impl IntoIterator<Item = Run>) -> Vec<Run> {
        if self.outline.has_several_blanks() {
            return self.without_steps_back(runs);
        }
        // Each is a step up or left, and how often to take it. A negative count goes the other way.
        let mut totals: Vec<(Move, isize)> = Vec::new();
        for run in runs {
            let is_forward = matches!(run.step.direction(), Direction::Up | Direction::Left);
            let step = if is_forward { run.step } else { run.step.reversed() };
            // Shifts of parallel lines can be made in any order.
            let parallel = totals.iter().rev().take_while(|(earlier, _)| earlier.direction() == step.direction());
            let first_parallel = totals.len() - parallel.count();
            let place = (first_parallel..totals.len()).find(|&place| totals[place].0 == step).unwrap_or_else(|| {
                totals.push((step, 0));
                totals.len() - 1
            });
            totals[place].1 += isize::from(run.times) * if is_forward { 1 } else { -1 };
            if self.shortest_run(totals[place]).times == 0 {
                totals.remove(place);
            }
        }
        let runs = totals.into_iter().map(|total| self.shortest_run(total));
        match self.metric {
            Metric::Single => runs.flat_map(Run::steps).map(Run::from).collect(),
            Metric::Multi => runs.collect(),
        }
    }

    /// Among several blanks, a step undoes the last one that touched either of its cells, if that is its reverse.
    fn without_steps_back(&self, runs: impl IntoIterator<Item = Run>) -> Vec<Run> {
        let mut kept: Vec<Option<Run>> = Vec::new();
        // For each cell, the places of the kept steps that touch it.
        let mut touching = vec![Vec::new(); self.size.cells()];
        for run in runs {
            let segment = self.move_set.cycle(0, run).expect("the move is legal").segment;
            let cells = [segment.cell(0), segment.cell(1)];
            let last = cells.map(|cell| touching[cell].last().copied()).into_iter().max().flatten();
            if let Some(last) = last.filter(|&last: &usize| kept[last] == Some(run.reversed())) {
                kept[last] = None;
                cells.into_iter().for_each(|cell| _ = touching[cell].pop());
            } else {
                cells.into_iter().for_each(|cell| touching[cell].push(kept.len()));
                kept.push(Some(run));
            }
        }
        kept.into_iter().flatten().collect()
    }

    /// Of the two ways round a line, this takes the shorter, and left or down if both are as short.
    fn shortest_run(&self, (step, mut count): (Move, isize)) -> Run {
        if let Some(line) = self.size.line(step) {
            let length = line.length as isize;
            let most_forward = if step.direction() == Direction::Left { length / 2 } else { (length - 1) / 2 };
            // Nearly all counts are in range already, and dividing is slow.
            if count.abs() >= length {
                count %= length;
            }
            count += if count < 0 { length } else { 0 };
            count -= if count > most_forward { length } else { 0 };
        }
        Run { step: if count < 0 { step.reversed() } else { step }, times: count.unsigned_abs() as u8 }
    }
}

/// The moves that undo these.
pub(super) fn undoing(moves: &[Run]) -> impl Iterator<Item = Run> {
    moves.iter().rev().map(|run| run.reversed())
}
