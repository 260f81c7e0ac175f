//! Answers from a complete table: one look-up for the distance, and one for each move.

use arrayvec::ArrayVec;

use super::layout;
use crate::{
    engine::slide::{
        alignment::Alignment,
        graph::{blank_of, odd_blanks},
    },
    error::Result,
    kernel::{
        Kernel,
        inputs::{Cells, Ranker},
    },
    puzzle::{
        moves::{Direction, LONGEST_PATH, Order},
        outcome::{Answer, Status, Wants},
    },
    table::{container::Table, fault::Damage},
};

/// This many boards are walked together, so that their waits for memory overlap.
const IN_FLIGHT: usize = 64;

/// A complete table, seen from one goal and one move order.
pub(crate) struct Lookup<'a> {
    table: &'a Table,
    pub(super) alignment: &'a Alignment,
    order: Order,
    pub(super) kernel: Kernel,
    pub(super) ranker: Ranker,
    block: u32,
}

/// A board on its way to the goal.
struct Walker {
    answer: usize,
    blank: usize,
    left: u8,
}

impl<'a> Lookup<'a> {
    /// What the bulk look-ups give for cells that are not a board.
    pub const NO_DISTANCE: i16 = -2;
    pub const NO_MOVES: u8 = 0x10;

    pub fn new(table: &'a Table, alignment: &'a Alignment, order: Order, kernel: Kernel) -> Lookup<'a> {
        let shape = alignment.shape;
        let odd_blanks = odd_blanks(shape.size(), shape.blank());
        let ranker = Ranker::new(shape.size().cells(), alignment.cells, alignment.tiles, odd_blanks);
        Lookup { table, alignment, order, kernel, ranker, block: layout::block(shape) as u32 }
    }

    /// Writes each board's distance, or -1 if it is unsolvable.
    pub fn distances(&self, boards: &[Cells], distances: &mut [i16]) -> Result<(), Damage> {
        self.look_up(boards, distances, |place| place as usize, |_, distance| distance.into(), [-1, Self::NO_DISTANCE])
    }

    /// Writes for each board a bit for each direction that leads closer.
    pub fn next_moves(&self, boards: &[Cells], sets: &mut [u8]) -> Result<(), Damage> {
        let in_own_directions: [u8; 16] =
            std::array::from_fn(|set| self.choices(set as u8).map(|direction| 1 << direction as u8).sum());
        let decode = |place, byte: u8| in_own_directions[usize::from(byte >> self.moves_at(place).1 & 15)];
        self.look_up(boards, sets, |place| self.moves_at(place).0, decode, [0, Self::NO_MOVES])
    }

    fn look_up<T: Copy>(
        &self,
        boards: &[Cells],
        results: &mut [T],
        byte_at: impl Fn(u32) -> usize,
        decode: impl Fn(u32, u8) -> T,
        [unsolvable, invalid]: [T; 2],
    ) -> Result<(), Damage> {
        for (boards, results) in boards.chunks(IN_FLIGHT).zip(results.chunks_mut(IN_FLIGHT)) {
            let places = &mut [0; IN_FLIGHT][..boards.len()];
            self.kernel.rank(&self.ranker, boards, places);
            for (&place, result) in places.iter().zip(results) {
                // Half of all boards are unsolvable, so they read entry 0 instead of taking a branch.
                let solvable = place < Ranker::UNSOLVABLE;
                let entry = std::hint::select_unpredictable(solvable, place, 0);
                let found = decode(entry, self.table.byte(byte_at(entry))?);
                let other = if place == Ranker::INVALID { invalid } else { unsolvable };
                *result = std::hint::select_unpredictable(solvable, found, other);
            }
        }
        Ok(())
    }

    /// Answers valid boards.
    pub fn answer(&self, boards: &[Cells], wants: Wants, answers: &mut [Answer]) -> Result<(), Damage> {
        for (boards, answers) in boards.chunks(IN_FLIGHT).zip(answers.chunks_mut(IN_FLIGHT)) {
            let places = &mut [0; IN_FLIGHT][..boards.len()];
            self.kernel.rank(&self.ranker, boards, places);
            places.iter().for_each(|&place| self.table.prefetch(place as usize));
            for ((board, &place), answer) in boards.iter().zip(&*places).zip(answers.iter_mut()) {
                *answer = Status::Unsolvable.into();
                if place >= Ranker::UNSOLVABLE {
                    continue;
                }
                let distance = self.table.byte(place as usize)?;
                answer.status = Status::Solvable(distance);
                if wants.next {
                    answer.next.extend(self.choices(self.moves(place)?).map(Into::into));
                }
                if wants.count {
                    answer.count = self.count(*board, blank_of(board), distance)?;
                }
            }
            if wants.moves {
                self.walk(boards, answers)?;
            }
        }
        Ok(())
    }

    /// Follows each solvable board's first move, for as many steps as its distance.
    fn walk(&self, boards: &[Cells], answers: &mut [Answer]) -> Result<(), Damage> {
        let (mut walkers, mut cells) = (ArrayVec::<_, IN_FLIGHT>::new(), ArrayVec::<_, IN_FLIGHT>::new());
        for (number, (board, answer)) in boards.iter().zip(&*answers).enumerate() {
            match answer.status.distance() {
                Some(left) if usize::from(left) > LONGEST_PATH => return Err(Damage::Contents),
                Some(left) => walkers.push(Walker { answer: number, blank: blank_of(board), left }),
                None => continue,
            }
            cells.push(*board);
        }
        let first_move = self.first_moves();
        let (mut places, mut bytes) = ([0; IN_FLIGHT], [(0, 0); IN_FLIGHT]);
        while !walkers.is_empty() {
            self.kernel.rank(&self.ranker, &cells, &mut places[..cells.len()]);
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
                answers[walker.answer].moves.push(direction.into());
            }
        }
        Ok(())
    }

    fn count(&self, board: Cells, blank: usize, distance: u8) -> Result<u64, Damage> {
        let place = self.place(&board);
        if self.table.byte(place as usize)? != distance {
            return Err(Damage::Contents);
        }
        let Some(closer) = distance.checked_sub(1) else { return Ok(1) };
        self.choices(self.moves(place)?).try_fold(0, |count, direction| {
            let mut board = board;
            let blank = self.slide(&mut board, blank, direction);
            Ok(count + self.count(board, blank, closer)?)
        })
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
    fn moves_at(&self, place: u32) -> (usize, u32) {
        let (blank, rank) = (place / self.block, place % self.block);
        let pair = self.alignment.size.cells() + blank as usize / 2;
        (pair.saturating_mul(self.block as usize).saturating_add(rank as usize), 4 * (blank % 2))
    }

    #[inline(always)]
    pub(super) fn moves(&self, place: u32) -> Result<u8, Damage> {
        let (at, shift) = self.moves_at(place);
        Ok(self.table.byte(at)? >> shift & 15)
    }

    /// The board's directions in a stored set of moves, in move order.
    fn choices(&self, set: u8) -> impl Iterator<Item = Direction> {
        self.order.0.into_iter().filter(move |&way| set >> self.alignment.directions[way as usize] as u8 & 1 == 1)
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
