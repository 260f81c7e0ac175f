//! Makes the router's networks from a seed, by temporal-difference learning on the network's own games.
//!
//! Each network is trained on one thread with only the arithmetic that IEEE 754 fixes, so a seed gives the same bytes
//! on any machine.

mod episodes;
mod model;
mod optimiser;

use episodes::Player;
use model::Model;

use crate::{
    engine::route::sliding::network::{Learned, Network},
    kernel::Kernel,
    platform::rng::Rng,
    puzzle::size::Size,
};

/// Stretches for one step of the optimiser, and steps for which one version of the network plays.
const BATCH_STRETCHES: usize = 512;
const ROUND_BATCHES: usize = 8;
/// The learning rate rises to this over the first rounds, and then falls evenly to nothing.
const RATE: f32 = 0.004;
const WARMING_ROUNDS: f32 = 8.0;

/// The weights file for boards of this side, up to 8. A round is some 60,000 boards; `report` hears of each.
pub fn weights(side: usize, rounds: usize, seed: u64, report: impl Fn(usize)) -> Vec<u8> {
    train(Size::new(side, side).expect("a side of 2 to 8"), rounds, seed, Kernel::detect(), report).to_bytes()
}

fn train(size: Size, rounds: usize, seed: u64, kernel: Kernel, report: impl Fn(usize)) -> Network {
    let mut rng = Rng::new(seed, size.width() as u64);
    let mut model = Model::new(size, &mut rng);
    let mut stretches = Vec::new();
    for round in 0..rounds {
        let rate = RATE * (1.0 - round as f32 / rounds as f32) * ((round + 1) as f32 / WARMING_ROUNDS).min(1.0);
        kernel.compiled(
            #[inline(always)]
            || {
                let network = model.rounded();
                let mut player = Player { size, rng: &mut rng, ranking: &Learned::new(&network, size, kernel) };
                stretches.clear();
                while stretches.len() < ROUND_BATCHES * BATCH_STRETCHES {
                    player.play(&mut stretches);
                }
                rng.shuffle(&mut stretches);
                for batch in stretches.chunks_exact(BATCH_STRETCHES) {
                    model.learn(batch, rate);
                }
            },
        );
        report(round + 1);
    }
    model.rounded()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{
            route::{beam::Beam, slides::Slides},
            search::iteration::Machine,
        },
        platform::threads::Cores,
        puzzle::{metric::Metric, slide::SlideBoard},
    };

    #[test]
    fn a_seed_gives_the_same_weights_on_any_kernel() {
        let bytes = weights(3, 2, 1, |_| ());
        assert!(bytes == train(Size::THREE_BY_THREE, 2, 1, Kernel::PORTABLE, |_| ()).to_bytes());
        assert!(bytes == Network::from_bytes(3, &bytes).to_bytes() && bytes != weights(3, 2, 2, |_| ()));
    }

    #[test]
    fn training_teaches_a_narrow_beam_the_farthest_board() {
        let size = Size::THREE_BY_THREE;
        let kernel = Kernel::detect();
        let cores = Cores::default();
        let farthest = SlideBoard::from_cells(size, &[8, 0, 6, 5, 4, 7, 2, 3, 1]).unwrap();
        let moves = |rounds| {
            let network = train(size, rounds, 1, kernel, |_| ());
            let machine = Machine { kernel, cores: &cores, go_on: &|| Ok(()) };
            let ranking = &Learned::new(&network, size, kernel);
            let beam = Beam { machine, width: 8, stall_levels: 20, most_levels: 1000 };
            let descent = beam.descend(&Slides::new(ranking, size, Metric::Single, farthest.cells())).unwrap();
            if descent.is_finished() { descent.moves.len() } else { usize::MAX }
        };
        assert!(moves(0) > 35);
        assert!((31..=33).contains(&moves(30)));
    }
}
