//! Sorts a core of more than four cells, three tiles at a time, with the help of its first ear.
//!
//! The core and the ear make three paths between two cells. A *loop* takes the blank out along one and back along another,
//! which turns their tiles by one cell. The commutator of two loops moves only three or four tiles. If it is four, its
//! commutator with a copy that moves just one of the same tiles moves three. Loops can bring any three tiles to those cells.

use std::collections::{HashMap, hash_map::Entry};

use super::{ears::Ear, mover::Mover};
use crate::{
    engine::{halt::Halt, search::iteration::Machine},
    puzzle::outline::walk_blank,
};

/// Loops by their numbers. Flipping the lowest bit gives the same loop backwards.
type Word = Vec<u8>;

fn inverse(word: &[u8]) -> Word {
    word.iter().rev().map(|number| number ^ 1).collect()
}

fn commutator(one: &[u8], other: &[u8]) -> Word {
    [one, other, &inverse(one), &inverse(other)].concat()
}

/// The word that does to some tiles what `word` does to those that `setup` takes to their cells.
fn conjugate(word: &[u8], setup: &[u8]) -> Word {
    [&inverse(setup), word, setup].concat()
}

struct Loops {
    paths: Vec<Vec<usize>>,
    /// For each loop, where it takes the tile in each cell.
    destinations: Vec<Vec<u8>>,
}

impl Loops {
    fn new(cells: usize, core: &[usize], Ear(ear): &Ear) -> Loops {
        let tail = core.iter().position(|cell| Some(cell) == ear.last()).expect("the first ear ends in the core");
        let round_core = [core, &core[..1]].concat();
        let back_one_way = ear.iter().chain(core[..tail].iter().rev()).copied().collect();
        let back_other_way = [ear, &round_core[tail + 1..]].concat();
        let both_ways = |path: Vec<usize>| [path.iter().rev().copied().collect(), path];
        let paths: Vec<Vec<_>> = [round_core, back_one_way, back_other_way].into_iter().flat_map(both_ways).collect();
        let destinations_of = |path: &Vec<usize>| {
            // The origins after the loop backwards are the destinations of the loop itself.
            let mut origins = Vec::from_iter((0..=u8::MAX).take(cells));
            walk_blank(&mut origins, &Vec::from_iter(path.iter().rev().copied()));
            origins
        };
        Loops { destinations: paths.iter().map(destinations_of).collect(), paths }
    }

    fn destination(&self, word: &[u8], cell: u8) -> u8 {
        word.iter().fold(cell, |cell, &number| self.destinations[usize::from(number)][usize::from(cell)])
    }

    /// The cells whose tiles a word moves.
    fn support(&self, word: &[u8]) -> Vec<u8> {
        (0..=u8::MAX).take(self.destinations[0].len()).filter(|&cell| self.destination(word, cell) != cell).collect()
    }

    fn cycle_of_three(&self, machine: Machine) -> Result<Word, Halt> {
        let word = commutator(&[0], &[2]);
        let Ok(four) = <[u8; 4]>::try_from(self.support(&word)) else { return Ok(word) };
        let mut setups = Setups::new(self, four);
        let shares_one = |cells: &[u8; 4]| cells.iter().filter(|cell| four.contains(cell)).count() == 1;
        while !setups.found[setups.expanded..].iter().any(shares_one) {
            setups.grow(machine)?;
        }
        let cells = setups.found[setups.expanded..].iter().copied().find(shares_one).expect("one has been found");
        Ok(commutator(&word, &conjugate(&word, &setups.word_to(machine, cells)?)))
    }
}

/// A breadth-first search for where loops can take the tiles of a few cells.
struct Setups<'a, const TILES: usize> {
    loops: &'a Loops,
    found: Vec<[u8; TILES]>,
    expanded: usize,
    last_loops: HashMap<[u8; TILES], Option<u8>>,
}

impl<'a, const TILES: usize> Setups<'a, TILES> {
    fn new(loops: &'a Loops, start: [u8; TILES]) -> Self {
        Setups { loops, found: vec![start], expanded: 0, last_loops: HashMap::from([(start, None)]) }
    }

    /// Adds those that are one more loop away.
    fn grow(&mut self, machine: Machine) -> Result<(), Halt> {
        (machine.go_on)()?;
        let level = self.expanded..self.found.len();
        assert!(!level.is_empty(), "loops make every even permutation");
        self.expanded = level.end;
        for (place, number) in
            level.flat_map(|place| (0..self.loops.paths.len() as u8).map(move |number| (place, number)))
        {
            let next = self.found[place].map(|cell| self.loops.destination(&[number], cell));
            if let Entry::Vacant(entry) = self.last_loops.entry(next) {
                entry.insert(Some(number));
                self.found.push(next);
            }
        }
        Ok(())
    }

    fn word_to(&mut self, machine: Machine, mut cells: [u8; TILES]) -> Result<Word, Halt> {
        while !self.last_loops.contains_key(&cells) {
            self.grow(machine)?;
        }
        let mut word = Word::new();
        while let Some(number) = self.last_loops[&cells] {
            word.push(number);
            cells = cells.map(|cell| self.loops.destination(&[number ^ 1], cell));
        }
        word.reverse();
        Ok(word)
    }
}

/// The blank is at the ear's mouth, which is the core's first cell, and every tile outside the core is right.
pub(super) fn sort_core(machine: Machine, mover: &mut Mover, core: &[usize], ear: &Ear) -> Result<(), Halt> {
    let loops = Loops::new(mover.board.len(), core, ear);
    let cycle = loops.cycle_of_three(machine)?;
    let first = loops.support(&cycle)[0];
    let second = loops.destination(&cycle, first);
    let mut setups = Setups::new(&loops, [first, second, loops.destination(&cycle, second)]);
    while let Some(&cell) = core.iter().find(|&&cell| !mover.is_right(cell)) {
        let home = mover.home_of(mover.board[cell]);
        // The third is the home of the tile that is in the way, or else any other wrong cell. The parity leaves one.
        let mut thirds = [mover.home_of(mover.board[home])].into_iter().chain(core.iter().copied());
        let third = thirds.find(|&other| other != cell && other != home && !mover.is_right(other)).expect("it is even");
        let setup = setups.word_to(machine, [cell, home, third].map(|cell| cell as u8))?;
        conjugate(&cycle, &setup)
            .into_iter()
            .for_each(|number| mover.walk(loops.paths[usize::from(number)].iter().copied()));
    }
    Ok(())
}
