//! The network for x86-64 with AVX2.

use std::{arch::x86_64::*, mem::transmute};

use super::layers::{HIDDEN, HIDDEN_SHIFT, Layers, OUTPUT_SHIFT, PRODUCTS, Row, SUM_ONE, SUMS};

type Units = [__m256i; HIDDEN / 8];

#[inline(always)]
fn vectors(row: &Row) -> &[__m256i; SUMS / 16] {
    // SAFETY: a row has the size and alignment of this many vectors, and any bits are a vector.
    unsafe { transmute(row) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn evaluate(layers: &Layers, added: [&Row; 3], removed: &Row) -> i32 {
    let zero = _mm256_setzero_si256();
    let one = _mm256_set1_epi16(SUM_ONE);
    let added = added.map(vectors);
    let removed = vectors(removed);
    let sum = |at: usize| _mm256_add_epi16(_mm256_add_epi16(added[0][at], added[1][at]), added[2][at]);
    let capped = |at: usize| _mm256_min_epi16(_mm256_sub_epi16(sum(at), removed[at]), one);
    // The second factor needs no floor: packing turns a negative product into zero.
    let product = |at: usize| _mm256_mulhrs_epi16(_mm256_max_epi16(capped(at), zero), capped(PRODUCTS / 16 + at));
    let mut products = [zero; PRODUCTS / 32];
    for (at, packed) in products.iter_mut().enumerate() {
        *packed = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(product(2 * at), product(2 * at + 1)));
    }
    // SAFETY: each pair of types has one size, and any bits are a value of either.
    let (products, mut hidden, outputs) = unsafe {
        (
            transmute::<[__m256i; PRODUCTS / 32], [i32; PRODUCTS / 4]>(products),
            transmute::<[i32; HIDDEN], Units>(layers.biases),
            transmute::<[i32; HIDDEN], Units>(layers.outputs),
        )
    };
    // Read from memory, four products are broadcast by the load itself; from a register it would take two shuffles.
    let products = std::hint::black_box(&products);
    let weighted = |four: usize, units: usize| {
        // SAFETY: as above.
        let weights = unsafe { transmute::<[[i8; 4]; HIDDEN], Units>(layers.weights[four]) };
        _mm256_maddubs_epi16(_mm256_set1_epi32(products[four]), weights[units])
    };
    for eight in 0..PRODUCTS / 8 {
        for (units, sum) in hidden.iter_mut().enumerate() {
            let halves = _mm256_add_epi16(weighted(2 * eight, units), weighted(2 * eight + 1, units));
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)));
        }
    }
    let mut output = zero;
    for (units, weights) in hidden.into_iter().zip(outputs) {
        let active = _mm256_srai_epi32::<HIDDEN_SHIFT>(_mm256_max_epi32(units, zero));
        output = _mm256_add_epi32(output, _mm256_mullo_epi32(active, weights));
    }
    // SAFETY: as above.
    let lanes = unsafe { transmute::<__m256i, [i32; 8]>(output) };
    lanes.into_iter().fold(0, i32::wrapping_add) >> OUTPUT_SHIFT
}
