//! The shape of the network, and what stands for 1.0 in each of its layers.

pub const SUMS: usize = 256;
pub const PRODUCTS: usize = SUMS / 2;
pub const HIDDEN: usize = 16;

/// What stands for 1.0 in a sum. Its square, rounded to the top bits of a 16-bit product, is [`PRODUCT_ONE`].
pub const SUM_ONE: i16 = 2040;
pub const PRODUCT_ONE: i32 = 127;
/// What stands for 1.0 in a hidden weight. No hidden weight is larger either way, so that four weighted products fit in
/// 16 bits.
pub const WEIGHT_ONE: i8 = 64;
/// Bits dropped from each hidden unit, and then from the output, to keep them in 32 bits.
pub const HIDDEN_SHIFT: i32 = 4;
pub const OUTPUT_SHIFT: i32 = 8;

/// What one tile in one cell adds to a board's sums, or those sums. They wrap.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Row(pub [i16; SUMS]);

/// For each four products, each hidden unit's weights for them.
pub type Weights = [[[i8; 4]; HIDDEN]; PRODUCTS / 4];

/// The weights after the sums.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct Layers {
    pub weights: Weights,
    pub biases: [i32; HIDDEN],
    pub outputs: [i32; HIDDEN],
    /// The hidden weights again, for each two products, for CPUs on which bytes cannot be multiplied and added in one
    /// step.
    #[cfg(simd128)]
    pub(super) wide_weights: [[[i16; 2]; HIDDEN]; PRODUCTS / 2],
}

impl Layers {
    pub fn new(weights: Weights, biases: [i32; HIDDEN], outputs: [i32; HIDDEN]) -> Layers {
        Layers {
            weights,
            biases,
            outputs,
            #[cfg(simd128)]
            wide_weights: std::array::from_fn(|pair| {
                weights[pair / 2].map(|four| [0, 1].map(|second| four[pair % 2 * 2 + second].into()))
            }),
        }
    }
}
