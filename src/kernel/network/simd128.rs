//! The network for NEON and WebAssembly.

use std::hint::black_box;

use wide::{bytemuck::cast, i16x8, i32x4};

use super::layers::{HIDDEN, HIDDEN_SHIFT, Layers, OUTPUT_SHIFT, PRODUCTS, Row, SUM_ONE};

type Units = [i32x4; HIDDEN / 4];

/// Eight of the sums of the first three rows, less the last.
#[inline(always)]
fn clamped(rows: [&Row; 4], at: usize) -> i16x8 {
    let part = |row: usize| i16x8::new(rows[row].0.as_chunks().0[at]);
    (part(0) + part(1) + part(2) - part(3)).max(i16x8::ZERO).min(i16x8::splat(SUM_ONE))
}

/// It has no loops and is a function of its own, because V8 otherwise keeps the sums in memory.
#[inline(never)]
pub fn evaluate(layers: &Layers, added: [&Row; 3], removed: &Row) -> i32 {
    let rows = [added[0], added[1], added[2], removed];
    let mut pairs = [[0; 4]; PRODUCTS / 8];
    unrolled!(for at in ..16 {
        pairs[at] = cast(clamped(rows, at).mul_scale_round(clamped(rows, PRODUCTS / 8 + at)));
    });
    // Read from memory, a pair of products is broadcast by the load itself.
    let pairs = black_box(&pairs);
    let mut hidden = cast::<_, Units>(layers.biases);
    unrolled!(for at in ..16 {
        let products: [i16x8; 4] = pairs[at].map(|pair| cast(i32x4::splat(pair)));
        unrolled!(for units in ..4 {
            unrolled!(for pair in ..4 {
                hidden[units] += products[pair].dot(cast(layers.wide_weights[4 * at + pair].as_chunks::<4>().0[units]));
            });
            // V8 puts off arithmetic until its result is used, and would first load all the weights onto its stack.
            #[cfg(target_family = "wasm")]
            black_box(hidden[units]);
        });
    });
    let mut output = i32x4::ZERO;
    for (units, weights) in hidden.into_iter().zip(cast::<_, Units>(layers.outputs)) {
        output += (units.max(i32x4::ZERO) >> HIDDEN_SHIFT) * weights;
    }
    output.reduce_add() >> OUTPUT_SHIFT
}
