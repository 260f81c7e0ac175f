//! Answers a shift board by testing each layer in turn for its goal.

use super::{
    goal_test::GoalTest,
    layers::{FARTHEST, Layers},
    live::Live,
    stored,
};
use crate::{
    kernel::Kernel,
    platform::threads::Cores,
    puzzle::{
        moves::Move,
        outcome::{Outcome, Solution, Wants},
        regions::ShiftGoal,
        shift::{MOVES, ShiftBoard},
    },
    table::{container::Table, fault::Damage},
};

pub(crate) fn answer_from_table(
    table: &Table,
    board: &ShiftBoard,
    goal: ShiftGoal,
    wants: Wants,
    kernel: Kernel,
) -> Result<Outcome, Damage> {
    LayerSearch { layers: stored::Stored::open(table, board.free_lines())?, goal, kernel }.answer(board, wants)
}

/// Searches the layers in parallel if a core is idle. In a batch none is: the boards run in parallel instead.
pub(crate) fn answer_live(cores: &Cores, board: &ShiftBoard, goal: ShiftGoal, wants: Wants, kernel: Kernel) -> Outcome {
    let search = |is_parallel| {
        LayerSearch { layers: Live::new(board.free_lines(), kernel, is_parallel), goal, kernel }.answer(board, wants)
    };
    let _core = cores.occupy();
    let on_pool = cores.occupy_idle().and_then(|_core| cores.install(|| search(true)).ok());
    on_pool.unwrap_or_else(|| search(false)).expect("a live search reads no table")
}

struct LayerSearch<L> {
    layers: L,
    goal: ShiftGoal,
    kernel: Kernel,
}

impl<L: Layers> LayerSearch<L> {
    fn answer(&mut self, board: &ShiftBoard, wants: Wants) -> Result<Outcome, Damage> {
        let test = GoalTest::new(board, self.goal, self.kernel);
        for distance in 0..=FARTHEST {
            let Some(trail) = self.layers.find(distance, &test)? else { continue };
            let mut solution = Solution::at(distance);
            if wants.moves {
                let step = |back: u8| MOVES.get((trail >> (4 * back) & 15) as usize).copied().ok_or(Damage::Contents);
                solution.moves = Some((0..distance).rev().map(step).collect::<Result<_, _>>()?);
            }
            if wants.next {
                solution.next = Some(self.closer(board, distance)?.into_iter().map(|(step, _)| step.into()).collect());
            }
            if wants.count {
                solution.count = Some(self.count(board, distance)?);
            }
            return Ok(Outcome::Solved(solution));
        }
        Ok(Outcome::Unsolvable)
    }

    /// The moves that start a shortest solution, each with the board it leads to.
    fn closer(&mut self, board: &ShiftBoard, distance: u8) -> Result<Vec<(Move, ShiftBoard)>, Damage> {
        let mut closer = Vec::new();
        for step in MOVES.into_iter().filter(|_| distance > 0) {
            let mut next = *board;
            if next.shift(step)
                && self.layers.find(distance - 1, &GoalTest::new(&next, self.goal, self.kernel))?.is_some()
            {
                closer.push((step, next));
            }
        }
        Ok(closer)
    }

    fn count(&mut self, board: &ShiftBoard, distance: u8) -> Result<u64, Damage> {
        let closer = self.closer(board, distance)?;
        closer.iter().try_fold(u64::from(distance == 0), |count, (_, next)| Ok(count + self.count(next, distance - 1)?))
    }
}
