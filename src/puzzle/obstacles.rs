//! Whether a sliding board with walls or several blanks can meet its goal, decided without search.
//!
//! With one blank, walk that to its place in the goal. Each [block](super::blocks) then keeps its tiles. In a ring they
//! can only go round, and in any other block they can take every even permutation (R. M. Wilson, 1974).
//!
//! A board with several blanks is all one block. A ring keeps its tiles in their order, and any other block allows every
//! permutation (D. Kornhauser, G. Miller and P. Spirakis, 1984).

use super::{
    blocks::Block,
    class_goal::ClassGoal,
    outline::{CellSet, walk_blank},
    parity::is_odd,
};

/// Why a board has no solution. A number is the cell of a tile that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    BlankWalledOff,
    /// The tile cannot get to any place of its own.
    OutOfReach(usize),
    /// The tile's ring has its tiles in another order.
    RingOrder(usize),
    /// The tile's block needs an odd permutation.
    Parity(usize),
}

impl ClassGoal {
    /// As [`ClassGoal::destinations`], for any sliding outline.
    pub fn destinations_by_blocks(&self, classes: &[u8]) -> Result<Vec<usize>, Obstacle> {
        let outline = self.outline();
        if outline.has_several_blanks() {
            let block = outline.only_block().expect("a board with several blanks is one block");
            return if block.is_ring {
                self.round_ring(classes, &block.with_entry())
            } else {
                self.nearest_first(classes, &Vec::from_iter(0..classes.len())).map_err(Obstacle::OutOfReach)
            };
        }
        let blank = classes.iter().position(|&class| class == 0).expect("a sliding board has a blank");
        let mut walks: Vec<_> =
            self.homes(0).into_iter().filter_map(|home| outline.path_between(blank, home)).collect();
        walks.sort_by_cached_key(Vec::len);
        let mut results = walks.iter().map(|walk| self.after_walk(classes, walk));
        let nearest = results.next().ok_or(Obstacle::BlankWalledOff)?;
        nearest.or_else(|obstacle| results.find(Result::is_ok).unwrap_or(Err(obstacle)))
    }

    /// The destinations, if the blank ends where this walk takes it.
    fn after_walk(&self, classes: &[u8], walk: &[usize]) -> Result<Vec<usize>, Obstacle> {
        // For each cell, where its tile was before the walk.
        let mut origins = Vec::from_iter(0..classes.len());
        walk_blank(&mut origins, walk);
        let walked: Vec<_> = origins.iter().map(|&origin| classes[origin]).collect();
        let blocks = self.outline().blocks(walk[walk.len() - 1]);

        let in_blocks = CellSet::from_iter(blocks.iter().flat_map(|block| block.cells.iter().copied()));
        if let Some(cell) = (0..walked.len()).find(|&cell| !in_blocks.has(cell) && !self.accepts(cell, walked[cell])) {
            return Err(Obstacle::OutOfReach(origins[cell]));
        }
        let mut destinations = vec![0; classes.len()];
        origins.iter().enumerate().for_each(|(cell, &origin)| destinations[origin] = cell);
        // A tile in the wrong block is the plainest cause, so all the blocks are tried for that first.
        let matched = |block: &Block| {
            self.nearest_first(&walked, &block.cells).map_err(|cell| Obstacle::OutOfReach(origins[cell]))
        };
        let matchings = blocks.iter().map(matched).collect::<Result<Vec<_>, _>>()?;
        for (Block { cells, is_ring, .. }, matching) in blocks.iter().zip(matchings) {
            let example = origins[cells[0]];
            let places = if *is_ring {
                self.rotation(&walked, cells).ok_or(Obstacle::RingOrder(example))?
            } else {
                let is_even = |places: &[usize]| !is_odd(places.iter().copied());
                self.with_parity(&walked, cells, matching, is_even).ok_or(Obstacle::Parity(example))?
            };
            cells.iter().zip(places).for_each(|(&cell, place)| destinations[origins[cell]] = cells[place]);
        }
        Ok(destinations)
    }

    /// For the tile in each cell of a full ring, its place among them after the least turn that meets the goal.
    fn rotation(&self, classes: &[u8], ring: &[usize]) -> Option<Vec<usize>> {
        let turned = |turn: usize| (0..ring.len()).map(move |place| (place + turn) % ring.len());
        let fits = |&turn: &usize| {
            ring.iter().zip(turned(turn)).all(|(&cell, place)| self.accepts(ring[place], classes[cell]))
        };
        (0..ring.len()).filter(fits).min_by_key(|&turn| turn.min(ring.len() - turn)).map(|turn| turned(turn).collect())
    }

    /// The destinations on a ring that has several blanks.
    fn round_ring(&self, classes: &[u8], ring: &[usize]) -> Result<Vec<usize>, Obstacle> {
        let (blanks, mut tiles): (Vec<usize>, Vec<usize>) = ring.iter().partition(|&&cell| classes[cell] == 0);
        for _ in 0..tiles.len() {
            if let Some(order) = self.interleaved(classes, ring, &tiles, &blanks) {
                let mut destinations = Vec::from_iter(0..classes.len());
                order.into_iter().zip(ring).for_each(|(origin, &cell)| destinations[origin] = cell);
                return Ok(destinations);
            }
            tiles.rotate_left(1);
        }
        Err(Obstacle::RingOrder(tiles[0]))
    }

    /// The tiles in this order, with the blanks among them so that each cell of the ring gets what it wants.
    fn interleaved(&self, classes: &[u8], ring: &[usize], tiles: &[usize], blanks: &[usize]) -> Option<Vec<usize>> {
        // The next cell's choices once so many tiles and blanks have been laid, each with the numbers after it.
        let choices = |laid: [usize; 2]| {
            let next_tile = tiles.get(laid[0]).map(|&origin| (origin, [laid[0] + 1, laid[1]]));
            let next_blank = blanks.get(laid[1]).map(|&origin| (origin, [laid[0], laid[1] + 1]));
            let fits = move |&(origin, _): &(usize, _)| self.accepts(ring[laid[0] + laid[1]], classes[origin]);
            next_tile.into_iter().chain(next_blank).filter(fits)
        };
        let all = [tiles.len(), blanks.len()];
        let mut can_finish = vec![vec![false; all[1] + 1]; all[0] + 1];
        for laid in (0..=all[0]).rev().flat_map(|tiles| (0..=all[1]).rev().map(move |blanks| [tiles, blanks])) {
            can_finish[laid[0]][laid[1]] = laid == all || choices(laid).any(|(_, next)| can_finish[next[0]][next[1]]);
        }
        let mut laid = [0, 0];
        let lay = |_| {
            let (origin, next) = choices(laid).find(|(_, next)| can_finish[next[0]][next[1]])?;
            laid = next;
            Some(origin)
        };
        ring.iter().map(lay).collect()
    }
}
