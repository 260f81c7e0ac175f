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
        board::Board,
        moves::Direction,
        size::{MOST_CELLS, Size},
        slide::SlideBoard,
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
            _ if sample.shift && size != Size::THREE_BY_THREE => return Err(bad_request!("a shift board is 3x3")),
            _ if sample.shift => return self.generate_shift(sample, emit),
            _ => {}
        }
        let goal = self.goal().slide(size)?;
        let Some(range) = &sample.distance else { return self.draw_any(sample, &goal, emit) };
        let board = |cells: &[u8]| Board::new(size, &cells[..size.cells()]).expect("a permutation");
        if size.cells() <= COMPLETE_CELLS {
            self.census(size, |census| {
                let [nearest, farthest] = [range.start(), range.end()].map(|&end| end.min(255) as u8);
                let selection = census.select(nearest..=farthest);
                self.draw_from(sample, selection.len() as usize, |number| board(&selection.get(number as u64)), emit)
            })
        } else if *range.end() <= listed_distance(size) {
            let boards = boards_near(&goal, range);
            self.draw_from(sample, boards.len(), |number| boards[number].clone().into(), emit)
        } else {
            self.generate_slide(sample, &goal, range, emit)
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

    fn draw_from(&self, sample: &Sample, exist: usize, board: impl Fn(usize) -> Board, emit: Emit) -> Result<()> {
        match sample.count {
            None => (0..exist).try_for_each(|number| emit(&board(number))),
            Some(_) => self.draw_distinct(sample, exist as u64, |rng| board(rng.below(exist)), emit),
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
        let (mut rng, mut seen) = (Rng::new(sample.seed, 0), Seen::new(left));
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
    let (mut before, mut layer, mut boards) = (Vec::new(), vec![goal.clone()], Vec::new());
    for distance in 0..=*range.end() {
        if range.contains(&distance) {
            boards.extend_from_slice(&layer);
        }
        // A move leads one layer on or one back.
        let (mut seen, mut next): (HashSet<_>, _) = (before.into_iter().collect(), Vec::new());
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
