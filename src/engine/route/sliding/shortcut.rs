//! Lets a long exact search skip its last and largest iteration. Once every shorter length is ruled out, a route that
//! has been replayed proves the distance, however it was found.

use std::cell::{Cell, RefCell};

use super::numbered::{Breadth, route};
use crate::{
    engine::{
        halt::Halt,
        search::{iteration::Machine, state::UpperBound},
    },
    puzzle::{
        metric::Metric,
        moves::{Move, MoveList},
        slide::SlideBoard,
    },
};

/// The beams get a board in each level for this many nodes of the last iteration. They then take about a twentieth as
/// long as the next iteration would, which is what their chance of sparing it is worth.
const NODES_FOR_A_BOARD: u64 = 800;

pub(crate) struct Shortcut<'a> {
    board: &'a SlideBoard,
    goal: &'a SlideBoard,
    shortest: RefCell<Option<MoveList>>,
    /// The nodes for which the router last ran. It runs again only for far more.
    routed_for: Cell<u64>,
}

impl<'a> Shortcut<'a> {
    pub fn new(board: &'a SlideBoard, goal: &'a SlideBoard) -> Shortcut<'a> {
        Shortcut { board, goal, shortest: RefCell::new(None), routed_for: Cell::new(0) }
    }
}

impl UpperBound for Shortcut<'_> {
    fn solution(&self, machine: Machine, proved: u16, nodes: u64) -> Result<MoveList, Halt> {
        let mut shortest = self.shortest.borrow_mut();
        let may_improve = |shortest: &MoveList| shortest.len() > proved.into() && nodes > 2 * self.routed_for.get();
        if shortest.as_ref().is_none_or(may_improve) {
            self.routed_for.set(nodes);
            let breadth = Breadth::in_all(nodes / NODES_FOR_A_BOARD, self.board.size());
            let found = route(machine, self.board, self.goal, Metric::Single, breadth)?;
            if shortest.as_ref().is_none_or(|shortest| found.len() < shortest.len()) {
                *shortest = Some(found.into_iter().map(Move::from).collect());
            }
        }
        Ok(shortest.clone().expect("one has been found"))
    }

    fn improve(&self, moves: MoveList) {
        self.shortest.replace(Some(moves));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{
            search::state::Search,
            slide::search::{manhattan::Manhattan, moves::SlideMoves, perimeter::Perimeter},
        },
        kernel::Kernel,
        platform::threads::Cores,
        puzzle::{moves::Order, outcome::Wants, size::Size},
    };

    /// The second board of R. E. Korf (1985), which takes 55 moves.
    #[test]
    fn a_route_spares_a_long_search_its_last_iteration() {
        const ALLOWANCE: u64 = 1 << 40;
        let goal = SlideBoard::in_order(Size::new(4, 4).unwrap(), 0);
        let board =
            SlideBoard::from_cells(goal.size(), &[13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6]).unwrap();
        let machine = Machine { kernel: Kernel::detect(), cores: &Cores::default(), go_on: &|| Ok(()) };
        let moves = SlideMoves::new(goal.size(), Order::default());
        let nodes = |upper_bound| {
            let mut search = Search::new(machine, Wants::DISTANCE);
            search.nodes_left = Some(ALLOWANCE);
            search.upper_bound = upper_bound;
            let solution =
                Manhattan::new(&goal, Order::default()).search(&mut search, &moves, &board, Perimeter::NONE).unwrap();
            assert_eq!(solution.distance.moves(), 55);
            ALLOWANCE - search.nodes_left.unwrap()
        };
        assert!(nodes(Some(&Shortcut::new(&board, &goal))) < nodes(None));
    }
}
