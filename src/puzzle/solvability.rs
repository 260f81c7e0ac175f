//! Whether a board can meet a class goal, decided without search.
//!
//! A slide swaps two cells and takes the blank one step, so those two parities must agree. A shift of an odd number of
//! tiles is an even permutation, so a board with two odd sides reaches only those. Nothing else is out of reach. Two
//! tiles that may swap their homes therefore make any board solvable.

use super::{class_goal::ClassGoal, parity::is_odd, slide::SlideBoard};

impl ClassGoal {
    pub fn can_solve(&self, classes: &[u8]) -> bool {
        self.members.len() < classes.len() || self.destinations(classes).is_some()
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
        let mut destinations = self.nearest_first(classes);
        if self.can_reach(classes, &destinations) {
            return Some(destinations);
        }
        let accepts = |home: usize, cell: usize| self.wanted[home].is_none_or(|wanted| wanted == classes[cell]);
        for (one, other) in (0..classes.len()).rev().flat_map(|one| (0..one).rev().map(move |other| (one, other))) {
            if accepts(destinations[one], other) && accepts(destinations[other], one) {
                destinations.swap(one, other);
                if self.can_reach(classes, &destinations) {
                    return Some(destinations);
                }
                destinations.swap(one, other);
            }
        }
        None
    }

    /// Pairs tiles with the cells that ask for them, and then with the open ones.
    fn nearest_first(&self, classes: &[u8]) -> Vec<usize> {
        let mut pairs = Vec::new();
        for (home, wanted) in self.wanted.iter().enumerate() {
            let fits = |&cell: &usize| wanted.is_none_or(|wanted| wanted == classes[cell]);
            pairs.extend(
                (0..classes.len()).filter(fits).map(|cell| (wanted.is_none(), self.size.steps(cell, home), cell, home)),
            );
        }
        pairs.sort_unstable();
        let mut destinations = vec![None; classes.len()];
        let mut is_taken = vec![false; classes.len()];
        for (_, _, cell, home) in pairs {
            if destinations[cell].is_none() && !is_taken[home] {
                destinations[cell] = Some(home);
                is_taken[home] = true;
            }
        }
        destinations.into_iter().flatten().collect()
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
