//! Whether a board can meet a class goal, decided without search.
//!
//! A slide swaps two cells and takes the blank one step, so those two parities must agree. A shift of an odd number of
//! tiles is an even permutation, so a board with two odd sides reaches only those. Nothing else is out of reach. Two
//! tiles that may swap their homes therefore make any board solvable. Walls and several blanks have
//! [obstacles](super::obstacles) of their own.

use super::{class_goal::ClassGoal, parity::is_odd, slide::SlideBoard};

impl ClassGoal {
    pub fn can_solve(&self, classes: &[u8]) -> bool {
        let has_twins = self.members.len() < classes.len();
        has_twins && self.outline().is_plain() || self.destinations(classes).is_some()
    }

    /// The board and a goal for it, with every tile numbered, such that solving that meets the class goal. `None`
    /// unless it is a sliding board that can be solved.
    pub fn pinned_down(&self, classes: &[u8]) -> Option<(SlideBoard, SlideBoard)> {
        let destinations = self.destinations(classes).filter(|_| self.slides())?;
        let goal = SlideBoard::in_order(self.size, destinations[classes.iter().position(|&class| class == 0)?]);
        let cells: Vec<_> = destinations.iter().map(|&cell| goal.cells()[cell]).collect();
        Some((SlideBoard::from_cells(self.size, &cells).ok()?, goal))
    }

    /// The classes of a near board that meets the goal, and that this one can reach.
    pub fn settled(&self, classes: &[u8]) -> Option<Vec<u8>> {
        let mut settled = classes.to_vec();
        self.destinations(classes)?.into_iter().zip(classes).for_each(|(cell, &class)| settled[cell] = class);
        Some(settled)
    }

    /// For the tile in each cell, a near cell to end in, such that all can get there together.
    pub fn destinations(&self, classes: &[u8]) -> Option<Vec<usize>> {
        if !self.outline().is_plain() {
            return self.destinations_by_blocks(classes).ok();
        }
        let cells = Vec::from_iter(0..classes.len());
        let matching = self.nearest_first(classes, &cells).ok()?;
        self.with_parity(classes, &cells, matching, |destinations| self.can_reach(classes, destinations))
    }

    /// Pairs the tiles in these cells with those of the cells that ask for them, and then with the open ones. The result
    /// has each tile's place among the cells. The error is the cell of a tile that is left over.
    pub(super) fn nearest_first(&self, classes: &[u8], cells: &[usize]) -> Result<Vec<usize>, usize> {
        let mut pairs = Vec::new();
        for (place, &home) in cells.iter().enumerate() {
            let is_open = self.wanted[home].is_none();
            let fitting = cells.iter().enumerate().filter(|&(_, &cell)| self.accepts(home, classes[cell]));
            pairs.extend(fitting.map(|(tile, &cell)| (is_open, self.size.steps(cell, home), tile, place)));
        }
        pairs.sort_unstable();
        let mut places = vec![None; cells.len()];
        let mut is_taken = vec![false; cells.len()];
        for (_, _, tile, place) in pairs {
            if places[tile].is_none() && !is_taken[place] {
                places[tile] = Some(place);
                is_taken[place] = true;
            }
        }
        places.into_iter().zip(cells).map(|(place, &cell)| place.ok_or(cell)).collect()
    }

    /// Such a matching, with the places of two tiles swapped if it is not reachable as it is.
    pub(super) fn with_parity(
        &self,
        classes: &[u8],
        cells: &[usize],
        mut places: Vec<usize>,
        is_reachable: impl Fn(&[usize]) -> bool,
    ) -> Option<Vec<usize>> {
        if is_reachable(&places) {
            return Some(places);
        }
        let accepts = |place: usize, tile: usize| self.accepts(cells[place], classes[cells[tile]]);
        for (one, other) in (0..cells.len()).rev().flat_map(|one| (0..one).rev().map(move |other| (one, other))) {
            if accepts(places[one], other) && accepts(places[other], one) {
                places.swap(one, other);
                if is_reachable(&places) {
                    return Some(places);
                }
                places.swap(one, other);
            }
        }
        None
    }

    fn can_reach(&self, classes: &[u8], destinations: &[usize]) -> bool {
        match classes.iter().position(|&class| class == 0).filter(|_| self.slides()) {
            Some(blank) => {
                is_odd(destinations.iter().copied()) == (self.size.steps(blank, destinations[blank]) % 2 == 1)
            }
            None => self.size.cells().is_multiple_of(2) || !is_odd(destinations.iter().copied()),
        }
    }
}
