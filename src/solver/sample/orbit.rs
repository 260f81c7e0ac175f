//! Draws any solvable board among walls or several blanks. There a shuffle may almost never be solvable, so the goal is
//! shuffled only as moves could do it: [block by block](crate::puzzle::obstacles), and then the blank is walked away.

use super::rejection::with_random_tiles;
use crate::{
    platform::rng::Rng,
    puzzle::{
        blocks::Block,
        board::Board,
        class_goal::{ClassGoal, arrangements},
        outline::walk_blank,
        parity::is_odd,
        target::Target,
    },
};

/// The arrangements of the classes that moves can make from a goal.
pub(in crate::solver) struct Orbit<'a> {
    goal: &'a ClassGoal,
    solved: Vec<u8>,
    /// The cell of its first blank, and the blocks from there.
    home: usize,
    blocks: Vec<Block>,
}

impl<'a> Orbit<'a> {
    /// `None` for a plain outline, and for a goal that more than one arrangement meets.
    pub fn of(target: &'a Target) -> Option<Orbit<'a>> {
        let Target::Classes(goal) = target else { return None };
        let outline = Some(goal.outline()).filter(|outline| !outline.is_plain())?;
        let solved: Vec<u8> = goal.wanted.iter().copied().collect::<Option<_>>()?;
        let home = solved.iter().position(|&class| class == 0)?;
        Some(Orbit { goal, solved, home, blocks: outline.blocks(home) })
    }

    /// The cells whose contents a block mixes. Several blanks are mixed with the tiles.
    fn cells_of(&self, block: &Block) -> Vec<usize> {
        if self.goal.outline().has_several_blanks() { block.with_entry() } else { block.cells.clone() }
    }

    fn classes_in(&self, cells: &[usize]) -> Vec<u8> {
        cells.iter().map(|&cell| self.solved[cell]).collect()
    }

    /// Those that the only blank can be in.
    fn blank_cells(&self) -> Vec<usize> {
        let others =
            self.blocks.iter().filter(|_| !self.goal.outline().has_several_blanks()).flat_map(|block| &block.cells);
        others.copied().chain([self.home]).collect()
    }

    /// It is exact as far as 53 bits hold it.
    pub fn arrangements(&self) -> f64 {
        let of_block = |block: &Block| {
            let mut classes = self.classes_in(&self.cells_of(block));
            if block.is_ring {
                let tiles: Vec<_> = classes.iter().filter(|&&class| class != 0).collect();
                let repeats_after = |&turn: &usize| tiles[turn..] == tiles[..tiles.len() - turn];
                let turns = (1..=tiles.len()).filter(|&turn| tiles.len().is_multiple_of(turn)).find(repeats_after);
                let places = arrangements([tiles.len(), classes.len() - tiles.len()].into_iter());
                return places * turns.expect("a whole turn changes nothing") as f64;
            }
            classes.sort_unstable();
            let counts = classes.chunk_by(u8::eq).map(<[u8]>::len);
            let has_parity = classes.len() > 1 && counts.clone().all(|count| count == 1);
            arrangements(counts) / if has_parity { 2.0 } else { 1.0 }
        };
        (self.blocks.iter().map(of_block).product::<f64>() * self.blank_cells().len() as f64).round()
    }

    pub fn draw(&self, rng: &mut Rng) -> Board {
        let outline = self.goal.outline();
        let mut classes = self.solved.clone();
        for block in &self.blocks {
            let cells = self.cells_of(block);
            let own = self.classes_in(&cells);
            let mixed =
                if block.is_ring { turned(own, rng) } else { shuffled(&own, !outline.has_several_blanks(), rng) };
            cells.into_iter().zip(mixed).for_each(|(cell, class)| classes[cell] = class);
        }
        let walk = outline.path_between(self.home, rng.pick(&self.blank_cells())).expect("the blank can get there");
        walk_blank(&mut classes, &walk);
        with_random_tiles(self.goal, &classes, rng)
    }
}

/// The tiles of a ring in the same order round it, with any blanks anywhere among them.
fn turned(mut classes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    let mut tiles: Vec<_> = classes.iter().copied().filter(|&class| class != 0).collect();
    let turn = rng.below(tiles.len());
    tiles.rotate_left(turn);
    rng.shuffle(&mut classes);
    classes.iter_mut().filter(|class| **class != 0).zip(tiles).for_each(|(class, tile)| *class = tile);
    classes
}

fn shuffled(classes: &[u8], is_even: bool, rng: &mut Rng) -> Vec<u8> {
    let mut places = Vec::from_iter(0..classes.len());
    rng.shuffle(&mut places);
    if is_even && is_odd(places.iter().copied()) {
        places.swap(0, 1);
    }
    places.into_iter().map(|place| classes[place]).collect()
}
