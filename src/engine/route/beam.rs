//! Beam search: of all the boards one move on from the last level, the best few by some ranking are the next level.
//!
//! A level stays in its parents' order and ties go to the earlier board, so threads change nothing.

use crate::{
    engine::{bits::without_lowest_bit, halt::Halt, search::iteration::Machine},
    kernel::prefetch_all,
    platform::parallel,
    puzzle::moves::Run,
};

/// A board that needs no more moves scores this, plus what ranks it among others that need none.
pub const FINISHED: i32 = -(1 << 30);
/// The score of a move that is not made.
pub(crate) const NO_MOVE: i32 = i32::MAX;
/// A cutoff that every move that is made passes.
const WORST_SCORE: i32 = NO_MOVE - 1;
/// Threads share a level in pieces of about this many candidates.
const PIECE_CANDIDATES: usize = 1024;
/// A node's parent starts to load this many nodes ahead.
const PREFETCH_NODES: usize = 3;
/// Slots for boards that have been seen, for each node of a level.
const SEEN_SLOTS: usize = 8;

/// The boards that a beam goes through from one root, with their moves and their scores.
pub(crate) trait Space: Sync {
    type Node: Copy + Send + Sync;
    /// A move out of a node, with its score. The default is no move.
    type Candidate: Copy + Default + Send + Sync;

    /// The most moves that any node has.
    fn choices(&self) -> usize;

    /// Makes the root, and fills in its candidates.
    fn root(&self, candidates: &mut [Self::Candidate]) -> Self::Node;

    /// Makes the node that `arrival` leads to, and fills in its candidates.
    fn make_child(
        &self,
        parent: &Self::Node,
        arrival: Self::Candidate,
        child: &mut Self::Node,
        candidates: &mut [Self::Candidate],
    );

    /// The score of the board after the move. Lower is better, and it is negative only near [`FINISHED`].
    fn score(candidate: Self::Candidate) -> i32;

    /// The hash of the board after the move.
    fn hash(&self, parent: &Self::Node, candidate: Self::Candidate) -> u64;

    fn run(&self, candidate: Self::Candidate) -> Run;
}

/// A *Zobrist key*, computed in place of a table. A board's hash is the exclusive or of the keys of its tiles and of
/// the root's, so a move changes it by two keys for each tile.
#[inline(always)]
pub(super) fn tile_hash(tile: u8, cell: u8) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = u64::from(u16::from_le_bytes([tile, cell])).wrapping_mul(ODD);
    (mixed ^ mixed >> 29).wrapping_mul(ODD).rotate_left(16)
}

/// A move's place among the candidates of its level, where each node has the same number of them.
type Origin = u32;

#[derive(Clone, Copy)]
pub(crate) struct Beam<'a> {
    pub machine: Machine<'a>,
    pub width: usize,
    /// The beam gives up after this many levels with no new best score, or this many in all.
    pub stall_levels: usize,
    pub most_levels: usize,
}

/// The moves to the best board that a search saw, other than its root.
pub(crate) struct Descent {
    pub moves: Vec<Run>,
    pub score: i32,
}

impl Descent {
    pub fn is_finished(&self) -> bool {
        is_finished(self.score)
    }
}

fn is_finished(score: i32) -> bool {
    score < FINISHED / 2
}

struct Level<S: Space> {
    nodes: Vec<S::Node>,
    candidates: Vec<S::Candidate>,
}

impl Beam<'_> {
    /// About the most memory that a search takes: two levels, what selects from them, and a bit a candidate of history.
    fn bytes<S: Space>(&self, space: &S) -> usize {
        let node = 2 * (size_of::<S::Node>() + SEEN_SLOTS * size_of::<u32>());
        let candidate = 2 * (size_of::<S::Candidate>() + size_of::<i64>()) + self.most_levels / 8;
        self.width * (node + space.choices() * candidate)
    }

    /// Searches from the root, which must not be finished already.
    pub fn descend<S: Space>(&self, space: &S) -> Result<Descent, Halt> {
        let Machine { cores, go_on, .. } = self.machine;
        // A thread that waits for memory leaves its core to the others.
        let _memory = cores.memory.take(self.bytes(space), go_on)?;
        let _core = cores.occupy();

        let mut candidates = vec![S::Candidate::default(); space.choices()];
        let mut level = Level::<S> { nodes: vec![space.root(&mut candidates)], candidates };
        let mut next = Level { nodes: Vec::new(), candidates: Vec::new() };
        let mut selection = Selection::new(self.width);
        let mut history = History::default();
        let mut best_score = NO_MOVE;
        let mut best_depth = 0;
        let mut best_origin = 0;
        loop {
            go_on()?;
            let (score, origin) = selection.choose(space, &level);
            if score < best_score {
                best_score = score;
                best_depth = history.depth();
                best_origin = origin;
            }
            let has_stalled = selection.chosen.is_empty() || history.depth() - best_depth >= self.stall_levels;
            let is_too_deep = history.depth() + 1 >= self.most_levels;
            if is_finished(best_score) || has_stalled || is_too_deep {
                break;
            }
            history.record(level.candidates.len(), &selection.chosen);
            self.expand(space, &level, &selection.chosen, &mut next);
            std::mem::swap(&mut level, &mut next);
        }
        let moves = match best_score {
            NO_MOVE => Vec::new(),
            _ => moves_of(space, &history.choices_to(best_depth, best_origin, space.choices() as u32)),
        };
        Ok(Descent { moves, score: best_score })
    }

    /// Makes the chosen nodes and scores their moves, on every core if some are idle.
    fn expand<S: Space>(&self, space: &S, level: &Level<S>, chosen: &[Origin], next: &mut Level<S>) {
        let choices = space.choices();
        let Level { nodes, candidates } = next;
        if nodes.len() < chosen.len() {
            nodes.reserve_exact(self.width - nodes.len());
            nodes.resize(chosen.len(), level.nodes[0]);
        }
        candidates.resize(chosen.len() * choices, Default::default());
        let parent = |origin: Origin| &level.nodes[(origin / choices as u32) as usize];
        let piece = |chosen: &[Origin], nodes: &mut [S::Node], candidates: &mut [S::Candidate]| {
            self.machine.kernel.compiled(
                #[inline(always)]
                || {
                    let children = nodes.iter_mut().zip(candidates.chunks_exact_mut(choices));
                    for (at, (&origin, (node, candidates))) in chosen.iter().zip(children).enumerate() {
                        if let Some(&soon) = chosen.get(at + PREFETCH_NODES) {
                            prefetch_all(parent(soon));
                            prefetch_all(&level.candidates[soon as usize]);
                        }
                        space.make_child(parent(origin), level.candidates[origin as usize], node, candidates);
                    }
                },
            )
        };
        let piece_nodes = PIECE_CANDIDATES.div_ceil(choices);
        if chosen.len() >= 4 * piece_nodes && self.machine.cores.has_idle() {
            let shared = || {
                let outputs = nodes.chunks_mut(piece_nodes).zip(candidates.chunks_mut(piece_nodes * choices));
                let pieces = chosen.chunks(piece_nodes).zip(outputs);
                parallel::for_each(pieces, |(chosen, (nodes, candidates))| piece(chosen, nodes, candidates));
            };
            // If the system refuses threads, this one does the work.
            if self.machine.cores.install(shared).is_ok() {
                return;
            }
        }
        piece(chosen, nodes, candidates);
    }
}

/// The moves that these choices make from the root.
fn moves_of<S: Space>(space: &S, choices: &[usize]) -> Vec<Run> {
    let mut candidates = vec![S::Candidate::default(); space.choices()];
    let mut node = space.root(&mut candidates);
    let play = |&choice: &usize| {
        let (parent, arrival) = (node, candidates[choice]);
        space.make_child(&parent, arrival, &mut node, &mut candidates);
        space.run(arrival)
    };
    choices.iter().map(play).collect()
}

/// Picks each level from its candidates.
struct Selection {
    width: usize,
    /// The worst score that the last level took.
    cutoff: i32,
    /// For each candidate in order, a key with its score above its origin. `sorted` is a copy, partly sorted.
    keys: Vec<i64>,
    sorted: Vec<i64>,
    /// The boards seen lately. Each is part of its hash, in the slot that the rest of the hash picks. A newer board
    /// replaces an older one.
    seen: Vec<u32>,
    chosen: Vec<Origin>,
}

impl Selection {
    fn new(width: usize) -> Selection {
        let seen = vec![0; (SEEN_SLOTS * width.max(512)).next_power_of_two()];
        Selection { width, cutoff: WORST_SCORE, keys: Vec::new(), sorted: Vec::new(), seen, chosen: Vec::new() }
    }

    /// Chooses the best candidates, less those seen lately, and gives the very best one's score and origin.
    fn choose<S: Space>(&mut self, space: &S, Level { nodes, candidates }: &Level<S>) -> (i32, Origin) {
        let Selection { width, cutoff, keys, sorted, seen, chosen } = self;
        let all = (0..).zip(candidates).map(|(origin, &candidate)| i64::from(S::score(candidate)) << 32 | origin);
        // Scores mostly fall, so the last cutoff usually leaves enough, and spares sorting all the others.
        for bound in [*cutoff, WORST_SCORE] {
            keep(keys, candidates.len(), all.clone(), |key| key >> 32 <= bound.into());
            if keys.len() >= *width || bound == WORST_SCORE {
                break;
            }
        }
        sorted.clone_from(keys);
        let (better, worst) = match sorted.len() > *width {
            true => (*width, *sorted.select_nth_unstable(*width - 1).1),
            false => (sorted.len(), i64::MAX),
        };
        *cutoff = ((worst >> 32) as i32).min(WORST_SCORE);
        let best = sorted[..better].iter().copied().min().unwrap_or(i64::MAX);
        keep(sorted, keys.len(), keys.iter().copied(), |key| key <= worst);
        let last_slot = seen.len() - 1;
        keep(chosen, sorted.len(), sorted.iter().map(|&key| key as Origin), |origin| {
            let hash = space.hash(&nodes[(origin / space.choices() as u32) as usize], candidates[origin as usize]);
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

    fn record(&mut self, candidates: usize, chosen: &[Origin]) {
        let mut bits = vec![0; candidates.div_ceil(64)];
        for &origin in chosen {
            bits[origin as usize / 64] |= 1 << (origin % 64);
        }
        self.0.push(bits);
    }

    /// Which of each node's `choices` lead from the root to a candidate of the level at this depth.
    fn choices_to(&self, depth: usize, mut origin: Origin, choices: u32) -> Vec<usize> {
        let mut path = vec![(origin % choices) as usize];
        for bits in self.0[..depth].iter().rev() {
            origin = nth_set_bit(bits, origin / choices);
            path.push((origin % choices) as usize);
        }
        path.reverse();
        path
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
