//! Turns gradients into changes of the weights, by Adam (D. Kingma and J. Ba, 2015).

use tilebase::{Size, internal::network::SUMS};

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, added: &[f32; N]) {
    // The copies show the compiler that the arrays do not overlap, so that it uses vectors.
    for (sums, &added) in sums.as_chunks_mut::<16>().0.iter_mut().zip(added.as_chunks::<16>().0) {
        let before = *sums;
        *sums = std::array::from_fn(|lane| before[lane] + scale * added[lane]);
    }
}

/// Numbers that are being learned, in groups of `N`.
pub(crate) struct Weights<const N: usize> {
    pub values: Vec<[f32; N]>,
    /// Summed over a batch.
    pub gradients: Vec<[f32; N]>,
    /// Running means of the gradients and of their squares.
    momenta: Vec<f32>,
    squares: Vec<f32>,
}

impl<const N: usize> Weights<N> {
    /// `first` gives a value for the group that it is told.
    pub fn new(groups: usize, mut first: impl FnMut(usize) -> f32) -> Weights<N> {
        Weights {
            values: (0..groups).map(|group| std::array::from_fn(|_| first(group))).collect(),
            gradients: vec![[0.0; N]; groups],
            momenta: vec![0.0; groups * N],
            squares: vec![0.0; groups * N],
        }
    }

    /// Multiplies each value by `kept`, moves it by about `rate` to within `limit` of zero, and clears its gradient.
    #[inline(always)]
    pub fn update(&mut self, rate: f32, kept: f32, limit: f32) {
        let weights = self.values.as_flattened_mut().iter_mut().zip(self.gradients.as_flattened_mut());
        for ((value, gradient), (momentum, square)) in weights.zip(self.momenta.iter_mut().zip(&mut self.squares)) {
            // The tiny term keeps the means from sinking to subnormal numbers, which are slow.
            let gradient = std::mem::take(gradient) + 1e-12;
            *momentum += 0.1 * (gradient - *momentum);
            *square += 0.005 * (gradient * gradient - *square);
            *value = (*value * kept - rate * *momentum / (square.sqrt() + 1e-4)).clamp(-limit, limit);
        }
    }
}

/// Rows that have something in common also take steps together, so that what is learned of one tile serves others.
pub(crate) struct Families {
    /// For each tile in each cell: those in that cell from the same row, those from the same column, and those anywhere
    /// that are as far from home the same way.
    of_row: Vec<[usize; 3]>,
    /// Each family's last step.
    steps: Weights<SUMS>,
}

impl Families {
    pub fn new(size: Size) -> Families {
        let side = size.width();
        let cells = size.cells();
        let by_column = cells * side;
        let by_offset = 2 * cells * side;
        let blanks = by_offset + 4 * cells;
        let families = |number: usize| {
            let tile = number / cells;
            let cell = number % cells;
            let home = size.place(tile);
            let at = size.place(cell);
            let offset = 2 * side * (side + home.0 - at.0) + side + home.1 - at.1;
            match tile {
                0 => [blanks + cell; 3],
                _ => [cell * side + home.0, by_column + cell * side + home.1, by_offset + offset],
            }
        };
        Families { of_row: (0..cells * cells).map(families).collect(), steps: Weights::new(blanks + cells, |_| 0.0) }
    }

    /// Moves the rows, and leaves them their gradients.
    #[inline(always)]
    pub fn update(&mut self, rows: &mut Weights<SUMS>, rate: f32) {
        for (gradient, families) in rows.gradients.iter().zip(&self.of_row) {
            for &family in families {
                add_scaled(&mut self.steps.gradients[family], 1.0, gradient);
            }
        }
        self.steps.update(rate, 0.0, 1.0);
        for (row, families) in rows.values.iter_mut().zip(&self.of_row) {
            for &family in families {
                add_scaled(row, 1.0, &self.steps.values[family]);
            }
        }
    }
}
