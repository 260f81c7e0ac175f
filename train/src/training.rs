//! Trains one network: rounds of play, each followed by steps of the optimiser.

use crate::{episodes::Player, model::Model};

use tilebase::{
    Size,
    internal::network::{Kernel, Learned, Network, Rng},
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
    use tilebase::internal::network::{FINISHED, Ranking, TileMove};

    use super::*;

    #[test]
    fn a_seed_gives_the_same_weights_on_any_kernel() {
        let bytes = weights(3, 2, 1, |_| ());
        assert!(bytes == train(Size::THREE_BY_THREE, 2, 1, Kernel::PORTABLE, |_| ()).to_bytes());
        assert!(bytes == Network::from_bytes(3, &bytes).to_bytes() && bytes != weights(3, 2, 2, |_| ()));
    }

    /// The moves that a beam of eight boards takes, if it gets home.
    fn beam_moves(ranking: &Learned, size: Size, cells: &[u8], blank: usize) -> Option<usize> {
        let mut beam = vec![(ranking.root(cells).0, blank, blank)];
        for moves in 1..100 {
            let mut children = Vec::new();
            for &(node, blank, came_from) in &beam {
                let neighbours = tilebase::Direction::ALL.into_iter().filter_map(|way| size.neighbour(blank, way));
                for from in neighbours.filter(|&from| from != came_from) {
                    let step = TileMove { tile: Learned::tile(&node, from as u8), from: from as u8, to: blank as u8 };
                    let mut child = node;
                    ranking.play(&mut child, step);
                    children.push((ranking.score(&node, 0, step), (child, from, blank)));
                }
            }
            children.sort_by_key(|&(score, _)| score);
            if children[0].0 == FINISHED {
                return Some(moves);
            }
            beam = children.into_iter().take(8).map(|(_, child)| child).collect();
        }
        None
    }

    #[test]
    fn training_teaches_a_narrow_beam_the_farthest_board() {
        let size = Size::THREE_BY_THREE;
        let kernel = Kernel::detect();
        let moves = |rounds| {
            let network = train(size, rounds, 1, kernel, |_| ());
            beam_moves(&Learned::new(&network, size, kernel), size, &[8, 0, 6, 5, 4, 7, 2, 3, 1], 1)
        };
        assert!(moves(0).is_none_or(|moves| moves > 35));
        assert!((31..=33).contains(&moves(30).unwrap()));
    }
}
