//! The network in plain Rust.

use super::layers::{HIDDEN_SHIFT, Layers, OUTPUT_SHIFT, PRODUCTS, Row, SUM_ONE};

pub fn evaluate(layers: &Layers, added: [&Row; 3], removed: &Row) -> i32 {
    let clamped = |at: usize| {
        let sum = added[0].0[at].wrapping_add(added[1].0[at]).wrapping_add(added[2].0[at]);
        sum.wrapping_sub(removed.0[at]).clamp(0, SUM_ONE)
    };
    let mut products = [0; PRODUCTS];
    for (at, product) in products.iter_mut().enumerate() {
        *product = ((i32::from(clamped(at)) * i32::from(clamped(PRODUCTS + at)) + (1 << 14)) >> 15) as i16;
    }
    let mut hidden = layers.biases;
    for (products, weights) in products.as_chunks::<4>().0.iter().zip(&layers.weights) {
        for (unit, weights) in hidden.iter_mut().zip(weights) {
            let weighted: i16 =
                products.iter().zip(weights).map(|(product, &weight)| product * i16::from(weight)).sum();
            *unit = unit.wrapping_add(weighted.into());
        }
    }
    let mut output = 0i32;
    for (unit, weight) in hidden.into_iter().zip(layers.outputs) {
        output = output.wrapping_add((unit.max(0) >> HIDDEN_SHIFT).wrapping_mul(weight));
    }
    output >> OUTPUT_SHIFT
}
