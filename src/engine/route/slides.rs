//! A sliding board's moves in either metric, for a beam. A ranking need only know single steps: a run is scored by
//! taking its steps one by one.

use super::beam::{NO_MOVE, Space, tile_hash};
use crate::puzzle::{
    metric::Metric,
    move_set::MoveSet,
    moves::{Direction, Run},
    outline::Outline,
    size::MOST_CELLS,
};

/// A tile's move into the blank's cell.
#[derive(Clone, Copy, Default)]
pub struct TileMove {
    pub tile: u8,
    pub from: u8,
    pub to: u8,
}

/// Says which boards look nearer the goal, from what it keeps up to date step by step.
pub trait Ranking: Sync {
    type Node: Copy + Send + Sync;

    /// The node for these cells, with its score if [`Ranking::score`] has a use for that.
    fn root(&self, cells: &[u8]) -> (Self::Node, i32);

    fn tile(node: &Self::Node, cell: u8) -> u8;

    /// The score of the board after this step, as `Space::score` has it. `before` is the node's own score.
    fn score(&self, node: &Self::Node, before: i32, step: TileMove) -> i32;

    fn play(&self, node: &mut Self::Node, step: TileMove);
}

pub(crate) struct Slides<'a, R> {
    ranking: &'a R,
    outline: Outline,
    metric: Metric,
    choices: usize,
    /// The root's cells, with 0 for the blank.
    cells: &'a [u8],
    /// For each cell of the blank and each direction, the cell that it leads to, or the same cell at the border or a wall.
    neighbours: [[u8; 4]; MOST_CELLS],
}

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    hash: u64,
    score: i32,
    /// The blank's cell before the move, and the move's last step.
    start: u8,
    last: TileMove,
}

impl Default for Candidate {
    fn default() -> Candidate {
        Candidate { hash: 0, score: NO_MOVE, start: 0, last: TileMove::default() }
    }
}

impl Candidate {
    /// What each of the move's steps adds to the blank's cell.
    fn stride(self) -> u8 {
        self.last.from.wrapping_sub(self.last.to)
    }
}

impl<'a, R: Ranking> Slides<'a, R> {
    pub fn new(ranking: &'a R, outline: Outline, metric: Metric, cells: &'a [u8]) -> Slides<'a, R> {
        let choices = MoveSet::new(outline, metric).most_moves();
        Slides { ranking, outline, metric, choices, cells, neighbours: outline.neighbour_table() }
    }

    /// The candidate that takes one more step than `before`, from the board that that leads to.
    #[inline(always)]
    fn extended(&self, node: &R::Node, before: Candidate, from: u8) -> Candidate {
        let last = TileMove { tile: R::tile(node, from), from, to: before.last.from };
        let hash = before.hash ^ tile_hash(last.tile, last.from) ^ tile_hash(last.tile, last.to);
        Candidate { hash, score: self.ranking.score(node, before.score, last), start: before.start, last }
    }

    #[inline(always)]
    fn fill(&self, node: &R::Node, arrival: Candidate, candidates: &mut [Candidate]) {
        let blank = arrival.last.from;
        let standing = Candidate { start: blank, ..arrival };
        if self.metric == Metric::Multi {
            return self.fill_with_runs(node, standing, candidates);
        }
        if self.outline.has_several_blanks() {
            return self.fill_for_every_blank(node, arrival, candidates);
        }
        for (candidate, from) in candidates.iter_mut().zip(self.neighbours[usize::from(blank)]) {
            let is_move = from != blank && from != arrival.last.to;
            *candidate = if is_move { self.extended(node, standing, from) } else { Candidate::default() };
        }
    }

    fn fill_for_every_blank(&self, node: &R::Node, arrival: Candidate, candidates: &mut [Candidate]) {
        let mut slots = candidates.iter_mut();
        for blank in (0..=u8::MAX).take(self.cells.len()).filter(|&cell| R::tile(node, cell) == 0) {
            let standing = Candidate { start: blank, last: TileMove { from: blank, ..arrival.last }, ..arrival };
            for from in self.neighbours[usize::from(blank)] {
                let goes_back = (blank, from) == (arrival.last.from, arrival.last.to);
                if R::tile(node, from) != 0 && !goes_back {
                    *slots.next().expect("no board has more moves") = self.extended(node, standing, from);
                }
            }
        }
        slots.for_each(|slot| *slot = Candidate::default());
    }

    /// Fills in the runs that cross the last move. Two runs along one line would be one run.
    #[inline(always)]
    fn fill_with_runs(&self, node: &R::Node, standing: Candidate, candidates: &mut [Candidate]) {
        let ways: &[Direction] = match standing.last.from.abs_diff(standing.last.to) {
            // The root has no last move.
            0 => &Direction::ALL,
            // The last move was along a row.
            1 => &[Direction::Up, Direction::Down],
            _ => &[Direction::Left, Direction::Right],
        };
        let mut slots = candidates.iter_mut();
        for &way in ways {
            let beyond = |cell: u8| Some(self.neighbours[usize::from(cell)][way as usize]).filter(|&next| next != cell);
            let Some(first) = beyond(standing.start) else { continue };
            let mut on_the_way = *node;
            let mut candidate = self.extended(node, standing, first);
            for slot in slots.by_ref() {
                *slot = candidate;
                let Some(next) = beyond(candidate.last.from).filter(|_| candidate.score != NO_MOVE) else { break };
                self.ranking.play(&mut on_the_way, candidate.last);
                candidate = self.extended(&on_the_way, candidate, next);
            }
        }
        slots.for_each(|slot| *slot = Candidate::default());
    }
}

impl<R: Ranking> Space for Slides<'_, R> {
    type Node = R::Node;
    type Candidate = Candidate;

    #[inline(always)]
    fn choices(&self) -> usize {
        self.choices
    }

    fn root(&self, candidates: &mut [Candidate]) -> R::Node {
        let blank = self.cells.iter().position(|&tile| tile == 0).expect("a sliding board has a blank") as u8;
        let (root, score) = self.ranking.root(self.cells);
        let arrival = Candidate { score, last: TileMove { tile: 0, from: blank, to: blank }, ..Candidate::default() };
        self.fill(&root, arrival, candidates);
        root
    }

    #[inline(always)]
    fn make_child(&self, parent: &R::Node, arrival: Candidate, child: &mut R::Node, candidates: &mut [Candidate]) {
        *child = *parent;
        let mut to = arrival.start;
        while to != arrival.last.from {
            let from = to.wrapping_add(arrival.stride());
            self.ranking.play(child, TileMove { tile: R::tile(parent, from), from, to });
            to = from;
        }
        self.fill(child, arrival, candidates);
    }

    #[inline(always)]
    fn score(candidate: Candidate) -> i32 {
        candidate.score
    }

    #[inline(always)]
    fn hash(&self, _: &R::Node, candidate: Candidate) -> u64 {
        candidate.hash
    }

    fn run(&self, Candidate { start, last, .. }: Candidate) -> Run {
        let step = self.outline.slide_between(last.to.into(), last.from.into());
        Run { step, times: self.outline.size.steps(start.into(), last.from.into()) as u8 }
    }
}
