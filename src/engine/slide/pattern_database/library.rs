//! The pattern databases that a search may read, from all the tables that it has.

use std::sync::OnceLock;

use super::{
    layout::PatternLayout,
    views::{Database, SETS_ALIGN, Views},
};
use crate::{
    engine::slide::directory::{Directory, REGIONS_BITS},
    kernel::placement::keys::MOST_TILES,
    puzzle::size::Size,
};

pub(crate) struct Library {
    /// The tables' size, which may be the boards' size transposed.
    size: Size,
    databases: Vec<Database>,
    /// The words of the directory for each size of pattern, end to end. `regions` has their regions likewise.
    pub(super) words: Vec<u32>,
    pub(super) regions: Vec<u32>,
    /// Each goal's views: for boards of the tables' size and of its transpose, by the cell of the goal's blank.
    views: [[OnceLock<Box<Views>>; 32]; 2],
}

impl Library {
    /// There is at least one table, and all are for one size. A search must be given them in the same order.
    pub fn new(layouts: &[&PatternLayout]) -> Library {
        let size = layouts[0].size;
        let mut library =
            Library { size, databases: Vec::new(), words: Vec::new(), regions: Vec::new(), views: Default::default() };
        let mut first_sets = [None; MOST_TILES + 1];
        for (table, layout) in layouts.iter().enumerate() {
            for &pattern in &layout.patterns {
                let tiles = pattern.tiles();
                let first_set = *first_sets[tiles].get_or_insert_with(|| library.add(Directory::get(size, tiles)));
                library.databases.push(Database { pattern, table, first_set });
            }
        }
        library
    }

    /// Appends a directory, and gives the place of its first word.
    fn add(&mut self, directory: &Directory) -> usize {
        let first_set = self.words.len().next_multiple_of(SETS_ALIGN);
        let first_regions = self.regions.len() as u32 / 4;
        self.words.resize(first_set, 0);
        self.words.extend(directory.words.iter().map(|word| word + first_regions));
        self.regions.extend(directory.regions.as_flattened());
        assert!(self.regions.len() / 4 <= 1 << REGIONS_BITS, "those of every size of pattern fit");
        first_set
    }

    /// The views of a goal of this size whose blank is in this cell. There may be none, unless a table was made for
    /// that goal.
    pub(in crate::engine::slide) fn views(&self, size: Size, blank: usize) -> &Views {
        self.views[usize::from(size != self.size)][blank]
            .get_or_init(|| Box::new(Views::new(&self.databases, self.size, size, blank)))
    }
}
