//! Cuts an outline into *blocks*: the largest parts that no single cell cuts in two.
//!
//! ```text
//! a a = b        The blank is in the last cell. Each letter is a block, and a cell that two blocks share belongs to the
//! a a c b        one nearer the blank. So `c`, the passage, is a block by itself.
//! = = b 0
//! ```
//!
//! Whenever the blank is back in its cell, every tile is in the block where it began (R. M. Wilson, 1974).

use super::{
    outline::{CellSet, Outline},
    size::MOST_CELLS,
};

pub(crate) struct Block {
    /// The cell through which the blank comes in, which belongs to another block or to none.
    pub entry: usize,
    /// In a ring, these are in order round it.
    pub cells: Vec<usize>,
    /// Whether the cells and the entry are one closed path, with no other way between them.
    pub is_ring: bool,
}

impl Block {
    /// Its cells, after the entry.
    pub fn with_entry(&self) -> Vec<usize> {
        [&[self.entry], &self.cells[..]].concat()
    }
}

impl Outline {
    /// The blocks that a blank in this cell can reach.
    pub fn blocks(&self, blank: usize) -> Vec<Block> {
        let mut search = BlockSearch { outline: self, depths: [None; _], pending: Vec::new(), blocks: Vec::new() };
        search.visit(blank, 0);
        search.blocks
    }

    /// The one block of all the open cells. `None` if the walls cut the board in two, or some one cell would.
    pub fn only_block(&self) -> Option<Block> {
        self.blocks(self.open_cells().next()?).pop().filter(|block| block.cells.len() + 1 == self.open_count())
    }
}

/// J. Hopcroft and R. Tarjan's depth-first search (1973).
struct BlockSearch<'a> {
    outline: &'a Outline,
    depths: [Option<u8>; MOST_CELLS],
    /// The cells that have been visited, and are in no block yet.
    pending: Vec<usize>,
    blocks: Vec<Block>,
}

impl BlockSearch<'_> {
    /// Gives the least depth of any neighbour of this cell, or of the cells that are first reached through it.
    fn visit(&mut self, cell: usize, depth: u8) -> u8 {
        self.depths[cell] = Some(depth);
        let mut least = depth;
        for next in self.outline.neighbours(cell) {
            if let Some(earlier) = self.depths[next] {
                least = least.min(earlier);
                continue;
            }
            let first = self.pending.len();
            self.pending.push(next);
            let least_beyond = self.visit(next, depth + 1);
            least = least.min(least_beyond);
            if least_beyond >= depth {
                let cells = self.pending.split_off(first);
                let inside = CellSet::from_iter(cells.iter().copied().chain([cell]));
                let has_two_ways =
                    |&own: &usize| self.outline.neighbours(own).filter(|&next| inside.has(next)).count() == 2;
                self.blocks.push(Block { entry: cell, is_ring: cells.iter().all(has_two_ways), cells });
            }
        }
        least
    }
}
