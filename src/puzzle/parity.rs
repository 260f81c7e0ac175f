//! Whether a permutation takes an odd number of swaps. Half of all boards are unsolvable because of this.

use smallvec::SmallVec;

/// Whether a permutation is odd. `destinations` says where each of up to 256 items goes. Each swap here sends one item
/// to its destination for good.
pub(crate) fn is_odd(destinations: impl IntoIterator<Item = usize>) -> bool {
    let mut items: SmallVec<[u8; 32]> = destinations.into_iter().map(|destination| destination as u8).collect();
    let items = &mut items[..];
    let mut is_odd = false;
    for place in 0..items.len() {
        while usize::from(items[place]) != place {
            items.swap(place, items[place].into());
            is_odd = !is_odd;
        }
    }
    is_odd
}

#[cfg(test)]
mod tests {
    use super::is_odd;

    #[test]
    fn a_cycle_is_odd_if_its_length_is_even() {
        for length in 1..=256 {
            assert_eq!(is_odd((1..length).chain([0])), length % 2 == 0);
        }
        assert!(!is_odd([1, 0, 3, 2]));
    }
}
