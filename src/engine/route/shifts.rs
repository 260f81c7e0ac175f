//! A shift board's moves, for a beam that ranks by disorder. A shift keeps the pairs along its line, so only the line's
//! tiles and their pairs across it are added up again.

use super::{
    beam::{NO_MOVE, Space, tile_hash},
    disorder::{Disorder, score_of},
    mechanics::{Mechanics, Tiles},
};
use crate::puzzle::{
    metric::Metric,
    moves::{Direction, Run},
    size::MOST_CELLS,
};

const LONGEST_LINE: usize = MOST_CELLS / 2;

/// A row or a column that can move.
struct Line {
    /// Each of the line's cells, with the cell on either side of it.
    cells: Vec<[u8; 3]>,
    sides: [Direction; 2],
    /// Each of the line's moves, and how many places that takes the tiles towards its first cell.
    turns: Vec<(Run, usize)>,
}

pub(super) struct Shifts<'a> {
    disorder: &'a Disorder,
    metric: Metric,
    root: &'a Tiles,
    lines: Vec<Line>,
    choices: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    classes: [u8; MOST_CELLS],
    hash: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    disorder: i32,
    line: u8,
    turn: u8,
}

impl Default for Candidate {
    fn default() -> Candidate {
        Candidate { disorder: NO_MOVE, line: u8::MAX, turn: 0 }
    }
}

impl Line {
    /// Makes a line from all its moves, of which the first is left or down.
    fn new(mechanics: &Mechanics, disorder: &Disorder, moves: &[Run]) -> Line {
        let segment = mechanics.line(moves[0]);
        let sides = match moves[0].step.direction().is_vertical() {
            true => [Direction::Left, Direction::Right],
            false => [Direction::Up, Direction::Down],
        };
        let with_sides = |cell: usize| {
            let [one, other] = sides.map(|side| disorder.neighbours[cell][side as usize]);
            [cell as u8, one, other]
        };
        let places = |run: Run| match usize::from(run.times) {
            times if run.step == moves[0].step => times,
            times => segment.length - times,
        };
        Line {
            cells: (0..segment.length).map(|place| with_sides(segment.cell(place))).collect(),
            sides,
            turns: moves.iter().map(|&run| (run, places(run))).collect(),
        }
    }

    /// Each cell, with the cell whose tile it gets.
    #[inline(always)]
    fn changes(&self, turn: u8) -> impl Iterator<Item = (u8, u8)> {
        let (passing, staying) = self.cells.split_at(self.turns[usize::from(turn)].1);
        self.cells.iter().zip(staying.iter().chain(passing)).map(|(cell, source)| (cell[0], source[0]))
    }
}

impl<'a> Shifts<'a> {
    pub fn new(mechanics: &Mechanics, disorder: &'a Disorder, root: &'a Tiles) -> Shifts<'a> {
        let by_line = mechanics.shifts.chunk_by(|one, other| [one.step, one.step.reversed()].contains(&other.step));
        let lines = by_line.map(|moves| Line::new(mechanics, disorder, moves)).collect();
        Shifts { disorder, metric: mechanics.metric, root, lines, choices: mechanics.shifts.len() }
    }

    #[inline(always)]
    fn fill(&self, node: &Node, arrival: Candidate, mut candidates: &mut [Candidate]) {
        // The line's tiles twice over, so that those of any turn are a slice.
        let mut tiles = [0; 2 * LONGEST_LINE];
        for (number, line) in (0..).zip(&self.lines) {
            let slots = candidates.split_off_mut(..line.turns.len()).expect("each move has a place");
            if self.metric == Metric::Multi && number == arrival.line {
                slots.fill(Candidate::default());
                continue;
            }
            let length = line.cells.len();
            for (place, &[cell, ..]) in line.cells.iter().enumerate() {
                tiles[place] = node.classes[usize::from(cell)];
                tiles[place + length] = tiles[place];
            }
            let cost_after = |places: usize| {
                let costs = line.cells.iter().zip(&tiles[places..]).map(|(&[cell, one, other], &tile)| {
                    self.disorder.of_tile(tile, cell)
                        + self.disorder.of_pair(tile, line.sides[0], node.classes[usize::from(one)])
                        + self.disorder.of_pair(tile, line.sides[1], node.classes[usize::from(other)])
                });
                costs.sum::<i32>()
            };
            let elsewhere = arrival.disorder - cost_after(0);
            for (turn, (slot, &(_, places))) in (0..).zip(slots.iter_mut().zip(&line.turns)) {
                *slot = Candidate { disorder: elsewhere + cost_after(places), line: number, turn };
            }
        }
    }
}

impl Space for Shifts<'_> {
    type Node = Node;
    type Candidate = Candidate;

    #[inline(always)]
    fn choices(&self) -> usize {
        self.choices
    }

    fn root(&self, candidates: &mut [Candidate]) -> Node {
        let root = Node { classes: self.root.classes, hash: 0 };
        let arrival = Candidate { disorder: self.disorder.of_board(&root.classes), ..Candidate::default() };
        self.fill(&root, arrival, candidates);
        root
    }

    #[inline(always)]
    fn make_child(&self, parent: &Node, arrival: Candidate, child: &mut Node, candidates: &mut [Candidate]) {
        *child = Node { classes: parent.classes, hash: self.hash(parent, arrival) };
        for (cell, source) in self.lines[usize::from(arrival.line)].changes(arrival.turn) {
            child.classes[usize::from(cell)] = parent.classes[usize::from(source)];
        }
        self.fill(child, arrival, candidates);
    }

    #[inline(always)]
    fn score(candidate: Candidate) -> i32 {
        score_of(candidate.disorder)
    }

    /// Few candidates are chosen, so a hash is worked out only when it is asked for.
    #[inline(always)]
    fn hash(&self, parent: &Node, candidate: Candidate) -> u64 {
        self.lines[usize::from(candidate.line)].changes(candidate.turn).fold(parent.hash, |hash, (cell, source)| {
            let tile = parent.classes[usize::from(source)];
            hash ^ tile_hash(tile, source) ^ tile_hash(tile, cell)
        })
    }

    fn run(&self, candidate: Candidate) -> Run {
        self.lines[usize::from(candidate.line)].turns[usize::from(candidate.turn)].0
    }
}
