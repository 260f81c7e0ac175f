//! The network for NEON and WebAssembly.

use wide::{bytemuck::cast, i16x8, i32x4};

use super::layers::{HIDDEN, HIDDEN_SHIFT, Layers, OUTPUT_SHIFT, PRODUCTS, Row, SUM_ONE};

type Units = [i32x4; HIDDEN / 4];

#[inline(always)]
pub fn evaluate(layers: &Layers, added: [&Row; 3], removed: &Row) -> i32 {
    let clamped = |at: usize| {
        let part = |row: &Row| i16x8::new(row.0.as_chunks().0[at]);
        (part(added[0]) + part(added[1]) + part(added[2]) - part(removed)).max(i16x8::ZERO).min(i16x8::splat(SUM_ONE))
    };
    let (mut pairs, mut are_zero) = ([[0; 4]; PRODUCTS / 8], 0u64);
    for (at, four) in pairs.iter_mut().enumerate() {
        let products: i32x4 = cast(clamped(at).mul_scale_round(clamped(PRODUCTS / 8 + at)));
        *four = products.to_array();
        are_zero |= u64::from(products.simd_eq(i32x4::ZERO).to_bitmask()) << (4 * at);
    }
    // Most pairs of products are zero, and add nothing.
    let (mut hidden, mut left) = (cast::<_, Units>(layers.biases), !are_zero);
    while left != 0 {
        let pair = left.trailing_zeros() as usize;
        let products: i16x8 = cast(i32x4::splat(pairs.as_flattened()[pair]));
        for (units, weights) in hidden.iter_mut().zip(cast::<_, [i16x8; HIDDEN / 4]>(layers.wide_weights[pair])) {
            *units += products.dot(weights);
        }
        left &= left - 1;
    }
    let mut output = i32x4::ZERO;
    for (units, weights) in hidden.into_iter().zip(cast::<_, Units>(layers.outputs)) {
        output += (units.max(i32x4::ZERO) >> HIDDEN_SHIFT) * weights;
    }
    output.reduce_add() >> OUTPUT_SHIFT
}
