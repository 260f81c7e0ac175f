//! 3×3 shift boards, where every rotation is a single step: each layer of arrangements is tested in turn, from the table
//! or as a breadth-first search finds it. That takes milliseconds at most, so it ignores every limit.

use super::interface::Backend;
use crate::{
    engine::{
        halt::Halt,
        search::{iteration::Machine, state::Search},
        shift::{
            goal_test::could_be_solved,
            search::{answer_from_table, answer_live},
        },
    },
    puzzle::{
        board::{Board, BoardKind},
        class_goal::ClassGoal,
        moves::Move,
        outcome::{Effort, Outcome, Wants},
        regions::ShiftGoal,
        shift::ShiftBoard,
        size::Size,
    },
    store::{catalogue::TableId, open::OpenTable, slot::Slot, tables::TableStore},
    table::fault::Damage,
};

/// A whole search counts as one node.
const SEARCHES_IN_A_SECOND: u64 = 1_000;

pub(in crate::solver) struct Layers {
    goal: ShiftGoal,
    /// For boards of symbols, the goal whose classes stand for them.
    classes: Option<ClassGoal>,
}

impl Layers {
    pub const OF_COLOURS: Layers = Layers { goal: ShiftGoal::Connected, classes: None };

    /// `None` unless the goal is one 3×3 shift board.
    pub fn of_symbols(class_goal: &ClassGoal) -> Option<Layers> {
        let is_nine_shifts = !class_goal.slides() && class_goal.size == Size::THREE_BY_THREE;
        let wanted: Vec<u8> = is_nine_shifts.then(|| class_goal.wanted.iter().copied().collect::<Option<_>>())??;
        Some(Layers { goal: ShiftGoal::Symbols(wanted.try_into().ok()?), classes: Some(class_goal.clone()) })
    }

    fn nine_tiles(&self, board: &Board) -> ShiftBoard {
        match (&self.classes, &board.0) {
            (Some(class_goal), _) => ShiftBoard::of_symbols(class_goal.classes_of(board).as_chunks().0[0]),
            (None, &BoardKind::Colours(board)) => board,
            (None, _) => unreachable!("a plan is made for its board"),
        }
    }

    fn answer_live(&self, machine: Machine, board: &Board, wants: Wants) -> Result<Outcome, Halt> {
        if (machine.go_on)() == Err(Halt::Cancelled) {
            return Err(Halt::Cancelled);
        }
        Ok(answer_live(machine.cores, &self.nine_tiles(board), self.goal, wants, machine.kernel))
    }
}

impl Backend for Layers {
    fn may_be_solvable(&self, board: &Board) -> bool {
        could_be_solved(&self.nine_tiles(board), self.goal)
    }

    fn best_table(&self) -> Option<TableId> {
        Some(TableId::Shift)
    }

    /// The table is worth making only to be stored.
    fn slot<'a>(&'a self, store: &'a TableStore) -> Option<&'a Slot> {
        store.uses_files().then(|| store.slot(TableId::Shift))
    }

    fn default_nodes(&self) -> Option<u64> {
        None
    }

    fn nodes_in_a_second(&self) -> u64 {
        SEARCHES_IN_A_SECOND
    }

    fn look_up(
        &self,
        store: &TableStore,
        table: &OpenTable,
        boards: &[&Board],
        wants: Wants,
        outcomes: &mut [Outcome],
    ) -> Result<(), Damage> {
        for (board, outcome) in boards.iter().zip(outcomes) {
            let board = &self.nine_tiles(board);
            *outcome = match could_be_solved(board, self.goal) {
                true => answer_from_table(&table.table, board, self.goal, wants, store.kernel)?,
                false => Outcome::Unsolvable,
            };
        }
        Ok(())
    }

    fn search(&self, _: &[&OpenTable], board: &Board, search: &mut Search) -> Result<Outcome, Halt> {
        if search.nodes_to_hand_over == Some(0) {
            return Err(Halt::HandOver);
        }
        search.expanded += 1;
        self.answer_live(search.machine, board, search.wants)
    }

    fn route(&self, machine: Machine, board: &Board, _: Effort) -> Result<Vec<Move>, Halt> {
        Ok(self.answer_live(machine, board, Wants::MOVES)?.moves().expect("the board can be solved").into())
    }
}
