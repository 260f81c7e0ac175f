//! Answers from a complete table: one look-up for the distance, and one for each move.

use arrayvec::ArrayVec;

use super::layout;
use crate::{
    engine::slide::{
        alignment::Alignment,
        graph::{blank_of, odd_blanks},
    },
    kernel::{
        Kernel,
        inputs::{Cells, Ranker},
    },
    puzzle::{
        moves::{Direction, Move, MoveList, Order},
        outcome::{Outcome, Wants},
    },
    table::{container::Table, fault::Damage},
};

/// This many boards are walked together, so that their waits for memory overlap.
pub(super) const IN_FLIGHT: usize = 64;

/// A complete table, seen from one goal and one move order.
pub(crate) struct Lookup<'a> {
    pub(super) table: &'a Table,
    pub(super) alignment: &'a Alignment,
    pub(super) order: Order,
    pub(super) kernel: Kernel,
    pub(super) ranker: Ranker,
    block: u32,
}

/// A board on its way to the goal.
struct Walker<'a> {
    moves: &'a mut MoveList,
    blank: usize,
    left: u8,
}

impl<'a> Lookup<'a> {
    pub fn new(table: &'a Table, alignment: &'a Alignment, order: Order, kernel: Kernel) -> Lookup<'a> {
        let shape = alignment.shape;
        let odd_blanks = odd_blanks(shape.size(), shape.blank());
        let ranker = Ranker::new(
            shape.size().cells(),
            alignment.cells.as_chunks().0[0],
            alignment.tiles.as_chunks().0[0],
            odd_blanks as u16,
        );
        Lookup { table, alignment, order, kernel, ranker, block: layout::block(shape) as u32 }
    }

    /// Answers valid boards.
    pub fn answer(&self, boards: &[Cells], wants: Wants, outcomes: &mut [Outcome]) -> Result<(), Damage> {
        for (boards, outcomes) in boards.chunks(IN_FLIGHT).zip(outcomes.chunks_mut(IN_FLIGHT)) {
            let places = &mut [0; IN_FLIGHT][..boards.len()];
            self.kernel.rank(&self.ranker, boards, places);
            places.iter().for_each(|&place| self.table.prefetch(place as usize));
            let mut walkers = ArrayVec::new();
            let mut cells = ArrayVec::new();
            for ((board, &place), outcome) in boards.iter().zip(&*places).zip(outcomes) {
                if place >= Ranker::UNSOLVABLE {
                    *outcome = Outcome::Unsolvable;
                    continue;
                }
                let distance = self.table.byte(place as usize)?;
                let solution = outcome.set_solved(distance);
                if wants.next {
                    solution.next = Some(self.choices(self.moves(place)?).map(|way| Move::from(way).into()).collect());
                }
                if wants.count {
                    solution.count = Some(self.count(*board, place, distance)?);
                }
                if wants.moves {
                    let moves = solution.moves.insert(MoveList::new());
                    walkers.push(Walker { moves, blank: blank_of(board), left: distance });
                    cells.push(*board);
                }
            }
            if wants.moves {
                self.walk(&mut walkers, &mut cells)?;
            }
        }
        Ok(())
    }

    /// Follows each board's first move, for as many steps as its distance. `cells` has each walker's board.
    fn walk(
        &self,
        walkers: &mut ArrayVec<Walker, IN_FLIGHT>,
        cells: &mut ArrayVec<Cells, IN_FLIGHT>,
    ) -> Result<(), Damage> {
        let first_move = self.first_moves();
        let mut places = [0; IN_FLIGHT];
        let mut bytes = [(0, 0); IN_FLIGHT];
        while !walkers.is_empty() {
            self.kernel.rank(&self.ranker, cells, &mut places[..cells.len()]);
            for (&place, byte) in places[..cells.len()].iter().zip(&mut bytes).rev() {
                *byte = self.moves_at(place);
                self.table.prefetch(byte.0);
            }
            for i in (0..walkers.len()).rev() {
                let walker = &mut walkers[i];
                if walker.left == 0 {
                    if places[i] != self.goal() {
                        return Err(Damage::Contents);
                    }
                    walkers.swap_remove(i);
                    cells.swap_remove(i);
                    continue;
                }
                let direction = first_move[usize::from(self.table.byte(bytes[i].0)? >> bytes[i].1 & 15)];
                walker.blank = self.slide(&mut cells[i], walker.blank, direction);
                walker.left -= 1;
                walker.moves.push(direction.into());
            }
        }
        Ok(())
    }

    /// Goes towards the goal a layer at a time, and adds up the ways of reaching each board.
    fn count(&self, board: Cells, place: u32, distance: u8) -> Result<u64, Damage> {
        let mut layer = vec![(place, board, 1u64)];
        let mut next = Vec::new();
        for closer in (0..distance).rev() {
            for (place, board, ways) in layer.drain(..) {
                for direction in self.choices(self.moves(place)?) {
                    let mut child = board;
                    self.slide(&mut child, blank_of(&board), direction);
                    let place = self.place(&child);
                    if self.table.byte(place as usize)? != closer {
                        return Err(Damage::Contents);
                    }
                    next.push((place, child, ways));
                }
            }
            next.sort_unstable_by_key(|&(place, ..)| place);
            for same in next.chunk_by(|a, b| a.0 == b.0) {
                layer.push((same[0].0, same[0].1, same.iter().fold(0, |ways: u64, one| ways.saturating_add(one.2))));
            }
            next.clear();
        }
        layer.first().map(|&(.., ways)| ways).ok_or(Damage::Contents)
    }

    pub(super) fn goal(&self) -> u32 {
        self.alignment.shape.blank() as u32 * self.block
    }

    fn place(&self, board: &Cells) -> u32 {
        let mut place = [0];
        self.kernel.rank(&self.ranker, std::slice::from_ref(board), &mut place);
        place[0]
    }

    /// The byte that holds an entry's moves, and their shift in it. Past the table's end for what is no entry.
    #[inline(always)]
    pub(super) fn moves_at(&self, place: u32) -> (usize, u32) {
        let blank = place / self.block;
        let rank = place % self.block;
        let pair = self.alignment.size.cells() + blank as usize / 2;
        (pair.saturating_mul(self.block as usize).saturating_add(rank as usize), 4 * (blank % 2))
    }

    #[inline(always)]
    pub(super) fn moves(&self, place: u32) -> Result<u8, Damage> {
        let (at, shift) = self.moves_at(place);
        Ok(self.table.byte(at)? >> shift & 15)
    }

    /// The board's directions in a stored set of moves, in move order.
    pub(super) fn choices(&self, set: u8) -> impl Iterator<Item = Direction> {
        self.order
            .directions
            .into_iter()
            .filter(move |&way| set >> self.alignment.directions[way as usize] as u8 & 1 == 1)
    }

    /// For each stored set of moves, a bit for each of the board's own directions in it.
    pub(super) fn direction_sets(&self) -> [u8; 16] {
        std::array::from_fn(|set| self.choices(set as u8).map(|direction| 1 << direction as u8).sum())
    }

    pub(super) fn first_moves(&self) -> [Direction; 16] {
        std::array::from_fn(|set| self.choices(set as u8).next().unwrap_or(Direction::Up))
    }

    /// Returns the blank's new cell.
    #[inline(always)]
    pub(super) fn slide(&self, board: &mut Cells, blank: usize, direction: Direction) -> usize {
        let next = blank.wrapping_add_signed(self.alignment.size.offsets()[direction as usize]) & 15;
        board.swap(blank & 15, next);
        next
    }
}
