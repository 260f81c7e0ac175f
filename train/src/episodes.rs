//! The trainer's data. The network plays boards almost greedily, and each board on the way gets a better estimate than
//! the network's own, from the boards next to it and after it.

use arrayvec::ArrayVec;

use tilebase::{
    Direction, Size,
    internal::network::{CELLS, Learned, MOVE, Ranking, Rng, SlideBoard, TileMove},
};

/// Boards in a stretch. Along one, the model's sums follow the moves instead of being added up afresh.
pub(crate) const STRETCH: usize = 16;
/// How much of the correction to the next board's estimate is passed back.
const TRACE: f32 = 0.93;
/// The most that is added at random to an estimate when choosing a move.
const NOISE: f32 = 0.25;
/// A game is given up after this many moves for each cell.
const MOVES_PER_CELL: usize = 9;

/// Boards that follow each other.
pub(crate) struct Stretch {
    /// The board before the first step.
    pub tiles: [u8; CELLS],
    /// Each step, and what the network should say of the board after it.
    pub samples: ArrayVec<(TileMove, f32), STRETCH>,
}

/// A board that the player came to.
struct Visit {
    step: TileMove,
    estimate: f32,
    /// The least estimate among its neighbours, other than the next board visited.
    alternative: f32,
}

pub(crate) struct Player<'a> {
    pub size: Size,
    pub rng: &'a mut Rng,
    pub ranking: &'a Learned<'a>,
}

impl Player<'_> {
    /// Plays one game, and adds its boards to `stretches`.
    #[inline(always)]
    pub fn play(&mut self, stretches: &mut Vec<Stretch>) {
        let start = if self.rng.below(5) < 2 { self.random_board() } else { self.random_walk() };
        let visits = self.game(&start);
        // The last board, which may be the goal, is only there to give its estimate to the one before.
        let (last, visits) = visits.split_last().expect("a move is always made");
        let mut samples = Vec::with_capacity(visits.len());
        let mut onward = last.estimate;
        for visit in visits.iter().rev() {
            let target = 1.0 + visit.alternative.min(onward);
            samples.push((visit.step, target));
            onward = visit.estimate + TRACE * (target - visit.estimate);
        }
        samples.reverse();
        let mut tiles = [0; _];
        tiles[..self.size.cells()].copy_from_slice(start.cells());
        for samples in samples.chunks(STRETCH) {
            stretches.push(Stretch { tiles, samples: samples.iter().copied().collect() });
            samples.iter().for_each(|(step, _)| tiles.swap(step.from.into(), step.to.into()));
        }
    }

    fn random_board(&mut self) -> SlideBoard {
        let goal = SlideBoard::in_order(self.size, 0);
        let mut cells = goal.cells().to_vec();
        self.rng.shuffle(&mut cells);
        let mut board = SlideBoard::from_cells(self.size, &cells).expect("the goal's tiles");
        if !board.can_reach(&goal) {
            board.swap_first_tiles();
        }
        board
    }

    /// Its length is as likely to be of any order, from a few moves to a thousand.
    fn random_walk(&mut self) -> SlideBoard {
        let mut board = SlideBoard::in_order(self.size, 0);
        let mut last = Direction::Down;
        let fewest_tries = 4 << self.rng.below(9);
        for _ in 0..fewest_tries + self.rng.below(fewest_tries) {
            let direction = self.rng.pick(&Direction::ALL);
            if direction != last.opposite() && board.slide(direction).is_some() {
                last = direction;
            }
        }
        board
    }

    /// The boards after `start`. No move undoes the last.
    #[inline(always)]
    fn game(&mut self, start: &SlideBoard) -> Vec<Visit> {
        let estimate = |node: &_, step| self.ranking.score(node, 0, step).max(0) as f32 / MOVE as f32;
        let node = &mut self.ranking.root(start.cells()).0;
        let mut visits = Vec::<Visit>::new();
        let mut blank = start.blank();
        loop {
            let came_from = visits.last().map(|visit| usize::from(visit.step.to));
            let noise = (self.rng.below(u32::MAX as usize) as u32).to_le_bytes();
            let mut options = ArrayVec::<(TileMove, f32, f32), 4>::new();
            for (direction, noise) in Direction::ALL.into_iter().zip(noise) {
                if let Some(from) = self.size.neighbour(blank, direction).filter(|&from| Some(from) != came_from) {
                    let step = TileMove { tile: Learned::tile(node, from as u8), from: from as u8, to: blank as u8 };
                    let estimate = estimate(node, step);
                    options.push((step, estimate, estimate + NOISE * f32::from(noise) / 256.0));
                }
            }
            let best = (0..options.len()).min_by(|&one, &other| options[one].2.total_cmp(&options[other].2));
            let (step, chosen, _) = options.swap_remove(best.expect("every cell has two neighbours"));
            self.ranking.play(node, step);
            blank = step.from.into();

            let back = match visits.last_mut() {
                Some(visit) => {
                    visit.alternative = options.iter().map(|option| option.1).fold(visit.alternative, f32::min);
                    visit.estimate
                }
                None => estimate(node, TileMove { tile: step.tile, from: step.to, to: step.from }),
            };
            visits.push(Visit { step, estimate: chosen, alternative: back });
            if chosen == 0.0 || visits.len() > MOVES_PER_CELL * self.size.cells() {
                return visits;
            }
        }
    }
}
