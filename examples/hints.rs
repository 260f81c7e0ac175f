//! A game with hints, at any size. It touches no file.
//!
//!     cargo run --release --example hints

use std::time::Duration;

use tilebase::{Direction, Error, Game, Options, Size, Solver, Tables};

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    let solver = Solver::new(options);

    let size = Size::new(6, 6).expect("it is not too large");
    let seed = 7;
    let mut game = Game::new(&solver, solver.sample(size, .., 1, seed)?.remove(0))?;
    for direction in [Direction::Up, Direction::Left, Direction::Down] {
        if let Err(error) = game.play([direction.into()]) {
            println!("{error}");
        }
    }
    game.think(Duration::from_millis(300))?;
    while let (Some(hint), Some(left)) = (game.hint(), game.upper()) {
        println!("{}   at most {left} moves left; move the blank {hint}", game.board());
        game.play(hint.steps())?;
    }
    assert!(game.is_solved());
    println!("{}   solved", game.board());
    Ok(())
}
