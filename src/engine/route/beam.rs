//! Beam search: of all the boards one move on from the last level, the best few by some ranking are the next level.
//!
//! A level stays in its parents' order and ties go to the earlier board, so threads change nothing.

use crate::{
    engine::{bits::without_lowest_bit, halt::Halt, search::iteration::Machine},
    kernel::prefetch_all,
    platform::parallel::prelude::*,
    puzzle::{moves::Direction, size::MOST_CELLS, slide::SlideBoard},
};

/// A board that needs no more moves scores this, plus what ranks it among others that need none.
pub(crate) const FINISHED: i32 = -(1 << 30);
/// The score of a move that is not made.
pub(crate) const NO_MOVE: i32 = i32::MAX;
/// Threads share a level in pieces of this many nodes.
const PIECE_NODES: usize = 256;
/// A node's parent starts to load this many nodes ahead.
const PREFETCH_NODES: usize = 3;
/// Slots for boards that have been seen, for each node of a level.
const SEEN_SLOTS: usize = 8;

/// A tile's move into the blank's cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileMove {
    pub tile: u8,
    pub from: u8,
    pub to: u8,
}

/// Says which boards look nearer the goal, from what it keeps up to date move by move.
pub(crate) trait Ranking: Sync {
    type Node: Copy + Send + Sync;

    fn root(&self, board: &SlideBoard) -> Self::Node;

    fn tile(node: &Self::Node, cell: u8) -> u8;

    /// Of the board after this step. Lower is better, and it is negative only near [`FINISHED`].
    fn score(&self, node: &Self::Node, step: TileMove) -> i32;

    fn make_child(&self, parent: &Self::Node, step: TileMove, child: &mut Self::Node);
}

/// A move out of a node of the last level.
#[derive(Clone, Copy, Default)]
struct Candidate {
    hash: u64,
    score: i32,
    step: TileMove,
}

/// Four times a node's place in its level, plus a direction. It is also that move's place among the candidates.
type Origin = u32;

pub(crate) struct Beam<'a, R> {
    pub machine: Machine<'a>,
    pub ranking: &'a R,
    pub width: usize,
    /// It gives up after this many levels with no new best score.
    pub stall_levels: usize,
}

/// The moves to the best board that a search saw.
pub(crate) struct Descent {
    pub moves: Vec<Direction>,
    pub is_finished: bool,
}

/// For each cell of the blank and each direction, the cell that it leads to, or the same cell at the border.
type Neighbours = [[u8; 4]; MOST_CELLS];

struct Level<N> {
    nodes: Vec<N>,
    candidates: Vec<[Candidate; 4]>,
}

impl<R: Ranking> Beam<'_, R> {
    /// About the most memory that a search takes: two levels, what selects from them, and four bits a node of history.
    pub fn bytes(width: usize, levels: usize) -> usize {
        let selection = size_of::<[i64; 8]>() + 2 * SEEN_SLOTS * size_of::<u32>();
        width * (2 * size_of::<(R::Node, [Candidate; 4])>() + selection + levels / 2)
    }

    /// `board` must not be finished already.
    pub fn descend(&self, board: &SlideBoard) -> Result<Descent, Halt> {
        let neighbours: Neighbours = board.size().neighbours(Direction::ALL);
        let root = self.ranking.root(board);
        let blank = board.blank() as u8;
        let arrival = Candidate { step: TileMove { tile: 0, from: blank, to: blank }, ..Candidate::default() };
        let mut level = Level { nodes: vec![root], candidates: vec![self.candidates(&neighbours, &root, arrival)] };
        let mut next = Level { nodes: Vec::new(), candidates: Vec::new() };
        let mut selection = Selection::new(self.width);
        let mut history = History::default();
        let mut best_score = NO_MOVE;
        let mut best_depth = 0;
        let mut best_origin = 0;
        loop {
            (self.machine.go_on)()?;
            let (score, origin) = selection.choose(level.candidates.as_flattened());
            if score < best_score {
                best_score = score;
                best_depth = history.depth();
                best_origin = origin;
            }
            let is_finished = best_score < FINISHED / 2;
            if is_finished || selection.chosen.is_empty() || history.depth() - best_depth >= self.stall_levels {
                let moves = if best_score == NO_MOVE { Vec::new() } else { history.moves_to(best_depth, best_origin) };
                return Ok(Descent { moves, is_finished });
            }
            history.record(level.candidates.len(), &selection.chosen);
            self.expand(&neighbours, &level, &selection.chosen, &mut next);
            std::mem::swap(&mut level, &mut next);
        }
    }

    /// Makes the chosen nodes and scores their moves, on every core if some are idle.
    fn expand(&self, neighbours: &Neighbours, level: &Level<R::Node>, chosen: &[Origin], next: &mut Level<R::Node>) {
        if next.nodes.len() < chosen.len() {
            next.nodes.reserve_exact(self.width - next.nodes.len());
            next.nodes.resize(chosen.len(), level.nodes[0]);
        }
        next.candidates.resize(chosen.len(), Default::default());
        let piece = |chosen: &[Origin], nodes: &mut [R::Node], candidates: &mut [[Candidate; 4]]| {
            self.machine.kernel.compiled(
                #[inline(always)]
                || {
                    for (at, ((&origin, node), candidates)) in chosen.iter().zip(nodes).zip(candidates).enumerate() {
                        if let Some(&soon) = chosen.get(at + PREFETCH_NODES) {
                            prefetch_all(&level.nodes[soon as usize / 4]);
                            prefetch_all(&level.candidates[soon as usize / 4]);
                        }
                        let arrival = level.candidates.as_flattened()[origin as usize];
                        self.ranking.make_child(&level.nodes[origin as usize / 4], arrival.step, node);
                        *candidates = self.candidates(neighbours, node, arrival);
                    }
                },
            )
        };
        let Level { nodes, candidates } = next;
        if chosen.len() >= 4 * PIECE_NODES && self.machine.cores.has_idle() {
            let shared = || {
                let outputs = nodes.par_chunks_mut(PIECE_NODES).zip(candidates.par_chunks_mut(PIECE_NODES));
                let pieces = chosen.par_chunks(PIECE_NODES).zip(outputs);
                pieces.for_each(|(chosen, (nodes, candidates))| piece(chosen, nodes, candidates));
            };
            // If the system refuses threads, this one does the work.
            if self.machine.cores.install(shared).is_ok() {
                return;
            }
        }
        piece(chosen, nodes, candidates);
    }

    #[inline(always)]
    fn candidates(&self, neighbours: &Neighbours, node: &R::Node, arrival: Candidate) -> [Candidate; 4] {
        let blank = arrival.step.from;
        let mut candidates = [Candidate { score: NO_MOVE, ..Candidate::default() }; 4];
        for (candidate, from) in candidates.iter_mut().zip(neighbours[usize::from(blank)]) {
            if from != blank && from != arrival.step.to {
                let step = TileMove { tile: R::tile(node, from), from, to: blank };
                let hash = arrival.hash ^ tile_hash(step.tile, from) ^ tile_hash(step.tile, blank);
                *candidate = Candidate { hash, score: self.ranking.score(node, step), step };
            }
        }
        candidates
    }
}

/// A board's hash is the exclusive or of these, for its tiles and for the root's.
#[inline(always)]
fn tile_hash(tile: u8, cell: u8) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = u64::from(u16::from_le_bytes([tile, cell])).wrapping_mul(ODD);
    (mixed ^ mixed >> 29).wrapping_mul(ODD).rotate_left(16)
}

/// Picks each level from its candidates.
struct Selection {
    width: usize,
    /// A score above an origin, for each candidate, in order; and the same, partly sorted.
    keys: Vec<i64>,
    sorted: Vec<i64>,
    /// Part of a hash, in the slot that the rest of it picks. A newer board replaces an older one.
    seen: Vec<u32>,
    chosen: Vec<Origin>,
}

impl Selection {
    fn new(width: usize) -> Selection {
        let seen = vec![0; (SEEN_SLOTS * width.max(512)).next_power_of_two()];
        Selection { width, keys: Vec::new(), sorted: Vec::new(), seen, chosen: Vec::new() }
    }

    /// Chooses the best candidates, less those seen lately, and gives the very best one's score and origin.
    fn choose(&mut self, candidates: &[Candidate]) -> (i32, Origin) {
        let Selection { width, keys, sorted, seen, chosen } = self;
        let all = (0..).zip(candidates).map(|(origin, candidate)| i64::from(candidate.score) << 32 | origin);
        keep(keys, candidates.len(), all, |key| key >> 32 != i64::from(NO_MOVE));
        sorted.clone_from(keys);
        let (better, worst) = match sorted.len() > *width {
            true => (*width, *sorted.select_nth_unstable(*width - 1).1),
            false => (sorted.len(), i64::MAX),
        };
        let best = sorted[..better].iter().copied().min().unwrap_or(i64::MAX);
        keep(sorted, keys.len(), keys.iter().copied(), |key| key <= worst);
        let last_slot = seen.len() - 1;
        keep(chosen, sorted.len(), sorted.iter().map(|&key| key as Origin), |origin| {
            let hash = candidates[origin as usize].hash;
            let mark = (hash >> 32) as u32;
            std::mem::replace(&mut seen[hash as usize & last_slot], mark) != mark
        });
        ((best >> 32) as i32, best as Origin)
    }
}

/// Filters `count` items into `kept`. Which of them pass is unpredictable, so each is written down and then kept or
/// not.
#[inline(always)]
fn keep<T: Copy + Default>(
    kept: &mut Vec<T>,
    count: usize,
    items: impl Iterator<Item = T>,
    mut passes: impl FnMut(T) -> bool,
) {
    kept.resize(count, T::default());
    let mut length = 0;
    for item in items {
        kept[length] = item;
        length += usize::from(passes(item));
    }
    kept.truncate(length);
}

/// For each level, a bit for each of its candidates that was chosen. The nth bit that is set is the next level's nth
/// node.
#[derive(Default)]
struct History(Vec<Vec<u64>>);

impl History {
    fn depth(&self) -> usize {
        self.0.len()
    }

    fn record(&mut self, nodes: usize, chosen: &[Origin]) {
        let mut bits = vec![0; (4 * nodes).div_ceil(64)];
        for &origin in chosen {
            bits[origin as usize / 64] |= 1 << (origin % 64);
        }
        self.0.push(bits);
    }

    /// The moves from the root to a candidate of the level at this depth.
    fn moves_to(&self, depth: usize, mut origin: Origin) -> Vec<Direction> {
        let mut moves = vec![Direction::from_bits(origin as u8)];
        for bits in self.0[..depth].iter().rev() {
            origin = nth_set_bit(bits, origin / 4);
            moves.push(Direction::from_bits(origin as u8));
        }
        moves.reverse();
        moves
    }
}

fn nth_set_bit(words: &[u64], mut nth: u32) -> u32 {
    let mut at = 0;
    while words[at].count_ones() <= nth {
        nth -= words[at].count_ones();
        at += 1;
    }
    let rest = (0..nth).fold(words[at], |word, _| without_lowest_bit(word));
    64 * at as u32 + rest.trailing_zeros()
}
