//! Makes the router's networks from a seed, by temporal-difference learning on each network's own games, and writes their
//! weights where the library takes them from.
//!
//!     cargo run --release -p tilebase-train -- SEED
//!
//! Each network is trained on one thread with only the arithmetic that IEEE 754 fixes, so a seed gives the same bytes
//! on any machine. Seed 1 gives the weights that are shipped.

mod episodes;
mod model;
mod optimiser;
mod training;

use std::{io, path::Path, thread};

/// Each network's side, and its rounds of training.
const NETWORKS: [(usize, usize); 3] = [(5, 5_000), (6, 8_000), (7, 14_000)];

fn make(side: usize, rounds: usize, seed: u64) -> io::Result<()> {
    let report = |round: usize| {
        if round.is_multiple_of(500) {
            eprintln!("{side}x{side}: round {round} of {rounds}");
        }
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/engine/route/sliding");
    std::fs::write(folder.join(format!("weights-{side}.bin")), training::weights(side, rounds, seed, report))
}

fn main() -> io::Result<()> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok());
    let seed = seed.ok_or_else(|| io::Error::other("give a seed, such as 1"))?;
    thread::scope(|scope| {
        let threads = NETWORKS.map(|(side, rounds)| scope.spawn(move || make(side, rounds, seed)));
        threads.into_iter().try_for_each(|thread| thread.join().expect("training does not panic"))
    })
}
