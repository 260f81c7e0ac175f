//! The network in floating point, with the gradient of its squared error.

use arrayvec::ArrayVec;

use crate::{
    episodes::{STRETCH, Stretch},
    optimiser::{Families, Weights, add_scaled},
};
use tilebase::{
    Size,
    internal::network::{
        CELLS, HIDDEN, HIDDEN_SHIFT, Layers, MOVE, Network, OUTPUT_SHIFT, PRODUCT_ONE, PRODUCTS, Rng, Row, SUM_ONE,
        SUMS, SURROUNDINGS, Surroundings, TileMove, WEIGHT_ONE,
    },
};

/// Moves for an output of 1.0, so that weights of about that size can say enough.
const OUTPUT_MOVES: f32 = 8.0;
/// The gradient that draws a sum back towards the range where it counts, for each unit that it is outside.
const PULL_BACK: f32 = 0.001;
/// The share of a row that fades, for each unit of the learning rate.
const DECAY: f32 = 0.007;

type Sums = [f32; SUMS];

/// As a [`Network`], but that the blank has rows too, as tile 0, and so do tiles at home.
pub(crate) struct Model {
    size: Size,
    rows: Weights<SUMS>,
    costs: Weights<1>,
    /// For each hidden unit.
    weights: Weights<PRODUCTS>,
    biases: Weights<1>,
    outputs: Weights<1>,
    /// `weights` as they will be rounded, for each product.
    rounded_weights: [[f32; HIDDEN]; PRODUCTS],
    families: Families,
    surroundings: Surroundings,
    /// For each row, the one that stands for it on the transposed board.
    mirrors: Vec<usize>,
}

impl Model {
    /// It starts near the Manhattan distance.
    pub fn new(size: Size, rng: &mut Rng) -> Model {
        let cells = size.cells();
        let placed = size.cells() * size.cells();
        let mut random = |most: f32| most * (rng.below(2001) as f32 / 1000.0 - 1.0);
        let is_tile = |number: usize| (cells..placed).contains(&number);
        let image = |cell: usize| size.place(cell).1 * size.width() + size.place(cell).0;
        let mirror = |number: usize| match number.checked_sub(placed) {
            Some(kinds) => placed + Surroundings::transposed(kinds),
            None => cells * image(number / cells) + image(number % cells),
        };
        let mut model = Model {
            size,
            rows: Weights::new(
                placed + SURROUNDINGS,
                |number| if number < cells { 0.3 + random(0.3) } else { random(0.03) },
            ),
            costs: Weights::new(placed + SURROUNDINGS, |number| {
                if is_tile(number) { size.steps(number / cells, number % cells) as f32 } else { 0.0 }
            }),
            weights: Weights::new(HIDDEN, |_| random(0.2)),
            biases: Weights::new(HIDDEN, |_| 0.2),
            outputs: Weights::new(HIDDEN, |unit| if unit % 2 == 0 { 0.1 } else { -0.1 }),
            rounded_weights: [[0.0; _]; _],
            families: Families::new(size),
            surroundings: Surroundings::new(size),
            mirrors: (0..placed + SURROUNDINGS).map(mirror).collect(),
        };
        let Model { rows, costs, weights, biases, outputs, mirrors, .. } = &mut model;
        symmetrise(
            mirrors,
            &mut rows.values,
            &mut costs.values,
            &mut weights.values,
            [&mut biases.values, &mut outputs.values],
        );
        model
    }

    /// Takes one step down the gradient.
    #[inline(always)]
    pub fn learn(&mut self, batch: &[Stretch], rate: f32) {
        let one = f32::from(WEIGHT_ONE);
        for (unit, weights) in self.weights.values.iter().enumerate() {
            for (rounded, weight) in self.rounded_weights.iter_mut().zip(weights) {
                rounded[unit] = (weight * one).round_ties_even() / one;
            }
        }
        for stretch in batch {
            self.add_gradient(stretch);
        }
        let Model { rows, costs, weights, biases, outputs, mirrors, families, .. } = self;
        let of_units = [&mut biases.gradients, &mut outputs.gradients];
        symmetrise(mirrors, &mut rows.gradients, &mut costs.gradients, &mut weights.gradients, of_units);
        families.update(rows, 0.4 * rate);
        // The limits keep the rounded network's arithmetic in range.
        rows.update(rate, 1.0 - DECAY * rate, 4.0);
        costs.update(3.0 * rate, 1.0, 30.0);
        weights.update(rate, 1.0, 1.0);
        biases.update(rate, 1.0, 8.0);
        outputs.update(rate, 1.0, 4.0);
    }

    #[inline(always)]
    fn add_gradient(&mut self, stretch: &Stretch) {
        let cells = self.size.cells();
        let number = |tile: u8, cell: u8| cells * usize::from(tile) + usize::from(cell);
        let first: ArrayVec<_, CELLS> =
            (0..).zip(&stretch.tiles[..cells]).map(|(cell, &tile)| number(tile, cell)).collect();
        let changes = |TileMove { tile, from, to }| {
            [(number(tile, to), 1.0), (number(tile, from), -1.0), (number(0, from), 1.0), (number(0, to), -1.0)]
        };

        let mut tiles = stretch.tiles;
        let mut sums = [0.0; SUMS];
        let mut cost = 0.0;
        for &number in &first {
            self.add_row(number, 1.0, &mut sums, &mut cost);
        }
        let mut slopes = [[0.0; SUMS]; STRETCH];
        let mut errors = [0.0; STRETCH];
        for (at, &(step, target)) in stretch.samples.iter().enumerate() {
            for (number, sign) in changes(step) {
                self.add_row(number, sign, &mut sums, &mut cost);
            }
            let around = cells * cells + self.surroundings.after(&tiles, step);
            let mut sums = sums;
            let mut cost = cost;
            tiles[usize::from(step.to)] = step.tile;
            self.add_row(around, 1.0, &mut sums, &mut cost);
            errors[at] = self.through_layers(&sums, target - cost, &mut slopes[at]);
            self.add_to_gradient(around, 1.0, &slopes[at], errors[at]);
        }

        // A row that a step adds or removes stays so for all later boards.
        let mut slope = [0.0; SUMS];
        let mut error = 0.0;
        for (at, &(step, _)) in stretch.samples.iter().enumerate().rev() {
            add_scaled(&mut slope, 1.0, &slopes[at]);
            error += errors[at];
            for (number, sign) in changes(step) {
                self.add_to_gradient(number, sign, &slope, error);
            }
        }
        for &number in &first {
            self.add_to_gradient(number, 1.0, &slope, error);
        }
    }

    #[inline(always)]
    fn add_row(&self, number: usize, sign: f32, sums: &mut Sums, cost: &mut f32) {
        add_scaled(sums, sign, &self.rows.values[number]);
        *cost += sign * self.costs.values[number][0];
    }

    #[inline(always)]
    fn add_to_gradient(&mut self, number: usize, sign: f32, slopes: &Sums, error: f32) {
        add_scaled(&mut self.rows.gradients[number], sign, slopes);
        self.costs.gradients[number][0] += sign * error;
    }

    /// Adds to the layers' gradients for one board, sets `slopes` to the gradient of its sums, and gives its error.
    #[inline(always)]
    fn through_layers(&mut self, sums: &Sums, target: f32, slopes: &mut Sums) -> f32 {
        let mut clamped = [0.0; SUMS];
        let mut products = [0.0; PRODUCTS];
        for at in 0..SUMS {
            clamped[at] = sums[at].clamp(0.0, 1.0);
        }
        for at in 0..PRODUCTS {
            products[at] = clamped[at] * clamped[PRODUCTS + at];
        }
        // Four running sums, so that no addition waits for the last. Hiding them keeps them in vectors.
        let mut parts = [[0.0; HIDDEN]; 4];
        for (products, weights) in products.as_chunks::<4>().0.iter().zip(self.rounded_weights.as_chunks::<4>().0) {
            for part in 0..4 {
                add_scaled(&mut parts[part], products[part], &weights[part]);
            }
        }
        let parts = std::hint::black_box(parts);
        let mut hidden = [0.0; HIDDEN];
        let mut error = -target;
        for (unit, value) in hidden.iter_mut().enumerate() {
            *value = parts.iter().fold(self.biases.values[unit][0], |sum, part| sum + part[unit]).max(0.0);
            error += OUTPUT_MOVES * self.outputs.values[unit][0] * *value;
        }

        let mut product_slopes = [0.0; PRODUCTS];
        for (unit, value) in hidden.into_iter().enumerate().filter(|&(_, value)| value > 0.0) {
            let slope = error * OUTPUT_MOVES * self.outputs.values[unit][0];
            self.outputs.gradients[unit][0] += error * OUTPUT_MOVES * value;
            self.biases.gradients[unit][0] += slope;
            add_scaled(&mut self.weights.gradients[unit], slope, &products);
            add_scaled(&mut product_slopes, slope, &self.weights.values[unit]);
        }
        for (own, other) in [(0, PRODUCTS), (PRODUCTS, 0)] {
            for at in 0..PRODUCTS {
                let slope = product_slopes[at] * clamped[other + at];
                let outside = sums[own + at] - clamped[own + at];
                slopes[own + at] = if outside == 0.0 { slope } else { PULL_BACK * outside };
            }
        }
        error
    }

    /// The nearest network in integers.
    #[inline(always)]
    pub fn rounded(&self) -> Network {
        let hidden_one = (PRODUCT_ONE * i32::from(WEIGHT_ONE)) as f32;
        let output_one = OUTPUT_MOVES * (MOVE << (HIDDEN_SHIFT + OUTPUT_SHIFT)) as f32 / hidden_one;
        let mut by_four = [[[0; 4]; HIDDEN]; PRODUCTS / 4];
        let mut biases = [0; HIDDEN];
        let mut outputs = [0; HIDDEN];
        for (unit, weights) in self.weights.values.iter().enumerate() {
            for (product, &weight) in weights.iter().enumerate() {
                by_four[product / 4][unit][product % 4] = round(weight * f32::from(WEIGHT_ONE)) as i8;
            }
            biases[unit] = round(self.biases.values[unit][0] * hidden_one);
            outputs[unit] = round(self.outputs.values[unit][0] * output_one);
        }
        let cells = self.size.cells();
        let mut rows = vec![Row([0; _]); self.mirrors.len()];
        let mut costs = Vec::new();
        for (number, row) in rows.iter_mut().enumerate() {
            let tile = number / cells;
            let cell = number % cells;
            let parts: ArrayVec<_, CELLS> = match number {
                0 => (0..cells).map(|home| (cells * home + home, 1.0)).collect(),
                _ if tile >= cells => [(number, 1.0)].into_iter().collect(),
                // The blank is wherever no tile is, so its rows can be taken out of the tiles'.
                _ => [(number, 1.0), (cells * tile + tile, -1.0), (cell, -1.0), (tile, 1.0)].into_iter().collect(),
            };
            let mut sums = [0.0; SUMS];
            let mut cost = 0.0;
            for &(part, sign) in &parts {
                self.add_row(part, sign, &mut sums, &mut cost);
            }
            for (rounded, sum) in row.0.iter_mut().zip(sums) {
                *rounded = round(sum * f32::from(SUM_ONE)) as i16;
            }
            costs.push(round(cost * MOVE as f32) as i16);
        }
        Network { side: self.size.width(), rows, costs, layers: Layers::new(by_four, biases, outputs) }
    }
}

/// For a value within 2²² of zero. Adding a large number does the rounding, in a way that compiles to vector code.
#[inline(always)]
fn round(value: f32) -> i32 {
    const LARGE: f32 = (3 << 22) as f32;
    (value + LARGE).to_bits() as i32 - LARGE.to_bits() as i32
}

/// A board and its transpose are equally far from the goal. So half of the products, and half of the hidden units, are
/// made to be for the transpose what the other half are for the board, and each sample teaches both.
#[inline(always)]
fn symmetrise(
    mirrors: &[usize],
    rows: &mut [Sums],
    costs: &mut [[f32; 1]],
    weights: &mut [[f32; PRODUCTS]],
    of_units: [&mut Vec<[f32; 1]>; 2],
) {
    const HALF: usize = PRODUCTS / 2;
    let twin = |unit: usize| unit ^ (HIDDEN / 2);
    average::<HALF>(rows.as_flattened_mut().as_chunks_mut().0, |at| 4 * mirrors[at / 4] + ((at % 4) ^ 1));
    average(costs, |number| mirrors[number]);
    average::<HALF>(weights.as_flattened_mut().as_chunks_mut().0, |at| 2 * twin(at / 2) + ((at % 2) ^ 1));
    for values in of_units {
        average(values, twin);
    }
}

/// Gives each group and its partner their mean.
#[inline(always)]
fn average<const N: usize>(groups: &mut [[f32; N]], partner: impl Fn(usize) -> usize) {
    for (own, other) in (0..groups.len()).map(|own| (own, partner(own))).filter(|(own, other)| own < other) {
        let mean = std::array::from_fn(|at| 0.5 * (groups[own][at] + groups[other][at]));
        groups[own] = mean;
        groups[other] = mean;
    }
}
