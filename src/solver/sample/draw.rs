//! Picks the way to draw, and draws uniformly where it can.

use std::{collections::HashSet, ops::RangeInclusive};

use super::{
    request::{Emit, Sample, Seen, listed_distance},
    rng::Rng,
};
use crate::{
    engine::slide::complete::layout::COMPLETE_CELLS,
    error::{Result, bad_request},
    puzzle::{
        board::{Board, PuzzleName},
        goal::Goal,
        moves::Direction,
        size::{MOST_CELLS, Size},
        slide::SlideBoard,
        target::Target,
    },
    solver::handle::Solver,
};

impl Solver {
    pub(crate) fn draw(&self, sample: &Sample, emit: Emit) -> Result<()> {
        let size = self.size_or_default(sample.size);
        match (&sample.distance, sample.count) {
            (Some(_), _) if sample.unsolvable => return Err(bad_request!("an unsolvable board has no distance")),
            (Some(range), _) if range.is_empty() => {
                return Err(bad_request!("the range of distances is empty: put the smaller first"));
            }
            (None, None) => return Err(bad_request!("listing every board needs a distance")),
            _ => {}
        }
        if (self.puzzle(), size) == (PuzzleName::Shift, Size::THREE_BY_THREE) {
            let has_colours = !sample.has_symbols && [Goal::LAST, Goal::FIRST, Goal::SNAIL].contains(self.goal());
            let written = self
                .goal()
                .written()
                .filter(|goal| !goal.has_open_cells() && goal.cells.len() == 9 && sample.count.is_some());
            if has_colours || written.is_some() {
                return self.generate_shift(sample, written.map(|goal| &goal.cells[..]), emit);
            }
        }
        let (solved, plan) = self.solved(size)?;
        let (range, goal) = match (&sample.distance, &plan.target) {
            (None, Target::Slide(goal)) => return self.draw_any(sample, goal, emit),
            (None, target) => return self.draw_any_symbols(sample, &solved, target, emit),
            (Some(range), Target::Slide(goal)) if plan.plain().is_some() => (range, goal),
            (Some(range), _) => {
                let census = self.relabelled_census(&plan, Some(range))?;
                return self.draw_from(sample, census.len(), |number| census.get(number), emit);
            }
        };
        let board = |cells: &[u8]| Board::new(size, &cells[..size.cells()]).expect("a permutation");
        if size.cells() <= COMPLETE_CELLS {
            self.census(&plan, size, |census| {
                let [nearest, farthest] = [range.start(), range.end()].map(|&end| end.min(255) as u8);
                let selection = census.select(nearest..=farthest);
                self.draw_from(sample, selection.len(), |number| board(&selection.get(number)), emit)
            })
        } else if *range.end() <= listed_distance(size) {
            let boards = boards_near(goal, range);
            self.draw_from(sample, boards.len() as u64, |number| boards[number as usize].clone().into(), emit)
        } else {
            self.generate_slide(sample, goal, range, emit)
        }
    }

    /// Swapping two tiles pairs the solvable boards off with the unsolvable ones, so it keeps a shuffle uniform.
    fn draw_any(&self, sample: &Sample, goal: &SlideBoard, emit: Emit) -> Result<()> {
        let size = goal.size();
        let exist = (3..=size.cells() as u64).try_fold(1, u64::checked_mul).unwrap_or(u64::MAX);
        let shuffled = |rng: &mut Rng| {
            let cells = &mut std::array::from_fn::<u8, MOST_CELLS, _>(|tile| tile as u8)[..size.cells()];
            rng.shuffle(cells);
            let mut board = SlideBoard::from_cells(size, cells).expect("a permutation");
            if board.can_reach(goal) == sample.unsolvable {
                board.swap_first_tiles();
            }
            board.into()
        };
        self.draw_distinct(sample, exist, shuffled, emit)
    }

    /// Shuffles the goal's tiles until they fall on the side that is wanted. Either half can be solved, or all.
    fn draw_any_symbols(&self, sample: &Sample, solved: &Board, target: &Target, emit: Emit) -> Result<()> {
        let board = |symbols: &[_]| {
            Board::of_symbols(solved.puzzle(), solved.size(), symbols).expect("they are a board's tiles")
        };
        let can_solve = |board: &Board| target.can_solve(board) == Some(true);
        let mut symbols = solved.symbols();
        let blank = solved.slide().map_or(usize::MAX, SlideBoard::blank);
        symbols.swap(usize::from(blank == 0), 1 + usize::from(blank <= 1));
        let has_parity = !can_solve(&board(&symbols));

        symbols.sort_unstable();
        let alike_so_far = symbols.chunk_by(|a, b| a == b).flat_map(|alike| 1..=alike.len() as u64);
        let orders =
            (1..).zip(alike_so_far).try_fold(1u64, |orders, (tiles, alike)| Some(orders.checked_mul(tiles)? / alike));
        let exist =
            orders.unwrap_or(u64::MAX) / if has_parity { 2 } else { 1 } * u64::from(has_parity || !sample.unsolvable);
        let shuffled = |rng: &mut Rng| loop {
            rng.shuffle(&mut symbols);
            let board = board(&symbols);
            if can_solve(&board) != sample.unsolvable {
                return board;
            }
        };
        self.draw_distinct(sample, exist, shuffled, emit)
    }

    /// Under a loose goal, more boards may `exist` than 32 bits can count.
    fn draw_from(&self, sample: &Sample, exist: u64, board: impl Fn(u64) -> Board, emit: Emit) -> Result<()> {
        match sample.count {
            None => (0..exist).try_for_each(|number| emit(&board(number))),
            Some(_) => self.draw_distinct(sample, exist, |rng| board(rng.below_u64(exist)), emit),
        }
    }

    fn draw_distinct(
        &self,
        sample: &Sample,
        exist: u64,
        mut draw: impl FnMut(&mut Rng) -> Board,
        emit: Emit,
    ) -> Result<()> {
        let mut left = sample.count.unwrap_or(exist);
        if left > exist {
            return Err(bad_request!("asked for {left}, but the number of such boards is {exist}"));
        }
        let mut rng = Rng::new(sample.seed, 0);
        let mut seen = Seen::new(left);
        while left > 0 {
            self.runtime.control.go_on()?;
            let board = draw(&mut rng);
            if seen.is_new(&board)? {
                emit(&board)?;
                left -= 1;
            }
        }
        Ok(())
    }
}

/// Every board in a range of small distances, by breadth-first search.
fn boards_near(goal: &SlideBoard, range: &RangeInclusive<u32>) -> Vec<SlideBoard> {
    let mut before = Vec::new();
    let mut layer = vec![goal.clone()];
    let mut boards = Vec::new();
    for distance in 0..=*range.end() {
        if range.contains(&distance) {
            boards.extend_from_slice(&layer);
        }
        // A move leads one layer on or one back.
        let mut seen: HashSet<_> = before.into_iter().collect();
        let mut next = Vec::new();
        for board in layer.iter().filter(|_| distance < *range.end()) {
            for direction in Direction::ALL {
                let mut child = board.clone();
                if child.slide(direction).is_some() && seen.insert(child.clone()) {
                    next.push(child);
                }
            }
        }
        before = std::mem::replace(&mut layer, next);
    }
    boards
}
