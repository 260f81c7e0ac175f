//! The ways of looking at a board and its goal as a problem for the rankings, whose goal has the blank in cell 0.
//!
//! Tiles can be renamed, the board flipped, and the route sought from either end. If the blank is in no
//! corner at the end that is sought, a *lead-in* takes it to one, and the route comes back along that.

use super::partial_route::PartialRoute;
use crate::{
    engine::slide::symmetry::Symmetry,
    puzzle::{manhattan::Homes, moves::Direction, slide::SlideBoard},
};

pub(super) struct Orientation {
    pub start: PartialRoute,
    flips: Symmetry,
    is_backwards: bool,
    lead_in: Vec<Direction>,
    /// The Manhattan distance of `start`.
    pub manhattan: usize,
}

pub(super) enum End {
    Start,
    Finish,
}

impl Orientation {
    /// Every orientation of a board and its goal, the most promising first. A lead-in may be wasted twice over, so
    /// short ones are preferred.
    pub fn all(board: &SlideBoard, goal: &SlideBoard) -> Vec<Orientation> {
        let mut orientations = Vec::new();
        for (is_backwards, from, to) in [(false, board, goal), (true, goal, board)] {
            for flips in Symmetry::flips() {
                orientations.push(Orientation::new(from, to, flips, is_backwards));
            }
        }
        orientations.sort_by_cached_key(|orientation| {
            orientation.manhattan + orientation.lead_in.len() + orientation.lead_in.len() / 2
        });
        orientations
    }

    fn new(from: &SlideBoard, to: &SlideBoard, flips: Symmetry, is_backwards: bool) -> Orientation {
        let size = from.size();
        let starts = from.homes();
        let mut end = to.clone();
        let corner = flips.cell(size, 0);
        let mut lead_in = Vec::new();
        // Of the two ways nearer the corner, take one that leaves a tile nearer to where it starts.
        while end.blank() != corner {
            let ways = Direction::ALL.into_iter().filter_map(|way| Some((way, size.neighbour(end.blank(), way)?)));
            let nearer = ways.filter(|&(_, cell)| size.steps(cell, corner) < size.steps(end.blank(), corner));
            let is_wasteful = |cell: usize| {
                let start = usize::from(starts[usize::from(end.cells()[cell])]);
                size.steps(start, end.blank()) > size.steps(start, cell)
            };
            let (way, _) = nearer.min_by_key(|&(_, cell)| is_wasteful(cell)).expect("a way leads nearer");
            end.slide(way);
            lead_in.push(way);
        }
        let homes = end.homes();
        let mut cells = vec![0; size.cells()];
        for (cell, &tile) in from.cells().iter().enumerate() {
            cells[flips.cell(size, cell)] = flips.cell(size, homes[usize::from(tile)].into()) as u8;
        }
        let board = SlideBoard::from_cells(size, &cells).expect("the same tiles");
        let manhattan = Homes::of(&SlideBoard::in_order(size, 0)).estimates(&board).manhattan as usize;
        Orientation { start: PartialRoute::new(board), manhattan, flips, is_backwards, lead_in }
    }

    /// The route from the board to the goal, given the moves that solve this orientation.
    pub fn restore(&self, moves: &[Direction]) -> Vec<Direction> {
        let mut route: Vec<_> = moves.iter().map(|&way| self.flips.direction(way)).collect();
        for way in reversed(&self.lead_in) {
            if route.pop_if(|last| *last == way.opposite()).is_none() {
                route.push(way);
            }
        }
        if self.is_backwards { reversed(&route).collect() } else { route }
    }

    /// Where the restored route has its lead-in, if it has one.
    pub fn lead_in_at(&self) -> Option<End> {
        (!self.lead_in.is_empty()).then_some(if self.is_backwards { End::Start } else { End::Finish })
    }
}

/// The moves that undo these.
pub(super) fn reversed(moves: &[Direction]) -> impl Iterator<Item = Direction> {
    moves.iter().rev().map(|way| way.opposite())
}
