//! A game's loop: deal a shuffle of a known difficulty, then follow hints to the goal. It touches no file.
//!
//!     cargo run --release --example hints

use tilebase::{Error, Options, Size, Solver, Tables};

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.tables = Tables::InMemory;
    let solver = Solver::new(options);

    let seed = 7;
    let mut board = solver.sample(Size::THREE_BY_THREE, 10..=12, 1, seed)?.remove(0);
    while let Some(hint) = solver.hint(&board)? {
        println!("{board}   move the blank {:?}", hint.direction());
        board = board.after(hint).expect("a hint is legal");
    }
    println!("{board}   solved");
    Ok(())
}
