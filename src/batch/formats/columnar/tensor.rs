//! Arrow's fixed-shape tensors: flat lists, with a note on their column that says how to fold them.
//!
//! The note's `shape` is that of the values as they are stored. Its `permutation` gives, for each axis of the tensor
//! that is meant, the stored axis that it is. So `{"shape": [3, 3], "permutation": [1, 0]}` is a board stored by
//! columns.

use std::ops::Range;

use super::cells::{Speller, write_joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Axis {
    length: usize,
    /// The number of stored values from one step along the axis to the next.
    stride: usize,
}

/// The axes of the tensor that is meant, without any of length 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tensor(Vec<Axis>);

impl Tensor {
    /// The tensor of a column. `note` looks a key up in the column's metadata. `None` unless that has a tensor which
    /// its flat list would misrepresent: one that is permuted, or a grid that is not square.
    pub fn of<'a>(note: impl Fn(&str) -> Option<&'a str>) -> Option<Tensor> {
        note("ARROW:extension:name").filter(|&name| name == "arrow.fixed_shape_tensor")?;
        let about: serde_json::Value = serde_json::from_str(note("ARROW:extension:metadata")?).ok()?;
        let numbers = |key: &str| -> Option<Vec<usize>> {
            about[key].as_array()?.iter().map(|number| number.as_u64()?.try_into().ok()).collect()
        };
        let shape = numbers("shape")?;
        shape.iter().try_fold(1usize, |count, &length| count.checked_mul(length).filter(|&count| count > 0))?;
        let permutation = numbers("permutation").unwrap_or_else(|| (0..shape.len()).collect());
        if permutation.len() != shape.len() || !(0..shape.len()).all(|axis| permutation.contains(&axis)) {
            return None;
        }
        let axis = |&stored: &usize| Axis { length: shape[stored], stride: shape[stored + 1..].iter().product() };
        let axes: Vec<_> = permutation.iter().map(axis).filter(|axis| axis.length > 1).collect();
        let is_permuted = !axes.is_sorted_by(|outer, inner| outer.stride > inner.stride);
        let is_oblong = matches!(axes[..], [rows, columns] if rows.length != columns.length);
        (is_permuted || is_oblong).then_some(Tensor(axes))
    }

    /// Spells the tensors as nested lists. `places` gives the places of a row's values among `values`.
    pub fn spell(self, values: Speller, places: impl Fn(usize) -> Range<usize> + Send + 'static) -> Speller {
        let count: usize = self.0.iter().map(|axis| axis.length).product();
        Box::new(move |row, out| match places(row) {
            places if places.len() == count => write_axes(&self.0, places.start, &values, out),
            places => write_joined(*b"[]", places, &values, out),
        })
    }
}

fn write_axes(axes: &[Axis], first: usize, values: &Speller, out: &mut Vec<u8>) {
    let Some((axis, inner)) = axes.split_first() else { return values(first, out) };
    write_joined(*b"[]", 0..axis.length, |step, out| write_axes(inner, first + step * axis.stride, values, out), out)
}
