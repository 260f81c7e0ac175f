//! Checks a request, and draws from all boards or from a complete table.

use std::sync::Arc;

use super::{
    biased::SHIFT_REACH,
    near::Listed,
    orbit::Orbit,
    rejection::shuffled_until,
    request::{Emit, Sample, Seen},
};
use crate::{
    engine::{relabel, slide::complete::census::Census},
    error::{Result, bad_request},
    platform::rng::Rng,
    puzzle::{
        board::{Board, Puzzle},
        goal::Goal,
        size::{MOST_CELLS, Size},
        slide::SlideBoard,
        target::Target,
    },
    solver::{handle::Solver, plan::Plan},
};

/// A census of fewer arrangements than this takes milliseconds.
const QUICK_CENSUS: f64 = 1e6;
/// So does listing and sorting a layer of this many.
const QUICKLY_SORTED: f64 = 1e5;
/// Where the boards have not been counted, a draw ends after this many in a row that it has drawn before.
const SHUFFLES_IN_VAIN: u64 = 100_000;

impl Solver {
    pub(crate) fn draw(&self, sample: &Sample, emit: Emit) -> Result<()> {
        let size = self.size_or_default(sample.size);
        match (&sample.distance, sample.count) {
            (Some(_), _) if sample.unsolvable => return Err(bad_request!("an unsolvable board has no distance")),
            (Some(range), _) if range.is_empty() => {
                return Err(bad_request!("the range of distances is empty: put the smaller first"));
            }
            (None, None) => return Err(bad_request!("listing every board needs a distance")),
            (None, _) if sample.each => {
                return Err(bad_request!("drawing at each distance needs a range of distances"));
            }
            (_, None) if sample.repeats => return Err(bad_request!("a list of every board has no repeats")),
            _ => {}
        }
        if (self.puzzle(), size) == (Puzzle::Shift, Size::THREE_BY_THREE) {
            let has_colours = !sample.has_symbols && [Goal::LAST, Goal::FIRST, Goal::SNAIL].contains(self.goal());
            let written = self
                .goal()
                .written()
                .filter(|goal| !goal.has_open_cells() && goal.cells.len() == 9 && sample.distance.is_none());
            if has_colours || written.is_some() {
                let symbols = written.map(|goal| &goal.cells[..]);
                return sample.parts(SHIFT_REACH).iter().try_for_each(|part| self.generate_shift(part, symbols, emit));
            }
        }
        let (solved, plan) = self.solved(size)?;
        if let Some(listed) = self.list_in_place_of_a_census(sample, &plan, size)? {
            return self.draw_in_census_order(sample, &plan, &listed, emit);
        }
        match (&sample.distance, &plan.target) {
            (None, Target::Slide(goal)) => self.draw_any(sample, goal, emit),
            (None, _) if !solved.outline().is_plain() => self.draw_any_on_outline(sample, &plan, emit),
            (None, target) => self.draw_any_symbols(sample, &solved, target, emit),
            (Some(_), _) if !plan.has_census(size) => self.draw_far(sample, size, emit),
            (Some(_), _) if plan.plain.is_some() => self.draw_from_table(sample, &plan, size, emit),
            (Some(_), _) => self.draw_relabelled(sample, &plan, emit),
        }
    }

    /// A large census takes seconds, and the boards near the goal can be listed in milliseconds.
    fn list_in_place_of_a_census(&self, sample: &Sample, plan: &Plan, size: Size) -> Result<Option<Arc<Listed>>> {
        let Some(range) = sample.distance.as_ref().filter(|_| plan.has_census(size)) else { return Ok(None) };
        let goal = plan.target.class_goal().expect("a solved board has symbols");
        if goal.all_arrangements() < QUICK_CENSUS {
            return Ok(None);
        }
        self.list_near(&goal, *range.end(), QUICKLY_SORTED)
    }

    /// Numbers the boards as their census would, so that a seed gives the same ones either way.
    fn draw_in_census_order(&self, sample: &Sample, plan: &Plan, listed: &Listed, emit: Emit) -> Result<()> {
        let goal = &listed.goal;
        let alike = goal.boards_alike();
        for part in parts(sample, || Ok(listed.boards_by_distance()))? {
            let mut arrangements = listed.all_classes(part.range());
            match plan.plain.as_ref().and_then(|plain| plain.alignment) {
                Some(alignment) => arrangements.sort_by_cached_key(|classes| {
                    let board = goal.board(classes, 0);
                    Census::order(&alignment, board.slide().expect("the plan is for sliding boards").cells())
                }),
                None => arrangements.sort_by_cached_key(|classes| relabel::census::Census::order(classes)),
            }
            let board = |number: u64| goal.board(&arrangements[(number / alike) as usize], number % alike);
            self.draw_from(&part, listed.len(part.range()), board, emit)?;
        }
        Ok(())
    }

    fn draw_from_table(&self, sample: &Sample, plan: &Plan, size: Size, emit: Emit) -> Result<()> {
        let board = |cells: &[u8]| Board::new(size, &cells[..size.cells()]).expect("a permutation");
        self.census(plan, size, |census| {
            for part in parts(sample, || self.runtime.store.cores.install(|| census.counts()))? {
                let range = part.range();
                let [nearest, farthest] = [range.start(), range.end()].map(|&end| end.min(255) as u8);
                let selection = census.select(nearest..=farthest);
                self.draw_from(&part, selection.len(), |number| board(&selection.get(number)), emit)?;
            }
            Ok(())
        })
    }

    fn draw_relabelled(&self, sample: &Sample, plan: &Plan, emit: Emit) -> Result<()> {
        for part in parts(sample, || Ok(self.relabelled_census(plan, None)?.counts))? {
            let census = self.relabelled_census(plan, Some(part.range()))?;
            self.draw_from(&part, census.len(), |number| census.get(number), emit)?;
        }
        Ok(())
    }

    /// Swapping two tiles pairs the solvable boards off with the unsolvable ones, so it keeps a shuffle uniform.
    fn draw_any(&self, sample: &Sample, goal: &SlideBoard, emit: Emit) -> Result<()> {
        let size = goal.size();
        let exist = (3..=size.cells() as u64).try_fold(1, u64::checked_mul).unwrap_or(u64::MAX);
        let mut shuffled = |rng: &mut Rng| {
            let cells = &mut std::array::from_fn::<u8, MOST_CELLS, _>(|tile| tile as u8)[..size.cells()];
            rng.shuffle(cells);
            let mut board = SlideBoard::from_cells(size, cells).expect("a permutation");
            if board.can_reach(goal) == sample.unsolvable {
                board.swap_first_tiles();
            }
            board.into()
        };
        self.draw_by(sample, exist, &mut shuffled, emit)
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
        let mut shuffled = |rng: &mut Rng| loop {
            rng.shuffle(&mut symbols);
            let board = board(&symbols);
            if can_solve(&board) != sample.unsolvable {
                return board;
            }
        };
        self.draw_by(sample, exist, &mut shuffled, emit)
    }

    /// Among walls or several blanks.
    fn draw_any_on_outline(&self, sample: &Sample, plan: &Plan, emit: Emit) -> Result<()> {
        let goal = &plan.target.class_goal().expect("a solved board has symbols");
        let is_wanted = |board: &Board| plan.backend.may_be_solvable(board) != sample.unsolvable;
        let Some(orbit) = Orbit::of(&plan.target) else {
            return self.draw_by_tries(
                sample,
                SHUFFLES_IN_VAIN,
                &|_, rng| shuffled_until(goal, is_wanted, rng).map(Some),
                emit,
            );
        };
        let solvable = orbit.arrangements();
        let arrangements = if sample.unsolvable { goal.all_arrangements().round() - solvable } else { solvable };
        // Where any board is unsolvable, at least one in 256 is. A far smaller difference is only rounding.
        let exist =
            if arrangements > solvable / 1e6 { (arrangements as u64).saturating_mul(goal.boards_alike()) } else { 0 };
        let mut draw = |rng: &mut Rng| match sample.unsolvable {
            true => shuffled_until(goal, is_wanted, rng).expect("so many cannot be solved"),
            false => orbit.draw(rng),
        };
        self.draw_by(sample, exist, &mut draw, emit)
    }

    /// Under a loose goal, more boards may `exist` than 32 bits can count.
    fn draw_from(&self, sample: &Sample, exist: u64, board: impl Fn(u64) -> Board, emit: Emit) -> Result<()> {
        match sample.count {
            None => (0..exist).try_for_each(|number| emit(&board(number))),
            Some(_) => self.draw_by(sample, exist, &mut |rng| board(rng.below_u64(exist)), emit),
        }
    }

    pub(super) fn draw_by(
        &self,
        sample: &Sample,
        exist: u64,
        draw: &mut dyn FnMut(&mut Rng) -> Board,
        emit: Emit,
    ) -> Result<()> {
        let mut left = sample.count_among(exist)?;
        let mut rng = Rng::new(sample.seed, 0);
        let mut seen = Seen::new(left, sample.repeats);
        while left > 0 {
            self.runtime.control.go_on()?;
            let board = draw(&mut rng);
            if seen.admits(&board)? {
                emit(&board)?;
                left -= 1;
            }
        }
        Ok(())
    }
}

/// Counting the boards at each distance takes time, so it is done only if that is what is drawn.
fn parts(sample: &Sample, counts: impl FnOnce() -> Result<Vec<u64>>) -> Result<Vec<Sample>> {
    if sample.each { sample.parts_among(&counts()?) } else { Ok(vec![sample.clone()]) }
}
