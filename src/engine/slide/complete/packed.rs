//! Every 3×3 board's first shortest solution in a word, for batches so large that it pays to work them all out.

use std::hint::select_unpredictable;

use super::lookup::Lookup;
use crate::{
    engine::slide::graph::blank_of,
    kernel::{
        Kernel,
        inputs::{Cells, Ranker},
    },
    platform::{memory, memory::Memory},
    puzzle::{
        moves::{Direction, Move, MoveList, Order},
        outcome::{Outcome, Wants},
    },
    table::fault::Damage,
};

const BOARDS: usize = 181_440;
/// The paths fit in one huge page, which spares hundreds of page faults and most TLB misses.
const HUGE_PAGE: usize = 2 << 20;
const NEXT_AT: usize = 8 * (BOARDS + 1);
/// No 3×3 board is farther from any goal.
const FARTHEST: usize = 31;
/// The neighbours of this many boards are ranked together.
const AT_ONCE: usize = 64;

/// What each byte of a path stands for.
static FOUR_MOVES: [[Move; 4]; 256] = {
    let mut moves = [[Move::slide(Direction::Up); 4]; 256];
    let mut i = 0;
    while i < 4 * 256 {
        moves[i / 4][i % 4] = Move::slide(Direction::from_bits((i / 4) as u8 >> (2 * (i % 4))));
        i += 1;
    }
    moves
};

/// Each 3×3 board's first shortest solution, in the form that [`Kernel::write_records`] takes.
pub(crate) struct PackedPaths {
    /// A word for each place in the table, and one more, for the unsolvable boards, that stays 0. From [`NEXT_AT`], a
    /// byte for each, with a bit for each direction that leads closer.
    memory: Memory,
    order: Order,
    ranker: Ranker,
    kernel: Kernel,
}

#[derive(Clone, Copy)]
struct Reached {
    board: Cells,
    place: u32,
    blank: u8,
    /// The move back to the board that this one was reached from.
    back: Direction,
}

impl PackedPaths {
    /// Works out every path. `None` if there is no memory for them. Going out from the goal, a board extends the path
    /// of the neighbour that its first move leads to. Which boards do so is unpredictable, so every candidate is
    /// written and then kept or not, with no branch.
    pub fn new(lookup: &Lookup) -> Result<Option<PackedPaths>, Damage> {
        let size = lookup.alignment.size;
        let first_move = lookup.first_moves();
        assert_eq!(size.cells(), 9);
        let is_legal: [_; 9] =
            std::array::from_fn(|cell| Direction::ALL.map(|way| size.neighbour(cell, way).is_some()));
        let board = lookup.alignment.restore(&lookup.alignment.shape.goal().small());
        let goal = Reached { board, place: lookup.goal(), blank: blank_of(&board) as u8, back: Direction::Up };
        let Ok(mut memory) = memory::allocate(HUGE_PAGE) else { return Ok(None) };
        let (paths, next_sets) = memory.split_at_mut(NEXT_AT);
        let paths = paths.as_chunks_mut().0;
        let by_stored_set = lookup.direction_sets();
        paths[goal.place as usize] = 1u64.to_ne_bytes();

        let mut layer = vec![goal];
        let mut next = Vec::new();
        let mut found = 1;
        let mut children = [goal; 4 * AT_ONCE];
        let mut boards = [board; 4 * AT_ONCE];
        let mut places = [0; 4 * AT_ONCE];
        for distance in 0..FARTHEST {
            for parents in layer.chunks(AT_ONCE) {
                let mut count = 0;
                for parent in parents {
                    for (way, is_legal) in Direction::ALL.into_iter().zip(is_legal[usize::from(parent.blank)]) {
                        boards[count] = parent.board;
                        let blank = lookup.slide(&mut boards[count], parent.blank.into(), way) as u8;
                        children[count] = Reached { blank, back: way.opposite(), ..*parent };
                        count += usize::from(is_legal & (way != parent.back || distance == 0));
                    }
                }
                lookup.kernel.rank(&lookup.ranker, &boards[..count], &mut places[..count]);
                for ((child, &board), &place) in children.iter().zip(&boards).zip(&places[..count]) {
                    let stored_set = usize::from(lookup.moves(place)?);
                    next_sets[(place as usize).min(BOARDS)] = by_stored_set[stored_set];
                    let is_kept = first_move[stored_set] == child.back;
                    paths[select_unpredictable(is_kept, place as usize, BOARDS)] =
                        (u64::from_ne_bytes(paths[child.place as usize]) << 2 | child.back as u64).to_ne_bytes();
                    next.push(Reached { board, place, ..*child });
                    next.truncate(next.len() - usize::from(!is_kept));
                }
            }
            found += next.len();
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        paths[BOARDS] = [0; 8];
        if found != BOARDS {
            return Err(Damage::Contents);
        }
        Ok(Some(PackedPaths { memory, order: lookup.order, ranker: lookup.ranker.clone(), kernel: lookup.kernel }))
    }

    /// Answers up to `N` valid boards, with all that is wanted but their counts.
    pub fn answer<const N: usize>(&self, boards: &[Cells], wants: Wants, outcomes: &mut [Outcome]) {
        let mut paths = [0; N];
        let mut next = [0; N];
        self.get(boards, &mut paths, wants.next.then_some(&mut next));
        for ((&path, next), outcome) in paths[..boards.len()].iter().zip(next).zip(outcomes) {
            let Some(marker) = path.checked_ilog2() else {
                *outcome = Outcome::Unsolvable;
                continue;
            };
            let distance = marker as u8 / 2;
            let solution = outcome.set_solved(distance);
            if wants.moves {
                let moves = solution.moves.insert(MoveList::new());
                moves.extend_from_slice(path.to_le_bytes().map(|four| FOUR_MOVES[usize::from(four)]).as_flattened());
                moves.truncate(distance.into());
            }
            if wants.next {
                solution.next = Some(self.order.choices(next));
            }
        }
    }

    /// `None` for an unsolvable board.
    #[inline]
    pub fn distance(&self, board: &Cells) -> Option<u32> {
        let mut path = [0];
        self.get(std::slice::from_ref(board), &mut path, None);
        path[0].checked_ilog2().map(|marker| marker / 2)
    }

    /// Looks up the boards before the first whose cells are not a board, and counts them.
    #[inline]
    pub fn get<const N: usize>(&self, boards: &[Cells], paths: &mut [u64; N], next: Option<&mut [u8; N]>) -> usize {
        let words = &self.memory.as_chunks().0[..=BOARDS];
        let next_sets = &self.memory[NEXT_AT..][..=BOARDS];
        let places = &mut [0; N][..boards.len()];
        self.kernel.rank(&self.ranker, boards, places);
        for (&place, set) in places.iter().zip(next.into_iter().flatten()) {
            *set = next_sets[(place as usize).min(BOARDS)];
        }
        for (number, (&place, path)) in places.iter().zip(paths).enumerate() {
            if place == Ranker::INVALID {
                return number;
            }
            *path = u64::from_ne_bytes(words[(place as usize).min(BOARDS)]);
        }
        boards.len()
    }
}
