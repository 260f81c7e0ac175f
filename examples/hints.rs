//! A game's hints, at any size: keep one route, and mend it as the player moves. It touches no file.
//!
//!     cargo run --release --example hints

use std::collections::VecDeque;

use tilebase::{Board, Direction, Effort, Error, Move, Options, Size, Solver, Tables, Wants};

struct Game {
    board: Board,
    /// Solves the board. Its first move is the hint.
    route: VecDeque<Move>,
}

impl Game {
    fn play(&mut self, solver: &Solver, step: Move) -> Result<(), Error> {
        let Some(board) = self.board.after(step) else { return Ok(()) };
        let before = std::mem::replace(&mut self.board, board);
        if self.route.front() == Some(&step) {
            self.route.pop_front();
            return Ok(());
        }
        // The way back is always a route. A fresh one replaces it only if it is shorter.
        let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right].map(Move::from);
        let back = ways.into_iter().find(|&way| self.board.after(way).as_ref() == Some(&before));
        self.route.push_front(back.expect("a move can be undone"));
        let fresh = route(solver, &self.board)?;
        if fresh.len() < self.route.len() {
            self.route = fresh;
        }
        Ok(())
    }
}

fn route(solver: &Solver, board: &Board) -> Result<VecDeque<Move>, Error> {
    Ok(solver.answer(board, Wants::ROUTE)?.route().expect("the board is solvable").iter().copied().collect())
}

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    options.effort = Effort::Quick;
    let solver = Solver::new(options);

    let size = Size::new(6, 6).expect("it is not too large");
    let seed = 7;
    let board = solver.sample(size, .., 1, seed)?.remove(0);
    let mut game = Game { route: route(&solver, &board)?, board };
    for direction in [Direction::Up, Direction::Left, Direction::Down] {
        game.play(&solver, direction.into())?;
    }
    while let Some(&hint) = game.route.front() {
        println!("{}   at most {} moves left; move the blank {:?}", game.board, game.route.len(), hint.direction());
        game.play(&solver, hint)?;
    }
    assert_eq!(solver.distance(&game.board)?, Some(0));
    println!("{}   solved", game.board);
    Ok(())
}
